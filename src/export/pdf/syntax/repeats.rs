//! Lines that are mostly the same few strokes in many places, such as those of a grid.
//!
//! Each stroke is written as a step from the last one, and then as it would lie at the origin. The
//! steps repeat as well, so the text compresses to a fraction of what its coordinates would.

use kurbo::{BezPath, PathEl, Vec2};

use super::paths::write_path;
use super::point::PdfPoint;
use super::text::StreamText;

/// A path with fewer strokes, or with more different ones, is written as it is.
const MIN_STROKES: usize = 12;
const MAX_SHAPES: usize = 32;

/// Readers add steps up with little precision, so only so many follow one another.
const MAX_STEPS: usize = 64;

/// Strokes are alike if no coordinate differs by more millimetres than this.
const TOLERANCE: f64 = 1e-6;

/// Strokes `path`, moved by `shift`, if it repeats itself. Tells whether it has. Where strokes
/// meet, they are painted twice, so the paint must be opaque.
pub(in crate::export::pdf) fn stroke_as_repeats(
    path: &BezPath,
    shift: Vec2,
    text: &mut StreamText,
) -> bool {
    let Some((shapes, strokes)) = sort_strokes(path, shift) else {
        return false;
    };

    for some in strokes.chunks(MAX_STEPS) {
        text.operator("q");
        let mut origin = PdfPoint::default();
        for stroke in some {
            text.verbatim(b"1 0 0 1 ");
            text.point(stroke.start - origin);
            text.operator("cm");
            text.verbatim(shapes[stroke.shape].text.as_bytes());
            origin = stroke.start;
        }
        text.operator("Q");
    }
    true
}

/// A part of a path from one move to the next.
struct Stroke {
    start: PdfPoint,
    /// The position of its shape among those of the path.
    shape: usize,
}

/// What some strokes have in common.
struct StrokeShape<'a> {
    /// The first of them.
    elements: &'a [PathEl],
    start: Vec2,
    /// What paints it at the origin.
    text: StreamText,
}

impl<'a> StrokeShape<'a> {
    fn new(elements: &'a [PathEl], start: Vec2) -> StrokeShape<'a> {
        let mut text = StreamText::default();
        write_path(elements, -start, &mut text);
        text.operator("S");

        StrokeShape {
            elements,
            start,
            text,
        }
    }

    fn is_that_of(&self, elements: &[PathEl], start: Vec2) -> bool {
        let offset = start - self.start;
        let is_alike = |pair| match pair {
            (&PathEl::MoveTo(_), &PathEl::MoveTo(_)) | (PathEl::ClosePath, PathEl::ClosePath) => {
                true
            }
            (&PathEl::LineTo(own), &PathEl::LineTo(other)) => {
                (own + offset).distance_squared(other) < TOLERANCE * TOLERANCE
            }
            _ => false,
        };
        self.elements.len() == elements.len() && self.elements.iter().zip(elements).all(is_alike)
    }
}

/// The shapes and strokes of `path`, if there are at least twice as many of the latter.
fn sort_strokes(path: &BezPath, shift: Vec2) -> Option<(Vec<StrokeShape<'_>>, Vec<Stroke>)> {
    let parts = || {
        let elements = path.elements();
        elements.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
    };
    parts().nth(MIN_STROKES - 1)?;

    let mut shapes: Vec<StrokeShape> = Vec::new();
    let mut strokes = Vec::new();
    for elements in parts() {
        let start = elements[0].end_point()?;
        let is_its_shape = |shape: &StrokeShape| shape.is_that_of(elements, start.to_vec2());

        let shape = match shapes.iter().position(is_its_shape) {
            Some(known) => known,
            None if shapes.len() == MAX_SHAPES => return None,
            None => {
                shapes.push(StrokeShape::new(elements, start.to_vec2()));
                shapes.len() - 1
            }
        };
        strokes.push(Stroke {
            start: PdfPoint::of(start + shift),
            shape,
        });
    }

    (strokes.len() >= 2 * shapes.len()).then_some((shapes, strokes))
}
