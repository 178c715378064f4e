//! Edges, neighbours and outlines, the same for every lattice.

use kurbo::BezPath;
use rustc_hash::FxHashMap;

use super::{Address, Grid, LatticePoint, Tiling};

/// A side of a cell, running clockwise round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub from: LatticePoint,
    pub to: LatticePoint,
    pub cell: Address,
    /// The cell on the other side, whether the board has it or not.
    pub beyond: Address,
}

impl Grid {
    /// In clockwise order.
    pub fn edges(&self, cell: Address) -> impl Iterator<Item = Edge> + Clone + '_ {
        let (center, corners) = (self.lattice.center(cell), self.lattice.corners(cell));
        let is_anticlockwise =
            self.spec.tiling == Tiling::FlatHexes || corners[0] == LatticePoint::new(0, 2);
        let corner = move |index: usize| {
            let step = corners[if is_anticlockwise {
                corners.len() - index
            } else {
                index
            } % corners.len()];
            LatticePoint::new(center.x + step.x, center.y + step.y)
        };
        (0..corners.len()).map(move |index| {
            let (from, to) = (corner(index), corner(index + 1));
            // Half a turn about the middle of an edge takes a cell to its neighbour.
            let beyond = self.lattice.centered_at(LatticePoint::new(
                from.x + to.x - center.x,
                from.y + to.y - center.y,
            ));
            Edge {
                from,
                to,
                cell,
                beyond,
            }
        })
    }

    /// The board's cells that share an edge with `cell`.
    pub fn neighbors(&self, cell: Address) -> impl Iterator<Item = Address> + '_ {
        self.edges(cell)
            .map(|edge| edge.beyond)
            .filter(|&other| self.has(other))
    }

    /// The edges with a cell on one side only.
    pub fn outline(&self) -> impl Iterator<Item = Edge> + '_ {
        self.cells()
            .flat_map(|cell| self.edges(cell))
            .filter(|edge| !self.has(edge.beyond))
    }

    /// The cells of the lattice that share a corner with `cell`; among squares, an edge.
    pub fn touching(&self, cell: Address) -> impl Iterator<Item = Address> + '_ {
        let center = self.lattice.center(cell);
        // A triangle meets five cells in the row at its base, four in its own and three at its tip.
        let base = if self.lattice.corners(cell)[0].y < 0 {
            3
        } else {
            -3
        };
        let rows = [(base, 2), (0, 2), (-base, 1)]
            .into_iter()
            .filter(|_| self.spec.tiling == Tiling::Triangles);
        let around = rows.flat_map(move |(down, reach)| {
            (-reach..=reach).map(move |right| LatticePoint::new(center.x + right, center.y + down))
        });
        self.edges(cell)
            .map(|edge| edge.beyond)
            .chain(around.map(|key| self.lattice.centered_at(key)))
    }

    /// The outline of all the cells, as closed figures.
    pub fn silhouette(&self) -> BezPath {
        let edges: Vec<_> = self.outline().map(|edge| [edge.from, edge.to]).collect();
        self.chain(&edges)
    }

    /// Edges linked end to start into as few lines as they form, so that their corners are real joins.
    pub fn chain(&self, edges: &[[LatticePoint; 2]]) -> BezPath {
        let mut path = BezPath::new();
        for line in link(edges) {
            let is_loop = line.first() == line.last();
            path.move_to(self.position(line[0]));
            line[1..line.len() - usize::from(is_loop)]
                .iter()
                .for_each(|&key| path.line_to(self.position(key)));
            if is_loop {
                path.close_path();
            }
        }
        path
    }
}

/// The corners along each line that `edges` form. A loop ends on its first corner.
pub(crate) fn link(edges: &[[LatticePoint; 2]]) -> Vec<Vec<LatticePoint>> {
    let mut leaving: FxHashMap<LatticePoint, Vec<usize>> = FxHashMap::default();
    let mut surplus: FxHashMap<LatticePoint, i32> = FxHashMap::default();
    for (index, edge) in edges.iter().enumerate().rev() {
        leaving.entry(edge[0]).or_default().push(index);
        *surplus.entry(edge[0]).or_default() += 1;
        *surplus.entry(edge[1]).or_default() -= 1;
    }
    // Open lines first, each from its start; only loops are left then.
    let starts = edges
        .iter()
        .filter(|edge| surplus[&edge[0]] > 0)
        .chain(edges);
    let mut lines = Vec::new();
    for start in starts {
        let mut line = vec![start[0]];
        while let Some(index) = leaving.get_mut(&line[line.len() - 1]).and_then(Vec::pop) {
            line.push(edges[index][1]);
        }
        if line.len() > 1 {
            lines.push(line);
        }
    }
    lines
}
