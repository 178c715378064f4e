//! The pages of a tiled piece.

use std::sync::Arc;

use super::artwork::TileArtwork;
use super::captions::BoardCaptions;
use super::count::{has_guide, with_guide};
use super::plan::{plan, why_seams_are_straight};
use super::request::TileRequest;
use super::sheet::{MissingAids, TileSheet};
use super::tile::Tile;
use super::{back, guide, lines};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::base::length::Length;
use crate::base::limits;
use crate::impose::context::PageContext;
use crate::impose::margins::Margins;
use crate::model::frame::{Frame, Item};
use crate::model::page::{Page, PageRole, TilePage};
use crate::model::piece::Piece;
use crate::model::settings::{Backs, Marks, Paper, PrintSettings};
use crate::model::side::Side;

/// How far crop marks and captions keep from the artwork.
const ARTWORK_CLEARANCE: Length = Length::from_mm(0.5);

/// The pages of every copy of `piece`, after a guide to them if the settings ask for one. Each back
/// follows its front.
pub(crate) fn pages(context: PageContext, piece: &Piece, report: &mut Report) -> Result<Vec<Page>> {
    let is_folded = context.print.backs == Backs::Fold;
    let Some(back) = back::as_front(piece).filter(|_| is_folded) else {
        return pages_of_side(context, piece, Side::Front, report);
    };

    report.add(back::cannot_be_folded(piece));
    let front = Piece {
        back: None,
        ..piece.clone()
    };
    let mut pages = pages_of_side(context, &front, Side::Front, report)?;
    pages.extend(pages_of_side(context, &back, Side::Back, report)?);
    Ok(pages)
}

/// The pages of a `piece` that stands for this `side` of a board.
fn pages_of_side(
    context: PageContext,
    piece: &Piece,
    side: Side,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let print = context.print;
    let request = TileRequest::new(piece, print);
    let mut tiles = plan(request)?;
    for tile in &mut tiles {
        tile.is_of_back = side == Side::Back;
    }
    if tiles.len() > 1 {
        report.extend(why_seams_are_straight(request));
    }

    let mut missing = MissingAids::new();
    let pages = tile_pages(context, piece, &tiles, &mut missing, report);
    if !missing.is_empty() {
        report.add(small_margin(piece, print, &missing));
    }
    let pages = pages.and_then(|pages| with_copies(pages, piece));
    let mut pages = pages.map_err(|error| error.at(&piece.place))?;

    if let Paper::Sheet(paper) = print.true_paper()
        && has_guide(tiles.len(), print)
    {
        pages.insert(0, guide::page(context, piece, &tiles, paper, report)?);
    }
    Ok(pages)
}

/// How many sheets one copy takes, without making them, or `None` if there is no plan.
pub(crate) fn sheet_count(piece: &Piece, print: &PrintSettings) -> Option<usize> {
    let tiles = plan(TileRequest::new(piece, print)).ok()?;
    Some(with_guide(tiles.len(), print))
}

/// The `pages` of one copy, and then the same for each further copy.
fn with_copies(mut pages: Vec<Page>, piece: &Piece) -> Result<Vec<Page>> {
    let per_copy = pages.len();
    limits::PAGES.check(per_copy * piece.copies, &format!("\"{}\"", piece.component))?;

    for copy in 1..piece.copies {
        pages.extend_from_within(..per_copy);
        for page in &mut pages[copy * per_copy..] {
            if let PageRole::Tile(tile) = &mut page.role {
                tile.copy = copy;
            }
        }
    }
    Ok(pages)
}

fn tile_pages(
    context: PageContext,
    piece: &Piece,
    tiles: &[Tile],
    missing: &mut MissingAids,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let captions = match context.print.marks() {
        Marks::None => None,
        _ => Some(BoardCaptions::new(context, piece, tiles, report)?),
    };

    let mut pages = Vec::with_capacity(tiles.len());
    for index in 0..tiles.len() {
        let sheet = TileSheet::new(context, piece, tiles, index);
        let marks = match &captions {
            Some(captions) => marks_and_captions(&sheet, captions, missing, report)?,
            None => Vec::new(),
        };

        let behind = back::artwork(&sheet);
        let front = page(&sheet, marks, behind.clone());
        let back = behind.map(|artwork| back::page(&sheet, &front, artwork));
        if back.is_some()
            && let Some(warning) = sheet.turning().turned_offset()
        {
            report.add(warning.at(&piece.place));
        }
        pages.push(front);
        pages.extend(back);
    }
    Ok(pages)
}

/// All that is drawn on `sheet` besides the artwork.
fn marks_and_captions(
    sheet: &TileSheet,
    captions: &BoardCaptions,
    missing: &mut MissingAids,
    report: &mut Report,
) -> Result<Vec<Item>> {
    let clearance = ARTWORK_CLEARANCE.mm();
    let artwork = (sheet.painted + sheet.offset).inflate(clearance, clearance);
    let mut margins = Margins::new(sheet.tile.paper, artwork, sheet.context.print.registration);
    let inner_marks = lines::inner_marks(sheet, &mut margins, report);
    let crop_marks = lines::crop_marks(sheet, &mut margins, missing);

    let arrangement = captions.arrange(sheet, &margins)?;
    missing.extend(&arrangement.missing);
    report.extend(arrangement.notes(sheet));

    let mut items = lines::draw(sheet, crop_marks, arrangement.tab.as_ref());
    items.extend(inner_marks);
    items.extend(arrangement.margins.into_captions());
    Ok(items)
}

/// The page of `sheet`, with `marks` over its artwork. `behind` is what its back shows.
fn page(sheet: &TileSheet, marks: Vec<Item>, behind: Option<Arc<TileArtwork>>) -> Page {
    let tile = sheet.tile;
    let artwork = TileArtwork::new(&sheet.piece.front, sheet.painted);
    let back_offset = sheet.context.print.back_offset();

    let redrawn = artwork.clone();
    let fingerprinted = artwork.clone();
    let role = PageRole::Tile(TilePage {
        name: tile.name(),
        copy: 0,
        is_two_sided: behind.is_some(),
        shows: sheet.within_outline(tile.shown()),
        lines: sheet.lines.clone(),
        printed: tile.printed,
        artwork: Arc::new(move || redrawn.draw()),
        fingerprint: Arc::new(move || {
            fingerprinted.fingerprint_with(behind.as_deref(), back_offset)
        }),
    });

    let clip = sheet.clip();
    let offset = sheet.offset;
    let draw = move || {
        let board = artwork.draw().group().clipped(clip.clone()).moved(offset);
        let mut items = vec![board.into()];
        items.extend_from_slice(&marks);
        Frame::new(items)
    };

    Page {
        trim: tile.trim + offset,
        cuts: sheet.cut(),
        folds: sheet.folds(),
        duplex: sheet.turning().duplex(),
        ..Page::new(role, tile.paper, sheet.piece.component.clone(), draw)
    }
}

fn small_margin(piece: &Piece, print: &PrintSettings, missing: &MissingAids) -> Diagnostic {
    let aids = listed(missing.iter().map(|aid| aid.name()), "and");
    let board = &piece.component;

    let message = format!("the margin has no room for {aids} on \"{board}\"");
    Diagnostic::warning(Code::SmallMargin, message)
        .at(print.margin_place().unwrap_or(&piece.place))
        .hint("use a margin of 10 mm or more, or marks = \"none\" to do without them")
}
