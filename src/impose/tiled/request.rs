//! What a plan of tiles is made for.

use crate::base::length::{Length, Size};
use crate::model::piece::Piece;
use crate::model::settings::{Orientation, PrintSettings, Seams};

/// A piece to be tiled, and how. The settings that stand beside `print` take the place of its own,
/// so that other values can be tried.
#[derive(Clone, Copy)]
pub(super) struct TileRequest<'a> {
    pub piece: &'a Piece,
    pub print: &'a PrintSettings,
    pub orientation: Orientation,
    pub seams: Seams,
    pub overlap: Length,
}

impl<'a> TileRequest<'a> {
    /// Asks for `piece` to be tiled just as `print` says.
    pub fn new(piece: &'a Piece, print: &'a PrintSettings) -> TileRequest<'a> {
        TileRequest {
            piece,
            print,
            orientation: print.orientation,
            seams: print.seams,
            overlap: print.overlap(),
        }
    }

    /// What lies between the margins of `paper`, for each way that the paper may lie.
    pub fn windows(self, paper: Size) -> Vec<Size> {
        let margin = self.print.board_margin();
        let papers = self.orientation.choices(paper);
        papers.iter().map(|paper| paper.grown(-margin)).collect()
    }
}
