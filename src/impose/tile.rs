//! Dividing a board among sheets.

use kurbo::Rect;

use crate::diag::{Diagnostic, Result};
use crate::grid::{Address, Side};
use crate::length::{Length, Size};
use crate::limits;
use crate::piece::Piece;
use crate::profile::{Paper, Print};

/// One sheet's share of a board, in the board's coordinates.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    /// Its place among the sheets, which names it.
    pub at: Address,
    /// As it lies: a landscape sheet is wider than high.
    pub paper: Size,
    /// The part that shows on the finished board.
    pub trim: Rect,
    /// That part with its glue strips.
    pub printed: Rect,
    /// The sheets that it touches, by their positions in the plan.
    pub neighbors: Vec<(Side, usize)>,
}

impl Tile {
    /// Its column as letters and its row as a number.
    pub fn name(&self) -> String {
        self.at.name()
    }
}

pub(super) fn plan(piece: &Piece, print: &Print) -> Result<Vec<Tile>> {
    let margin = print.board_margin();
    let Paper::Sheet(paper) = print.paper() else {
        let (paper, trim) = (piece.size.grown(margin), piece.size.rect());
        limits::check_page(paper, &format!("the page of \"{}\"", piece.component))
            .map_err(|e| e.at(&piece.place))?;
        return Ok(vec![Tile { at: Address::new(1, 1), paper, trim, printed: trim, neighbors: vec![] }]);
    };
    let mut best: Option<Result<Vec<Tile>>> = None;
    for paper in print.orientation.choices(paper) {
        let tiles = straight(piece, paper, print);
        let count = |tiles: &Result<Vec<Tile>>| tiles.as_ref().map_or(usize::MAX, Vec::len);
        if best.as_ref().is_none_or(|best| count(&tiles) < count(best)) {
            best = Some(tiles);
        }
    }
    let mut tiles = best.unwrap_or(Ok(vec![]))?;
    introduce(&mut tiles);
    Ok(tiles)
}

/// How many sheets cover `length` when neighbours share `overlap`, if any number does.
fn sheets_along(length: Length, window: Length, overlap: Length) -> Option<usize> {
    // The last sheet needs no glue strip, so it has the whole window.
    if length.fits(window) {
        return Some(1);
    }
    (!window.fits(overlap))
        .then(|| ((length - overlap - Length::TOLERANCE) / (window - overlap)).ceil() as usize)
}

/// Where each of `count` equal shares starts and ends. The last also has the overlap.
fn shares(length: Length, count: usize, overlap: Length) -> impl Iterator<Item = (Length, Length)> + Clone {
    let start =
        move |n: usize| if n == count { length } else { (length - overlap) * (n as f64 / count as f64) };
    (0..count).map(move |n| (start(n), start(n + 1)))
}

fn straight(piece: &Piece, paper: Size, print: &Print) -> Result<Vec<Tile>> {
    let (window, overlap) = (paper.grown(-print.board_margin()), print.overlap());
    if window.width.min(window.height).fits(Length::ZERO) {
        let message = format!("margins of {} leave no room on {} paper", print.board_margin(), print.paper());
        return Err(Diagnostic::error("no-room", message)
            .at(print.margin_place().unwrap_or(&piece.place))
            .hint("use a smaller margin or larger paper"));
    }
    let along = |length, window| {
        sheets_along(length, window, overlap).ok_or_else(|| {
            Diagnostic::error("no-room", format!("an overlap of {overlap} fills the page"))
                .at(print.overlap_place().unwrap_or(&piece.place))
                .note(format!("{} paper has {window} between its margins", print.paper()))
                .hint("use a smaller overlap; 10 mm is enough for glue")
        })
    };
    let (columns, rows) = (along(piece.size.width, window.width)?, along(piece.size.height, window.height)?);
    let subject = format!("\"{}\" at {}", piece.component, piece.size);
    limits::PAGES.check(columns.saturating_mul(rows), &subject).map_err(|error| error.at(&piece.place))?;
    let mut tiles = Vec::new();
    for (row, (top, bottom)) in (1..).zip(shares(piece.size.height, rows, overlap)) {
        for (column, (left, right)) in (1..).zip(shares(piece.size.width, columns, overlap)) {
            let trim = Rect::new(left.mm(), top.mm(), right.mm(), bottom.mm());
            let printed = Rect { x1: trim.x1 + overlap.mm(), y1: trim.y1 + overlap.mm(), ..trim };
            let printed = printed.intersect(piece.size.rect());
            if rows * columns == 1 || piece.front.occupies(trim) {
                tiles.push(Tile { at: Address::new(row, column), paper, trim, printed, neighbors: vec![] });
            }
        }
    }
    Ok(tiles)
}

/// Tells each tile which others it touches.
fn introduce(tiles: &mut [Tile]) {
    let positions: std::collections::HashMap<Address, usize> = tiles.iter().map(|t| t.at).zip(0..).collect();
    for tile in tiles {
        for side in Side::ALL {
            let step = side.outward();
            let beside = Address::new(tile.at.row + step.y as i32, tile.at.column + step.x as i32);
            tile.neighbors.extend(positions.get(&beside).map(|&other| (side, other)));
        }
    }
}
