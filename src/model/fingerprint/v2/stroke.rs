//! Which part of an area a stroke inks.
//!
//! A stroke is the sum of its parts: a band along each segment, a join at each corner, and a cap at
//! each end. Each part counts where its own ink can reach.

use std::f64::consts::SQRT_2;

use kurbo::{Affine, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Point, Rect, Vec2};

use super::hash::{NOTHING, hash, numbers_key, point_key};
use super::path::{Ends, subpaths};
use crate::model::frame::{Cap, Figure, Join, Stroke};

/// How closely the length of a curve is measured, in millimetres.
const ARC_LENGTH_ACCURACY: f64 = 1e-5;

// What is drawn at a point of the path, beyond the bands.
const DISC: u64 = 1;
const SQUARE: u64 = 2;
const BEVEL: u64 = 3;
const MITER: u64 = 4;

/// The hash of the part of `area` that `stroke` inks along `figure`, once `transform` has placed it.
pub(super) fn inked(figure: &Figure, stroke: &Stroke, transform: Affine, area: Rect) -> u64 {
    let mut parts = StrokeParts::new(stroke, transform, area);
    for subpath in subpaths(&figure.path) {
        parts.add_subpath(subpath);
    }

    if parts.sum == NOTHING {
        return NOTHING;
    }
    hash(parts.sum, parts.style_key())
}

/// Adds up the parts of one stroke. Segments and points come in the figure's coordinates.
struct StrokeParts<'a> {
    stroke: &'a Stroke,
    transform: Affine,
    area: Rect,
    /// How far a band reaches from its path on the piece, across and down, in millimetres.
    reach: Vec2,
    /// How many millimetres on the piece a unit of the figure makes.
    scale: f64,
    sum: u64,
}

impl<'a> StrokeParts<'a> {
    fn new(stroke: &'a Stroke, transform: Affine, area: Rect) -> StrokeParts<'a> {
        let [xx, yx, xy, yy, ..] = transform.as_coeffs();
        let stretch = Vec2::new(Vec2::new(xx, xy).length(), Vec2::new(yx, yy).length());

        StrokeParts {
            stroke,
            transform,
            area,
            reach: stretch * (stroke.width.mm() / 2.0),
            scale: transform.determinant().abs().sqrt(),
            sum: NOTHING,
        }
    }

    /// The key of what all parts share: the shape of the pen, which a transform can make a slanting
    /// ellipse, and the dashes.
    fn style_key(&self) -> u64 {
        let [xx, yx, xy, yy, ..] = self.transform.as_coeffs();
        let slant = (xx * yx + xy * yy) * self.stroke.width.mm().powi(2);
        let mut key = numbers_key(&[self.reach.x, self.reach.y, slant]);

        if self.is_dashed() {
            for length in self.stroke.dash.iter().chain([&self.stroke.phase]) {
                key = hash(key, numbers_key(&[length.mm() * self.scale]));
            }
            key = hash(key, self.cap_shape().unwrap_or(NOTHING));
        }
        key
    }

    fn add_subpath(&mut self, subpath: &[PathEl]) {
        let mut first = None;
        let mut last = None;
        let mut length_so_far = 0.0;

        for segment in kurbo::segments(subpath.iter().copied()) {
            if is_a_point(segment) {
                continue;
            }

            match last {
                Some(before) => self.add_join(before, segment, length_so_far),
                None => first = Some(segment),
            }
            self.add_band(segment, length_so_far);

            if self.is_dashed() {
                length_so_far += segment.arclen(ARC_LENGTH_ACCURACY / self.scale) * self.scale;
            }
            last = Some(segment);
        }

        match (first.zip(last), subpath) {
            (Some((first, last)), [.., PathEl::ClosePath]) => {
                self.add_join(last, first, length_so_far);
            }
            (Some((first, last)), _) => {
                self.add_cap(first.start(), heading(first));
                self.add_cap(last.end(), heading(last.reverse()));
            }
            // A line of no length is a dot, in the shape of its cap.
            (None, [PathEl::MoveTo(dot), _, ..]) => self.add_cap(*dot, Vec2::new(1.0, 0.0)),
            (None, _) => {}
        }
    }

    /// `length_before` is the length of the line up to the segment, which places its dashes.
    fn add_band(&mut self, segment: PathSeg, length_before: f64) {
        let placed = self.transform * segment;

        if !self.is_dashed() {
            if let Some(ends) = Ends::within(placed, self.surroundings(1.0)) {
                self.add(ends.hash_either_way());
            }
            return;
        }

        // Each dash has caps of its own.
        if Ends::within(placed, self.surroundings(self.cap_reach())).is_some() {
            let ends = Ends::of(placed);
            self.add(hash(hash(ends.start, ends.end), length_key(length_before)));
        }
    }

    fn add_join(&mut self, before: PathSeg, after: PathSeg, length_before: f64) {
        let corner = after.start();

        let mut shape = DISC;
        let mut reach = 1.0;
        if self.stroke.join != Join::Round {
            let back = heading(before.reverse());
            let ahead = heading(after);

            // A mitre's point lies this many half widths from the corner.
            let miter = 2.0 / (back - ahead).length();
            let is_pointed = self.stroke.join == Join::Miter && miter <= self.stroke.miter_limit;
            if is_pointed {
                reach = miter;
            }

            let sides = [self.direction_key(back), self.direction_key(ahead)];
            let angle = hash(sides[0].min(sides[1]), sides[0].max(sides[1]));
            shape = hash(if is_pointed { MITER } else { BEVEL }, angle);
        }

        // Only the dashes decide whether the join is drawn.
        if self.is_dashed() {
            shape = hash(shape, length_key(length_before));
        }
        self.add_at(corner, shape, reach);
    }

    /// `inward` leads from the line's `end` into the line.
    fn add_cap(&mut self, end: Point, inward: Vec2) {
        let shape = match self.cap_shape() {
            Some(SQUARE) => hash(SQUARE, self.direction_key(inward)),
            Some(shape) => shape,
            None => return,
        };
        self.add_at(end, shape, self.cap_reach());
    }

    /// Adds a `shape` whose ink lies within `reach` half widths of `point`.
    fn add_at(&mut self, point: Point, shape: u64, reach: f64) {
        let placed = self.transform * point;
        if self.surroundings(reach).contains(placed) {
            self.add(hash(shape, point_key(placed)));
        }
    }

    fn add(&mut self, part: u64) {
        self.sum = self.sum.wrapping_add(part);
    }

    /// The area, and all that lies within so many half widths of it.
    fn surroundings(&self, half_widths: f64) -> Rect {
        let margin = self.reach * half_widths;
        self.area.inflate(margin.x, margin.y)
    }

    fn direction_key(&self, direction: Vec2) -> u64 {
        let turned = self.transform.with_translation(Vec2::ZERO) * direction.to_point();
        numbers_key(&[turned.x / self.scale, turned.y / self.scale])
    }

    fn cap_shape(&self) -> Option<u64> {
        match self.stroke.cap {
            Cap::Butt => None,
            Cap::Round => Some(DISC),
            Cap::Square => Some(SQUARE),
        }
    }

    /// How many half widths a cap reaches from the end of its line.
    fn cap_reach(&self) -> f64 {
        match self.stroke.cap {
            Cap::Butt | Cap::Round => 1.0,
            Cap::Square => SQRT_2,
        }
    }

    fn is_dashed(&self) -> bool {
        !self.stroke.dash.is_empty()
    }
}

fn length_key(mm: f64) -> u64 {
    point_key(Point::new(mm, 0.0))
}

fn is_a_point(segment: PathSeg) -> bool {
    step_from_start(segment) == Vec2::ZERO
}

/// The direction in which `segment` sets out.
fn heading(segment: PathSeg) -> Vec2 {
    step_from_start(segment).normalize()
}

/// The step from the start of `segment` to the first of its points that lies elsewhere.
fn step_from_start(segment: PathSeg) -> Vec2 {
    if let PathSeg::Line(line) = segment {
        return line.p1 - line.p0;
    }

    let curve = segment.to_cubic();
    let mut others = [curve.p1, curve.p2, curve.p3].into_iter();
    others.find(|&point| point != curve.p0).unwrap_or(curve.p0) - curve.p0
}
