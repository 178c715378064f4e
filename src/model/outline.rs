//! The line that a piece is cut along.

use std::fmt;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Ellipse, PathEl, Point, Rect, Shape, Vec2};

use super::frame::ACCURACY;
use crate::base::length::{Length, Size};
use crate::geometry::grid::Tiling;
use crate::geometry::plane::{mirror_left_to_right, polyline};
use crate::geometry::polygons::Polygons;
use crate::geometry::spaces::widest_circle;

// The corners of each polygon, clockwise, as shares of the width and height of its box.
const POINTY_HEX: &[Point] = &[
    Point::new(0.5, 0.0),
    Point::new(1.0, 0.25),
    Point::new(1.0, 0.75),
    Point::new(0.5, 1.0),
    Point::new(0.0, 0.75),
    Point::new(0.0, 0.25),
];
const FLAT_HEX: &[Point] = &[
    Point::new(0.25, 0.0),
    Point::new(0.75, 0.0),
    Point::new(1.0, 0.5),
    Point::new(0.75, 1.0),
    Point::new(0.25, 1.0),
    Point::new(0.0, 0.5),
];
const TRIANGLE: &[Point] = &[
    Point::new(0.5, 0.0),
    Point::new(1.0, 1.0),
    Point::new(0.0, 1.0),
];

/// The cut round one piece, with the top left corner of its box at the origin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    shape: CutShape,
    size: Size,
    /// What lies inside the cut, if its shape is [`CutShape::Free`].
    free_area: Option<Arc<Polygons>>,
    /// The edge of that area with its true curves, if they are known.
    curves: Option<Arc<BezPath>>,
}

impl Outline {
    pub fn new(shape: CutShape, size: Size) -> Outline {
        Outline {
            shape,
            size,
            free_area: None,
            curves: None,
        }
    }

    /// The cut round an `area` that lies in a box of this `size`.
    pub fn free(area: Polygons, size: Size) -> Outline {
        Outline {
            shape: CutShape::Free,
            size,
            free_area: Some(Arc::new(area)),
            curves: None,
        }
    }

    /// The same free outline, whose cut follows these `curves` exactly.
    pub fn with_curves(self, curves: BezPath) -> Outline {
        Outline {
            curves: Some(Arc::new(curves)),
            ..self
        }
    }

    /// The same cut as seen from behind. Any but a free one is its own mirror image.
    pub fn mirrored(&self) -> Outline {
        match &self.free_area {
            Some(area) => {
                let mirror = mirror_left_to_right(self.size.width);
                let curves = self
                    .curves
                    .as_deref()
                    .map(|curves| (mirror * curves).reverse_subpaths());
                Outline {
                    curves: curves.map(Arc::new),
                    ..Outline::free(area.transformed(mirror), self.size)
                }
            }
            None => self.clone(),
        }
    }

    /// The cut that runs `inset` inside this one, in a box that is so much smaller.
    pub fn inset(&self, inset: Length) -> Outline {
        let size = self.size.grown(-inset);
        if self.is_box() {
            return Outline::new(self.shape, size);
        }
        let path = Affine::translate(Vec2::splat(-inset.mm())) * self.offset_path(-inset);
        Outline::free(Polygons::of_path(&path), size)
    }

    /// Whether the cut runs round the box, and no more is cut away.
    pub fn is_box(&self) -> bool {
        self.shape == CutShape::SQUARE
    }

    /// What lies inside the cut.
    pub fn area(&self) -> Polygons {
        Polygons::of_path(&self.path())
    }

    pub fn shape(&self) -> CutShape {
        self.shape
    }

    /// The shape in a few words, such as "square corners" or "round".
    pub fn description(&self) -> String {
        self.shape.to_string()
    }

    /// The size of the outline's box.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The centre of the largest circle inside the outline.
    pub fn middle(&self) -> Point {
        if let Some(area) = &self.free_area {
            return widest_circle(area).center;
        }
        Point::new(
            self.size.width.mm() / 2.0,
            self.size.height.mm() * self.shape.share_above_middle(),
        )
    }

    /// The cut, as a closed figure.
    pub fn path(&self) -> BezPath {
        self.offset_path(Length::ZERO)
    }

    /// The line `offset` outside the cut, or inside it if `offset` is negative.
    pub fn offset_path(&self, offset: Length) -> BezPath {
        match &self.free_area {
            Some(area) if offset == Length::ZERO => {
                return self
                    .curves
                    .as_deref()
                    .map_or_else(|| area.path(), BezPath::clone);
            }
            Some(area) => return area.rounded_offset(offset).path(),
            None => {}
        }

        // Moving every edge by the same distance scales the figure about its middle.
        let size = self.shape.tiling().offset(self.size, offset).rect().size();
        let origin = Point::new(
            (self.size.width.mm() - size.width) / 2.0,
            (self.size.height.mm() - size.height) * self.shape.share_above_middle(),
        );
        let bounds = Rect::from_origin_size(origin, size);

        let corners = match self.shape {
            CutShape::SQUARE | CutShape::Free => return bounds.to_path(ACCURACY),
            CutShape::Rectangle { radius } => return rounded_rectangle(bounds, radius + offset),
            CutShape::Ellipse => return closed_ellipse(bounds),
            CutShape::Hex { flat: false } => POINTY_HEX,
            CutShape::Hex { flat: true } => FLAT_HEX,
            CutShape::Triangle => TRIANGLE,
        };

        let points = corners.iter().map(|corner| {
            Point::new(
                bounds.x0 + corner.x * size.width,
                bounds.y0 + corner.y * size.height,
            )
        });
        let is_closed = true;
        polyline(points, is_closed)
    }
}

/// A rectangle whose corners are rounded by `radius`, or are sharp if that is negative.
fn rounded_rectangle(bounds: Rect, radius: Length) -> BezPath {
    let radius = radius.max(Length::ZERO);
    bounds.to_rounded_rect(radius.mm()).to_path(ACCURACY)
}

/// The ellipse in `bounds`. kurbo leaves its path open, and a cutter needs it closed.
fn closed_ellipse(bounds: Rect) -> BezPath {
    let curves = Ellipse::from_rect(bounds).path_elements(ACCURACY);
    curves.chain([PathEl::ClosePath]).collect()
}

/// The kind of figure that an outline is, for those who pack or sell pieces by their shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CutShape {
    /// A rectangle whose corners are rounded by `radius`.
    Rectangle { radius: Length },
    /// A circle, or an ellipse if the box is not square.
    Ellipse,
    /// A hexagon with a `flat` side at the top, or else a corner.
    Hex { flat: bool },
    /// A triangle that points up.
    Triangle,
    /// Any other figure.
    Free,
}

impl CutShape {
    /// A rectangle with square corners.
    pub const SQUARE: CutShape = CutShape::Rectangle {
        radius: Length::ZERO,
    };

    /// The grid that such pieces pack in.
    pub fn tiling(self) -> Tiling {
        match self {
            CutShape::Rectangle { .. } | CutShape::Ellipse | CutShape::Free => Tiling::Squares,
            CutShape::Hex { flat: false } => Tiling::PointyHexes,
            CutShape::Hex { flat: true } => Tiling::FlatHexes,
            CutShape::Triangle => Tiling::Triangles,
        }
    }

    /// The share of the figure's height that lies above the centre of its largest circle.
    fn share_above_middle(self) -> f64 {
        match self {
            CutShape::Triangle => 2.0 / 3.0,
            _ => 0.5,
        }
    }
}

impl fmt::Display for CutShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CutShape::SQUARE => f.write_str("square corners"),
            CutShape::Rectangle { radius } => write!(f, "corners rounded by {radius}"),
            CutShape::Ellipse => f.write_str("round"),
            CutShape::Hex { .. } => f.write_str("hexagonal"),
            CutShape::Triangle => f.write_str("triangular"),
            CutShape::Free => f.write_str("cut to its own outline"),
        }
    }
}
