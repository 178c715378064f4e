//! The edges of cells, and the lines that they form.

use rustc_hash::FxHashMap;

use super::address::Address;
use super::lattice::{Lattice, LatticePoint};

/// A side of a cell, running clockwise round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub from: LatticePoint,
    pub to: LatticePoint,
    pub cell: Address,
    /// The cell on the other side, whether the board has it or not.
    pub beyond: Address,
}

/// The edges of a cell, in clockwise order.
pub(super) fn edges_of(
    lattice: &dyn Lattice,
    cell: Address,
) -> impl Iterator<Item = Edge> + Clone + '_ {
    let center = lattice.center(cell);
    let steps = lattice.clockwise_corners(cell);

    (0..steps.len()).map(move |index| {
        let from = center + steps[index];
        let to = center + steps[(index + 1) % steps.len()];

        // Half a turn about the middle of an edge takes a cell to its neighbour.
        let beyond = lattice.centered_at(from + to - center);
        Edge {
            from,
            to,
            cell,
            beyond,
        }
    })
}

/// Links edges, each a start and an end, into as few lines as they form. Gives the corners along
/// each line. A loop ends on its first corner.
pub(crate) fn link(edges: &[[LatticePoint; 2]]) -> Vec<Vec<LatticePoint>> {
    // `onward` says where the edges from a point lead. The earliest is last, to be popped first.
    // `surplus` says how many more edges leave a point than arrive there.
    let mut onward: FxHashMap<LatticePoint, Vec<LatticePoint>> = FxHashMap::default();
    let mut surplus: FxHashMap<LatticePoint, i32> = FxHashMap::default();
    for &[from, to] in edges.iter().rev() {
        onward.entry(from).or_default().push(to);
        *surplus.entry(from).or_default() += 1;
        *surplus.entry(to).or_default() -= 1;
    }

    // Open lines are followed first, each from its start. Only loops are left after that.
    let all_starts = edges.iter().map(|&[from, _]| from);
    let open_starts = all_starts.clone().filter(|start| surplus[start] > 0);

    let mut lines = Vec::new();
    for start in open_starts.chain(all_starts) {
        let mut line = vec![start];
        let mut here = start;
        while let Some(next) = onward.get_mut(&here).and_then(Vec::pop) {
            line.push(next);
            here = next;
        }

        if line.len() > 1 {
            lines.push(line);
        }
    }
    lines
}
