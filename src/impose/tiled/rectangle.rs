//! Counting the sheets that cover a piece's whole rectangle, without planning each.

use super::plan::bandings;
use super::request::TileRequest;
use super::straight::tile_count;
use crate::base::length::Size;
use crate::model::piece::Piece;
use crate::model::settings::{Paper, PrintSettings};

/// The sheets that `piece` takes, with its guide, if its seams are straight and no sheet is blank.
pub(crate) fn rectangle_sheet_count(piece: &Piece, print: &PrintSettings) -> Option<usize> {
    let Paper::Sheet(paper) = print.true_paper() else {
        return Some(1);
    };

    let request = TileRequest::new(piece, print);
    let margin = print.board_margin();
    let papers = request.orientation.choices(paper);
    let windows: Vec<Size> = papers.iter().map(|paper| paper.grown(-margin)).collect();

    let tiles = bandings(request, &windows)
        .iter()
        .flat_map(|banding| tile_count(request, banding))
        .min()?;

    if print.guide && tiles > 1 {
        Some(tiles + 1)
    } else {
        Some(tiles)
    }
}
