//! The part of a page that many boxes cover, roughly.

use std::ops::Range;

use kurbo::{Affine, Rect};

use crate::geometry::plane::rect_to_rect;

/// The page is divided into squares of this side in millimetres, or of a larger one if it would
/// have more than [`MOST_SQUARES`] along a side.
const SIDE_MM: f64 = 0.5;
const MOST_SQUARES: f64 = 2000.0;

/// Adding a box and asking about one take no longer for there being thousands of others.
pub(super) struct Footprint {
    columns: usize,
    rows: usize,
    to_squares: Affine,
    /// Whether each square is covered, row by row.
    covered: Vec<bool>,
}

impl Footprint {
    pub fn on(page: Rect) -> Footprint {
        let side = SIDE_MM.max(page.size().max_side() / MOST_SQUARES);
        let squares = (page.size() / side).ceil();
        let (columns, rows) = (squares.width as usize, squares.height as usize);

        Footprint {
            columns,
            rows,
            to_squares: rect_to_rect(page, squares.to_rect()),
            covered: vec![false; columns * rows],
        }
    }

    pub fn add(&mut self, area: Rect) {
        for row in self.rows_of(area) {
            self.covered[row].fill(true);
        }
    }

    pub fn touches(&self, area: Rect) -> bool {
        self.rows_of(area)
            .any(|row| self.covered[row].contains(&true))
    }

    pub fn clear(&mut self) {
        self.covered.fill(false);
    }

    /// The indices of the squares that `area` touches, in each row.
    fn rows_of(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let squares = self.to_squares.transform_rect_bbox(area).expand().abs();
        let columns = self.columns;
        let [left, right] = [squares.x0, squares.x1].map(|x| (x as usize).min(columns));
        let [top, bottom] = [squares.y0, squares.y1].map(|y| (y as usize).min(self.rows));

        (top..bottom).map(move |row| row * columns + left..row * columns + right)
    }
}
