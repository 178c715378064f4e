//! The back of a tiled piece.
//!
//! Each sheet's back shows what lies behind its tile, glue strips and all, so the back is whole once
//! the fronts are joined. It has no marks, as the sheet is cut from the front.

use std::sync::Arc;

use kurbo::Affine;

use super::artwork::TileArtwork;
use super::sheet::{OVERHANG, TileSheet};
use crate::base::diagnostics::{Code, Diagnostic};
use crate::geometry::plane::{grown, mirror_left_to_right};
use crate::model::frame::Frame;
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::side::Side;

/// What lies behind the tile of `sheet`, if its piece has a back. It reaches a little further, as no
/// printer puts a back exactly behind its front.
pub(super) fn artwork(sheet: &TileSheet) -> Option<Arc<TileArtwork>> {
    let behind = to_other_face(sheet.piece).transform_rect_bbox(sheet.tile.printed);
    let back = sheet.piece.back.as_ref()?;
    Some(TileArtwork::new(back, grown(behind, OVERHANG)))
}

/// The page that is printed behind the `front` of `sheet`.
pub(super) fn page(sheet: &TileSheet, front: &Page, artwork: Arc<TileArtwork>) -> Page {
    let view = sheet.turning().view_from_behind();
    // The view from behind mirrors the sheet, so the back is mirrored too, to read right.
    let to_page = view * sheet.to_page() * to_other_face(sheet.piece);

    let draw = move || {
        let shown = artwork.draw().group().clipped(artwork.painted);
        Frame::single(shown.then(to_page))
    };
    Page {
        side: Side::Back,
        trim: view.transform_rect_bbox(front.trim),
        cuts: view * front.cuts.clone(),
        folds: view * front.folds.clone(),
        draw: Arc::new(draw),
        ..front.clone()
    }
}

/// The back of `piece` as a one-sided piece of its own, if it has one.
pub(super) fn as_front(piece: &Piece) -> Option<Piece> {
    Some(Piece {
        outline: piece.outline_of(Side::Back),
        lines: Arc::new(piece.lines.transformed(to_other_face(piece))),
        front: piece.back.clone()?,
        back: None,
        cells: None,
        ..piece.clone()
    })
}

/// The note for a back that gets sheets of its own.
pub(super) fn cannot_be_folded(piece: &Piece) -> Diagnostic {
    let message = format!(
        "a board cannot be folded onto its back, so the back of \"{}\" has sheets of its own",
        piece.component
    );
    Diagnostic::advice(Code::SeparateBack, message)
        .at(&piece.place)
        .hint("assemble each side, and glue the two back to back")
}

/// The transform between the coordinates of the two faces.
fn to_other_face(piece: &Piece) -> Affine {
    mirror_left_to_right(piece.size().width)
}
