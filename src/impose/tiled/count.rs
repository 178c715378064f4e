//! Counting a piece's sheets, with its guide, without making its tiles.

use super::cells;
use super::plan::{bandings, lattice_to_follow};
use super::request::TileRequest;
use super::straight::{occupied_count, tile_count};
use crate::model::piece::Piece;
use crate::model::settings::{Paper, PrintSettings};

/// How sheets are counted.
#[derive(Clone, Copy)]
pub(crate) enum Counting {
    /// Straight seams divide the piece's whole rectangle, and no sheet is blank. This takes hardly
    /// longer for many sheets than for few.
    Rectangle,
    /// The seams are as the settings say, and blank sheets are left out. The full plan takes as
    /// many sheets, or on rare occasions fewer if the seams follow the cells.
    Printed,
}

/// Whether `piece` takes no more than the `allowed` sheets.
pub(crate) fn fits_on_sheets(
    piece: &Piece,
    print: &PrintSettings,
    counting: Counting,
    allowed: usize,
) -> bool {
    let Paper::Sheet(paper) = print.true_paper() else {
        return allowed >= 1;
    };

    let request = TileRequest::new(piece, print);
    let windows = request.windows(paper);
    if windows.iter().any(|&window| piece.size().fits(window)) {
        return allowed >= 1;
    }

    let bandings = bandings(request, &windows);
    let straight_counts = bandings
        .iter()
        .flat_map(|banding| tile_count(request, banding));
    // As in the full plan, the limits of straight seams hold for all seams.
    let Some(in_rectangle) = straight_counts.min() else {
        return false;
    };

    let tiles = match (counting, lattice_to_follow(request)) {
        (Counting::Rectangle, _) => Some(in_rectangle),
        (Counting::Printed, Some(lattice)) => cells::most_tiles(request, lattice, &bandings),
        (Counting::Printed, None) => bandings
            .iter()
            .filter_map(|banding| occupied_count(request, banding, allowed))
            .min(),
    };
    tiles.is_some_and(|tiles| with_guide(tiles, print) <= allowed)
}

/// The sheets that so many `tiles` take, with a guide to them if the settings ask for one.
pub(super) fn with_guide(tiles: usize, print: &PrintSettings) -> usize {
    tiles + usize::from(has_guide(tiles, print))
}

pub(super) fn has_guide(tiles: usize, print: &PrintSettings) -> bool {
    print.guide && tiles > 1
}
