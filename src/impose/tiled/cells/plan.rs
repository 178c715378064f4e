//! Choosing the way to deal a board's cells out that takes the fewest sheets.

use super::bands::{BandPlanner, LatticeCell, count_sheets};
use super::outlines;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::base::limits;
use crate::geometry::grid::Grid;
use crate::impose::tiled::banding::Banding;
use crate::impose::tiled::request::TileRequest;
use crate::impose::tiled::tile::Tile;
use crate::model::piece::Piece;
use crate::model::settings::papers;

/// A planner that has found room for all its cells, and how many sheets that takes.
struct Candidate<'a> {
    planner: BandPlanner<'a>,
    sheets: usize,
}

/// The tiles of the best of `bandings`, with seams along the edges of `grid`.
pub(crate) fn plan(request: TileRequest, grid: &Grid, bandings: &[Banding]) -> Result<Vec<Tile>> {
    let piece = request.piece;
    let cell_sets = cell_sets(piece, grid)?;

    let Some(best) = best_candidate(request, bandings, &cell_sets) else {
        return Err(cell_too_large(request, grid, bandings));
    };
    limits::PAGES
        .check(best.sheets, &format!("\"{}\"", piece.component))
        .map_err(|error| error.at(&piece.place))?;

    let bands = best.planner.even_bands(best.sheets);
    let direction = best.planner.direction();
    Ok(outlines::tiles(request, grid, direction, &bands))
}

/// The most tiles that [`plan`] would give. Evening the sheets out takes most of its time, and
/// seldom saves one.
pub(crate) fn most_tiles(request: TileRequest, grid: &Grid, bandings: &[Banding]) -> Option<usize> {
    let cell_sets = cell_sets(request.piece, grid).ok()?;
    Some(best_candidate(request, bandings, &cell_sets)?.sheets)
}

/// The sets of cells that are worth dealing out. The first covers the whole board. If parts of the
/// board are blank, a second set leaves those out, which may save sheets.
fn cell_sets(piece: &Piece, grid: &Grid) -> Result<Vec<Vec<LatticeCell>>> {
    let board = piece.size().rect();
    let estimate = board.area() / grid.spec().cell.rect().area();
    limits::CELLS
        .check(estimate as u64, "the board with its border")
        .map_err(|error| error.at(&piece.place))?;

    let mut every_cell = Vec::new();
    for (address, bounds) in grid.lattice_over(board) {
        // The neighbour of a real cell holds the outer half of that cell's outline.
        let is_needed =
            grid.has(address) || grid.neighbors(address).next().is_some() || piece.occupies(bounds);
        every_cell.push(LatticeCell {
            address,
            bounds,
            is_needed,
        });
    }

    let needed = every_cell.iter().filter(|cell| cell.is_needed);
    let needed: Vec<LatticeCell> = needed.copied().collect();
    if needed.len() < every_cell.len() {
        Ok(vec![every_cell, needed])
    } else {
        Ok(vec![every_cell])
    }
}

/// Tries every banding with every set of cells, and gives the first that takes the fewest sheets.
fn best_candidate<'a>(
    request: TileRequest,
    bandings: &'a [Banding],
    cell_sets: &[Vec<LatticeCell>],
) -> Option<Candidate<'a>> {
    let mut best: Option<Candidate> = None;

    for banding in bandings {
        for cells in cell_sets {
            let planner = BandPlanner::new(banding, request.overlap, cells);
            let Some(bands) = planner.full_bands() else {
                continue;
            };

            let sheets = count_sheets(&bands);
            if best.as_ref().is_none_or(|best| sheets < best.sheets) {
                best = Some(Candidate { planner, sheets });
            }
        }
    }

    best
}

fn cell_too_large(request: TileRequest, grid: &Grid, bandings: &[Banding]) -> Diagnostic {
    // A cell takes its share of the gap with it.
    let spec = grid.spec();
    let cell = spec.tiling.offset(spec.cell, spec.gap / 2.0);

    let largest = largest_cell_that_fits(request, cell, bandings);
    let other_paper = match smallest_paper_for(request, cell) {
        Some(name) => format!("paper = \"{name}\", "),
        None => String::new(),
    };

    let paper = request.print.paper();
    let message = format!("a cell of {cell} does not fit on {paper} paper");
    let note = format!("with this margin and overlap, cells of up to {largest} fit");
    let hint = format!("use smaller cells, {other_paper}or seams = \"straight\"");
    Diagnostic::error(Code::CellTooLarge, message)
        .at(&request.piece.place)
        .note(note)
        .hint(hint)
}

/// The largest cell with the proportions of `cell` that fits on a sheet, rounded down to 0.1 mm.
fn largest_cell_that_fits(request: TileRequest, cell: Size, bandings: &[Banding]) -> Size {
    let mut scale: f64 = 0.0;
    for banding in bandings {
        for &window in &banding.windows {
            let room = room_for_cells(request, banding.direction.convert_size(window));
            scale = scale.max((room.width / cell.width).min(room.height / cell.height));
        }
    }

    Size::from_mm(
        floor_to_tenth(cell.width.mm() * scale),
        floor_to_tenth(cell.height.mm() * scale),
    )
}

fn floor_to_tenth(number: f64) -> f64 {
    (number * 10.0).floor() / 10.0
}

/// The name of the smallest paper of the A series that holds `cell`.
fn smallest_paper_for(request: TileRequest, cell: Size) -> Option<&'static str> {
    let (name, _) = papers()
        .filter(|&(name, paper)| name.starts_with('A') && holds_cell(request, paper, cell))
        .min_by_key(|(_, paper)| paper.width.mm() as u32)?;
    Some(name)
}

fn holds_cell(request: TileRequest, paper: Size, cell: Size) -> bool {
    let mut windows = request.windows(paper).into_iter();
    windows.any(|window| cell.fits(room_for_cells(request, window)))
}

/// What is left of a `window` beside one glue strip each way.
fn room_for_cells(request: TileRequest, window: Size) -> Size {
    window.grown(-request.overlap / 2.0)
}
