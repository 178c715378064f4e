//! The ways to lay sheets over a board in bands.
//!
//! Every plan is a stack of bands, each a row of sheets that lie the same way. The planners know
//! only bands that run across the board. Those that run down it are planned with x and y exchanged,
//! so in a planner's coordinates x always runs along a band.
//!
//! A *window* is the part of a sheet between its margins.

use kurbo::Rect;

use crate::base::length::Size;
use crate::geometry::grid::Address;

/// One way to lay out bands.
pub(super) struct Banding {
    pub direction: Direction,
    /// The windows that each band may choose from, in the planner's coordinates. There are two if
    /// the bands may differ in how their paper lies, and otherwise there is one.
    pub windows: Vec<Size>,
}

impl Banding {
    /// `windows` are given as they lie on the board.
    pub fn new(direction: Direction, windows: &[Size]) -> Banding {
        let windows = windows.iter().map(|&window| direction.convert_size(window));
        Banding {
            direction,
            windows: windows.collect(),
        }
    }
}

/// Which way the bands run over the board.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Across,
    Down,
}

impl Direction {
    /// Converts from the board's coordinates to the planner's, or back.
    pub fn convert_rect(self, rect: Rect) -> Rect {
        match self {
            Direction::Across => rect,
            Direction::Down => Rect::new(rect.y0, rect.x0, rect.y1, rect.x1),
        }
    }

    /// Converts from the board's coordinates to the planner's, or back.
    pub fn convert_size(self, size: Size) -> Size {
        match self {
            Direction::Across => size,
            Direction::Down => size.turned(),
        }
    }

    /// The address of a tile, from its band's number and its position in that band, both from 0.
    pub fn address(self, band: usize, position: usize) -> Address {
        let address = Address::new(band as i32 + 1, position as i32 + 1);
        match self {
            Direction::Across => address,
            Direction::Down => address.transposed(),
        }
    }
}
