//! The files that a shop asks for, whatever their format.

use super::preflight::preflight;
use super::press_pdfs::press_pdfs;
use super::shop_pictures::shop_pictures;
use super::tabletop::tabletop_files;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::design::layout::{Layout, Purpose, draw_pieces};
use crate::engine::output::printout::{Printout, document_title};
use crate::model::piece::{Piece, PieceKind, components};
use crate::model::settings::{ComponentKind, Format, Shop};

pub(super) fn for_shop(layout: &Layout, shop: &Shop, report: &mut Report) -> Result<Printout> {
    let mut pieces = draw_pieces(layout, Purpose::Shop(shop), report);
    leave_out_what_is_not_made(&mut pieces, shop, report);

    let inks = preflight(&pieces, shop, &*layout.world, report)?;
    if report.has_errors() {
        return Ok(Printout::default());
    }

    if let Some(inks) = inks {
        return press_pdfs(layout, shop, pieces, inks, report);
    }
    let parts = if shop.format == Format::Png {
        shop_pictures(&pieces, shop)?
    } else {
        tabletop_files(&pieces, &document_title(layout))?
    };
    Ok(Printout::without_pages(pieces, parts))
}

/// Each component that goes is a warning, or an error if nothing at all is left.
fn leave_out_what_is_not_made(pieces: &mut Vec<Piece>, shop: &Shop, report: &mut Report) {
    let severity = if pieces.iter().any(|piece| makes(shop, piece)) {
        Severity::Warning
    } else {
        Severity::Error
    };

    for component in components(pieces) {
        let piece = &component[0];
        if !makes(shop, piece) {
            report.add(not_made(piece, shop).with_severity(severity));
        }
    }

    pieces.retain(|piece| makes(shop, piece));
}

/// Whether `shop` makes such pieces at all. One that does not say makes everything.
fn makes(shop: &Shop, piece: &Piece) -> bool {
    let wanted = match piece.kind {
        PieceKind::Board => ComponentKind::Board,
        PieceKind::Card => ComponentKind::Deck,
        PieceKind::Token => ComponentKind::Tokens,
    };
    shop.makes
        .as_ref()
        .is_none_or(|made| made.contains(&wanted))
}

fn not_made(piece: &Piece, shop: &Shop) -> Diagnostic {
    let message = format!(
        "\"{}\" is left out, as {} makes no {}s",
        piece.component,
        shop.name,
        piece.kind.noun()
    );
    Diagnostic::error(Code::NotSold, message)
        .at(&piece.place)
        .hint("order it elsewhere; --only chooses what to build")
}
