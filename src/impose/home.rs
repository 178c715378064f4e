//! All the pages for printing at home, in the order that the printer takes them.

use super::context::PageContext;
use super::scale_correction::corrected;
use super::{packed, tiled};
use crate::base::diagnostics::{Report, Result};
use crate::base::limits;
use crate::model::frame::Frame;
use crate::model::page::{Duplex, Page, PageRole};
use crate::model::piece::{Imposition, Piece};
use crate::model::settings::{Backs, PrintSettings};
use crate::model::side::Side;

/// Those pages of `pieces` that `keep` accepts. A component at fault is reported and left out.
pub(super) fn pages(
    context: PageContext,
    pieces: &[Piece],
    keep: &dyn Fn(&Page) -> bool,
    report: &mut Report,
) -> Vec<Page> {
    let mut pages = Vec::new();

    for group in pieces.chunk_by(may_share_sheets) {
        match pages_of_group(context, group, report) {
            Ok(group_pages) => pages.extend(group_pages.into_iter().filter(keep)),
            Err(error) => report.add(error),
        }

        if let Err(error) = limits::PAGES.check(pages.len(), "this layout") {
            report.add(error.at(&group[0].place));
            return Vec::new();
        }
    }

    if context.print.backs == Backs::Separate {
        // The sort is stable, so the backs come in the order of their fronts.
        pages.sort_by_key(Page::is_back);
    }
    if let Some(duplex) = pages.iter().find_map(|page| page.duplex) {
        pages = with_blank_backs(pages, duplex);
    }

    pages
        .into_iter()
        .map(|page| finished(page, context.print))
        .collect()
}

fn may_share_sheets(a: &Piece, b: &Piece) -> bool {
    let both_share =
        a.imposition == Imposition::PackedTogether && b.imposition == Imposition::PackedTogether;
    both_share || a.component == b.component
}

/// The pages of a `group` of pieces that may share sheets.
fn pages_of_group(context: PageContext, group: &[Piece], report: &mut Report) -> Result<Vec<Page>> {
    match group[0].imposition {
        Imposition::Tiled => tiled::pages(context, &group[0], report),
        Imposition::Packed | Imposition::PackedTogether => packed::pages(context, group, report),
    }
}

/// Gives every one-sided sheet an empty back. A printer that is set to two sides would otherwise
/// put the next front there.
fn with_blank_backs(pages: Vec<Page>, duplex: Duplex) -> Vec<Page> {
    let mut sides = Vec::with_capacity(pages.len());

    for page in pages {
        if page.duplex.is_some() {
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
    Page {
        side: Side::Back,
        duplex: Some(duplex),
        ..Page::new(PageRole::Blank, front.size, component, Frame::default)
    }
}

/// `page` with the die line and the correction of scale that the settings ask for.
fn finished(mut page: Page, print: &PrintSettings) -> Page {
    if print.die_line.is_some() && page.side == Side::Front {
        page = page.with_die_line();
    }
    corrected(page, print)
}
