//! The line that a piece is cut along.

use kurbo::{BezPath, Ellipse, Point, Rect, Shape};

use super::frame::ACCURACY;
use crate::base::length::{Length, Size};
use crate::geometry::grid::Tiling;
use crate::geometry::plane::polyline;

/// The cut round one piece, with the top left corner of its box at the origin. It is its own mirror
/// image, so a back has the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    shape: CutShape,
    size: Size,
}

impl Outline {
    pub fn new(shape: CutShape, size: Size) -> Outline {
        Outline { shape, size }
    }

    pub fn shape(&self) -> CutShape {
        self.shape
    }

    /// The size of its box.
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn path(&self) -> BezPath {
        self.offset_path(Length::ZERO)
    }

    /// The line `offset` outside the cut, or inside it if `offset` is negative.
    pub fn offset_path(&self, offset: Length) -> BezPath {
        self.shape.path(self.size, offset)
    }

    /// The centre of the largest circle inside it.
    pub fn middle(&self) -> Point {
        self.shape.middle(self.size)
    }
}

/// The kind of figure that an outline is, for those who pack or sell pieces by their shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CutShape {
    Rectangle {
        radius: Length,
    },
    Ellipse,
    Hex {
        flat: bool,
    },
    /// Pointing up.
    Triangle,
}

impl std::fmt::Display for CutShape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            CutShape::SQUARE => f.write_str("square corners"),
            CutShape::Rectangle { radius } => write!(f, "corners rounded by {radius}"),
            CutShape::Ellipse => f.write_str("round"),
            CutShape::Hex { .. } => f.write_str("hexagonal"),
            CutShape::Triangle => f.write_str("triangular"),
        }
    }
}

impl CutShape {
    pub const SQUARE: CutShape = CutShape::Rectangle {
        radius: Length::ZERO,
    };

    /// The grid that such pieces pack in.
    pub fn tiling(self) -> Tiling {
        match self {
            CutShape::Rectangle { .. } | CutShape::Ellipse => Tiling::Squares,
            CutShape::Hex { flat: false } => Tiling::PointyHexes,
            CutShape::Hex { flat: true } => Tiling::FlatHexes,
            CutShape::Triangle => Tiling::Triangles,
        }
    }

    /// The centre of the largest circle in a piece of `size`.
    fn middle(self, size: Size) -> Point {
        Point::new(
            size.width.mm() / 2.0,
            size.height.mm()
                * if self == CutShape::Triangle {
                    2.0 / 3.0
                } else {
                    0.5
                },
        )
    }

    /// For a piece of `size`, moved outward by `offset`.
    fn path(self, size: Size, offset: Length) -> BezPath {
        let grown = self.tiling().offset(size, offset).rect().size();
        let down = if self == CutShape::Triangle {
            2.0 / 3.0
        } else {
            0.5
        };
        let origin = Point::new(
            (size.width.mm() - grown.width) / 2.0,
            (size.height.mm() - grown.height) * down,
        );
        let area = Rect::from_origin_size(origin, grown);
        let shares: &[(f64, f64)] = match self {
            CutShape::Rectangle { radius } if radius == Length::ZERO => {
                return area.to_path(ACCURACY);
            }
            CutShape::Rectangle { radius } => {
                return area
                    .to_rounded_rect((radius + offset).mm().max(0.0))
                    .to_path(ACCURACY);
            }
            CutShape::Ellipse => {
                return Ellipse::from_rect(area)
                    .path_elements(ACCURACY)
                    .chain([kurbo::PathEl::ClosePath])
                    .collect();
            }
            CutShape::Hex { flat: false } => &[
                (0.5, 0.0),
                (1.0, 0.25),
                (1.0, 0.75),
                (0.5, 1.0),
                (0.0, 0.75),
                (0.0, 0.25),
            ],
            CutShape::Hex { flat: true } => &[
                (0.25, 0.0),
                (0.75, 0.0),
                (1.0, 0.5),
                (0.75, 1.0),
                (0.25, 1.0),
                (0.0, 0.5),
            ],
            CutShape::Triangle => &[(0.5, 0.0), (1.0, 1.0), (0.0, 1.0)],
        };
        polyline(
            shares
                .iter()
                .map(|(x, y)| Point::new(area.x0 + x * grown.width, area.y0 + y * grown.height)),
            true,
        )
    }
}
