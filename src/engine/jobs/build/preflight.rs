//! Holding pieces against a shop's products and rules.

use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::input::world::World;
use crate::model::outline::CutShape;
use crate::model::piece::{Piece, PieceKind};
use crate::model::settings::{Format, ProductKind, Shop};
use crate::press::preflight::inspect;
use crate::press::prepare::Inks;

/// Reports what `shop` would refuse or print badly. Gives the press's inks, if it takes CMYK.
pub(super) fn preflight(
    pieces: &[Piece],
    shop: &Shop,
    world: &dyn World,
    report: &mut Report,
) -> Result<Option<Inks>> {
    let inks = if shop.format.is_pdf() {
        Some(Inks::new(shop.press_profile(world)?, shop.ink_limit())?)
    } else {
        None
    };

    for alike in pieces.chunk_by(|a, b| a.component == b.component && a.outline == b.outline) {
        let piece = &alike[0];
        let remarks = [product_remark(shop, piece), board_too_large(shop, piece)];
        report.extend(
            remarks
                .into_iter()
                .flatten()
                .map(|remark| remark.at(&piece.place)),
        );
    }

    if shop.format != Format::TabletopSimulator {
        inspect(pieces, shop, inks.as_ref(), report);
    }

    Ok(inks)
}

/// The kind of product that a piece could be sold as. A free shape is of none.
pub(super) fn product_kind(piece: &Piece) -> Option<ProductKind> {
    if piece.kind == PieceKind::Board {
        return piece.outline.is_box().then_some(ProductKind::Board);
    }

    match piece.outline.shape() {
        CutShape::Rectangle { .. } => Some(ProductKind::Card),
        CutShape::Hex { .. } => Some(ProductKind::Hex),
        CutShape::Ellipse => Some(ProductKind::Circle),
        CutShape::Triangle => Some(ProductKind::Triangle),
        CutShape::Free => None,
    }
}

/// What there is to say about the product that `piece` is. A shop that lists none takes any size.
fn product_remark(shop: &Shop, piece: &Piece) -> Option<Diagnostic> {
    let Some(matching) = shop.matching_product(product_kind(piece), piece.size()) else {
        return (!shop.products.is_empty()).then(|| size_not_sold(shop, piece));
    };

    (matching.product.kind == ProductKind::Shaped).then(|| {
        let (component, product) = (&piece.component, &matching.product.name);
        let message =
            format!("\"{component}\" has the size of the {product}, whose outline we do not know");
        Diagnostic::advice(Code::NotSold, message)
            .hint("hold the picture against the shop's template")
    })
}

fn board_too_large(shop: &Shop, piece: &Piece) -> Option<Diagnostic> {
    let size = piece.size();
    let largest = shop
        .largest_board()
        .filter(|_| piece.kind == PieceKind::Board)?;
    if size.fits(largest) || size.fits(largest.turned()) {
        return None;
    }

    let message = format!(
        "\"{}\" is {size}, and {} makes boards of at most {largest}",
        piece.component, shop.name
    );
    Some(
        Diagnostic::error(Code::NotSold, message).hint("make it smaller, or make two boards of it"),
    )
}

fn size_not_sold(shop: &Shop, piece: &Piece) -> Diagnostic {
    let subject = format!("\"{}\"", piece.component);
    let error = shop.not_sold(&subject, product_kind(piece), piece.size());
    if piece.kind == PieceKind::Board && !piece.outline.is_box() {
        return error.hint("its boards are rectangles, so remove cut");
    }
    error
}
