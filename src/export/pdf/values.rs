//! Numbers and arrays as a PDF has them.

use kurbo::Rect;
use lopdf::Object;

use crate::base::length::{Length, POINTS_PER_MM, rounded};

/// PDF's number for the type of function that blends from the value `C0` to the value `C1`.
pub(super) const INTERPOLATING_FUNCTION: i64 = 2;
/// With this as its exponent `N`, such a function blends evenly.
pub(super) const LINEAR_EXPONENT: i64 = 1;

/// Millimetres as points, to a thousandth.
pub(super) fn points(mm: f64) -> f32 {
    rounded(mm * POINTS_PER_MM, 3) as f32
}

pub(super) fn reals(numbers: &[f32]) -> Object {
    Object::Array(numbers.iter().copied().map(real).collect())
}

/// A whole number is written without its point.
fn real(number: f32) -> Object {
    if number.fract() == 0.0 {
        Object::Integer(number as i64)
    } else {
        Object::from(number)
    }
}

pub(super) fn integers(numbers: &[i64]) -> Object {
    Object::Array(numbers.iter().copied().map(Object::Integer).collect())
}

/// A box in points with y up, from one in millimetres whose y runs down from `height`.
pub(super) fn rectangle(rect: Rect, height: Length) -> Object {
    let bottom = height.mm() - rect.y1;
    let top = height.mm() - rect.y0;
    reals(&[rect.x0, bottom, rect.x1, top].map(points))
}
