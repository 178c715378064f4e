//! The parts of lines that lie inside an area, or outside it.

use kurbo::{BezPath, Line, ParamCurve, PathEl, Point, Rect, Shape};

use super::plane::{polyline, rect_corners};
use super::polygons::Polygons;

/// How closely straight pieces follow a curve that is cut short, in millimetres.
const FLATNESS: f64 = 0.005;

/// A stretch shorter than this many millimetres is rounding noise.
const NOISE: f64 = 1e-6;

/// A part of a line that crosses no edge of an area.
pub(crate) struct Stretch {
    pub line: Line,
    pub is_inside: bool,
}

/// `line` from its start to its end, divided wherever it enters or leaves `area`.
pub(crate) fn stretches(line: Line, area: &Polygons) -> Vec<Stretch> {
    let mut shares: Vec<f64> = area
        .edges()
        .filter_map(|edge| crossing(line, edge))
        .collect();
    shares.extend([0.0, 1.0]);
    shares.sort_by(f64::total_cmp);

    let mut found: Vec<Stretch> = Vec::new();
    for pair in shares.windows(2) {
        let part = line.subsegment(pair[0]..pair[1]);
        if part.length() < NOISE {
            continue;
        }

        let is_inside = area.contains_any(&[part.midpoint()]);
        match found.last_mut() {
            Some(last) if last.is_inside == is_inside => last.line.p1 = part.p1,
            _ => found.push(Stretch {
                line: part,
                is_inside,
            }),
        }
    }
    found
}

/// The share of the way along `line` at which it meets `edge`, if it does.
fn crossing(line: Line, edge: Line) -> Option<f64> {
    let (along, across, apart) = (line.p1 - line.p0, edge.p1 - edge.p0, edge.p0 - line.p0);
    let on_line = apart.cross(across) / along.cross(across);
    let on_edge = apart.cross(along) / along.cross(across);

    ((0.0..=1.0).contains(&on_line) && (-NOISE..=1.0 + NOISE).contains(&on_edge)).then_some(on_line)
}

/// What lies in `area` of each figure of `path`. One that lies there whole keeps its curves.
pub(crate) fn parts_inside(path: &BezPath, area: &Polygons) -> BezPath {
    let bounds = area.bounds();
    let mut kept = BezPath::new();

    for figure in path
        .subpaths()
        .filter(|figure| figure.bounding_box().overlaps(bounds))
    {
        let parts = straight_pieces(figure)
            .into_iter()
            .flat_map(|line| stretches(line, area));
        let parts: Vec<Stretch> = parts.collect();
        if parts.iter().all(|part| part.is_inside) {
            kept.extend(figure.iter().copied());
            continue;
        }

        let runs = parts
            .split(|part| !part.is_inside)
            .filter(|run| !run.is_empty());
        for run in runs {
            let ends = run.iter().map(|part| part.line.p1);
            kept.extend(polyline([run[0].line.p0].into_iter().chain(ends), false));
        }
    }
    kept
}

fn straight_pieces(figure: &[PathEl]) -> Vec<Line> {
    let mut flat = BezPath::new();
    kurbo::flatten(figure.iter().copied(), FLATNESS, |element| {
        flat.push(element)
    });
    flat.segments()
        .map(|piece| Line::new(piece.start(), piece.end()))
        .collect()
}

/// Whether any of the line `path` runs through the box `area`.
pub(crate) fn runs_through(path: &BezPath, area: Rect) -> bool {
    let [top_left, top_right, bottom_left, bottom_right]: [Point; 4] = rect_corners(area);
    let sides = [
        Line::new(top_left, top_right),
        Line::new(top_right, bottom_right),
        Line::new(bottom_right, bottom_left),
        Line::new(bottom_left, top_left),
    ];

    path.segments().any(|segment| {
        let mut crossings = sides.iter().flat_map(|&side| segment.intersect_line(side));
        area.contains(segment.start()) || crossings.next().is_some()
    })
}
