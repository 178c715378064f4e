//! What each kind of lattice supplies.

use kurbo::Point;

use super::point::LatticePoint;
use crate::geometry::grid::address::Address;
use crate::geometry::grid::parity::Parity;

/// An endless pattern of cells. Its steps are so small that every centre and corner is a whole
/// number of them from the origin.
pub(crate) trait Lattice: Send + Sync {
    /// How many steps a cell is wide and high.
    fn steps(&self) -> LatticePoint;

    fn center(&self, cell: Address) -> LatticePoint;

    /// The steps from a cell's centre to each corner, in the order in which the cell is drawn.
    fn corners(&self, cell: Address) -> &'static [LatticePoint];

    /// The same [`corners`](Self::corners), clockwise from the same first one.
    fn clockwise_corners(&self, cell: Address) -> &'static [LatticePoint] {
        self.corners(cell)
    }

    /// The steps from a cell's centre into each cell round its corners, if there are any that count
    /// as touching it without sharing an edge.
    fn steps_round_corners(&self, _cell: Address) -> &'static [LatticePoint] {
        &[]
    }

    /// The cell whose centre is `center`.
    fn centered_at(&self, center: LatticePoint) -> Address;

    /// The one cell that holds a point, which is given in steps.
    fn locate(&self, point: Point) -> Address;

    /// Whether the cell is in a row or column that is pushed along by half a cell.
    fn is_shifted(&self, _cell: Address) -> bool {
        false
    }

    /// A number below `count` that is 0 for the first cell and differs between neighbours.
    fn tint(&self, cell: Address, count: i32) -> i32;
}

/// How the rows of a lattice lie against each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stagger {
    /// Rows of hexes with this parity are pushed along by half a cell. A triangle points up when its
    /// row plus its column has this parity.
    Alternate(Parity),
    /// Each row is pushed along by half a cell more than the one before.
    Lean,
}
