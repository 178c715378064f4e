//! The MAPP boards on each paper, against pages and corners that are worked out afresh here.

use std::ops::Range;

use kurbo::{Point, Rect, Size};

use crate::fixtures::GRID_LINE;
use crate::reader::{Page, dimensions, sides};
use crate::support::{Desk, assert_near};

const MARGIN: f64 = 10.0;
const OVERLAP: f64 = 10.0;

/// A paper by its name on the command line and its upright size.
struct Paper {
    name: &'static str,
    size: Size,
}

const A4: Paper = Paper {
    name: "A4",
    size: Size::new(210.0, 297.0),
};
const LETTER: Paper = Paper {
    name: "Letter",
    size: Size::new(215.9, 279.4),
};
const A3: Paper = Paper {
    name: "A3",
    size: Size::new(297.0, 420.0),
};

/// A board of pointy hexes.
struct Mapp {
    arguments: &'static str,
    cell: Size,
    rows: u32,
    columns: u32,
    /// The first of the rows that stand half a cell to the right. Every second one does.
    first_shifted_row: u32,
}

#[test]
fn the_outer_board_of_side_40_has_the_right_pages_boxes_and_corners() {
    let board = Mapp {
        arguments: "mapp-s40 --only outer",
        cell: Size::new(70.0, 80.0),
        rows: 10,
        columns: 5,
        first_shifted_row: 1,
    };

    board.assert_tiled(A4, 8);
    board.assert_tiled(LETTER, 8);
    board.assert_tiled(A3, 3);
}

#[test]
fn the_inner_board_of_side_40_has_the_right_pages_boxes_and_corners() {
    let board = Mapp {
        arguments: "mapp-s40 --only inner",
        cell: Size::new(70.0, 80.0),
        rows: 8,
        columns: 5,
        first_shifted_row: 2,
    };

    board.assert_tiled(A4, 6);
    board.assert_tiled(LETTER, 6);
    board.assert_tiled(A3, 2);
}

#[test]
fn the_outer_board_of_side_34_has_the_right_pages_boxes_and_corners() {
    let board = Mapp {
        arguments: "mapp-s34 --only outer",
        cell: Size::new(60.0, 68.0),
        rows: 10,
        columns: 8,
        first_shifted_row: 1,
    };

    board.assert_tiled(A4, 6);
    board.assert_tiled(LETTER, 9);
    board.assert_tiled(A3, 4);
}

#[test]
fn the_inner_board_of_side_34_has_the_right_pages_boxes_and_corners() {
    let board = Mapp {
        arguments: "mapp-s34 --only inner",
        cell: Size::new(60.0, 68.0),
        rows: 8,
        columns: 8,
        first_shifted_row: 2,
    };

    board.assert_tiled(A4, 6);
    board.assert_tiled(LETTER, 6);
    board.assert_tiled(A3, 4);
}

impl Mapp {
    #[track_caller]
    fn assert_tiled(&self, paper: Paper, sheets: usize) {
        let pdf = Desk::new().pdf(&format!("{} --paper {}", self.arguments, paper.name));
        assert_eq!(pdf.pages.len(), sheets, "on {}", paper.name);

        // The paper is turned only if that saves sheets.
        let mut media = paper.size;
        if self.parts(media).len() != sheets {
            media = Size::new(media.height, media.width);
        }

        let corners = self.corners();
        for (page, part) in pdf.pages.iter().zip(self.parts(media)) {
            assert_near(&sides(page.media), &sides(media.to_rect()), 0.001);
            assert_near(&dimensions(page.trim), &dimensions(part), 0.001);
            assert_draws_its_corners(page, part, &corners);
        }
    }

    /// The part of the board that each sheet keeps, row by row.
    fn parts(&self, paper: Size) -> Vec<Rect> {
        let width = self.cell.width * (f64::from(self.columns) + 0.5);
        let height = self.cell.height * f64::from(3 * self.rows + 1) / 4.0;

        let mut parts = Vec::new();
        for down in shares(height, paper.height) {
            for across in shares(width, paper.width) {
                parts.push(Rect::new(across.start, down.start, across.end, down.end));
            }
        }
        parts
    }

    /// The corners of every cell.
    fn corners(&self) -> Vec<Point> {
        let Size { width, height } = self.cell;
        let mut corners = Vec::new();

        for row in 1..=self.rows {
            let top = f64::from(row - 1) * 0.75 * height;
            let is_shifted = row % 2 == self.first_shifted_row % 2;
            let indent = if is_shifted { width / 2.0 } else { 0.0 };

            for column in 0..self.columns {
                let left = indent + f64::from(column) * width;
                for corner in UNIT_HEX {
                    corners.push(Point::new(left + corner.x * width, top + corner.y * height));
                }
            }
        }

        corners
    }
}

/// The corners of a pointy hex that fills the unit square.
const UNIT_HEX: [Point; 6] = [
    Point::new(0.5, 0.0),
    Point::new(1.0, 0.25),
    Point::new(1.0, 0.75),
    Point::new(0.5, 1.0),
    Point::new(0.0, 0.75),
    Point::new(0.0, 0.25),
];

/// Each sheet's share of a board's `length` along one axis. The shares are equal, but that the last
/// sheet also keeps the strip where the others have their glue.
fn shares(length: f64, paper: f64) -> Vec<Range<f64>> {
    let window = paper - 2.0 * MARGIN;
    let count = ((length - OVERLAP) / (window - OVERLAP)).ceil().max(1.0);
    let share = (length - OVERLAP) / count;

    let mut shares = Vec::new();
    for index in 0..count as u32 {
        let start = f64::from(index) * share;
        shares.push(start..start + share);
    }

    shares.last_mut().unwrap().end += OVERLAP;
    shares
}

/// Checks that the page draws each of the `corners` that lie in its `part`, and no other point.
fn assert_draws_its_corners(page: &Page, part: Rect, corners: &[Point]) {
    let to_board = part.origin() - page.trim.origin();
    let on_page = page.points(GRID_LINE);
    let drawn: Vec<Point> = on_page.iter().map(|&point| point + to_board).collect();

    for &point in &drawn {
        assert!(is_among(point, corners), "{point:?} is no corner");
    }
    for &corner in corners {
        if part.contains(corner) {
            assert!(is_among(corner, &drawn), "{corner:?} is not drawn");
        }
    }
}

fn is_among(point: Point, others: &[Point]) -> bool {
    others.iter().any(|other| other.distance(point) < 0.01)
}
