//! The files that a shop asks for, whatever their format.

use super::preflight::preflight;
use super::press_pdfs::press_pdfs;
use super::shop_pictures::shop_pictures;
use super::tabletop::tabletop_files;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::design::layout::{Layout, Purpose, draw_pieces};
use crate::engine::output::printout::{Printout, document_title};
use crate::model::outline::CutShape;
use crate::model::piece::{Piece, PieceKind, components};
use crate::model::settings::{ComponentKind, Format, Shop};

pub(super) fn for_shop(layout: &Layout, shop: &Shop, report: &mut Report) -> Result<Printout> {
    let pieces = pieces_for(shop, layout, report);

    let inks = preflight(&pieces, shop, &*layout.world, report)?;
    if report.has_errors() {
        return Ok(Printout::default());
    }

    if layout.print.die_line.is_none()
        && shop.die_line.is_none()
        && shop.format != Format::TabletopSimulator
    {
        report.extend(components(&pieces).filter_map(|component| cuts_not_shown(component, shop)));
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

/// All that preflight finds for the layout's shop, without making any file.
pub(crate) fn preflight_findings(layout: &Layout) -> Vec<Diagnostic> {
    let mut report = layout.start_report();
    if let Some(shop) = &layout.shop {
        let pieces = pieces_for(shop, layout, &mut report);
        let outcome = preflight(&pieces, shop, &*layout.world, &mut report);
        report.check(outcome);
    }
    report.into_vec()
}

fn pieces_for(shop: &Shop, layout: &Layout, report: &mut Report) -> Vec<Piece> {
    let mut pieces = draw_pieces(layout, Purpose::Shop(shop), report);
    leave_out_what_is_not_made(&mut pieces, shop, report);
    pieces
}

/// What there is to say if one component's `pieces` have cuts or folds that their files do not show.
fn cuts_not_shown(pieces: &[Piece], shop: &Shop) -> Option<Diagnostic> {
    let has_own_cuts = |piece: &&Piece| {
        !piece.lines.is_empty() || (piece.row.is_some() && piece.outline.shape() == CutShape::Free)
    };
    let piece = pieces.iter().find(has_own_cuts)?;

    let message = format!(
        "the artwork of \"{}\" does not show where it is cut or folded",
        piece.component
    );
    let remark = if shop.format.is_pdf() {
        Diagnostic::advice(Code::NoDieLine, message)
            .hint("send the lines too, from --die-line CutContour or --cutter svg")
    } else {
        Diagnostic::warning(Code::NoDieLine, message).hint(format!(
            "{} gets only pictures, and will cut its own shape",
            shop.name
        ))
    };
    Some(remark.at(&piece.place))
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
        match piece.kind {
            _ if makes(shop, piece) => {}
            PieceKind::Box if severity == Severity::Warning => {
                report.add(box_not_made(piece, shop))
            }
            PieceKind::Box => report.add(box_not_made(piece, shop).with_severity(severity)),
            _ => report.add(not_made(piece, shop).with_severity(severity)),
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
        // A shop that sells fixed sizes has boxes of its own, and a game on a screen needs none.
        PieceKind::Box if shop.makes.is_none() => {
            return shop.format.is_pdf() && shop.products.is_empty();
        }
        PieceKind::Box => ComponentKind::Box,
    };
    shop.makes
        .as_ref()
        .is_none_or(|made| made.contains(&wanted))
}

/// Nobody expects such a shop to make the box, so this is only a note.
fn box_not_made(piece: &Piece, shop: &Shop) -> Diagnostic {
    let message = format!(
        "\"{}\" is left out, as {} takes no box of your own design",
        piece.component, shop.name
    );
    Diagnostic::advice(Code::NotSold, message)
        .at(&piece.place)
        .hint("print it at home, or use one of the shop's own boxes")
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
