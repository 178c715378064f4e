//! The outlines of a board's cells, by which the page follows the pointer without asking.

use kurbo::Rect;
use serde::Serialize;

use super::shapes::{edges, path_data};
use crate::base::diagnostics::Result;
use crate::engine::jobs::preview::scene::{Scene, gone};
use crate::geometry::grid::Address;
use crate::model::cells::{Arrangement, Cells};

/// With more cells than this in view, each is too small to be aimed at.
const MOST_OUTLINES: usize = 30_000;

/// The cells in one part of a board. There are none if there would be too many.
#[derive(Serialize)]
pub(crate) struct CellOutlines(Vec<CellOutline>);

#[derive(Serialize)]
struct CellOutline {
    /// Its row and column.
    address: [i32; 2],
    label: String,
    outline: String,
    bounds: [f64; 4],
    center: [f64; 2],
    terrain: Option<char>,
    /// If it is a place, the centres of those that it is linked to.
    links: Vec<[f64; 2]>,
}

impl CellOutlines {
    pub fn of(board: &str, area: Rect, scene: &Scene) -> Result<CellOutlines> {
        let cells = scene
            .board(board)?
            .unmerged_cells()
            .ok_or_else(|| gone("these cells"))?;
        let shows = |&cell: &Address| {
            cells.has_place_for(cell) && cells.source().bounds(cell).overlaps(area)
        };

        let mut shown: Vec<Address> = cells
            .address_space()
            .iter()
            .filter(shows)
            .take(MOST_OUTLINES + 1)
            .collect();
        if shown.len() > MOST_OUTLINES {
            shown.clear();
        }
        Ok(CellOutlines(
            shown
                .into_iter()
                .map(|cell| CellOutline::new(cell, cells))
                .collect(),
        ))
    }
}

impl CellOutline {
    fn new(cell: Address, cells: &Cells) -> CellOutline {
        let center_of = |cell| <(f64, f64)>::from(cells.center(cell)).into();
        let linked = match cells.arrangement() {
            Arrangement::Places => cells.neighbors(cell),
            _ => Vec::new(),
        };

        CellOutline {
            address: [cell.row, cell.column],
            label: cells.label(cell),
            outline: path_data(&cells.outline(cell)),
            bounds: edges(cells.source().bounds(cell)),
            center: center_of(cell),
            terrain: cells.terrain_of(cell),
            links: linked.into_iter().map(center_of).collect(),
        }
    }
}
