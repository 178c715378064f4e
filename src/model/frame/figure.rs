//! Paths that have an inside, to fill or to clip by.

use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Rect, Shape as _};

/// How closely curves follow circles, in millimetres.
pub(crate) const ACCURACY: f64 = 0.001;

/// Lengths and areas that differ by less than this differ only by rounding.
const NOISE: f64 = 1e-6;

/// A path, and the rule that says what is inside it.
#[derive(Clone)]
pub(crate) struct Figure {
    pub path: Arc<BezPath>,
    /// Whether the inside follows the even-odd rule, and not the nonzero rule.
    pub even_odd: bool,
}

impl Figure {
    /// The inside of `path` by the nonzero rule.
    pub fn new(path: impl kurbo::Shape) -> Figure {
        Figure {
            path: Arc::new(path.into_path(ACCURACY)),
            even_odd: false,
        }
    }

    /// The area that it covers once `transform` has placed it, in square millimetres.
    pub fn placed_area(&self, transform: Affine) -> f64 {
        self.path.area().abs() * transform.determinant().abs()
    }

    /// Whether it is an upright rectangle that holds all of `area`.
    pub fn surrounds(&self, area: Rect) -> bool {
        let [
            PathEl::MoveTo(first),
            PathEl::LineTo(second),
            PathEl::LineTo(third),
            PathEl::LineTo(fourth),
            PathEl::ClosePath,
        ] = *self.path.elements()
        else {
            return false;
        };

        // Four corners make the rectangle on their diagonal if they fill it and stay within it.
        let rectangle = Rect::from_points(first, third);
        let bounds = rectangle.union_pt(second).union_pt(fourth);
        let fills_it = (self.path.area().abs() - rectangle.area()).abs() < NOISE;
        let stays_within = (bounds.area() - rectangle.area()).abs() < NOISE;

        fills_it && stays_within && rectangle.inset(NOISE).contains_rect(area)
    }
}
