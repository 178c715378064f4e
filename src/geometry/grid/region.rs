//! Which cells of the endless lattice make up a board's shape.

use super::lattice::{Address, Stagger};
use super::{Parity, Tiling};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GridShape {
    Rectangle {
        rows: i32,
        columns: i32,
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
    /// The rows and columns of the smallest rectangle that holds it.
    pub fn extent(self, tiling: Tiling) -> (i64, i64) {
        let triangles = tiling == Tiling::Triangles;
        match self {
            GridShape::Rectangle { rows, columns, .. } | GridShape::Rhombus { rows, columns } => {
                (rows.into(), columns.into())
            }
            GridShape::Hexagon { per_side } => {
                let n = i64::from(per_side);
                if triangles {
                    (2 * n, 4 * n - 1)
                } else {
                    (2 * n - 1, 2 * n - 1)
                }
            }
            GridShape::Triangle { per_side } => {
                let n = i64::from(per_side);
                (n, if triangles { 2 * n - 1 } else { n })
            }
        }
    }

    pub(super) fn stagger(self, tiling: Tiling) -> Stagger {
        match self {
            GridShape::Rectangle { .. } if tiling == Tiling::Triangles => Stagger::Alternate(0),
            GridShape::Rectangle { shift, .. } => {
                Stagger::Alternate(i32::from(shift == Parity::Odd))
            }
            GridShape::Rhombus { .. } => Stagger::Lean,
            GridShape::Hexagon { per_side } | GridShape::Triangle { per_side } => {
                Stagger::Alternate((per_side + 1) % 2)
            }
        }
    }

    /// Whether it holds a cell of its [`extent`](Self::extent).
    pub(super) fn holds(self, tiling: Tiling, cell: Address) -> bool {
        let Address { row, column } = if tiling == Tiling::FlatHexes {
            cell.transposed()
        } else {
            cell
        };
        let (first, count) = match (self, tiling == Tiling::Triangles) {
            (GridShape::Rectangle { .. } | GridShape::Rhombus { .. }, _) => return true,
            (GridShape::Hexagon { per_side: n }, false) => {
                ((row - n).abs() / 2 + 1, 2 * n - 1 - (row - n).abs())
            }
            (GridShape::Triangle { per_side: n }, false) => ((n - row) / 2 + 1, row),
            (GridShape::Hexagon { per_side: n }, true) => {
                let from_middle = if row <= n { n - row } else { row - n - 1 };
                (from_middle + 1, 4 * n - 1 - 2 * from_middle)
            }
            (GridShape::Triangle { per_side: n }, true) => (n - row + 1, 2 * row - 1),
        };
        (first..first + count).contains(&column)
    }
}
