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

impl Kind {
    pub fn noun(self) -> &'static str {
        ["board", "card", "token"][self as usize]
    }
}

/// The row of data that a piece was made from.
#[derive(Clone)]
pub(crate) struct Row {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub place: Place,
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

impl std::fmt::Display for Contour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Contour::SQUARE => f.write_str("square corners"),
            Contour::Rectangle { radius } => write!(f, "corners rounded by {radius}"),
            Contour::Ellipse => f.write_str("round"),
            Contour::Hex { .. } => f.write_str("hexagonal"),
            Contour::Triangle => f.write_str("triangular"),
        }
    }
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

    /// The centre of the largest circle in a piece of `size`.
    pub fn middle(self, size: Size) -> Point {
        Point::new(
            size.width.mm() / 2.0,
            size.height.mm() * if self == Contour::Triangle { 2.0 / 3.0 } else { 0.5 },
        )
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
    pub row: Option<Row>,
    /// The box of the piece as cut.
    pub size: Size,
    pub contour: Contour,
    pub folds: BezPath,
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

/// The back that all of one component's `pieces` have, if there are several and it is the same.
pub(crate) fn shared_back(pieces: &[Piece]) -> Option<&Arc<dyn Art>> {
    let (first, area) = (pieces[0].back.as_ref()?, pieces[0].bled());
    let is_same = |own: &Arc<dyn Art>| {
        Arc::ptr_eq(own, first) || own.frame(area).digest() == first.frame(area).digest()
    };
    (pieces.len() > 1 && pieces.iter().flat_map(|piece| &piece.back).all(is_same)).then_some(first)
}

/// The faces of one component, each with a name that sorts in their order. A back that all share comes once.
pub(crate) fn named_faces(pieces: &[Piece], with_copies: bool) -> Vec<(&Piece, &Arc<dyn Art>, String)> {
    let (shared, mut faces) = (shared_back(pieces), Vec::new());
    let digits = pieces
        .iter()
        .flat_map(|piece| &piece.row)
        .map(|row| row.number.to_string().len())
        .fold(3, usize::max);
    for piece in pieces {
        let row = piece
            .row
            .as_ref()
            .filter(|_| pieces.len() > 1)
            .map_or(String::new(), |row| format!(" {:0digits$} {}", row.number, row.name));
        let copies = if with_copies { format!(" x{}", piece.copies) } else { String::new() };
        for (art, is_back) in piece.faces().filter(|(_, is_back)| !is_back || shared.is_none()) {
            let side = piece.back.as_ref().map_or("", |_| if is_back { " back" } else { " front" });
            faces.push((piece, art, format!("{}{row}{copies}{side}", piece.component)));
        }
    }
    faces.extend(shared.map(|back| (&pieces[0], back, format!("{} back", pieces[0].component))));
    faces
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
