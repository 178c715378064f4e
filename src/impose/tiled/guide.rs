//! The page that shows how a board's sheets go together.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect};

use super::tile::Tile;
use crate::base::color::Color;
use crate::base::diagnostics::{Report, Result, counted};
use crate::base::length::{Length, Size};
use crate::geometry::plane::{rect_to_rect, shrunk};
use crate::impose::column::{Column, in_both_units};
use crate::impose::context::PageContext;
use crate::model::frame::{Frame, Group, Item, Stroke};
use crate::model::page::{Page, PageRole};
use crate::model::piece::{FaceArt, Piece};
use crate::model::text::{Align, Fonts, Span, TextStyle};

/// The size of the text, unless the paper is small.
const FONT_SIZE: Length = Length::from_points(10.0);
/// The paper is at least this many times as wide as the font size.
const EMS_PER_WIDTH: f64 = 60.0;

/// A miniature of more cells than this would be a grey blur.
const MAX_CELLS: usize = 30_000;
/// The miniature is faint, so that the sheets' outlines and names stand out.
const MINIATURE_OPACITY: f32 = 0.55;

/// The colour of the sheets' outlines and names.
const RED: [u8; 4] = [190, 30, 45, 255];
const OUTLINE_WIDTH: Length = Length::from_mm(0.4);

/// The miniature's scale stays above zero even if the text has filled the page.
const LEAST_SCALE: f64 = 1e-6;

/// Where the board is shown in miniature.
#[derive(Clone, Copy)]
struct Miniature {
    scale: f64,
    /// The transform from the board's coordinates to the page's.
    to_page: Affine,
}

impl Miniature {
    /// The largest miniature of `board` that fits in `area`, below a `gap` at the top.
    fn new(board: Rect, area: Rect, gap: Length) -> Miniature {
        let across = area.width() / board.width();
        let down = (area.height() - gap.mm()) / board.height();
        let scale = across.min(down).max(LEAST_SCALE);

        let left = area.center().x - board.width() * scale / 2.0;
        let top = area.y0 + gap.mm();
        let target = Rect::from_origin_size((left, top), board.size() * scale);
        Miniature {
            scale,
            to_page: rect_to_rect(board, target),
        }
    }
}

/// The steps of assembly, above a miniature of the board with its sheets outlined and numbered.
pub(super) fn page(
    context: PageContext,
    piece: &Piece,
    tiles: &[Tile],
    paper: Size,
    report: &mut Report,
) -> Result<Page> {
    let font_size = (paper.width / EMS_PER_WIDTH).min(FONT_SIZE);
    let margin = font_size * 4.0;

    let side = if tiles[0].is_of_back {
        "the back of "
    } else {
        ""
    };
    let title = format!("Assembling {side}{}", context.printable_name(piece, report));
    let mut column = Column::new(context.fonts, shrunk(paper.rect(), margin));
    column.write_bold(&title, font_size * 1.8)?;
    if let Some(caption) = context.printable_caption(piece, report) {
        column.write(&caption, font_size)?;
    }
    column.write(&finished_size(piece, tiles), font_size)?;
    column.write(&steps(tiles, context.print.overlap()), font_size)?;

    let board = piece.size().rect();
    let miniature = Miniature::new(board, column.free(), font_size);
    let outlines = sheet_outlines(tiles, miniature);
    let labels = sheet_labels(context.fonts, tiles, miniature, font_size * 1.5)?;

    let text = column.into_items();
    let art = art_worth_showing(piece);
    let draw = move || {
        let mut items = text.clone();
        if let Some(art) = &art {
            let whole = art.frame(board).group().clipped(board);
            items.push(Item::Group(Group {
                opacity: MINIATURE_OPACITY,
                ..whole.then(miniature.to_page)
            }));
        }
        items.push(outlines.clone());
        items.extend_from_slice(&labels);
        Frame::new(items)
    };

    let component = piece.component.clone();
    Ok(Page::new(PageRole::Guide, paper, component, draw))
}

fn finished_size(piece: &Piece, tiles: &[Tile]) -> String {
    let size = in_both_units(piece.size());
    let sheets = counted(tiles.len(), "sheet");
    format!("Finished size: {size}, from {sheets}.")
}

fn steps(tiles: &[Tile], overlap: Length) -> String {
    let follows_cells = tiles[0].follows_cells();
    let where_to_cut = if follows_cells {
        "all round along the solid line, which takes in the tab with its name"
    } else {
        "along the edges marked \"cut here\" only, so that it keeps its name"
    };
    let how_to_join = if overlap > Length::ZERO {
        "Glue each on the strips of the sheets before it, so that it just hides their dashed lines."
    } else if follows_cells {
        "Tape each to the sheets before it, edge to edge, from behind."
    } else {
        "Tape each to the sheets before it, edge to edge, from behind. Cut an edge marked \
         \"cut later\" when its neighbour's turn comes."
    };
    let last_step = if follows_cells {
        "Snip off each tab along the dots as soon as its sheet is in place."
    } else {
        "Trim the board's outer edge."
    };

    format!(
        "1. Check the ruler on one sheet.\n\
         2. Cut each sheet {where_to_cut}.\n\
         3. Take the sheets in the order of the numbers below. {how_to_join}\n\
         4. {last_step}"
    )
}

fn art_worth_showing(piece: &Piece) -> Option<Arc<dyn FaceArt>> {
    match &piece.cells {
        Some(cells) if cells.count() > MAX_CELLS => None,
        _ => Some(piece.front.clone()),
    }
}

fn sheet_outlines(tiles: &[Tile], miniature: Miniature) -> Item {
    let outlines: BezPath = tiles
        .iter()
        .flat_map(|tile| miniature.to_page * tile.shown().path())
        .collect();
    Item::stroked(outlines, Stroke::new(Color::from_rgba8(RED), OUTLINE_WIDTH))
}

/// Each sheet's name and number, on a white patch in its middle.
fn sheet_labels(
    fonts: &Fonts,
    tiles: &[Tile],
    miniature: Miniature,
    max_font_size: Length,
) -> Result<Vec<Item>> {
    let font_size = label_font_size(tiles, miniature).min(max_font_size);
    let padding = (font_size * 0.3).mm();
    let style = TextStyle {
        align: Align::Center,
        ..TextStyle::new(font_size, Color::from_rgba8(RED))
    };

    let mut items = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        let name = Span {
            bold: true,
            ..Span::plain(tile.name())
        };
        let number = Span::plain(format!("\n{}", index + 1));
        let label = fonts.set(&[name, number], &style, None)?;

        let center = miniature.to_page * tile.trim.center();
        let area = Rect::from_center_size(center, label.size.rect().size());
        let patch = area.inflate(padding, 0.0).to_rounded_rect(padding);
        items.push(Item::filled(patch, Color::WHITE));
        items.push(label.frame.group().moved(area.origin().to_vec2()).into());
    }
    Ok(items)
}

/// A size of type that suits even the smallest tile: a fifth of its longer side.
fn label_font_size(tiles: &[Tile], miniature: Miniature) -> Length {
    let longer_sides = tiles.iter().map(|tile| tile.trim.size().max_side());
    let smallest = longer_sides.fold(f64::MAX, f64::min);
    Length::from_mm(smallest * miniature.scale / 5.0)
}
