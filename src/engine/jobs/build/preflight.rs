//! Holding pieces against a shop's products and rules.

use crate::base::diagnostics::{Diagnostic, Report, Result};
use crate::input::world::World;
use crate::model::outline::CutShape;
use crate::model::piece::{Piece, PieceKind, components};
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

    // A shop that lists no products takes any size.
    if !shop.products.is_empty() {
        for component in components(pieces) {
            let piece = &component[0];
            let matching = shop.matching_product(product_kind(piece), piece.size());
            if matching.is_none() {
                report.add(size_not_sold(shop, piece));
            }
        }
    }

    if shop.format != Format::TabletopSimulator {
        inspect(pieces, shop, inks.as_ref(), report);
    }

    Ok(inks)
}

/// The kind of product that a piece could be sold as. No shop lists ones of other shapes.
pub(super) fn product_kind(piece: &Piece) -> Option<ProductKind> {
    if piece.kind == PieceKind::Board {
        return piece.outline.is_box().then_some(ProductKind::Board);
    }

    match piece.outline.shape() {
        CutShape::Rectangle { .. } => Some(ProductKind::Card),
        CutShape::Hex { .. } => Some(ProductKind::Hex),
        _ => None,
    }
}

fn size_not_sold(shop: &Shop, piece: &Piece) -> Diagnostic {
    let subject = format!("\"{}\"", piece.component);
    let error = shop.not_sold(&subject, product_kind(piece), piece.size());
    if piece.kind == PieceKind::Board && !piece.outline.is_box() {
        return error
            .at(&piece.place)
            .hint("its boards are rectangles, so remove cut");
    }
    error.at(&piece.place)
}
