//! Squares, 2 steps wide and 2 high.

use kurbo::Point;

use super::lattice::{Address, Lattice, LatticePoint};

const CORNERS: [LatticePoint; 4] = [
    LatticePoint::new(-1, -1),
    LatticePoint::new(1, -1),
    LatticePoint::new(1, 1),
    LatticePoint::new(-1, 1),
];

pub(super) struct Squares;

impl Lattice for Squares {
    fn steps(&self) -> LatticePoint {
        LatticePoint::new(2, 2)
    }

    fn center(&self, cell: Address) -> LatticePoint {
        LatticePoint::new(2 * cell.column - 1, 2 * cell.row - 1)
    }

    fn corners(&self, _: Address) -> &'static [LatticePoint] {
        &CORNERS
    }

    fn centered_at(&self, center: LatticePoint) -> Address {
        Address::new((center.y + 1).div_euclid(2), (center.x + 1).div_euclid(2))
    }

    fn locate(&self, point: Point) -> Address {
        Address::new(
            (point.y / 2.0).floor() as i32 + 1,
            (point.x / 2.0).floor() as i32 + 1,
        )
    }

    fn tint(&self, cell: Address, count: i32) -> i32 {
        (cell.row + cell.column - 2).rem_euclid(count)
    }
}
