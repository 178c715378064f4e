//! All the pages for printing at home, in the order that the printer takes them.

use std::mem;

use super::context::PageContext;
use super::scale_correction::with_scale_correction;
use super::{packed, tiled};
use crate::base::diagnostics::{Report, Result};
use crate::base::limits;
use crate::geometry::shared_lines::each_line_once;
use crate::model::frame::Frame;
use crate::model::page::{Duplex, Page, PageRole};
use crate::model::piece::{Imposition, Piece, PieceKind};
use crate::model::settings::{Backs, PrintSettings, SharedCuts, Stock};
use crate::model::side::Side;

/// Lays out `pieces`, and gives the pages that `keep` accepts. A component that cannot be laid out
/// is reported and left out.
pub(super) fn pages(
    context: PageContext,
    pieces: &[Piece],
    keep: &dyn Fn(&Page) -> bool,
    report: &mut Report,
) -> Vec<Page> {
    let mut pages = Vec::new();

    let mut used_labels = context
        .print
        .stock_start
        .as_ref()
        .map_or(0, |start| start.get() as usize - 1);

    for group in pieces.chunk_by(|piece, next| may_share_sheets(piece, next, context.print)) {
        match pages_of_group(context, group, &mut used_labels, report) {
            Ok(group_pages) => pages.extend(group_pages.into_iter().filter(keep)),
            Err(error) => report.add(error),
        }

        if let Err(error) = limits::PAGES.check(pages.len(), "this layout") {
            report.add(error.at(&group[0].place));
            return Vec::new();
        }
    }

    in_printing_order(pages, context.print)
        .into_iter()
        .map(|page| for_cutting_machine(page, context.print))
        .map(|page| with_die_line_if_wanted(page, context.print))
        .map(|page| with_scale_correction(page, context.print))
        .collect()
}

/// Pieces of one component may always share a sheet. Those of two components may if both allow it.
fn may_share_sheets(piece: &Piece, next: &Piece, print: &PrintSettings) -> bool {
    if piece.component == next.component
        || (stock_for(piece, print).is_some() && stock_for(next, print).is_some())
    {
        return true;
    }

    // A standee on a sheet that is folded and glued would be twice as thick.
    let stays_single = |piece: &Piece| piece.back.is_none() && !piece.lines.folds.is_empty();
    let would_be_doubled = print.backs == Backs::Fold && stays_single(piece) != stays_single(next);

    let both_allow_it = [piece, next]
        .iter()
        .all(|one| one.imposition == Imposition::PackedTogether);
    both_allow_it && !would_be_doubled
}

/// The pages of a `group` of pieces that may share sheets. The first to go on pre-cut stock passes
/// over the `used_labels`.
fn pages_of_group(
    context: PageContext,
    group: &[Piece],
    used_labels: &mut usize,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let first = &group[0];
    if let Some(stock) = stock_for(first, context.print) {
        return packed::pages_on_stock(context, group, stock, mem::take(used_labels), report);
    }

    match first.imposition {
        // A tiled piece has its sheets to itself, so it is the whole group.
        Imposition::Tiled => tiled::pages(context, first, report),
        Imposition::Packed | Imposition::PackedTogether => packed::pages(context, group, report),
    }
}

/// The pre-cut stock that `piece` is printed on. Boards and boxes go on plain paper.
fn stock_for<'a>(piece: &Piece, print: &'a PrintSettings) -> Option<&'a Stock> {
    let is_small = matches!(piece.kind, PieceKind::Card | PieceKind::Token);
    print.stock.as_ref().filter(|_| is_small)
}

/// `page` with its cuts as the machine is to follow them, and the marks that it finds them by.
fn for_cutting_machine(mut page: Page, print: &PrintSettings) -> Page {
    if print.shared_cuts == SharedCuts::Once {
        page.cuts = each_line_once(&page.cuts);
    }

    let marks = print.registration.marks(page.size);
    if marks.is_empty() || page.is_back() || page.cuts.is_empty() {
        return page;
    }
    page.redrawn(move |frame| frame.items().iter().chain(&marks).cloned().collect())
}

/// Puts the backs where the printer needs them. In `pages`, each back follows its front.
fn in_printing_order(mut pages: Vec<Page>, print: &PrintSettings) -> Vec<Page> {
    if print.backs == Backs::Separate {
        // All fronts go first. The sort is stable, so the backs keep the order of their fronts.
        pages.sort_by_key(Page::is_back);
    }

    // If any sheet is two-sided, the printer is set to two sides for the whole file.
    match pages.iter().find_map(|page| page.duplex) {
        Some(duplex) => with_blank_backs(pages, duplex),
        None => pages,
    }
}

/// Gives every one-sided sheet an empty back. A printer that is set to two sides would otherwise
/// put the next front there.
fn with_blank_backs(pages: Vec<Page>, duplex: Duplex) -> Vec<Page> {
    let mut sides = Vec::with_capacity(pages.len());

    for page in pages {
        let is_two_sided = page.duplex.is_some();
        if is_two_sided {
            sides.push(page);
        } else {
            let back = blank_back(&page, duplex);
            sides.extend([page, back]);
        }
    }

    sides
}

fn blank_back(front: &Page, duplex: Duplex) -> Page {
    let component = front.components[0].clone();
    let draw_nothing = Frame::default;

    Page {
        side: Side::Back,
        duplex: Some(duplex),
        ..Page::new(PageRole::Blank, front.size, component, draw_nothing)
    }
}

/// Draws the cuts over a front in a spot colour, if the settings name one.
fn with_die_line_if_wanted(page: Page, print: &PrintSettings) -> Page {
    if print.die_line.is_some() && page.side == Side::Front {
        page.with_die_line()
    } else {
        page
    }
}
