//! Elements that rules put in cells or on vertices, and that land outside the board.

use std::collections::HashMap;

use kurbo::{Point, Rect};

use super::in_cell::in_cell_note;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report};
use crate::base::length::Length;
use crate::geometry::plane::{grown, share_area};
use crate::model::cells::Cells;
use crate::model::frame::{Group, Item, SpatialIndex};

/// One element, or one repeat of it, where a rule has put it.
struct PlacedElement<'a> {
    place: &'a Place,
    /// Its box on the board.
    ink: Rect,
    /// The centre of its cell, or its vertex.
    anchor: Point,
}

/// Reports the elements in `layer` that lie wholly outside the board. The layer has a group for
/// each cell or vertex.
pub(super) fn report_off_board(layer: &SpatialIndex, cells: &Cells, report: &mut Report) {
    let board = cells.source().board_size().rect();
    let mut shows_elsewhere: HashMap<&Place, bool> = HashMap::new();

    for element in layer.not_inside(board).flat_map(elements_of) {
        // A grid may be larger than its board, and then whole cells are meant to be cut off.
        let is_anchor_on_board = grown(board, Length::TOLERANCE).contains(element.anchor);
        if share_area(element.ink, board) || !is_anchor_on_board {
            continue;
        }

        let shows = shows_elsewhere
            .entry(element.place)
            .or_insert_with(|| shows_anywhere(element.place, layer, board));
        let mut diagnostic = if *shows { partly_lost() } else { wholly_lost() };
        if let Some(cell) = cells.locate(element.anchor) {
            diagnostic = diagnostic.note(in_cell_note(cell, cells));
        }
        report.add(diagnostic.at(element.place));
    }
}

fn shows_anywhere(place: &Place, layer: &SpatialIndex, board: Rect) -> bool {
    let mut elements = layer.within(board).flat_map(elements_of);
    elements.any(|element| element.place == place && share_area(element.ink, board))
}

/// The elements in the group of one cell or vertex.
fn elements_of(item: &Item) -> impl Iterator<Item = PlacedElement<'_>> {
    as_group(item).into_iter().flat_map(|marks| {
        marks.frame.items().iter().filter_map(move |mark| {
            Some(PlacedElement {
                place: &as_group(mark)?.origin.as_ref()?.place,
                ink: marks.transform.transform_rect_bbox(mark.bounds()?),
                anchor: marks.transform * Point::ZERO,
            })
        })
    })
}

fn as_group(item: &Item) -> Option<&Group> {
    match item {
        Item::Group(group) => Some(group),
        _ => None,
    }
}

fn wholly_lost() -> Diagnostic {
    Diagnostic::warning(Code::OffPiece, "this element lies outside the board")
        .hint("move the element nearer to its cell, or give the board a border")
}

/// A rule for many cells may well be meant to run out at the board's edge, so this is only a note.
fn partly_lost() -> Diagnostic {
    let message = "in some places, this element lies outside the board";
    Diagnostic::advice(Code::OffPiece, message)
        .hint("if it should show there too, give the board a border")
}
