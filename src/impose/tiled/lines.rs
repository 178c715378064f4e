//! The lines on a tile's sheet: crop marks, a hairline along each cut, and dashes on each glue
//! strip. Dots cross the foot of a tab.
//!
//! They all lie just outside the part that stays visible, so the finished board shows none.

use kurbo::{BezPath, Line, Rect, Shape};

use super::sheet::{AssemblyAid, MissingAids, TileSheet};
use super::tab::Tab;
use super::tile::TileShape;
use crate::base::color::Color;
use crate::base::diagnostics::Report;
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::geometry::plane::grown;
use crate::impose::hairline::{HAIRLINE_WIDTH, dashed_hairline, hairline};
use crate::impose::line_marks::{LineMarks, line_is_drawn};
use crate::impose::margins::Margins;
use crate::model::frame::{ACCURACY, Frame, Item, Stroke};

/// From an edge to the middle of the hairline beside it, which must leave no ink on the board.
const CLEARANCE: Length = Length::from_mm(HAIRLINE_WIDTH.mm() / 2.0 + 0.02);
const DASH: Length = Length::from_mm(1.5);
const DOT: Length = Length::from_mm(0.4);

/// The lines round a tile, in the page's coordinates.
struct EdgeLines {
    /// The solid lines, to cut along.
    cuts: BezPath,
    /// The dashed lines, which the next sheets must just hide.
    glue_lines: BezPath,
    /// The area in which the dashed lines show.
    glue_area: BezPath,
}

/// The crop marks of `sheet`, for which the room is taken from `margins`.
pub(super) fn crop_marks(
    sheet: &TileSheet,
    margins: &mut Margins,
    missing: &mut MissingAids,
) -> BezPath {
    let trim = sheet.tile.trim + sheet.offset;

    let mut marks = BezPath::new();
    let is_for_machine = !sheet.context.print.draws_cut_marks();
    if is_for_machine || (!sheet.needs_assembly() && !sheet.piece.outline.is_box()) {
        return marks;
    }
    for side in RectSide::ALL {
        add_crop_marks(&mut marks, side, trim, margins, missing);
    }
    marks
}

/// Draws the `crop_marks` of `sheet`, and the lines round its tile and its `tab`.
pub(super) fn draw(sheet: &TileSheet, crop_marks: BezPath, tab: Option<&Tab>) -> Vec<Item> {
    let lines = match &sheet.tile.shape {
        Some(shape) => shaped_lines(sheet, shape, tab),
        None => straight_lines(sheet),
    };

    let mut solid = crop_marks;
    solid.extend(lines.cuts);
    let mut items = vec![
        broken_line(lines.glue_lines, DASH, lines.glue_area),
        Item::stroked(solid, hairline()),
    ];

    if !sheet.piece.outline.is_box() {
        items.push(outline(sheet));
    }
    if let (Some(shape), Some(tab)) = (&sheet.tile.shape, tab) {
        let round_tile = sheet.to_page() * shape.cut_out().offset(CLEARANCE).path();
        items.push(broken_line(
            round_tile,
            DOT,
            sheet.to_page() * tab.area.path(),
        ));
    }
    items
}

/// The marks for the piece's own holes, slits and folds on `sheet`. They take room from `margins`.
pub(super) fn inner_marks(
    sheet: &TileSheet,
    margins: &mut Margins,
    report: &mut Report,
) -> Vec<Item> {
    let print = sheet.context.print;
    if sheet.lines.is_empty() || !print.draws_cut_marks() {
        return Vec::new();
    }

    let marks = LineMarks::new(
        &sheet.lines.transformed(sheet.to_page()),
        &(sheet.tile.printed + sheet.offset).into(),
        print.marks(),
    );
    if marks.marks_piece {
        report.add(line_is_drawn(sheet.piece));
    }
    marks.ticks().for_each(|tick| margins.avoid(tick));
    marks.into_items()
}

/// The sheet's part of the line round a board that is no rectangle.
fn outline(sheet: &TileSheet) -> Item {
    let line = Item::stroked(sheet.piece.outline.offset_path(CLEARANCE), hairline());
    let shown = Frame::single(line).group().clipped(sheet.clip());
    shown.moved(sheet.offset).into()
}

/// The part of `line` that is in `area`, as dashes of this `length`. White lies under them, so that
/// they show on dark artwork.
fn broken_line(line: BezPath, length: Length, area: BezPath) -> Item {
    let white = Stroke::new(Color::WHITE, HAIRLINE_WIDTH);
    let dashes = Frame::new(vec![
        Item::stroked(line.clone(), white),
        Item::stroked(line, dashed_hairline(length, length)),
    ]);
    dashes.group().clipped(area).into()
}

/// The lines of a rectangular tile, each side of which is either cut or glued on.
fn straight_lines(sheet: &TileSheet) -> EdgeLines {
    let trim = sheet.tile.trim + sheet.offset;
    let printed = sheet.tile.printed + sheet.offset;
    let round_trim = grown(trim, CLEARANCE);
    let round_printed = grown(printed, CLEARANCE);

    let mut cuts = BezPath::new();
    let mut glue_lines = BezPath::new();
    for side in RectSide::ALL {
        let has_neighbor = sheet.tile.neighbors_on(side).next().is_some();
        if !has_neighbor && !sheet.piece.outline.is_box() {
            continue;
        }

        if !sheet.has_glue_strip(side) {
            // The cut runs on across the glue strip of the next side.
            let cut = side_extended(side, round_trim, round_printed);
            cuts.extend(cut.path_elements(ACCURACY));
        } else if has_neighbor {
            glue_lines.extend(side.of(round_trim).path_elements(ACCURACY));
        }
    }

    // These dashes need no clipping, so their area is simply large enough to hold them.
    let glue_area = printed.inset(1.0).to_path(ACCURACY);
    EdgeLines {
        cuts,
        glue_lines,
        glue_area,
    }
}

/// The lines of a tile that is cut out all round, with its glue strips and its `tab`.
fn shaped_lines(sheet: &TileSheet, shape: &TileShape, tab: Option<&Tab>) -> EdgeLines {
    let to_page = sheet.to_page();

    // The tile is grown before it is united with the tab, so that no crack is left between them.
    let mut kept = shape.cut_out().offset(CLEARANCE);
    if let Some(tab) = tab {
        kept = kept.union(&tab.area);
    }
    let cuts = to_page * kept.path();

    // The dashes go all round the part that shows, and are clipped to the strips.
    EdgeLines {
        cuts,
        glue_lines: to_page * shape.shown.offset(CLEARANCE).path(),
        glue_area: to_page * shape.glue.path(),
    }
}

/// Adds to `path` the crop marks that stand off both ends of one `side` of `trim`.
fn add_crop_marks(
    path: &mut BezPath,
    side: RectSide,
    trim: Rect,
    margins: &mut Margins,
    missing: &mut MissingAids,
) {
    let edge = side.of(trim);

    for corner in [edge.p0, edge.p1] {
        if let Some(mark) = margins.reserve_crop_mark(side, corner) {
            path.extend(mark.path_elements(ACCURACY));
        } else {
            missing.insert(AssemblyAid::CutMarks);
        }
    }
}

/// One `side` of `inner`, made as long as the same side of `outer`.
fn side_extended(side: RectSide, inner: Rect, outer: Rect) -> Line {
    let position = side.of(inner).p0;

    if side.is_horizontal() {
        Line::new((outer.x0, position.y), (outer.x1, position.y))
    } else {
        Line::new((position.x, outer.y0), (position.x, outer.y1))
    }
}
