//! Paths that run absurdly far beyond a canvas, brought near enough to work with.
//!
//! tiny-skia panics at a point that is some hundred million pixels away, and there is no end to
//! flattening a curve of such a size.

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Rect, Shape, segments};

use super::plane::closed_subpaths;

/// A path keeps its course within so many pixels of the canvas, which leaves room for its stroke.
const EXACT_PIXELS: f64 = 1e5;
/// No point is left further from the canvas than so many pixels.
const FURTHEST_PIXELS: f64 = 1e6;

/// The surroundings of one canvas. It and all paths are in pixels.
pub(crate) struct Horizon {
    exact: Rect,
    furthest: Rect,
}

impl Horizon {
    pub fn around(canvas: Rect) -> Horizon {
        Horizon {
            exact: canvas.inset(EXACT_PIXELS),
            furthest: canvas.inset(FURTHEST_PIXELS),
        }
    }

    /// Whether all within `bounds` is near enough as it is.
    pub fn holds(&self, bounds: Rect) -> bool {
        self.furthest.contains_rect(bounds)
    }

    /// A path within the horizon that fills the same part of the canvas as `path`.
    pub fn fill(&self, path: BezPath) -> BezPath {
        if self.holds(path.control_box()) {
            return path;
        }
        self.line(closed_subpaths(&path).flatten().collect())
    }

    /// A path within the horizon that takes the same course over the canvas as `path`.
    pub fn line(&self, path: BezPath) -> BezPath {
        if self.holds(path.control_box()) {
            return path;
        }

        let mut near = BezPath::new();
        for part in path.subpaths() {
            if let [PathEl::MoveTo(start), ..] = part
                && part.iter().all(PathEl::is_finite)
            {
                near.move_to(self.nearest(*start));
                for segment in segments(part.iter().copied()) {
                    self.add(segment, &mut near);
                }
                if part.last() == Some(&PathEl::ClosePath) {
                    near.close_path();
                }
            }
        }
        near
    }

    /// Halves `segment` until each part is near enough, or lies wholly to one side of the canvas.
    /// There, a straight line does as well.
    fn add(&self, segment: PathSeg, near: &mut BezPath) {
        let bounds = segment.to_path(0.0).control_box();

        if self.holds(bounds) {
            near.push(segment.as_path_el());
        } else if segment.is_finite() && bounds.overlaps(self.exact) {
            let (first, second) = segment.subdivide();
            self.add(first, near);
            self.add(second, near);
        } else {
            near.line_to(self.nearest(segment.end()));
        }
    }

    fn nearest(&self, point: Point) -> Point {
        let Rect { x0, y0, x1, y1 } = self.furthest;
        Point::new(point.x.clamp(x0, x1), point.y.clamp(y0, y1))
    }
}
