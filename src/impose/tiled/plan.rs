//! Dividing a board among the fewest sheets.

use super::banding::{Banding, Direction};
use super::request::TileRequest;
use super::tile::Tile;
use super::{cells, straight};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::base::limits;
use crate::geometry::grid::{Address, Grid};
use crate::impose::fewest::with_fewest_sheets;
use crate::model::piece::Piece;
use crate::model::settings::{Orientation, Paper, Seams};

/// The tiles of a piece, in the order of assembly. There is at least one.
pub(super) fn plan(request: TileRequest) -> Result<Vec<Tile>> {
    let piece = request.piece;
    let margin = request.print.board_margin();

    let Paper::Sheet(paper) = request.print.true_paper() else {
        let paper = piece.size().grown(margin);
        limits::check_page(paper, &format!("the page of \"{}\"", piece.component))
            .map_err(|error| error.at(&piece.place))?;
        return Ok(vec![single_tile(piece, paper)]);
    };

    let windows = request.windows(paper);
    if let Some(window) = windows.iter().find(|&&window| piece.size().fits(window)) {
        return Ok(vec![single_tile(piece, window.grown(margin))]);
    }

    // Straight seams need the fewest sheets, so their limits hold for every plan. That is why
    // they are planned even where the seams are to follow the cells.
    let bandings = bandings(request, &windows);
    let straight_plans = bandings
        .iter()
        .map(|banding| straight::plan(request, banding));
    let mut tiles = with_fewest_sheets(straight_plans)?;
    if let Some(lattice) = lattice_to_follow(request) {
        tiles = cells::plan(request, lattice, &bandings)?;
    }

    if tiles.is_empty() {
        return Err(nothing_to_print(piece));
    }
    Ok(tiles)
}

/// The tile of a piece that fits on one sheet of `paper`.
fn single_tile(piece: &Piece, paper: Size) -> Tile {
    let whole = piece.size().rect();
    Tile::rectangular(Address::new(1, 1), paper, whole, whole)
}

/// The lattice that the seams are to follow, or `None` if they are straight.
pub(super) fn lattice_to_follow<'a>(request: TileRequest<'a>) -> Option<&'a Grid> {
    match request.seams {
        Seams::Straight => None,
        Seams::Cells => request.piece.cells.as_ref()?.lattice(),
    }
}

/// A note if the seams were to follow cells that lie on no lattice.
pub(super) fn why_seams_are_straight(request: TileRequest) -> Option<Diagnostic> {
    let piece = request.piece;
    if request.seams == Seams::Straight || piece.cells.as_ref()?.lattice().is_some() {
        return None;
    }

    let message = format!("the seams of \"{}\" are straight", piece.component);
    let note = Diagnostic::advice(Code::StraightSeams, message)
        .at(&piece.place)
        .note("seams follow only single hexes, squares or triangles, which cover a whole board")
        .hint("another orientation or overlap moves them");
    Some(note)
}

/// The bandings that are worth trying with these `windows`. On a tie, the earlier one wins.
pub(super) fn bandings(request: TileRequest, windows: &[Size]) -> Vec<Banding> {
    let mut bandings = Vec::new();
    for &window in windows {
        bandings.push(Banding::new(Direction::Across, &[window]));
    }

    // Like sheets with straight seams form the same grid whichever way the bands run, but the
    // edges of cells may suit one direction better.
    if lattice_to_follow(request).is_some() {
        for &window in windows {
            bandings.push(Banding::new(Direction::Down, &[window]));
        }
    }

    if request.orientation == Orientation::Mixed {
        bandings.push(Banding::new(Direction::Across, windows));
        bandings.push(Banding::new(Direction::Down, windows));
    }
    bandings
}

fn nothing_to_print(piece: &Piece) -> Diagnostic {
    let message = format!("there is nothing on \"{}\" to print", piece.component);
    Diagnostic::error(Code::EmptyLayout, message)
        .at(&piece.place)
        .hint("move the grid onto the board with offset")
}
