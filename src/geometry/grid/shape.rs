//! Which cells of the endless lattice make up a board.

use std::ops::Range;

use super::address::Address;
use super::lattice::Stagger;
use super::parity::Parity;
use super::tiling::Tiling;

/// The outline that a grid's cells form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GridShape {
    Rectangle {
        rows: i32,
        columns: i32,
        /// Which rows of hexes are pushed along by half a cell.
        shift: Parity,
    },
    Rhombus {
        rows: i32,
        columns: i32,
    },
    Hexagon {
        per_side: i32,
    },
    Triangle {
        per_side: i32,
    },
}

impl GridShape {
    /// The rows and the columns of the smallest rectangle that holds it.
    pub fn extent(self, tiling: Tiling) -> (i64, i64) {
        let has_triangles = tiling == Tiling::Triangles;

        match self {
            GridShape::Rectangle { rows, columns, .. } | GridShape::Rhombus { rows, columns } => {
                (rows.into(), columns.into())
            }
            GridShape::Hexagon { per_side } => {
                let n = i64::from(per_side);
                if has_triangles {
                    (2 * n, 4 * n - 1)
                } else {
                    (2 * n - 1, 2 * n - 1)
                }
            }
            GridShape::Triangle { per_side } => {
                let n = i64::from(per_side);
                if has_triangles {
                    (n, 2 * n - 1)
                } else {
                    (n, n)
                }
            }
        }
    }

    /// How the lattice's rows must lie against each other to form this shape.
    pub(super) fn stagger(self, tiling: Tiling) -> Stagger {
        match self {
            GridShape::Rectangle { .. } if tiling == Tiling::Triangles => {
                Stagger::Alternate(Parity::Even)
            }
            GridShape::Rectangle { shift, .. } => Stagger::Alternate(shift),
            GridShape::Rhombus { .. } => Stagger::Lean,
            GridShape::Hexagon { per_side } | GridShape::Triangle { per_side } => {
                // The longest row, which is number `per_side`, is never pushed along.
                Stagger::Alternate(Parity::of(per_side + 1))
            }
        }
    }

    /// Whether the shape holds a cell of its [`extent`](Self::extent).
    pub(super) fn holds(self, tiling: Tiling, cell: Address) -> bool {
        // Flat hexes are pointy ones with rows and columns exchanged.
        let Address { row, column } = match tiling {
            Tiling::FlatHexes => cell.transposed(),
            _ => cell,
        };

        let columns = match self {
            GridShape::Rectangle { .. } | GridShape::Rhombus { .. } => return true,
            GridShape::Hexagon { per_side } => hexagon_row(tiling, per_side, row),
            GridShape::Triangle { per_side } => triangle_row(tiling, per_side, row),
        };
        columns.contains(&column)
    }
}

/// The columns that one row of a hexagon has. Rows get shorter away from the middle.
fn hexagon_row(tiling: Tiling, per_side: i32, row: i32) -> Range<i32> {
    if tiling == Tiling::Triangles {
        // Two rows of triangles share the middle.
        let from_middle = if row <= per_side {
            per_side - row
        } else {
            row - per_side - 1
        };
        return columns(from_middle + 1, 4 * per_side - 1 - 2 * from_middle);
    }

    let from_middle = (row - per_side).abs();
    columns(from_middle / 2 + 1, 2 * per_side - 1 - from_middle)
}

/// The columns that one row of a triangle has. Rows get shorter away from the base.
fn triangle_row(tiling: Tiling, per_side: i32, row: i32) -> Range<i32> {
    let from_base = per_side - row;
    if tiling == Tiling::Triangles {
        columns(from_base + 1, 2 * row - 1)
    } else {
        columns(from_base / 2 + 1, row)
    }
}

fn columns(first: i32, count: i32) -> Range<i32> {
    first..first + count
}
