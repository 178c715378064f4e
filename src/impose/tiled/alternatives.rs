//! What other print settings would make of a board.

use super::plan::plan;
use super::request::TileRequest;
use crate::base::diagnostics::counted;
use crate::base::length::Length;
use crate::model::piece::Piece;
use crate::model::settings::{Orientation, PrintSettings, Seams};

/// On a board of more cells than this, a plan that nobody asked for takes too long.
const MAX_CELLS_TO_PLAN: usize = 100_000;

/// The narrowest overlap that is suggested, which is still enough to glue.
const NARROWEST_OVERLAP: Length = Length::from_mm(5.0);
/// How many whole millimetres below the current overlap are tried.
const NARROWER_OVERLAPS: u32 = 5;

/// The sheets that one board would take with other settings.
#[derive(Default)]
pub(crate) struct Alternatives {
    /// The sheets with straight seams, if those are possible.
    pub straight: Option<usize>,
    /// The sheets with seams along the cells, if those are possible and were tried.
    pub cells: Option<usize>,
    /// Settings that would save paper, in words.
    pub savings: Vec<String>,
}

/// Tries other settings on `piece`. Gives nothing if it cannot be tiled with those of `print`.
pub(crate) fn alternatives(piece: &Piece, print: &PrintSettings) -> Alternatives {
    let request = TileRequest::new(piece, print);
    let Some(current) = count_tiles(request) else {
        return Alternatives::default();
    };

    let mut savings = orientation_savings(request, current);
    if let Some(saving) = overlap_saving(request, current) {
        savings.push(saving);
    }

    let mut cells = None;
    if let Some(board_cells) = &piece.cells
        && board_cells.lattice().is_some()
        && (request.seams == Seams::Cells || board_cells.count() <= MAX_CELLS_TO_PLAN)
    {
        cells = count_with_seams(request, Seams::Cells, current);
    }

    Alternatives {
        straight: count_with_seams(request, Seams::Straight, current),
        cells,
        savings,
    }
}

fn count_tiles(request: TileRequest) -> Option<usize> {
    let tiles = plan(request).ok()?;
    Some(tiles.len())
}

/// The sheets that `request` takes with these `seams`. With its own, it takes `current`.
fn count_with_seams(request: TileRequest, seams: Seams, current: usize) -> Option<usize> {
    if seams == request.seams {
        return Some(current);
    }
    count_tiles(TileRequest { seams, ..request })
}

/// The orientations that take fewer sheets than `current`. Mixed sheets are harder to assemble, so
/// they are named only if they save more than "auto" does.
fn orientation_savings(request: TileRequest, current: usize) -> Vec<String> {
    let mut savings = Vec::new();
    let mut fewest = current;

    for (orientation, word) in [(Orientation::Auto, "auto"), (Orientation::Mixed, "mixed")] {
        let turned = TileRequest {
            orientation,
            ..request
        };
        if let Some(sheets) = count_if_fewer(turned, fewest) {
            savings.push(describe_saving("orientation", word, sheets));
            fewest = sheets;
        }
    }

    savings
}

/// The widest of the slightly narrower overlaps that takes fewer sheets than `current`.
fn overlap_saving(request: TileRequest, current: usize) -> Option<String> {
    let rounded_up = request.overlap.mm().ceil();
    let overlaps: Vec<Length> = (1..=NARROWER_OVERLAPS)
        .map(|less| Length::from_mm(rounded_up - f64::from(less)))
        .filter(|&overlap| overlap >= NARROWEST_OVERLAP)
        .collect();
    let sheets_with = |overlap| count_if_fewer(TileRequest { overlap, ..request }, current);

    // If even the narrowest saves nothing, the others need not be planned.
    let &narrowest = overlaps.last()?;
    sheets_with(narrowest)?;

    for overlap in overlaps {
        if let Some(sheets) = sheets_with(overlap) {
            let value = format!("{}mm", overlap.mm());
            return Some(describe_saving("overlap", &value, sheets));
        }
    }
    None
}

/// The sheets that `request` takes, if they are fewer than `limit`.
fn count_if_fewer(request: TileRequest, limit: usize) -> Option<usize> {
    count_tiles(request).filter(|&sheets| sheets < limit)
}

fn describe_saving(key: &str, value: &str, sheets: usize) -> String {
    let sheets = counted(sheets, "sheet");
    format!("{key} = \"{value}\" would take {sheets}")
}
