//! What components hand to the imposer: physical objects to print and cut out.

use std::sync::Arc;

use kurbo::{BezPath, Ellipse, Point, Rect, Shape};

use crate::diag::Place;
use crate::frame::{ACCURACY, Frame, polyline};
use crate::grid::Tiling;
use crate::length::{Length, Size};
use crate::select::Atlas;

/// The picture on one face. It is asked for in parts, as a board can be far larger than a page.
pub(crate) trait Art: Send + Sync {
    /// At least what shows in `area`, and little else.
    fn frame(&self, area: Rect) -> Frame;

    /// Whether anything belongs to the piece in `area`.
    fn occupies(&self, area: Rect) -> bool;
}

/// A face that is small enough to be drawn whole.
impl Art for Frame {
    fn frame(&self, _: Rect) -> Frame {
        self.clone()
    }

    fn occupies(&self, _: Rect) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Tiled if it is larger than the paper.
    Board,
    /// On sheets of its own component.
    Card,
    /// On sheets that other tokens may share.
    Token,
}

/// The line that a piece is cut along. Each is its own mirror image, so a back has the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contour {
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

impl Contour {
    pub const SQUARE: Contour = Contour::Rectangle { radius: Length::ZERO };

    /// The grid that such pieces pack in.
    pub fn tiling(self) -> Tiling {
        match self {
            Contour::Rectangle { .. } | Contour::Ellipse => Tiling::Squares,
            Contour::Hex { flat: false } => Tiling::PointyHexes,
            Contour::Hex { flat: true } => Tiling::FlatHexes,
            Contour::Triangle => Tiling::Triangles,
        }
    }

    /// For a piece of `size`, moved outward by `offset`.
    pub fn path(self, size: Size, offset: Length) -> BezPath {
        let grown = self.tiling().offset(size, offset).rect().size();
        let down = if self == Contour::Triangle { 2.0 / 3.0 } else { 0.5 };
        let origin =
            Point::new((size.width.mm() - grown.width) / 2.0, (size.height.mm() - grown.height) * down);
        let area = Rect::from_origin_size(origin, grown);
        let shares: &[(f64, f64)] = match self {
            Contour::Rectangle { radius } if radius == Length::ZERO => return area.to_path(ACCURACY),
            Contour::Rectangle { radius } => {
                return area.to_rounded_rect((radius + offset).mm().max(0.0)).to_path(ACCURACY);
            }
            Contour::Ellipse => {
                return Ellipse::from_rect(area)
                    .path_elements(ACCURACY)
                    .chain([kurbo::PathEl::ClosePath])
                    .collect();
            }
            Contour::Hex { flat: false } => {
                &[(0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25)]
            }
            Contour::Hex { flat: true } => {
                &[(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)]
            }
            Contour::Triangle => &[(0.5, 0.0), (1.0, 1.0), (0.0, 1.0)],
        };
        polyline(
            shares.iter().map(|(x, y)| Point::new(area.x0 + x * grown.width, area.y0 + y * grown.height)),
            true,
        )
    }
}

#[derive(Clone)]
pub(crate) struct Piece {
    /// The name of the component that it belongs to.
    pub component: Arc<str>,
    /// Where that is described.
    pub place: Place,
    pub kind: Kind,
    /// Its row's number from 1, and its name, if it has a row.
    pub row: Option<(usize, String)>,
    /// The box of the piece as cut.
    pub size: Size,
    pub contour: Contour,
    /// How far its faces are painted beyond the cut.
    pub bleed: Length,
    pub copies: usize,
    pub front: Arc<dyn Art>,
    pub back: Option<Arc<dyn Art>>,
    /// The cells that seams can follow.
    pub atlas: Option<Arc<Atlas>>,
}

impl Piece {
    pub fn outline(&self) -> BezPath {
        self.contour.path(self.size, Length::ZERO)
    }

    /// The box of the piece with its bleed.
    pub fn bled(&self) -> Rect {
        self.size.rect().inset(self.bleed.mm())
    }

    /// The front, and the back if there is one, each with whether it is the back.
    pub fn faces(&self) -> impl Iterator<Item = (&Arc<dyn Art>, bool)> {
        [(&self.front, false)].into_iter().chain(self.back.iter().map(|back| (back, true)))
    }

    /// As a draft that takes little ink.
    pub fn pale(self) -> Piece {
        let pale = |art: Arc<dyn Art>| Arc::new(Pale(art)) as Arc<dyn Art>;
        Piece { front: pale(self.front), back: self.back.map(pale), ..self }
    }
}

/// The pieces of each component in turn.
pub(crate) fn components(pieces: &[Piece]) -> impl Iterator<Item = &[Piece]> {
    pieces.chunk_by(|a, b| a.component == b.component)
}

struct Pale(Arc<dyn Art>);

impl Art for Pale {
    fn frame(&self, area: Rect) -> Frame {
        self.0.frame(area).pale()
    }

    fn occupies(&self, area: Rect) -> bool {
        self.0.occupies(area)
    }
}
