//! Recognising crop marks: short lines outside the trimmed page that point along its edges.

use kurbo::{Line, Point, Rect};

use crate::base::length::POINTS_PER_MM;

/// How far a mark may lie beside the edge that it continues, in points.
const TOLERANCE: f64 = 0.75;
/// Fewer lines than this are more likely a part of the artwork.
const LEAST_MARKS: usize = 4;

/// Follows the paths of one page.
#[derive(Default)]
pub(super) struct CropMarkFinder {
    /// The trimmed page, in points.
    trim: Option<Rect>,
    pen: Point,
    /// How many lines of the path that is being built would be marks.
    in_path: usize,
    stroked: usize,
}

impl CropMarkFinder {
    /// `trim` is in millimetres.
    pub fn round(trim: Option<Rect>) -> CropMarkFinder {
        CropMarkFinder {
            trim: trim.map(|trim| trim.scale_from_origin(POINTS_PER_MM)),
            ..CropMarkFinder::default()
        }
    }

    pub fn move_to(&mut self, point: Point) {
        self.pen = point;
    }

    pub fn line_to(&mut self, point: Point) {
        let line = Line::new(self.pen, point);
        self.in_path += usize::from(self.trim.is_some_and(|trim| is_mark(line, trim)));
        self.pen = point;
    }

    pub fn stroke_path(&mut self) {
        self.stroked += self.in_path;
        self.drop_path();
    }

    pub fn drop_path(&mut self) {
        self.in_path = 0;
    }

    pub fn has_found_marks(&self) -> bool {
        self.stroked >= LEAST_MARKS
    }
}

fn is_mark(line: Line, trim: Rect) -> bool {
    let span = Rect::from_points(line.p0, line.p1);
    let continues = |from: f64, to: f64, edges: [f64; 2]| {
        let is_near = |edge: &f64| (from - edge).abs() < TOLERANCE && (to - edge).abs() < TOLERANCE;
        edges.iter().any(is_near)
    };

    let is_above_or_below = span.y0 > trim.y1 + TOLERANCE || span.y1 < trim.y0 - TOLERANCE;
    let is_beside = span.x0 > trim.x1 + TOLERANCE || span.x1 < trim.x0 - TOLERANCE;
    (is_above_or_below && continues(span.x0, span.x1, [trim.x0, trim.x1]))
        || (is_beside && continues(span.y0, span.y1, [trim.y0, trim.y1]))
}
