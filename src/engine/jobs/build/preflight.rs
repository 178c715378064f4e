//! Holding pieces against a shop's products and rules.

use crate::base::diagnostics::{Diagnostic, Report, Result};
use crate::input::world::World;
use crate::model::outline::CutShape;
use crate::model::piece::{Piece, PieceKind, components};
use crate::model::settings::{Format, Product, ProductKind, Shop};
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
            if matching_product(shop, piece).is_none() {
                report.add(size_not_sold(shop, piece));
            }
        }
    }

    if shop.format != Format::TabletopSimulator {
        inspect(pieces, shop, inks.as_ref(), report);
    }

    Ok(inks)
}

/// The product that a shop makes a piece as.
pub(super) struct MatchingProduct<'a> {
    pub product: &'a Product,
    /// Whether the piece has the product's size only after a quarter turn.
    pub is_turned: bool,
}

pub(super) fn matching_product<'a>(shop: &'a Shop, piece: &Piece) -> Option<MatchingProduct<'a>> {
    let (product, is_turned) = shop.product(product_kind(piece), piece.size()).ok()?;
    Some(MatchingProduct { product, is_turned })
}

fn product_kind(piece: &Piece) -> Option<ProductKind> {
    if piece.kind == PieceKind::Board {
        return Some(ProductKind::Board);
    }

    match piece.outline.shape() {
        CutShape::Rectangle { .. } => Some(ProductKind::Card),
        CutShape::Hex { .. } => Some(ProductKind::Hex),
        _ => None,
    }
}

fn size_not_sold(shop: &Shop, piece: &Piece) -> Diagnostic {
    let subject = format!("\"{}\"", piece.component);
    shop.not_sold(&subject, product_kind(piece), piece.size())
        .at(&piece.place)
}
