//! The part of a link's course that lies between the rims of its two cells.

use std::ops::Range;

use kurbo::{Point, Shape};

use crate::geometry::course::Course;
use crate::geometry::grid::Address;
use crate::model::cells::{Arrangement, Cells};

/// The course is first tried at so many points, since it may leave a region and come back.
const PROBES: u32 = 32;
/// A rim is then found by halving so many times.
const HALVINGS: u32 = 30;

/// The distances at which the line `offset` to the left of `course` leaves the first of its `ends`
/// for good, and enters the second. The range is empty if those touch.
pub(super) fn between_rims(
    course: &Course,
    offset: f64,
    ends: [Address; 2],
    cells: &Cells,
) -> Range<f64> {
    let length = course.length();
    let point_at = |distance: f64| course.pose(distance).beside(offset);

    let [first, second] = ends.map(|end| inside_test(end, cells));
    let start = last_inside(length, |distance| first(point_at(distance)));
    let before_end = last_inside(length, |distance| second(point_at(length - distance)));
    start..length - before_end
}

fn inside_test(cell: Address, cells: &Cells) -> Box<dyn Fn(Point) -> bool> {
    if cells.arrangement() == Arrangement::Places {
        let (center, radius) = (cells.center(cell), cells.cell_size().width.mm() / 2.0);
        return Box::new(move |point| point.distance(center) <= radius);
    }

    let outline = cells.outline(cell);
    Box::new(move |point| outline.contains(point))
}

/// The greatest distance up to `length` that `is_inside`, or 0 if none is.
fn last_inside(length: f64, is_inside: impl Fn(f64) -> bool) -> f64 {
    let step = length / f64::from(PROBES);
    let mut probes = (0..PROBES).map(|index| f64::from(index) * step);
    let Some(mut inside) = probes.rfind(|&distance| is_inside(distance)) else {
        return 0.0;
    };

    let mut outside = inside + step;
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        if is_inside(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}
