//! Where one piece lies on its sheet.

use kurbo::{Affine, Rect};

use crate::model::piece::Piece;

/// One copy of a piece on a sheet.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub piece: &'a Piece,
    /// From the piece's coordinates to those of the sheet's front.
    pub to_sheet: Affine,
    /// On pre-cut stock, the label that it lies on.
    pub label: Option<Label>,
}

/// One label of a pre-cut sheet.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// The label with as much round it as no other label needs.
    pub paintable: Rect,
    /// Whether the piece is all of it, so that there is nothing left to cut.
    pub is_filled: bool,
}

impl Placed<'_> {
    /// The box of the piece as cut.
    pub fn bounds(&self) -> Rect {
        self.to_sheet.transform_rect_bbox(self.piece.size().rect())
    }
}

/// The box round `pieces` as cut.
pub(super) fn bounds_of(pieces: &[Placed]) -> Rect {
    let boxes = pieces.iter().map(Placed::bounds);
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}
