//! The pages of a tiled piece.

use std::sync::{Arc, OnceLock};

use kurbo::Rect;

use super::captions::BoardCaptions;
use super::count::{has_guide, with_guide};
use super::plan::plan;
use super::request::TileRequest;
use super::sheet::{MissingAids, TileSheet};
use super::tile::Tile;
use super::{guide, lines};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::base::length::Length;
use crate::impose::context::PageContext;
use crate::impose::margins::Margins;
use crate::model::fingerprint;
use crate::model::frame::{Frame, Item};
use crate::model::page::{Page, PageRole, TilePage};
use crate::model::piece::{FaceArt, Piece};
use crate::model::settings::{Marks, Paper, PrintSettings};

/// How far crop marks and captions keep from the artwork.
const ARTWORK_CLEARANCE: Length = Length::from_mm(0.5);

/// A page for each tile of `piece`, after a guide to them if the settings ask for one.
pub(crate) fn pages(context: PageContext, piece: &Piece, report: &mut Report) -> Result<Vec<Page>> {
    let print = context.print;
    let tiles = plan(TileRequest::new(piece, print))?;

    let mut missing = MissingAids::new();
    let pages = tile_pages(context, piece, &tiles, &mut missing, report);
    if !missing.is_empty() {
        report.add(small_margin(piece, print, &missing));
    }
    let mut pages = pages.map_err(|error| error.at(&piece.place))?;

    if let Paper::Sheet(paper) = print.true_paper()
        && has_guide(tiles.len(), print)
    {
        pages.insert(0, guide::page(context, piece, &tiles, paper, report)?);
    }
    Ok(pages)
}

/// How many pages [`pages`] would give, without making them, or `None` if there is no plan.
pub(crate) fn sheet_count(piece: &Piece, print: &PrintSettings) -> Option<usize> {
    let tiles = plan(TileRequest::new(piece, print)).ok()?;
    Some(with_guide(tiles.len(), print))
}

fn tile_pages(
    context: PageContext,
    piece: &Piece,
    tiles: &[Tile],
    missing: &mut MissingAids,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let sheets = (0..tiles.len()).map(|index| TileSheet::new(context, piece, tiles, index));
    if context.print.marks() == Marks::None {
        return Ok(sheets.map(|sheet| page(&sheet, Vec::new())).collect());
    }

    let captions = BoardCaptions::new(context, piece, tiles, report)?;
    let mut pages = Vec::with_capacity(tiles.len());
    for sheet in sheets {
        let marks = marks_and_captions(&sheet, &captions, missing, report)?;
        pages.push(page(&sheet, marks));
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
    let mut margins = Margins::new(sheet.tile.paper, artwork);
    let crop_marks = lines::crop_marks(sheet, &mut margins, missing);

    let arrangement = captions.arrange(sheet, &margins)?;
    missing.extend(&arrangement.missing);
    report.extend(arrangement.notes(sheet));

    let mut items = lines::draw(sheet, crop_marks, arrangement.tab.as_ref());
    items.extend(arrangement.margins.into_captions());
    Ok(items)
}

/// The page of `sheet`, with `marks` over its artwork.
fn page(sheet: &TileSheet, marks: Vec<Item>) -> Page {
    let tile = sheet.tile;
    let artwork = Arc::new(TileArtwork {
        art: sheet.piece.front.clone(),
        painted: sheet.painted,
        fingerprint: OnceLock::new(),
    });

    let redrawn = artwork.clone();
    let fingerprinted = artwork.clone();
    let role = PageRole::Tile(TilePage {
        name: tile.name(),
        shows: tile.shown(),
        printed: tile.printed,
        artwork: Arc::new(move || redrawn.draw()),
        fingerprint: Arc::new(move || fingerprinted.fingerprint()),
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
        ..Page::new(role, tile.paper, sheet.piece.component.clone(), draw)
    }
}

/// The artwork of one tile. Its fingerprint is taken when it is drawn, as drawing it a second time
/// for that would be costly.
struct TileArtwork {
    art: Arc<dyn FaceArt>,
    /// The area that is drawn.
    painted: Rect,
    fingerprint: OnceLock<u64>,
}

impl TileArtwork {
    fn draw(&self) -> Frame {
        let frame = self.art.frame(self.painted);
        self.fingerprint
            .get_or_init(|| fingerprint::of_area(&frame, self.painted));
        frame
    }

    fn fingerprint(&self) -> u64 {
        *self
            .fingerprint
            .get_or_init(|| fingerprint::of_area(&self.art.frame(self.painted), self.painted))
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
