//! Names for a cell's edges and corners.

use super::{Address, Edge, Grid, LatticePoint, RectSide};

/// One of eight directions, as the signs of x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Compass(i32, i32);

const NAMES: [(Compass, [&str; 3]); 8] = [
    (Compass(0, -1), ["n", "north", "top"]),
    (Compass(1, -1), ["ne", "northeast", "topright"]),
    (Compass(1, 0), ["e", "east", "right"]),
    (Compass(1, 1), ["se", "southeast", "bottomright"]),
    (Compass(0, 1), ["s", "south", "bottom"]),
    (Compass(-1, 1), ["sw", "southwest", "bottomleft"]),
    (Compass(-1, 0), ["w", "west", "left"]),
    (Compass(-1, -1), ["nw", "northwest", "topleft"]),
];

impl Compass {
    pub fn parse(word: &str) -> Option<Compass> {
        let word = word.to_lowercase().replace(['-', '_', ' '], "");
        NAMES
            .iter()
            .find(|(_, names)| names.contains(&word.as_str()))
            .map(|(compass, _)| *compass)
    }

    pub fn name(self) -> &'static str {
        NAMES
            .iter()
            .find(|(compass, _)| *compass == self)
            .map_or("", |(_, names)| names[0])
    }

    fn between(from: LatticePoint, to: LatticePoint) -> Compass {
        Compass((to.x - from.x).signum(), (to.y - from.y).signum())
    }
}

impl Grid {
    /// Which way an edge faces, seen from its cell.
    pub fn facing(&self, edge: &Edge) -> Compass {
        Compass::between(
            self.lattice.center(edge.cell),
            self.lattice.center(edge.beyond),
        )
    }

    /// A cell's corners, each with where it lies from the centre.
    pub fn vertices(&self, cell: Address) -> impl Iterator<Item = (Compass, LatticePoint)> + '_ {
        let center = self.lattice.center(cell);
        self.edges(cell)
            .map(move |edge| (Compass::between(center, edge.from), edge.from))
    }

    /// Whether the cell has an edge that faces squarely to `side`.
    pub fn has_edge_facing(&self, cell: Address, side: RectSide) -> bool {
        let outward = side.outward();
        self.edges(cell)
            .any(|edge| self.facing(&edge) == Compass(outward.x as i32, outward.y as i32))
    }
}
