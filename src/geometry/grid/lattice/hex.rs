//! Hexagons. A pointy one is 2 steps wide and 4 high, and its rows are 3 steps apart.
//!
//! A flat hex is a pointy one with x and y exchanged, so all the arithmetic is for pointy ones.

use kurbo::Point;

use super::pattern::{Lattice, Stagger};
use super::point::LatticePoint;
use crate::geometry::grid::address::Address;
use crate::geometry::grid::parity::Parity;

/// The corners of a pointy hex, clockwise from the top.
const POINTY: [LatticePoint; 6] = [
    LatticePoint::new(0, -2),
    LatticePoint::new(1, -1),
    LatticePoint::new(1, 1),
    LatticePoint::new(0, 2),
    LatticePoint::new(-1, 1),
    LatticePoint::new(-1, -1),
];

/// The corners of a flat hex. Exchanging x and y makes them run anticlockwise.
const FLAT: [LatticePoint; 6] = [
    LatticePoint::new(-2, 0),
    LatticePoint::new(-1, 1),
    LatticePoint::new(1, 1),
    LatticePoint::new(2, 0),
    LatticePoint::new(1, -1),
    LatticePoint::new(-1, -1),
];

/// The corners of a flat hex, clockwise from the left.
const FLAT_CLOCKWISE: [LatticePoint; 6] = [
    LatticePoint::new(-2, 0),
    LatticePoint::new(-1, -1),
    LatticePoint::new(1, -1),
    LatticePoint::new(2, 0),
    LatticePoint::new(1, 1),
    LatticePoint::new(-1, 1),
];

pub(crate) struct Hexes {
    is_flat: bool,
    stagger: Stagger,
}

impl Hexes {
    pub fn pointy(stagger: Stagger) -> Hexes {
        Hexes {
            is_flat: false,
            stagger,
        }
    }

    pub fn flat(stagger: Stagger) -> Hexes {
        Hexes {
            is_flat: true,
            stagger,
        }
    }

    /// Turns an address of this lattice into one among pointy hexes, or back.
    fn turn_address(&self, cell: Address) -> Address {
        if self.is_flat {
            cell.transposed()
        } else {
            cell
        }
    }

    /// Turns a point of this lattice into one among pointy hexes, or back.
    fn turn_point(&self, point: LatticePoint) -> LatticePoint {
        if self.is_flat {
            point.transposed()
        } else {
            point
        }
    }

    /// How many steps a row of pointy hexes is pushed to the right.
    fn indent(&self, row: i32) -> i32 {
        match self.stagger {
            Stagger::Alternate(parity) if Parity::of(row) == parity => 1,
            Stagger::Alternate(_) => 0,
            Stagger::Lean => row - 1,
        }
    }

    fn pointy_center(&self, cell: Address) -> LatticePoint {
        let x = 2 * cell.column - 1 + self.indent(cell.row);
        LatticePoint::new(x, 3 * cell.row - 1)
    }

    /// The pointy hex in `row` whose width holds `x`.
    fn pointy_in_row(&self, row: i32, x: f64) -> Address {
        let along_row = x - f64::from(self.indent(row));
        Address::new(row, (along_row / 2.0).floor() as i32 + 1)
    }

    fn pointy_at(&self, point: Point) -> Address {
        let row = (point.y / 3.0).floor() as i32 + 1;
        let cell = self.pointy_in_row(row, point.x);

        // In the first step of its height, a row shares the space with the tips of the row above.
        let center = self.pointy_center(cell).point();
        let below_tip = point.y - (center.y - 2.0);
        if below_tip < (point.x - center.x).abs() {
            self.pointy_in_row(row - 1, point.x)
        } else {
            cell
        }
    }
}

impl Lattice for Hexes {
    fn steps(&self) -> LatticePoint {
        self.turn_point(LatticePoint::new(2, 4))
    }

    fn center(&self, cell: Address) -> LatticePoint {
        self.turn_point(self.pointy_center(self.turn_address(cell)))
    }

    fn corners(&self, _cell: Address) -> &'static [LatticePoint] {
        if self.is_flat { &FLAT } else { &POINTY }
    }

    fn clockwise_corners(&self, _cell: Address) -> &'static [LatticePoint] {
        if self.is_flat {
            &FLAT_CLOCKWISE
        } else {
            &POINTY
        }
    }

    fn centered_at(&self, center: LatticePoint) -> Address {
        let center = self.turn_point(center);
        let row = (center.y + 1).div_euclid(3);
        let column = (center.x + 1 - self.indent(row)).div_euclid(2);
        self.turn_address(Address::new(row, column))
    }

    fn locate(&self, point: Point) -> Address {
        if self.is_flat {
            self.pointy_at(Point::new(point.y, point.x)).transposed()
        } else {
            self.pointy_at(point)
        }
    }

    fn is_shifted(&self, cell: Address) -> bool {
        self.indent(self.turn_address(cell).row) % 2 == 1
    }

    fn tint(&self, cell: Address, count: i32) -> i32 {
        // Four colours repeat in blocks of two rows by two columns.
        if count == 4 {
            return (cell.column - 1).rem_euclid(2) + 2 * (cell.row - 1).rem_euclid(2);
        }

        // Count from the first cell along two of the lattice's three axes. With one axis weighing
        // twice the other, the six neighbours differ from a cell by 1 or 2.
        let first = self.pointy_center(Address::new(1, 1));
        let offset = self.pointy_center(self.turn_address(cell)) - first;
        let across_rows = offset.y / 3;
        let along_row = (offset.x - across_rows) / 2;

        let weighted = if self.is_flat {
            across_rows + 2 * along_row
        } else {
            along_row + 2 * across_rows
        };
        weighted.rem_euclid(count)
    }
}
