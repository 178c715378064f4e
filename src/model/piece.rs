//! What components hand to the imposer: physical objects to print and cut out.

use std::sync::Arc;

use kurbo::{BezPath, Rect};

use crate::base::diagnostics::Place;
use crate::model::frame::Frame;

use super::cells::Cells;
use crate::base::length::{Length, Size};

use super::outline::Outline;

/// The picture on one face. It is asked for in parts, as a board can be far larger than a page.
pub(crate) trait FaceArt: Send + Sync {
    /// At least what shows in `area`, and little else.
    fn frame(&self, area: Rect) -> Frame;

    /// Whether anything belongs to the piece in `area`.
    fn occupies(&self, area: Rect) -> bool;
}

/// A face that is small enough to be drawn whole.
impl FaceArt for Frame {
    fn frame(&self, _: Rect) -> Frame {
        self.clone()
    }

    fn occupies(&self, _: Rect) -> bool {
        true
    }
}

/// What a piece is to a player, and to a shop that sells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PieceKind {
    Board,

    Card,

    Token,
}

impl PieceKind {
    pub fn noun(self) -> &'static str {
        ["board", "card", "token"][self as usize]
    }
}

/// The row of data that a piece was made from.
#[derive(Clone)]
pub(crate) struct DataRow {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub place: Place,
}

/// How a piece gets onto paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Imposition {
    /// It has sheets to itself, and is tiled over several if it is larger than the paper.
    Tiled,
    /// It is packed on sheets with the other pieces of its component.
    Packed,
    /// It is packed on sheets that other such components may share.
    PackedTogether,
}

#[derive(Clone)]
pub(crate) struct Piece {
    /// The name of the component that it belongs to.
    pub component: Arc<str>,
    /// Where that is described.
    pub place: Place,
    pub kind: PieceKind,
    pub row: Option<DataRow>,
    pub imposition: Imposition,
    pub outline: Outline,
    pub folds: BezPath,
    /// How far its faces are painted beyond the cut.
    pub bleed: Length,
    pub copies: usize,
    pub front: Arc<dyn FaceArt>,
    pub back: Option<Arc<dyn FaceArt>>,
    /// The cells that seams can follow.
    pub cells: Option<Arc<Cells>>,
}

impl Piece {
    /// The size of the piece as cut.
    pub fn size(&self) -> Size {
        self.outline.size()
    }

    /// The box of the piece with its bleed.
    pub fn bleed_box(&self) -> Rect {
        self.size().rect().inset(self.bleed.mm())
    }

    /// The front, and the back if there is one, each with whether it is the back.
    pub fn faces(&self) -> impl Iterator<Item = (&Arc<dyn FaceArt>, bool)> {
        [(&self.front, false)]
            .into_iter()
            .chain(self.back.iter().map(|back| (back, true)))
    }

    /// As a draft that takes little ink.
    pub fn pale(self) -> Piece {
        let pale = |art: Arc<dyn FaceArt>| Arc::new(Pale(art)) as Arc<dyn FaceArt>;
        Piece {
            front: pale(self.front),
            back: self.back.map(pale),
            ..self
        }
    }
}

/// The pieces of each component in turn.
pub(crate) fn components(pieces: &[Piece]) -> impl Iterator<Item = &[Piece]> {
    pieces.chunk_by(|a, b| a.component == b.component)
}

struct Pale(Arc<dyn FaceArt>);

impl FaceArt for Pale {
    fn frame(&self, area: Rect) -> Frame {
        self.0.frame(area).pale()
    }

    fn occupies(&self, area: Rect) -> bool {
        self.0.occupies(area)
    }
}
