//! Finding links that hide each other's spaces, or run under a place.

use kurbo::{Line, Point};
use rustc_hash::FxHashMap;

use super::link::Link;
use crate::base::diagnostics::{Code, Diagnostic};
use crate::base::length::Length;
use crate::geometry::box_index::BoxIndex;
use crate::geometry::plane::{Band, distance_to_line};
use crate::model::cells::{Arrangement, Cells};

/// Boxes may touch, and cut each other's corners. They are in each other's way if their middle lines
/// are nearer than this share of their width.
const NEAREST_SHARE: f64 = 0.4;

/// One space of a link, as the band along its middle.
pub(super) struct LinkSpace<'a> {
    pub link: &'a Link,
    pub band: Band,
}

/// A note on the first of `spaces` that lies on one of another link, and one on the first that lies
/// under a place. Routes may well be meant to cross.
pub(super) fn covered_spaces(spaces: &[LinkSpace], cells: &Cells) -> Vec<Diagnostic> {
    let index = BoxIndex::new(spaces.iter().map(|space| space.band.bounds()));
    let on_another = spaces.iter().find_map(|space| {
        let mut near = index
            .meeting(space.band.bounds())
            .into_iter()
            .map(|other| &spaces[other]);
        let other = near.find(|other| {
            !std::ptr::eq(other.link, space.link) && collide(space.band, other.band)
        })?;
        Some(covered(space.link, &other.link.subject(cells), cells))
    });

    let has_places = cells.arrangement() == Arrangement::Places;
    let under_place = spaces.iter().filter(|_| has_places).find_map(|space| {
        let radius = cells.cell_size().width.mm() / 2.0;
        let mut near = cells.source().cells_in(space.band.bounds()).into_iter();
        let place = near.find(|place| {
            !space.link.ends.contains(place)
                && distance_to_line(cells.center(*place), space.band.line) < radius
        })?;
        Some(covered(
            space.link,
            &format!("\"{}\"", cells.label(place)),
            cells,
        ))
    });

    on_another.into_iter().chain(under_place).collect()
}

fn collide(one: Band, other: Band) -> bool {
    let least = (one.half_width + other.half_width) * NEAREST_SHARE;
    let is_near = |point: Point, line: Line| distance_to_line(point, line) < least;
    let is_parted_by = |line: Line, by: Line| {
        let side = |point: Point| (by.p1 - by.p0).cross(point - by.p0);
        side(line.p0) * side(line.p1) < 0.0
    };

    let (a, b) = (one.line, other.line);
    (is_parted_by(a, b) && is_parted_by(b, a))
        || [a.p0, a.p1].iter().any(|&end| is_near(end, b))
        || [b.p0, b.p1].iter().any(|&end| is_near(end, a))
}

fn covered(link: &Link, by: &str, cells: &Cells) -> Diagnostic {
    let message = format!("a space of {} lies on {by}", link.subject(cells));
    Diagnostic::advice(Code::Overlap, message)
        .at(&link.place)
        .hint("bend the link, or move its ends; there may be more such spaces")
}

/// A warning for each link that runs just where an earlier one does, if boxes are hidden by that.
pub(super) fn hidden_links(links: &[Link], cells: &Cells) -> Vec<Diagnostic> {
    let mut by_course = FxHashMap::default();
    let mut warnings = Vec::new();

    for link in links {
        let [from, to] = link.ends;
        let bend = if from < to { link.bend } else { -link.bend };
        let course = (
            from.min(to),
            from.max(to),
            (bend / Length::TOLERANCE).round() as i64,
        );

        if let Some(earlier) = by_course.insert(course, link)
            && (earlier.spaces > 0 || link.spaces > 0)
        {
            let message = format!("{} lies on another", link.subject(cells));
            let warning = Diagnostic::warning(Code::Overlap, message)
                .at(&link.place)
                .note(format!("the other is at {}", earlier.place))
                .hint("make them one link with two lanes, or bend one");
            warnings.push(warning);
        }
    }
    warnings
}
