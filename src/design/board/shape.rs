//! The keys that say how many cells a lattice has, and what outline they form.

use super::faults::board_needs;
use super::keys::{BoardKeys, Shape};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::misplaced::refuse_if_given;
use crate::design::select::TextMap;
use crate::geometry::grid::{GridShape, Parity};
use crate::input::toml::{Count, Located};
use crate::model::cells::AddressSpace;

pub(super) fn given_shape(keys: &BoardKeys, map: Option<&TextMap>) -> Result<GridShape> {
    let shape = keys.shape.as_deref().copied().unwrap_or(Shape::Rectangle);
    if shape != Shape::Rectangle {
        refuse_if_given(&keys.shift, "shift", "is decided by the shape")?;
    }

    Ok(match shape {
        Shape::Rectangle => {
            let AddressSpace { rows, columns } = rows_and_columns(keys, map)?;
            let shift = keys.shift.as_deref().copied().unwrap_or(Parity::Even);
            GridShape::Rectangle {
                rows,
                columns,
                shift,
            }
        }
        Shape::Rhombus => {
            let AddressSpace { rows, columns } = rows_and_columns(keys, map)?;
            GridShape::Rhombus { rows, columns }
        }
        Shape::Hexagon => GridShape::Hexagon {
            per_side: per_side(keys)?,
        },
        Shape::Triangle => GridShape::Triangle {
            per_side: per_side(keys)?,
        },
        Shape::Perimeter | Shape::Ring | Shape::Spiral | Shape::Line => {
            return Err(shape_of_track(keys));
        }
    })
}

/// The extent of a rectangle or rhombus, which its map decides if it has one.
fn rows_and_columns(keys: &BoardKeys, map: Option<&TextMap>) -> Result<AddressSpace> {
    let reason = "is for the shapes \"hexagon\" and \"triangle\"";
    refuse_if_given(&keys.per_side, "per-side", reason)?;

    Ok(match map {
        Some(map) => AddressSpace {
            rows: count_in_map(&keys.rows, "rows", map.rows())?,
            columns: count_in_map(&keys.columns, "columns", map.columns())?,
        },
        None => AddressSpace {
            rows: required_count(&keys.rows, "rows")?,
            columns: required_count(&keys.columns, "columns")?,
        },
    })
}

/// The cells along one side of a hexagon or triangle.
fn per_side(keys: &BoardKeys) -> Result<i32> {
    let reason = "is decided by per-side in this shape";
    refuse_if_given(&keys.rows, "rows", reason)?;
    refuse_if_given(&keys.columns, "columns", reason)?;

    required_count(&keys.per_side, "per-side")
}

pub(super) fn required_count(key: &Option<Located<Count>>, name: &str) -> Result<i32> {
    match key {
        Some(count) => Ok(count.get()),
        None => Err(board_needs(name, &format!("{name} = 8"))),
    }
}

/// The count that the map has. The key may say the same, and nothing else.
fn count_in_map(key: &Option<Located<Count>>, name: &str, in_map: usize) -> Result<i32> {
    match key {
        Some(given) if given.get() as usize != in_map => Err(differs_from_map(given, name, in_map)),
        _ => Ok(in_map as i32),
    }
}

fn differs_from_map(given: &Located<Count>, name: &str, in_map: usize) -> Diagnostic {
    let message = format!("the map has {in_map} {name}, not {}", given.get());
    Diagnostic::error(Code::BadMap, message)
        .at(&given.place)
        .hint(format!("remove {name}: the map decides it"))
}

fn shape_of_track(keys: &BoardKeys) -> Diagnostic {
    let error = Diagnostic::error(Code::MisplacedKey, "only a track has this shape")
        .hint("write grid = \"track\", or choose another shape");
    match &keys.shape {
        Some(shape) => error.at(&shape.place),
        None => error,
    }
}
