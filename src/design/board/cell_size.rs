//! The several keys that can give the size of a cell, of which a board uses one.

use super::faults::board_needs;
use super::keys::BoardKeys;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::{Length, Size};
use crate::geometry::grid::SQRT_3;
use crate::input::toml::{Located, Positive};

/// What a board's keys say about the size of its cells.
pub(super) enum CellSize {
    /// The cell is regular, and has edges of this length.
    Side(Length),
    /// The cell is stretched to fill this box.
    Box(Size),
    /// Only `cell-height` is given, which is enough for a regular triangle and for no other cell.
    TriangleHeight { side: Length, place: Place },
}

/// One key that gives the size of a cell.
struct CellMeasure {
    name: &'static str,
    value: Located<Positive>,
    /// What the key measures, as a multiple of the cell's side.
    sides: f64,
}

pub(super) fn given_cell_size(keys: &BoardKeys) -> Result<CellSize> {
    let side = match &given_measures(keys)[..] {
        [] => return Err(board_needs("a cell size", "side = \"20mm\"")),
        [key] => key.value.length() / key.sides,
        [first, second, ..] => return Err(conflicting_sizes(first, second)),
    };

    match (&keys.cell_width, keys.cell_height()) {
        (None, None) => Ok(CellSize::Side(side)),
        (Some(width), Some(height)) => {
            Ok(CellSize::Box(Size::new(width.length(), height.length())))
        }
        (None, Some(height)) => Ok(CellSize::TriangleHeight {
            side,
            place: height.place,
        }),
        (Some(width), None) => {
            Err(board_needs("cell-height too", "cell-height, or use side").at(&width.place))
        }
    }
}

/// The keys that are given, in the order of the file. The two keys of a box count as one.
fn given_measures(keys: &BoardKeys) -> Vec<CellMeasure> {
    let triangle_height = SQRT_3 / 2.0;
    let box_key = if keys.cell_width.is_some() {
        ("cell-width", &keys.cell_width, 1.0)
    } else {
        ("cell-height", &keys.cell_height(), triangle_height)
    };
    let candidates = [
        ("side", &keys.side, 1.0),
        ("across-flats", &keys.across_flats, SQRT_3),
        ("across-corners", &keys.across_corners, 2.0),
        box_key,
    ];

    let mut given = Vec::new();
    for (name, value, sides) in candidates {
        if let Some(value) = value.clone() {
            given.push(CellMeasure { name, value, sides });
        }
    }
    given.sort_by_key(|key| key.value.place.line());
    given
}

fn conflicting_sizes(first: &CellMeasure, second: &CellMeasure) -> Diagnostic {
    let message = format!("{} and {} both give the cell size", first.name, second.name);
    Diagnostic::error(Code::ConflictingKeys, message)
        .at(&second.value.place)
        .note(format!("{} is at {}", first.name, first.value.place))
        .hint("keep one of the two")
}
