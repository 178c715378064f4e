//! One sheet's share of a board.

use kurbo::Rect;

use crate::base::length::Size;
use crate::geometry::grid::{Address, RectSide};
use crate::geometry::polygons::Polygons;

/// One sheet's share of a board, in the board's coordinates.
///
/// A plan lists its tiles in the order of assembly. Each is laid on the glue strips of those
/// before it, and has glue strips for those after it.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    /// The tile's row and column among the sheets, which name it.
    pub address: Address,
    /// Whether it is part of a back that has sheets of its own.
    pub is_of_back: bool,
    /// The paper as it lies: a landscape sheet is wider than high.
    pub paper: Size,
    /// The box of the part that shows on the finished board.
    pub trim: Rect,
    /// The box of that part with its glue strips.
    pub printed: Rect,
    pub neighbors: Vec<Neighbor>,
    /// The tile's exact shape, unless it is cut straight.
    pub shape: Option<TileShape>,
}

impl Tile {
    /// A tile that is cut straight, and has no neighbours yet.
    pub fn rectangular(address: Address, paper: Size, trim: Rect, printed: Rect) -> Tile {
        Tile {
            address,
            is_of_back: false,
            paper,
            trim,
            printed,
            neighbors: Vec::new(),
            shape: None,
        }
    }

    /// The tile's column as letters and its row as a number, such as B2.
    pub fn name(&self) -> String {
        let name = self.address.name();
        if self.is_of_back {
            name + " back"
        } else {
            name
        }
    }

    /// Whether the tile is cut along the cells' edges, rather than straight.
    pub fn follows_cells(&self) -> bool {
        self.shape.is_some()
    }

    /// The part that shows on the finished board.
    pub fn shown(&self) -> Polygons {
        match &self.shape {
            Some(shape) => shape.shown.clone(),
            None => Polygons::from(self.trim),
        }
    }

    /// The positions in the plan of the tiles that this one touches on `side`.
    pub fn neighbors_on(&self, side: RectSide) -> impl Iterator<Item = usize> {
        self.neighbors
            .iter()
            .filter(move |neighbor| neighbor.side == side)
            .map(|neighbor| neighbor.index)
    }
}

/// Another tile that a tile touches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbor {
    /// The side on which the other tile lies.
    pub side: RectSide,
    /// The other tile's position in the plan.
    pub index: usize,
}

/// The shape of a tile whose seams follow the cells' edges.
#[derive(Clone, Debug)]
pub(super) struct TileShape {
    /// The part that shows on the finished board.
    pub shown: Polygons,
    /// The strips that later tiles are glued on.
    pub glue: Polygons,
}

impl TileShape {
    /// All that is cut out of the sheet.
    pub fn cut_out(&self) -> Polygons {
        self.shown.union(&self.glue)
    }
}
