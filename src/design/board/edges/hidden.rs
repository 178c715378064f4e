//! The edges whose grid line a rule has taken away.

use rustc_hash::FxHashSet;

use crate::geometry::grid::{Edge, LatticePoint};
use crate::model::cells::CellBorder;

/// The vertices that an edge runs from and to.
pub(crate) type EdgeEnds = [LatticePoint; 2];

#[derive(Default)]
pub(crate) struct HiddenEdges {
    /// Those of a lattice, each as [`undirected`] gives it.
    pub(super) ends: FxHashSet<EdgeEnds>,
    /// On any other board, the numbers of the borders.
    pub(super) borders: FxHashSet<usize>,
}

impl HiddenEdges {
    pub fn contains(&self, edge: &Edge) -> bool {
        // Most boards hide none, and this is asked for every edge of every cell.
        !self.ends.is_empty() && self.ends.contains(&undirected([edge.from, edge.to]))
    }

    pub fn contains_border(&self, border: &CellBorder) -> bool {
        self.borders.contains(&border.number)
    }
}

/// The ends of an edge in an order that is the same for both its directions.
pub(super) fn undirected([from, to]: EdgeEnds) -> EdgeEnds {
    [from.min(to), from.max(to)]
}
