//! Triangles, 2 steps wide and 3 high, that point up and down in turn.

use kurbo::Point;

use super::lattice::{Address, Lattice, LatticePoint, Stagger};

const UP: [LatticePoint; 3] = [
    LatticePoint::new(0, -2),
    LatticePoint::new(1, 1),
    LatticePoint::new(-1, 1),
];
const DOWN: [LatticePoint; 3] = [
    LatticePoint::new(0, 2),
    LatticePoint::new(1, -1),
    LatticePoint::new(-1, -1),
];

/// With `Stagger::Alternate(parity)`, a cell points up when row + column has that parity.
pub(super) struct Triangles(pub Stagger);

impl Triangles {
    fn push(&self, row: i32) -> i32 {
        if self.0 == Stagger::Lean { row - 1 } else { 0 }
    }

    fn points_up(&self, cell: Address) -> bool {
        match self.0 {
            Stagger::Alternate(parity) => (cell.row + cell.column).rem_euclid(2) == parity,
            Stagger::Lean => cell.column.rem_euclid(2) == 0,
        }
    }
}

impl Lattice for Triangles {
    fn steps(&self) -> LatticePoint {
        LatticePoint::new(2, 3)
    }

    fn center(&self, cell: Address) -> LatticePoint {
        LatticePoint::new(
            cell.column + self.push(cell.row),
            3 * cell.row - if self.points_up(cell) { 1 } else { 2 },
        )
    }

    fn corners(&self, cell: Address) -> &'static [LatticePoint] {
        if self.points_up(cell) { &UP } else { &DOWN }
    }

    fn centered_at(&self, center: LatticePoint) -> Address {
        let row = center.y.div_euclid(3) + 1;
        Address::new(row, center.x - self.push(row))
    }

    fn locate(&self, point: Point) -> Address {
        let row = (point.y / 3.0).floor() as i32 + 1;
        let left = Address::new(row, point.x.floor() as i32 - self.push(row));
        // One slanted edge crosses each step of the width.
        let (across, down) = (
            point.x - point.x.floor(),
            point.y / 3.0 - (point.y / 3.0).floor(),
        );
        let edge = if self.points_up(left) {
            down
        } else {
            1.0 - down
        };
        Address::new(row, left.column + i32::from(across >= edge))
    }

    fn tint(&self, cell: Address, count: i32) -> i32 {
        (cell.row + cell.column + self.push(cell.row) - 2).rem_euclid(count)
    }
}
