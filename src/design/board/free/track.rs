//! Tracks round a perimeter, in a ring and in a spiral.

use std::f64::consts::TAU;

use super::ground::laid_anywhere;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size, rounded_down};
use crate::base::limits;
use crate::design::board::cell_size::{CellSize, given_cell_size};
use crate::design::board::faults::board_needs;
use crate::design::board::keys::BoardKeys;
use crate::design::board::shape::required_count;
use crate::geometry::course::Course;
use crate::geometry::spaces::{Spaces, perimeter, track};
use crate::input::toml::{Count, Located};
use crate::model::cells::{Arrangement, FreeGrid, Ground};

pub(crate) fn perimeter_track(keys: &BoardKeys) -> Result<FreeGrid> {
    let cell = space_size(keys)?;
    let rows = count_from_two(
        &keys.rows,
        "rows",
        "a perimeter's rows count both its corners",
    )?;
    let columns = count_from_two(
        &keys.columns,
        "columns",
        "a perimeter's columns count both its corners",
    )?;
    limits::OWN_CELLS.check(2 * (rows + columns - 2), "this track")?;

    let first_corner = keys.from.as_deref().copied().unwrap_or_default();
    let spaces = perimeter(rows, columns, cell, first_corner as usize);
    Ok(numbered(laid_anywhere(spaces, keys)?, keys))
}

pub(crate) fn ring(keys: &BoardKeys) -> Result<FreeGrid> {
    let cell = space_size(keys)?;
    let count = count_from_two(&keys.count, "count", "a ring has two spaces or more")?;

    let radius = cell.width * count as f64 / TAU;
    if !cell.height.fits(radius * 2.0) {
        let error = ring_too_tight(count, cell);
        return Err(at_key(error, &keys.count));
    }

    let course = Course::circle(radius.mm(), start_radians(keys));
    let spaces = track(&course, count, cell, true);
    Ok(numbered(laid_anywhere(spaces, keys)?, keys))
}

pub(crate) fn spiral(keys: &BoardKeys) -> Result<FreeGrid> {
    let cell = space_size(keys)?;
    let count = space_count(&keys.count, "count")?;

    let hole = keys
        .hole
        .map_or(cell.width.max(cell.height), |hole| hole.length());
    let course = Course::spiral(
        cell.width.mm() * count as f64,
        (cell.height + keys.gap.length()).mm(),
        (hole + cell.height).mm() / 2.0,
        start_radians(keys),
    );

    let spaces = track(&course, count, cell, false);
    Ok(numbered(laid_anywhere(spaces, keys)?, keys))
}

/// A space's length along the track, and its size across.
pub(crate) fn space_size(keys: &BoardKeys) -> Result<Size> {
    if keys.side.is_none() && keys.cell_width.is_none() && keys.cell_heights.is_none() {
        let example = "cell-width = \"30mm\" along the track, and cell-height = \"40mm\" across it";
        return Err(board_needs("the size of a space", example));
    }

    match given_cell_size(keys)? {
        CellSize::Box(size) => Ok(size),
        CellSize::Side(side) => Ok(Size::new(side, side)),
        CellSize::TriangleHeight { place, .. } => {
            Err(board_needs("cell-width too", "cell-width, or use side").at(&place))
        }
    }
}

pub(super) fn space_count(key: &Option<Located<Count>>, name: &str) -> Result<usize> {
    let count = required_count(key, name)? as usize;
    let within_limit = limits::OWN_CELLS.check(count, "this track");
    within_limit.map_err(|error| at_key(error, key))?;
    Ok(count)
}

fn count_from_two(key: &Option<Located<Count>>, name: &str, reason: &str) -> Result<usize> {
    match space_count(key, name)? {
        1 => {
            let error = Diagnostic::error(Code::OutOfRange, reason).hint("use 2 or more");
            Err(at_key(error, key))
        }
        count => Ok(count),
    }
}

/// The track of these spaces, which are named by their numbers.
pub(super) fn numbered((spaces, ground): (Spaces, Ground), keys: &BoardKeys) -> FreeGrid {
    let names = (0..spaces.list.len()).map(|index| number_at(index, keys).to_string());
    let names = names.collect();
    FreeGrid::named(Arrangement::Track, spaces, names, ground)
}

pub(super) fn number_at(index: usize, keys: &BoardKeys) -> i64 {
    i64::from(keys.start.as_deref().copied().unwrap_or(1)) + index as i64
}

fn start_radians(keys: &BoardKeys) -> f64 {
    (keys.start_angle.unwrap_or(0.0) % 360.0).to_radians()
}

/// `length` in whole tenths of a millimetre, for advice that still holds when it is typed in.
pub(super) fn at_most(length: Length) -> Length {
    Length::from_mm(rounded_down(length.mm(), 1))
}

fn at_key<T>(error: Diagnostic, key: &Option<Located<T>>) -> Diagnostic {
    match key {
        Some(key) => error.at(&key.place),
        None => error,
    }
}

fn ring_too_tight(count: usize, cell: Size) -> Diagnostic {
    let least_length = cell.height * TAU / 2.0;
    let least_count = (least_length / cell.width).ceil();
    let least_width = -at_most(-least_length / count as f64);
    let most_height = at_most(cell.width * count as f64 / TAU * 2.0);

    let message = format!(
        "this ring is too tight for spaces that are {} across",
        cell.height
    );
    Diagnostic::error(Code::TightBend, message).hint(format!(
        "it would fit with {least_count} spaces, a cell-width of {least_width}, \
         or a cell-height of {most_height}"
    ))
}
