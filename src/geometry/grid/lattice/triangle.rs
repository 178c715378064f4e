//! Triangles, 2 steps wide and 3 high, that point up and down in turn.

use kurbo::Point;

use super::pattern::{Lattice, Stagger};
use super::point::LatticePoint;
use crate::geometry::grid::address::Address;
use crate::geometry::grid::parity::Parity;

/// The corners of a triangle that points up, clockwise from its tip.
const UP: [LatticePoint; 3] = [
    LatticePoint::new(0, -2),
    LatticePoint::new(1, 1),
    LatticePoint::new(-1, 1),
];

/// The corners of a triangle that points down. As a mirror image, they run anticlockwise.
const DOWN: [LatticePoint; 3] = [
    LatticePoint::new(0, 2),
    LatticePoint::new(1, -1),
    LatticePoint::new(-1, -1),
];

/// The corners of a triangle that points down, clockwise from its tip.
const DOWN_CLOCKWISE: [LatticePoint; 3] = [
    LatticePoint::new(0, 2),
    LatticePoint::new(-1, -1),
    LatticePoint::new(1, -1),
];

const ROUND_UP: [LatticePoint; 13] = round_corners(3);
const ROUND_DOWN: [LatticePoint; 13] = round_corners(-3);

/// The steps into the cells round a triangle whose base is towards the row `to_base` steps down:
/// five cells in that row, five in its own, and three in the row at its tip.
const fn round_corners(to_base: i32) -> [LatticePoint; 13] {
    [
        LatticePoint::new(-2, to_base),
        LatticePoint::new(-1, to_base),
        LatticePoint::new(0, to_base),
        LatticePoint::new(1, to_base),
        LatticePoint::new(2, to_base),
        LatticePoint::new(-2, 0),
        LatticePoint::new(-1, 0),
        LatticePoint::new(0, 0),
        LatticePoint::new(1, 0),
        LatticePoint::new(2, 0),
        LatticePoint::new(-1, -to_base),
        LatticePoint::new(0, -to_base),
        LatticePoint::new(1, -to_base),
    ]
}

pub(crate) struct Triangles {
    pub stagger: Stagger,
}

impl Triangles {
    /// How many steps a row is pushed to the right.
    fn indent(&self, row: i32) -> i32 {
        match self.stagger {
            Stagger::Alternate(_) => 0,
            Stagger::Lean => row - 1,
        }
    }

    fn points_up(&self, cell: Address) -> bool {
        match self.stagger {
            Stagger::Alternate(parity) => Parity::of(cell.row + cell.column) == parity,
            Stagger::Lean => Parity::of(cell.column) == Parity::Even,
        }
    }
}

impl Lattice for Triangles {
    fn steps(&self) -> LatticePoint {
        LatticePoint::new(2, 3)
    }

    fn center(&self, cell: Address) -> LatticePoint {
        // The centre is a third of the height from the base.
        let above_row_bottom = if self.points_up(cell) { 1 } else { 2 };
        let x = cell.column + self.indent(cell.row);
        LatticePoint::new(x, 3 * cell.row - above_row_bottom)
    }

    fn corners(&self, cell: Address) -> &'static [LatticePoint] {
        if self.points_up(cell) { &UP } else { &DOWN }
    }

    fn clockwise_corners(&self, cell: Address) -> &'static [LatticePoint] {
        if self.points_up(cell) {
            &UP
        } else {
            &DOWN_CLOCKWISE
        }
    }

    fn steps_round_corners(&self, cell: Address) -> &'static [LatticePoint] {
        if self.points_up(cell) {
            &ROUND_UP
        } else {
            &ROUND_DOWN
        }
    }

    fn centered_at(&self, center: LatticePoint) -> Address {
        let row = center.y.div_euclid(3) + 1;
        Address::new(row, center.x - self.indent(row))
    }

    fn locate(&self, point: Point) -> Address {
        let rows_down = point.y / 3.0;
        let row = rows_down.floor() as i32 + 1;

        // One slanted edge crosses each step of the width, with a triangle on each side of it.
        let left = Address::new(row, point.x.floor() as i32 - self.indent(row));
        let right = Address::new(row, left.column + 1);

        let share_across = point.x - point.x.floor();
        let share_down = rows_down - rows_down.floor();
        let edge_across = if self.points_up(left) {
            share_down
        } else {
            1.0 - share_down
        };
        if share_across >= edge_across {
            right
        } else {
            left
        }
    }

    fn tint(&self, cell: Address, count: i32) -> i32 {
        (cell.row + cell.column + self.indent(cell.row) - 2).rem_euclid(count)
    }
}
