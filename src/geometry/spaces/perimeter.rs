//! A track round a rectangle, with a square in each corner.

use kurbo::{Rect, Vec2};

use super::shared_borders::shared_borders;
use super::space::{ContentBox, Space, Spaces};
use crate::base::length::Size;
use crate::geometry::polygons::Polygons;

/// The spaces meet exactly, but for rounding.
const TOLERANCE: f64 = 1e-6;

/// The track clockwise from a corner, which counts clockwise from 0 at the top left. `rows` and
/// `columns` count the corners, and are at least 2.
pub(crate) fn perimeter(rows: usize, columns: usize, cell: Size, first_corner: usize) -> Spaces {
    let (last_row, last_column) = (rows - 1, columns - 1);
    let sides: [Vec<(usize, usize)>; 4] = [
        (0..last_column).map(|column| (0, column)).collect(),
        (0..last_row).map(|row| (row, last_column)).collect(),
        (1..columns)
            .rev()
            .map(|column| (last_row, column))
            .collect(),
        (1..rows).rev().map(|row| (row, 0)).collect(),
    ];

    let mut spaces = Spaces::default();
    let mut areas = Vec::new();
    for &(row, column) in sides.iter().cycle().skip(first_corner).take(4).flatten() {
        let (across, down) = (Band::new(column, columns, cell), Band::new(row, rows, cell));
        let area = Rect::new(across.start, down.start, across.end, down.end);
        let outward = Vec2::new(across.outward, down.outward).normalize();
        let upright = ContentBox::rectangle(area.width(), area.height());

        areas.push(Polygons::from(area));
        spaces.list.push(Space {
            outline: Polygons::from(area).path(),
            center: area.center(),
            upright,
            facing: Some((outward, upright.turned(outward))),
            is_outer: false,
        });
    }

    let count = spaces.list.len();
    spaces.neighbors = (0..count)
        .map(|index| [index, (index + 1) % count])
        .collect();
    spaces.borders = shared_borders(&areas, TOLERANCE);
    spaces
}

/// One row or column.
struct Band {
    start: f64,
    end: f64,
    /// -1 for the first, 1 for the last, and 0 for those between.
    outward: f64,
}

impl Band {
    fn new(index: usize, count: usize, cell: Size) -> Band {
        let corner = cell.height.mm();
        let start_of = |index: usize| match index {
            0 => 0.0,
            _ if index == count => 2.0 * corner + (count - 2) as f64 * cell.width.mm(),
            _ => corner + (index - 1) as f64 * cell.width.mm(),
        };

        Band {
            start: start_of(index),
            end: start_of(index + 1),
            outward: f64::from(index + 1 == count) - f64::from(index == 0),
        }
    }
}
