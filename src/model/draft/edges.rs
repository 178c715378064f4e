//! Which of the edges that a face has in full ink its draft has lost.

use kurbo::{BezPath, Line, ParamCurve, Point, Rect, Shape, Vec2};

use super::canvas::{Canvas, FAINT};
use crate::base::length::Length;
use crate::geometry::horizon::Horizon;

/// An edge shows in full ink if the colours beside it differ by this much, out of 255.
const PLAIN: u8 = 20;
/// An edge is bold if they differ by this much. A draft's tint of a small shape leaves it plain.
const BOLD: u8 = 60;
/// Letters are easy to read if they differ this much from their ground.
const LEGIBLE: u8 = 100;
/// Letters that differ less than this from their ground can hardly be read.
const BARELY_LEGIBLE: u8 = 30;

// These distances are in pixels.
/// How far apart the spots are at which a line is looked at.
const SPOT_SPACING: f64 = 3.0;
/// How far to either side of an edge its colours are taken.
const REACH: f64 = 1.5;
/// A draft is searched this far, so that an edge which is merely smoothed otherwise is not lost.
const DRAFT_REACH: f64 = 2.5;
/// How closely the spots follow a curve.
const TOLERANCE: f64 = 0.25;

/// No straight line is looked at in more spots, however far it runs beyond the area.
const MAX_SPOTS: f64 = 10_000.0;

/// A line is lost if more than this share of what showed of it is.
const LOST_SHARE: f64 = 0.125;
/// A line that showed along less than this share of its length is hidden.
const SHOWN_SHARE: f64 = 0.125;

/// The same area of a face, in full ink and as a draft.
pub(super) struct Edges {
    pub original: Canvas,
    pub draft: Canvas,
}

/// What became of a line, as counts of the spots along it.
#[derive(Default)]
pub(super) struct Tally {
    /// The spots that are in the area.
    seen: usize,
    /// Those of them at which the original has an edge.
    shown: usize,
    /// Those of them at which the draft has none.
    lost: usize,
    /// Those of them at which a bold edge is still there in the draft, but is not plain.
    weakened: usize,
    /// The spots at which a letter would be legible in the original, and not in the draft.
    illegible: usize,
}

impl Tally {
    /// Whether a fair part of what showed is lost. A line that hardly showed at all is hidden, and merely
    /// crosses the edges of other things.
    pub fn is_lost(&self) -> bool {
        let did_show = self.shown as f64 > self.seen as f64 * SHOWN_SHARE;
        did_show && self.lost as f64 > self.shown as f64 * LOST_SHARE
    }

    /// Whether the line showed, and is lost, along most of its length.
    pub fn is_mostly_lost(&self) -> bool {
        self.lost * 2 > self.seen
    }

    /// Whether most of the line is lost, or has gone from bold to weak.
    pub fn is_mostly_weak(&self) -> bool {
        (self.lost + self.weakened) * 2 > self.seen
    }

    /// Whether letters with this outline have become too hard to read.
    pub fn is_illegible(&self) -> bool {
        self.illegible * 2 > self.seen
    }
}

impl Edges {
    /// The area that is compared, in the face's coordinates.
    pub fn area(&self) -> Rect {
        let to_face = self.original.to_pixels.inverse();
        to_face.transform_rect_bbox(self.original.extent())
    }

    /// Looks along `path`, which is in the face's coordinates and is drawn so `wide`. The edge of
    /// a fill has no width.
    pub fn along(&self, path: &BezPath, wide: Length) -> Tally {
        let to_pixels = self.original.to_pixels;
        let half_width = wide.mm() * to_pixels.determinant().sqrt() / 2.0;

        let near = Horizon::around(self.original.extent()).line(to_pixels * path);
        let mut flattened = BezPath::new();
        kurbo::flatten(near, TOLERANCE, |element| flattened.push(element));

        let mut tally = Tally::default();
        for segment in flattened.segments() {
            let line = Line::new(segment.start(), segment.end());
            if line.length() > 0.0 && line.bounding_box().overlaps(self.original.extent()) {
                self.look_along(line, half_width, &mut tally);
            }
        }
        tally
    }

    /// Looks at the middle of each of `steps`, which lead across an edge in the face's coordinates.
    pub fn across(&self, steps: &[Line]) -> Tally {
        let mut tally = Tally::default();
        for &step in steps {
            let step = self.original.to_pixels * step;
            let direction = (step.p1 - step.p0).normalize();
            self.look_at(step.midpoint(), direction, 0.0, &mut tally);
        }
        tally
    }

    fn look_along(&self, line: Line, half_width: f64, tally: &mut Tally) {
        let sideways = (line.p1 - line.p0).normalize().turn_90();
        let count = (line.length() / SPOT_SPACING).ceil().min(MAX_SPOTS);

        for index in 0..count as usize {
            let spot = line.eval((index as f64 + 0.5) / count);
            self.look_at(spot, sideways, half_width, tally);
        }
    }

    fn look_at(&self, spot: Point, sideways: Vec2, half_width: f64, tally: &mut Tally) {
        let near = sideways * (half_width + REACH);
        let far = sideways * (half_width + DRAFT_REACH);
        let Some(in_draft) = self.draft.contrast(spot, &[near, far]) else {
            return;
        };
        tally.seen += 1;

        let in_original = self.original.contrast(spot, &[near]).unwrap_or(0);
        if in_original >= PLAIN {
            tally.shown += 1;
            if in_draft < FAINT {
                tally.lost += 1;
            } else if in_original >= BOLD && in_draft < PLAIN {
                tally.weakened += 1;
            }
        }
        if in_original >= LEGIBLE && in_draft < BARELY_LEGIBLE {
            tally.illegible += 1;
        }
    }
}
