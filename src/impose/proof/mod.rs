//! The proof: what a shop will get, in a form to look through before ordering.

mod faces;
mod summary;

use super::context::PageContext;
use crate::base::diagnostics::{Report, Result};
use crate::model::page::Page;
use crate::model::piece::{Piece, components};
use crate::model::settings::Shop;

/// A summary, and then each distinct face with its bleed, cut and safe lines.
pub(super) fn pages(
    context: PageContext,
    pieces: &[Piece],
    shop: &Shop,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let mut pages = vec![summary::page(context, pieces, shop, report)?];
    for component in components(pieces) {
        pages.extend(faces::pages(context, component, shop, report)?);
    }
    Ok(pages)
}
