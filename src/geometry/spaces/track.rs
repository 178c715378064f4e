//! Spaces that follow each other along a course.

use kurbo::{BezPath, Shape};

use super::space::{Border, ContentBox, Space, Spaces, closed_round};
use crate::base::length::Size;
use crate::geometry::box_index::BoxIndex;
use crate::geometry::course::Course;
use crate::geometry::plane::polyline;
use crate::geometry::polygons::Polygons;

/// Spaces that share less than this part of their area only touch.
const LEAST_OVERLAP: f64 = 0.005;

/// `count` spaces from the start of `course`, each as long and as wide as `cell`. The course must
/// not bend more tightly than their half width.
pub(crate) fn track(course: &Course, count: usize, cell: Size, is_closed: bool) -> Spaces {
    let (length, half) = (cell.width.mm(), cell.height.mm() / 2.0);
    let cut_at = |distance: f64| {
        let pose = course.pose(distance);
        polyline([pose.beside(half), pose.beside(-half)], false)
    };

    let mut spaces = Spaces::default();
    for index in 0..count {
        let (from, to) = (index as f64 * length, (index + 1) as f64 * length);
        let left = course.edge(from, to, half);
        let right = course.edge(from, to, -half).reverse_subpaths();

        let next = (index + 1 < count || is_closed).then_some((index + 1) % count);
        let is_first = index == 0 && !is_closed;
        spaces.list.push(Space {
            is_outer: is_first || next.is_none(),
            ..space(course, from, cell, closed_round(&[&left, &right]))
        });

        let mut add_border = |line, outside| {
            let inside = index;
            spaces.borders.push(Border {
                line,
                inside,
                outside,
            });
        };
        add_border(left, None);
        add_border(right, None);
        add_border(cut_at(to), next);
        if is_first {
            add_border(cut_at(from).reverse_subpaths(), None);
        }
        spaces.neighbors.extend(next.map(|next| [index, next]));
    }
    spaces
}

/// The space with this `outline`, which starts at the distance `from`.
fn space(course: &Course, from: f64, cell: Size, outline: BezPath) -> Space {
    let (length, width) = (cell.width.mm(), cell.height.mm());
    let middle = course.pose(from + length / 2.0);
    let outward = middle.left();

    let (whole, upright) = match course.tightest_bend(from, from + length) {
        None => {
            let whole = ContentBox::rectangle(length, width);
            (whole, whole.turned(outward))
        }
        Some(bend) => {
            // A circle in a wedge touches its two straight sides.
            let half_turn = (length / bend.radius / 2.0).min(std::f64::consts::FRAC_PI_2);
            let across = 2.0 * bend.radius * half_turn.sin();
            let whole = ContentBox::ellipse(length, width);
            (whole, ContentBox::circle(across.min(width)))
        }
    };

    Space {
        outline,
        center: middle.point,
        upright,
        facing: Some((outward, whole)),
        is_outer: false,
    }
}

/// The first two of `spaces` that lie on each other, as they do where a course crosses itself.
pub(crate) fn first_overlap(spaces: &Spaces) -> Option<[usize; 2]> {
    let outline = |index: usize| &spaces.list[index].outline;
    let boxes = BoxIndex::new((0..spaces.list.len()).map(|index| outline(index).bounding_box()));

    (0..spaces.list.len()).find_map(|first| {
        let mut later = boxes.meeting(outline(first).bounding_box());
        later.retain(|&second| second > first + 1);

        let area = Polygons::of_path(outline(first));
        let second = later.into_iter().find(|&second| {
            let shared = area.intersect(&Polygons::of_path(outline(second)));
            shared.area() > area.area() * LEAST_OVERLAP
        })?;
        Some([first, second])
    })
}
