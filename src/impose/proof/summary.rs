//! The first page of a proof, which lists the game's components.

use std::collections::HashSet;

use crate::base::diagnostics::{Report, Result, counted};
use crate::base::length::Length;
use crate::geometry::plane::shrunk;
use crate::impose::column::{Column, in_both_units};
use crate::impose::context::PageContext;
use crate::model::faces::shared_back;
use crate::model::fingerprint;
use crate::model::page::Page;
use crate::model::piece::{Piece, components};
use crate::model::settings::Shop;
use crate::model::side::Side;

/// The height to allow for each component's entry, as a multiple of the font size.
const ENTRY_HEIGHT: f64 = 5.5;
/// The height to allow for a caption, which may take two lines, in the same unit.
const CAPTION_HEIGHT: f64 = 3.0;
/// The height to allow for the title, the introduction and the key, in the same unit.
const FIXED_HEIGHT: f64 = 16.0;

/// The paper is this many times as wide as its margin.
const MARGINS_PER_WIDTH: f64 = 12.0;
/// The paper is at least this many times as wide as the font size.
const EMS_PER_WIDTH: f64 = 60.0;

/// The summary is always one page, in smaller type if the game has many components.
pub(super) fn page(
    context: PageContext,
    pieces: &[Piece],
    shop: &Shop,
    report: &mut Report,
) -> Result<Page> {
    let paper = context.print.paper().or_a4();
    let margin = paper.width / MARGINS_PER_WIDTH;
    let area = shrunk(paper.rect(), margin);

    let height_in_ems = components(pieces).map(entry_height).sum::<f64>() + FIXED_HEIGHT;
    let largest_that_fits = Length::from_mm(area.height()) / height_in_ems;
    let font_size = (paper.width / EMS_PER_WIDTH).min(largest_that_fits);

    let title = context.printable_title(report);
    let introduction = match context.printable(&shop.description, "shop's name", None, report) {
        Some(shop) => format!("Components of one copy of the game, prepared for {shop}."),
        None => "Components of one copy of the game.".to_owned(),
    };
    let mut column = Column::new(context.fonts, area);
    column.write_bold(title.as_deref().unwrap_or("Components"), font_size * 2.0)?;
    column.write(&introduction, font_size)?;

    for component in components(pieces) {
        column.skip(font_size * 0.4);
        column.write_bold(&heading(context, component, report), font_size * 1.15)?;
        if let Some(caption) = context.printable_caption(&component[0], report) {
            column.write(&caption, font_size)?;
        }
        column.write(&details(component), font_size)?;
    }

    let key = format!(
        "On the next pages, blue is the edge of the bleed and red the cut. \
         Text belongs inside the green dashes, {} from the cut.",
        shop.safe_margin()
    );
    column.skip(font_size);
    column.write(&key, font_size)?;

    Ok(Page::information(paper, "summary", column.into_items()))
}

/// The height to allow for the component that has these `pieces`, as a multiple of the font size.
fn entry_height(pieces: &[Piece]) -> f64 {
    match pieces[0].caption {
        Some(_) => ENTRY_HEIGHT + CAPTION_HEIGHT,
        None => ENTRY_HEIGHT,
    }
}

/// The name of the component that has these `pieces`, and how many are printed.
fn heading(context: PageContext, pieces: &[Piece], report: &mut Report) -> String {
    let first = &pieces[0];
    let copies = pieces.iter().map(|piece| piece.copies).sum();

    let name = context.printable_name(first, report);
    format!("{name}: {}", counted(copies, first.kind.noun()))
}

/// Two lines about one component's `pieces`: how they are cut, and how they are printed.
fn details(pieces: &[Piece]) -> String {
    let first = &pieces[0];

    let size = in_both_units(first.size());
    let mut cut = format!("{size}, {}", first.outline.description());
    let lines = first.lines_of(Side::Front);
    for (path, noun) in [
        (&lines.holes, "hole"),
        (&lines.slits, "slit"),
        (&lines.folds, "fold"),
    ] {
        if !path.is_empty() {
            cut += &format!(", {}", counted(path.subpaths().count(), noun));
        }
    }
    if !pieces.iter().all(|piece| piece.is_cut_like(first)) {
        cut = format!("cut in several ways, the first {cut}");
    }

    if let Some([width, height, depth]) = first.assembly.as_ref().map(|assembly| assembly.inside) {
        cut = format!("{width} wide, {height} high and {depth} deep inside; flat, {cut}");
    }

    let fronts = counted(count_distinct_fronts(pieces), "different front");
    let sides = if first.back.is_none() {
        "printed on one side"
    } else if shared_back(pieces).is_some() {
        "printed on both sides, with one back for all"
    } else {
        "printed on both sides"
    };

    format!("{cut}, with {} of bleed\n{fronts}, {sides}", first.bleed)
}

fn count_distinct_fronts(pieces: &[Piece]) -> usize {
    // A lone piece may be a huge board, which is not worth drawing just to count it.
    if pieces.len() == 1 {
        return 1;
    }

    let fingerprints: HashSet<_> = pieces
        .iter()
        .map(|piece| fingerprint::of_frame(&piece.front.frame(piece.bleed_box())))
        .collect();
    fingerprints.len()
}
