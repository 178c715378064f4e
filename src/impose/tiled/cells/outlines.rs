//! From the cells that each sheet was dealt to the shape of its tile.
//!
//! A tile shows the area inside the rim of its cells. Its glue strips are what the tiles after it
//! cover within the overlap of that rim.

use std::collections::BTreeSet;

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::bands::{CellBand, LatticeCell};
use crate::base::length::{Length, Size};
use crate::geometry::grid::{Address, Grid, RectSide, link};
use crate::geometry::polygons::Polygons;
use crate::impose::tiled::banding::Direction;
use crate::impose::tiled::request::TileRequest;
use crate::impose::tiled::tile::{Neighbor, Tile, TileShape};

/// A sheet that is printed, and where it stands in the plan.
struct PrintedSheet<'a> {
    band: usize,
    address: Address,
    /// The sheet's window, as it lies on the board.
    window: Size,
    cells: &'a [LatticeCell],
}

/// The part of the board that one sheet shows.
struct SheetRegion {
    shown: Polygons,
    /// The positions in the plan of the sheets that it touches.
    neighbors: BTreeSet<usize>,
}

/// A tile for each sheet of `bands` that is printed.
pub(super) fn tiles(
    request: TileRequest,
    grid: &Grid,
    direction: Direction,
    bands: &[CellBand],
) -> Vec<Tile> {
    let sheets = printed_sheets(bands, direction);
    let regions = regions(&sheets, grid, request.piece.size().rect());

    let mut tiles = Vec::with_capacity(sheets.len());
    for (index, (sheet, region)) in sheets.iter().zip(&regions).enumerate() {
        let trim = region.shown.bounds();
        let window = Rect::from_origin_size(trim.origin(), sheet.window.rect().size());
        let glue = glue_strips(&regions, index, request.overlap).intersect(&window.into());
        let printed = if glue.is_empty() {
            trim
        } else {
            trim.union(glue.bounds())
        };

        let neighbors = region.neighbors.iter().map(|&other| Neighbor {
            side: side_towards(&sheets, index, other, direction),
            index: other,
        });
        let shown = region.shown.clone();
        tiles.push(Tile {
            address: sheet.address,
            is_of_back: false,
            paper: sheet.window.grown(request.print.board_margin()),
            trim,
            printed,
            neighbors: neighbors.collect(),
            shape: Some(TileShape { shown, glue }),
        });
    }
    tiles
}

/// The sheets in the order of assembly. One that is left out still takes up its address.
fn printed_sheets(bands: &[CellBand], direction: Direction) -> Vec<PrintedSheet<'_>> {
    let mut printed = Vec::new();

    for (band_number, band) in bands.iter().enumerate() {
        for (position, sheet) in band.sheets.iter().enumerate() {
            if sheet.is_printed() {
                printed.push(PrintedSheet {
                    band: band_number,
                    address: direction.address(band_number, position),
                    window: direction.convert_size(band.window),
                    cells: &sheet.cells,
                });
            }
        }
    }

    printed
}

/// The region of each of `sheets`, within the `board`.
fn regions(sheets: &[PrintedSheet], grid: &Grid, board: Rect) -> Vec<SheetRegion> {
    let mut sheet_of_cell: FxHashMap<Address, usize> = FxHashMap::default();
    for (index, sheet) in sheets.iter().enumerate() {
        sheet_of_cell.extend(sheet.cells.iter().map(|cell| (cell.address, index)));
    }

    let board = Polygons::from(board);
    let mut regions = Vec::with_capacity(sheets.len());
    for (index, sheet) in sheets.iter().enumerate() {
        // The rim is made of the edges that have no cell of the same sheet beyond them.
        let mut rim = Vec::new();
        let mut neighbors = BTreeSet::new();
        for edge in sheet.cells.iter().flat_map(|cell| grid.edges(cell.address)) {
            let beyond = sheet_of_cell.get(&edge.beyond).copied();
            if beyond == Some(index) {
                continue;
            }
            rim.push([edge.from, edge.to]);
            if let Some(other) = beyond {
                neighbors.insert(other);
            }
        }

        // A loop ends on its first corner, which a polygon does not repeat.
        let loops = link(&rim);
        let rings = loops
            .iter()
            .map(|corners| corners[1..].iter().map(|&corner| grid.position(corner)));
        let shown = Polygons::new(rings).intersect(&board);
        regions.push(SheetRegion { shown, neighbors });
    }
    regions
}

/// What the later neighbours of the sheet at `index` cover, within `overlap` of its own region.
fn glue_strips(regions: &[SheetRegion], index: usize, overlap: Length) -> Polygons {
    let region = &regions[index];
    let later_neighbors = region.neighbors.range(index..);
    let covered: Polygons = later_neighbors
        .map(|&later| &regions[later].shown)
        .collect();

    region.shown.offset(overlap).intersect(&covered)
}

/// The side of the sheet at `index` on which the `other` one lies.
fn side_towards(
    sheets: &[PrintedSheet],
    index: usize,
    other: usize,
    direction: Direction,
) -> RectSide {
    let is_in_same_band = sheets[other].band == sheets[index].band;
    let is_beside = match direction {
        Direction::Across => is_in_same_band,
        Direction::Down => !is_in_same_band,
    };

    // Assembly goes from left to right, and from top to bottom.
    let is_later = other > index;
    if is_beside && is_later {
        RectSide::Right
    } else if is_beside {
        RectSide::Left
    } else if is_later {
        RectSide::Bottom
    } else {
        RectSide::Top
    }
}
