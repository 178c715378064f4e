//! Straight lines that several figures have in common.

use std::collections::{BTreeMap, HashSet};

use kurbo::{BezPath, Line, PathEl, PathSeg, Shape, Vec2};

/// Lines that are closer than this many millimetres are the same.
const SAME: f64 = 0.001;

/// A straight side of a figure, measured along the endless line that it lies on.
struct Side {
    /// The position of its figure in the path.
    figure: usize,
    /// It runs from `start` to `end`, which is the greater.
    line: Line,
    start: f64,
    end: f64,
}

/// `path` with every stretch drawn once. Figures that share nothing stay as they are, and come
/// first. The others are taken apart, and their sides joined into lines that are as long as can be.
pub(crate) fn each_line_once(path: &BezPath) -> BezPath {
    let figures: Vec<&[PathEl]> = path.subpaths().collect();
    let mut lines = sides_by_line(&figures);
    let sharing: HashSet<usize> = lines
        .iter()
        .flat_map(|sides| overlapping_figures(sides))
        .collect();

    let mut whole = BezPath::new();
    let mut parts = BezPath::new();
    for (index, figure) in figures.iter().enumerate() {
        if sharing.contains(&index) {
            let curves = kurbo::segments(figure.iter().copied())
                .filter(|part| !matches!(part, PathSeg::Line(_)));
            parts.extend(BezPath::from_path_segments(curves));
        } else {
            whole.extend(figure.iter().copied());
        }
    }

    for sides in &mut lines {
        sides.retain(|side| sharing.contains(&side.figure));
        parts.extend(
            joined(sides)
                .iter()
                .flat_map(|line| line.path_elements(SAME)),
        );
    }
    whole.extend(parts);
    whole
}

/// For each endless line, the sides that lie on it, in order along it.
fn sides_by_line(figures: &[&[PathEl]]) -> Vec<Vec<Side>> {
    let mut lines: BTreeMap<[i64; 3], Vec<Side>> = BTreeMap::new();

    for (figure, elements) in figures.iter().enumerate() {
        for segment in kurbo::segments(elements.iter().copied()) {
            let PathSeg::Line(line) = segment else {
                continue;
            };
            if line.length() < SAME {
                continue;
            }

            // An arbitrary slant keeps level and upright lines well away from being turned round.
            let points_back = (line.p1 - line.p0).dot(Vec2::new(1.0, 0.37)) < 0.0;
            let line = if points_back { line.reversed() } else { line };
            let along = (line.p1 - line.p0).normalize();
            let [start, end] = [line.p0, line.p1].map(|point| along.dot(point.to_vec2()));

            let facts = [along.x, along.y, along.cross(line.p0.to_vec2())];
            let key = facts.map(|fact| (fact / SAME + 0.37).floor() as i64);
            lines.entry(key).or_default().push(Side {
                figure,
                line,
                start,
                end,
            });
        }
    }

    let mut lines: Vec<Vec<Side>> = lines.into_values().collect();
    for sides in &mut lines {
        sides.sort_by(|a, b| a.start.total_cmp(&b.start));
    }
    lines
}

fn overlapping_figures(sides: &[Side]) -> Vec<usize> {
    let mut figures = Vec::new();
    let mut furthest = &sides[0];

    for side in &sides[1..] {
        if side.start < furthest.end - SAME {
            figures.extend([furthest.figure, side.figure]);
        }
        if side.end > furthest.end {
            furthest = side;
        }
    }
    figures
}

/// One line for each run of `sides` that touch or overlap.
fn joined(sides: &[Side]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut reach = f64::NEG_INFINITY;

    for side in sides {
        match lines.last_mut() {
            Some(last) if side.start < reach + SAME => {
                if side.end > reach {
                    last.p1 = side.line.p1;
                }
            }
            _ => lines.push(side.line),
        }
        reach = reach.max(side.end);
    }
    lines
}
