//! The description that a grid is made from.

use kurbo::Vec2;

use super::shape::GridShape;
use super::side::RectSide;
use super::tiling::Tiling;
use crate::base::length::{Length, Size};

/// All that decides a grid.
#[derive(Clone, Debug)]
pub(crate) struct GridSpec {
    pub tiling: Tiling,
    /// The outline that the cells form.
    pub shape: GridShape,
    /// The box of one cell.
    pub cell: Size,
    /// The space between the edges of neighbours.
    pub gap: Length,
    /// Whether each cell is drawn as the circle inside its polygon.
    pub is_round: bool,
    /// The sides that are cut square, through the centres of their outermost cells.
    pub cuts: Vec<RectSide>,
    /// The blank space round the cells.
    pub border: Length,
    /// The board that the grid is laid over. Without one, the cells decide the board's size.
    pub canvas: Option<GridCanvas>,
}

/// A board of a given size, and where a grid lies on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridCanvas {
    pub size: Size,
    /// How far the top left corner of the grid's border is from that of the board, in millimetres.
    pub offset: Vec2,
}

impl GridSpec {
    /// Cells that touch, and nothing round them.
    pub fn plain(tiling: Tiling, shape: GridShape, cell: Size) -> GridSpec {
        GridSpec {
            tiling,
            shape,
            cell,
            gap: Length::ZERO,
            is_round: false,
            cuts: Vec::new(),
            border: Length::ZERO,
            canvas: None,
        }
    }

    /// Whether a cell has room in the corners of its circle's box, as only a square has.
    pub fn fills_box(&self) -> bool {
        self.tiling == Tiling::Squares && !self.is_round
    }
}
