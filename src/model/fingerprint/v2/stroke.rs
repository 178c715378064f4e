//! Which part of an area a stroke inks.
//!
//! A stroke is the sum of its parts: a band along each segment, a join at each corner, and a cap at
//! each end. Each part counts where its own ink can reach.

use std::f64::consts::SQRT_2;

use kurbo::{
    Affine, BezPath, CubicBez, Line, ParamCurveArclen, PathEl, Point, QuadBez, Rect, Vec2,
};

use super::hash::{NOTHING, append, hash, numbers_key, point_key};
use super::path::Ends;
use crate::model::frame::{Cap, Figure, Join, Stroke};

/// How closely the length of a curve is measured, in millimetres.
const ARC_LENGTH_ACCURACY: f64 = 1e-5;

// The shapes of caps and joins.
const BUTT: u64 = 0;
const ROUND: u64 = 1;
const SQUARE: u64 = 2;
const BEVEL: u64 = 3;
const MITER: u64 = 4;

/// The hash of the part of `area` that `stroke` inks along `figure`, once `transform` has placed it.
pub(super) fn inked(figure: &Figure, stroke: &Stroke, transform: Affine, area: Rect) -> u64 {
    let mut parts = StrokeParts::new(stroke, transform, area);
    parts.add_path(&figure.path);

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
    /// A band shows if its path runs through this.
    near_bands: Rect,
    /// How many millimetres on the piece a unit of the figure makes.
    scale: f64,
    sum: u64,
}

impl<'a> StrokeParts<'a> {
    fn new(stroke: &'a Stroke, transform: Affine, area: Rect) -> StrokeParts<'a> {
        let [xx, yx, xy, yy, ..] = transform.as_coeffs();
        let stretch = Vec2::new(Vec2::new(xx, xy).length(), Vec2::new(yx, yy).length());
        let reach = stretch * (stroke.width.mm() / 2.0);

        // Each dash has caps of its own, and the corners of square ones stick out.
        let has_square_dashes = !stroke.dash.is_empty() && stroke.cap == Cap::Square;
        let margin = if has_square_dashes {
            reach * SQRT_2
        } else {
            reach
        };

        StrokeParts {
            stroke,
            transform,
            area,
            reach,
            near_bands: area.inflate(margin.x, margin.y),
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
            let cap = match self.stroke.cap {
                Cap::Butt => BUTT,
                Cap::Round => ROUND,
                Cap::Square => SQUARE,
            };
            key = hash(key, cap);
        }
        key
    }

    fn add_path(&mut self, path: &BezPath) {
        let mut subpath = Subpath::at(Point::ZERO);

        for element in path.elements() {
            match *element {
                PathEl::MoveTo(to) => {
                    self.end(&subpath);
                    subpath = Subpath::at(to);
                }
                PathEl::LineTo(to) => self.add_line(&mut subpath, to),
                PathEl::QuadTo(control, to) => {
                    let curve = QuadBez::new(subpath.end, control, to).raise();
                    self.add_curve(&mut subpath, curve);
                }
                PathEl::CurveTo(first, second, to) => {
                    let curve = CubicBez::new(subpath.end, first, second, to);
                    self.add_curve(&mut subpath, curve);
                }
                PathEl::ClosePath => self.close(&mut subpath),
            }
        }
        self.end(&subpath);
    }

    #[inline(always)]
    fn add_line(&mut self, subpath: &mut Subpath, to: Point) {
        let step = to - subpath.end;
        if !self.begin_segment(subpath, step) {
            return;
        }

        let placed = self.transform * Line::new(subpath.end, to);
        if let Some(ends) = Ends::of_line_within(placed, self.near_bands) {
            if self.is_dashed() {
                self.add_dashes(Ends::of_line(placed), subpath);
            } else {
                self.add(ends.hash_either_way());
            }
        }

        if self.is_dashed() {
            subpath.length += step.length() * self.scale;
        }
        subpath.back = -step;
        subpath.end = to;
    }

    fn add_curve(&mut self, subpath: &mut Subpath, curve: CubicBez) {
        let CubicBez { p0, p1, p2, p3 } = curve;
        if !self.begin_segment(subpath, first_step(p0, [p1, p2, p3])) {
            return;
        }

        if let Some(ends) = Ends::of_curve_within(self.transform * curve, self.near_bands) {
            if self.is_dashed() {
                self.add_dashes(ends, subpath);
            } else {
                self.add(ends.hash_either_way());
            }
        }

        if self.is_dashed() {
            subpath.length += curve.arclen(ARC_LENGTH_ACCURACY / self.scale) * self.scale;
        }
        subpath.back = first_step(p3, [p2, p1, p0]);
        subpath.end = p3;
    }

    /// Joins on a segment that sets out by `step`. Gives whether that segment has any length.
    #[inline(always)]
    fn begin_segment(&mut self, subpath: &mut Subpath, step: Vec2) -> bool {
        subpath.is_drawn = true;
        if step == Vec2::ZERO {
            return false;
        }

        match subpath.first_step {
            Some(_) => self.add_join(subpath, step),
            None => subpath.first_step = Some(step),
        }
        true
    }

    /// Where dashes fall depends on the segment's direction, and on all of the line before it.
    fn add_dashes(&mut self, ends: Ends, before: &Subpath) {
        self.add(hash(hash(ends.start, ends.end), before.length_key()));
    }

    fn close(&mut self, subpath: &mut Subpath) {
        let start = subpath.start;
        self.add_line(subpath, start);

        if let Some(first_step) = subpath.first_step {
            self.add_join(subpath, first_step);
            *subpath = Subpath::at(start);
        }
    }

    /// Adds the caps of a subpath that is left open.
    fn end(&mut self, subpath: &Subpath) {
        match subpath.first_step {
            Some(first_step) => {
                self.add_cap(subpath.start, first_step);
                self.add_cap(subpath.end, subpath.back);
            }
            // A line of no length is a dot, in the shape of its cap.
            None if subpath.is_drawn => self.add_cap(subpath.start, Vec2::new(1.0, 0.0)),
            None => {}
        }
    }

    /// Adds the corner between the end of `before` and a segment that sets out by `ahead`.
    #[inline(always)]
    fn add_join(&mut self, before: &Subpath, ahead: Vec2) {
        let mut tip = match self.stroke.join {
            Join::Round => Tip::DISC,
            Join::Miter | Join::Bevel => self.angular_join(before.back, ahead),
        };

        // The dashes decide whether the join is drawn.
        if self.is_dashed() {
            tip.shape = hash(tip.shape, before.length_key());
        }
        self.add_tip(before.end, tip);
    }

    fn angular_join(&self, back: Vec2, ahead: Vec2) -> Tip {
        let sides = [back.normalize(), ahead.normalize()];
        let [first, second] = sides.map(|side| self.direction_key(side));
        let angle = hash(first.min(second), first.max(second));

        // A mitre's point lies this many half widths from the corner.
        let miter = 2.0 / (sides[0] - sides[1]).length();
        if self.stroke.join == Join::Miter && miter <= self.stroke.miter_limit {
            return Tip {
                shape: append(angle, MITER),
                reach: miter,
            };
        }

        Tip {
            shape: append(angle, BEVEL),
            reach: 1.0,
        }
    }

    /// `inward` leads from the line's `end` into the line.
    fn add_cap(&mut self, end: Point, inward: Vec2) {
        let tip = match self.stroke.cap {
            Cap::Butt => return,
            Cap::Round => Tip::DISC,
            Cap::Square => Tip {
                shape: append(self.direction_key(inward.normalize()), SQUARE),
                reach: SQRT_2,
            },
        };
        self.add_tip(end, tip);
    }

    fn add_tip(&mut self, point: Point, tip: Tip) {
        let placed = self.transform * point;
        let margin = self.reach * tip.reach;

        if self.area.inflate(margin.x, margin.y).contains(placed) {
            self.add(hash(tip.shape, point_key(placed)));
        }
    }

    fn add(&mut self, part: u64) {
        self.sum = self.sum.wrapping_add(part);
    }

    fn direction_key(&self, direction: Vec2) -> u64 {
        let turned = self.transform.with_translation(Vec2::ZERO) * direction.to_point();
        numbers_key(&[turned.x / self.scale, turned.y / self.scale])
    }

    fn is_dashed(&self) -> bool {
        !self.stroke.dash.is_empty()
    }
}

/// What is drawn at one point of a path: a join or a cap.
struct Tip {
    shape: u64,
    /// How many half widths its ink reaches from the point.
    reach: f64,
}

impl Tip {
    const DISC: Tip = Tip {
        shape: ROUND,
        reach: 1.0,
    };
}

/// A subpath, as far as it has been followed.
struct Subpath {
    start: Point,
    end: Point,
    /// Whether it has a segment, even one of no length.
    is_drawn: bool,
    /// The direction in which it sets out, once it has left its start.
    first_step: Option<Vec2>,
    /// The direction from its end back into it.
    back: Vec2,
    /// Its length on the piece, in millimetres. That is measured only for dashes.
    length: f64,
}

impl Subpath {
    fn at(start: Point) -> Subpath {
        Subpath {
            start,
            end: start,
            is_drawn: false,
            first_step: None,
            back: Vec2::ZERO,
            length: 0.0,
        }
    }

    fn length_key(&self) -> u64 {
        point_key(Point::new(self.length, 0.0))
    }
}

/// The step from one end of a curve to the first of its `other` points that lies elsewhere.
fn first_step(end: Point, others: [Point; 3]) -> Vec2 {
    let elsewhere = others.into_iter().find(|&point| point != end);
    elsewhere.unwrap_or(end) - end
}
