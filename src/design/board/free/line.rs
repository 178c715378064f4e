//! A track along a line through given points.

use kurbo::{ParamCurve, ParamCurveArclen, Point};

use super::ground::{laid_as_given, zoomed};
use super::track::{at_most, number_at, numbered, space_count, space_size};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, counted};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::board::faults::board_needs;
use crate::design::board::keys::BoardKeys;
use crate::design::element::Route;
use crate::geometry::course::{Bend, Course};
use crate::geometry::spaces::{first_overlap, track};
use crate::model::cells::FreeGrid;

/// A curve is followed by arcs of about this length.
const ARC_LENGTH: Length = Length::from_mm(3.0);
/// The least and the most arcs from one point of a curve to the next.
const ARCS_PER_STRETCH: (f64, f64) = (8.0, 64.0);

/// A line may be longer than its spaces by this much without a word.
const UNNOTICED_REST: Length = Length::from_mm(0.5);

pub(crate) fn line(keys: &BoardKeys, report: &mut Report) -> Result<FreeGrid> {
    let Some(written) = &keys.points else {
        let example = "points = [[\"20mm\", \"20mm\"], [\"200mm\", \"20mm\"]]";
        return Err(board_needs("the points of its line", example));
    };
    limits::OWN_CELLS.check(written.len(), "this line")?;

    let points = written.iter().map(|&point| zoomed(point, keys));
    let mut found = Report::default();
    let grid = along(points.collect(), keys, &mut found).map_err(|error| error.at(&written.place));
    report.extend(
        found
            .into_vec()
            .into_iter()
            .map(|note| note.at(&written.place)),
    );
    grid
}

fn along(mut points: Vec<Point>, keys: &BoardKeys, report: &mut Report) -> Result<FreeGrid> {
    let is_same = |a: Point, b: Point| a.distance(b) < Length::TOLERANCE.mm();
    points.dedup_by(|a, b| is_same(*a, *b));
    if points.len() < 2 {
        let error = Diagnostic::error(Code::ShortList, "a line needs two points or more");
        return Err(error.hint("add another"));
    }

    let is_loop = points.len() > 3 && is_same(points[0], points[points.len() - 1]);
    if is_loop {
        points.pop();
    }
    let route = Route {
        points: &points,
        is_smooth: keys.smooth == Some(true),
        is_closed: is_loop,
    };

    let (along, across) = given_sides(keys)?;
    let course = course_of(&route, across);
    let length = Length::from_mm(course.length());
    let (count, along) = divided(length, along, keys)?;

    let used = along * count as f64;
    if let Some(bend) = course.tightest_bend(0.0, used.mm())
        && !across.fits(Length::from_mm(2.0 * bend.radius))
    {
        return Err(too_tight(bend, across));
    }
    if length - used > UNNOTICED_REST {
        report.add(stops_short(length - used));
    }

    let is_closed = is_loop && length.fits(used) && count > 1;
    let spaces = track(&course, count, Size::new(along, across), is_closed);
    if let Some(indices) = first_overlap(&spaces) {
        return Err(overlap(indices.map(|index| number_at(index, keys))));
    }
    Ok(numbered(laid_as_given(spaces, keys)?, keys))
}

/// A space's length, unless the line is to decide it, and its size across.
fn given_sides(keys: &BoardKeys) -> Result<(Option<Length>, Length)> {
    match keys.cell_height() {
        Some(across) if keys.cell_width.is_none() && keys.side.is_none() => {
            Ok((None, across.length()))
        }
        _ => space_size(keys).map(|size| (Some(size.width), size.height)),
    }
}

/// The course of a track that is so wide `across`. At a corner, its inner edge comes to a point.
fn course_of(route: &Route, across: Length) -> Course {
    let (points, radius) = if route.is_smooth {
        (points_along(route), f64::INFINITY)
    } else {
        (route.points.to_vec(), across.mm() / 2.0)
    };

    if route.is_closed {
        Course::round(&points, radius)
    } else {
        Course::through(&points, radius)
    }
}

/// Points on the curve of `route`, near enough together for arcs to follow it.
fn points_along(route: &Route) -> Vec<Point> {
    let (least, most) = ARCS_PER_STRETCH;
    let mut points = vec![route.points[0]];

    for stretch in route.path().segments() {
        let arcs = (stretch.arclen(0.1) / ARC_LENGTH.mm())
            .ceil()
            .clamp(least, most);
        points.extend((1..=arcs as u32).map(|step| stretch.eval(f64::from(step) / arcs)));
    }
    points.dedup();
    if route.is_closed {
        points.pop();
    }
    points
}

/// How many spaces a line of this `length` has, and how long each is.
fn divided(length: Length, along: Option<Length>, keys: &BoardKeys) -> Result<(usize, Length)> {
    let Some(along) = along else {
        let count = space_count(&keys.count, "count")?;
        return Ok((count, length / count as f64));
    };

    let fitting = ((length + Length::TOLERANCE) / along).floor() as usize;
    let count = match &keys.count {
        Some(_) => space_count(&keys.count, "count")?,
        None => fitting.max(1),
    };

    limits::OWN_CELLS.check(count, "this track")?;
    if count > fitting {
        return Err(too_short(length, count, along, fitting));
    }
    Ok((count, along))
}

fn too_tight(bend: Bend, across: Length) -> Diagnostic {
    let [x, y] = [bend.point.x, bend.point.y].map(|mm| Length::from_mm(mm.round()));
    let widest = at_most(Length::from_mm(2.0 * bend.radius));

    let message = format!("the line bends too tightly for spaces that are {across} across");
    let error =
        Diagnostic::error(Code::TightBend, message).note(format!("the bend is near {x}, {y}"));
    if widest > Length::ZERO {
        error.hint(format!(
            "a cell-height of {widest} would fit; or move the points there further apart"
        ))
    } else {
        error.hint("the line turns back on itself there; add a point that makes a wide bend of it")
    }
}

fn too_short(length: Length, count: usize, along: Length, fitting: usize) -> Diagnostic {
    let message = format!(
        "the line is too short for {} of {along}",
        counted(count, "space")
    );
    Diagnostic::error(Code::NoRoom, message)
        .note(format!(
            "it is {} long, which holds {fitting}",
            at_most(length)
        ))
        .hint(format!(
            "a cell-width of {} would fit; give cell-height and count alone to fill the line",
            at_most(length / count as f64)
        ))
}

fn stops_short(rest: Length) -> Diagnostic {
    let message = format!("the track ends {} before its line does", at_most(rest));
    Diagnostic::advice(Code::NoRoom, message)
        .hint("to fill the line, give cell-height and count, and no cell-width or side")
}

fn overlap([first, second]: [i64; 2]) -> Diagnostic {
    let message = format!("spaces {first} and {second} lie on each other");
    Diagnostic::error(Code::Overlap, message)
        .hint("keep the parts of the line further apart, or use a smaller cell-height")
}
