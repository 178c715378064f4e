//! A fingerprint of what a frame shows in one area, which changes elsewhere leave alone.

use kurbo::{ParamCurve, ParamCurveArclen, PathEl, PathSeg, Point, Rect, Shape as _};

use super::whole::{of_frame, of_gradient};
use crate::geometry::plane::share_area;
use crate::model::frame::{ACCURACY, Frame, Group, Item, Paint, Shape};

/// Stored in PDFs: any change here makes every printed sheet count as changed.
fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(29)
        .wrapping_add(word)
}

/// To the micrometre, and off the halves, where round numbers would waver.
fn numbers(numbers: impl IntoIterator<Item = f64>) -> u64 {
    numbers.into_iter().fold(1, |hash, number| {
        mix(hash, (number * 1000.0 + 0.37) as i64 as u64)
    })
}

fn crosses(segment: &PathSeg, area: Rect) -> bool {
    let PathSeg::Line(line) = segment else {
        return segment.bounding_box().overlaps(area);
    };
    let sides = || {
        [
            (area.x0, area.y0),
            (area.x1, area.y0),
            (area.x0, area.y1),
            (area.x1, area.y1),
        ]
        .map(|c| (line.p1 - line.p0).cross(Point::from(c) - line.p0))
    };
    area.contains(line.p0)
        || Rect::from_points(line.p0, line.p1).overlaps(area)
            && sides().iter().any(|&s| s > 0.0)
            && sides().iter().any(|&s| s < 0.0)
}

/// The same in either direction.
fn segment(segment: PathSeg) -> u64 {
    let point = |p: Point| numbers([p.x, p.y]);
    let parts = match segment {
        PathSeg::Line(line) => point(line.p0).wrapping_add(point(line.p1)),
        curve => {
            let curve = curve.to_cubic();
            mix(point(curve.p0), point(curve.p1))
                .wrapping_add(mix(point(curve.p3), point(curve.p2)))
        }
    };
    mix(7, parts)
}

/// Gives 0 if nothing shows in `area`.
pub(crate) fn of_area(frame: &Frame, area: Rect) -> u64 {
    frame
        .items()
        .iter()
        .map(|item| item_look(item, area))
        .filter(|&look| look != 0)
        .fold(0, mix)
}

fn item_look(item: &Item, area: Rect) -> u64 {
    match item {
        Item::Shape(shape) => shape_look(shape, area),
        Item::Text(run) => {
            let (size, ink) = (run.size.mm(), run.ink());
            let glyphs = run
                .glyphs
                .list
                .iter()
                .map(|glyph| mix(glyph.id.into(), numbers([glyph.x.into(), glyph.y.into()])));
            let style = run
                .color
                .bits()
                .map(u64::from)
                .into_iter()
                .chain([run.glyphs.font.id()]);
            if share_area(ink, area) {
                glyphs
                    .chain(style)
                    .fold(numbers([run.at.x, run.at.y, size]), mix)
            } else {
                0
            }
        }
        _ if !item.bounds().is_some_and(|bounds| share_area(bounds, area)) => 0,
        Item::Picture(bitmap) => bitmap.id(),
        Item::Group(group) => group_look(group, area),
    }
}

fn group_look(group: &Group, area: Rect) -> u64 {
    let inside = group.transform.inverse().transform_rect_bbox(area);
    let is_whole = group.original.is_some()
        || group
            .frame
            .bounds()
            .is_some_and(|bounds| inside.contains_rect(bounds));
    let contents = if is_whole {
        of_frame(&Frame::single(Group {
            transform: Default::default(),
            ..group.clone()
        })) as u64
    } else {
        of_area(&group.frame, inside)
    };
    // With the edges, whether one point is kept tells which others are.
    let clip = group.clip.as_ref().map_or(0, |clip| {
        let edges = clip
            .path
            .segments()
            .filter(|edge| crosses(edge, inside))
            .map(segment);
        edges.fold(
            u64::from(clip.even_odd) * 2 + u64::from(clip.path.contains(inside.center())),
            u64::wrapping_add,
        )
    });
    if contents == 0 {
        0
    } else {
        [contents, clip, numbers(group.transform.as_coeffs())]
            .into_iter()
            .fold(numbers([group.opacity.into()]), mix)
    }
}

/// Figures and lines are summed, as their order within one shape does not show.
fn shape_look(
    Shape {
        figure,
        fill,
        stroke,
    }: &Shape,
    area: Rect,
) -> u64 {
    let color =
        |color: crate::base::color::Color| color.bits().map(u64::from).into_iter().fold(3, mix);
    let mut look = 0;
    if let Some(fill) = fill {
        let (inner, figures) = (
            area.inset(-1e-6),
            figure
                .path
                .elements()
                .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))),
        );
        let shown = figures.filter(|one| {
            one.path_segments(1.0).any(|edge| crosses(&edge, inner)) || one.contains(area.center())
        });
        let corners = |one: &[PathEl]| {
            one.iter()
                .flat_map(points)
                .fold(5, |hash, p| mix(hash, numbers([p.x, p.y])))
        };
        let paint = match fill {
            Paint::Solid(solid) => color(*solid),
            Paint::Gradient(gradient) => of_gradient(gradient) as u64,
        };
        look = Some(shown.map(corners).fold(0, u64::wrapping_add))
            .filter(|&sum| sum != 0)
            .map_or(0, |sum| mix(mix(sum, paint), figure.even_odd.into()));
    }
    if let Some(stroke) = stroke {
        let reach = area.inset(stroke.width.mm() / 2.0);
        let mut sum = 0_u64;
        for line in figure
            .path
            .elements()
            .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        {
            // Where dashes fall depends on the direction, and on all of the line before.
            let mut along = 0.0;
            // A closed line has a corner where an open one has its ends.
            if let [PathEl::MoveTo(start), .., PathEl::ClosePath] = line
                && reach.contains(*start)
            {
                sum = sum.wrapping_add(numbers([start.x, start.y]));
            }
            for edge in line.path_segments(1.0) {
                if crosses(&edge, reach) {
                    let start = edge.start();
                    let dashes = if stroke.dash.is_empty() {
                        0
                    } else {
                        numbers([start.x, start.y, along])
                    };
                    sum = sum.wrapping_add(mix(segment(edge), dashes));
                }
                along += if stroke.dash.is_empty() {
                    0.0
                } else {
                    edge.arclen(ACCURACY)
                };
            }
        }
        let style = numbers(
            [stroke.width, stroke.phase]
                .iter()
                .chain(&stroke.dash)
                .map(|length| length.mm())
                .chain([stroke.cap as u8, stroke.join as u8].map(f64::from))
                .chain([stroke.miter_limit]),
        );
        look = if sum == 0 {
            look
        } else {
            [sum, color(stroke.color), style]
                .into_iter()
                .fold(look, mix)
        };
    }
    look
}

fn points(element: &PathEl) -> impl Iterator<Item = Point> {
    match *element {
        PathEl::CurveTo(a, b, p) => [Some(a), Some(b), Some(p)],
        PathEl::QuadTo(a, p) => [Some(a), None, Some(p)],
        other => [None, None, other.end_point()],
    }
    .into_iter()
    .flatten()
}
