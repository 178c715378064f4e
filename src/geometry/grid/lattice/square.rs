//! Squares, 2 steps wide and 2 high.

use kurbo::Point;

use super::pattern::Lattice;
use super::point::LatticePoint;
use crate::geometry::grid::address::Address;

const CORNERS: [LatticePoint; 4] = [
    LatticePoint::new(-1, -1),
    LatticePoint::new(1, -1),
    LatticePoint::new(1, 1),
    LatticePoint::new(-1, 1),
];

pub(crate) struct Squares;

impl Lattice for Squares {
    fn steps(&self) -> LatticePoint {
        LatticePoint::new(2, 2)
    }

    fn center(&self, cell: Address) -> LatticePoint {
        LatticePoint::new(2 * cell.column - 1, 2 * cell.row - 1)
    }

    fn corners(&self, _cell: Address) -> &'static [LatticePoint] {
        &CORNERS
    }

    fn centered_at(&self, center: LatticePoint) -> Address {
        let row = (center.y + 1).div_euclid(2);
        let column = (center.x + 1).div_euclid(2);
        Address::new(row, column)
    }

    fn locate(&self, point: Point) -> Address {
        let row = (point.y / 2.0).floor() as i32 + 1;
        let column = (point.x / 2.0).floor() as i32 + 1;
        Address::new(row, column)
    }

    fn tint(&self, cell: Address, count: i32) -> i32 {
        (cell.row + cell.column - 2).rem_euclid(count)
    }
}
