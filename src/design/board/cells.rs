//! Building a board's cells: their geometry first, then the map, the labels and the rules.

use std::sync::Arc;

use super::appearance::Appearances;
use super::faults::board_needs;
use super::keys::{BoardKeys, GridKind};
use super::lattice::LatticeBuilder;
use super::rules::apply_rules;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report};
use crate::base::length::{Length, Size};
use crate::design::select::TextMap;
use crate::geometry::plane::grown;
use crate::model::cells::{CellSource, Cells};

/// Builds the geometry that `grid` asks for. Each kind of grid has an arm here.
pub(super) fn build_source(
    keys: &BoardKeys,
    map: Option<&TextMap>,
    pixel: Option<Length>,
    place: &Place,
    report: &mut Report,
) -> Option<Box<dyn CellSource>> {
    let lattice = LatticeBuilder {
        keys,
        map,
        pixel,
        place,
    };

    match keys.grid.as_deref() {
        Some(GridKind::Hex) => Some(Box::new(lattice.hexes(report)?)),
        Some(GridKind::Square) => Some(Box::new(lattice.squares(report)?)),
        Some(GridKind::Triangle) => Some(Box::new(lattice.triangles(report)?)),
        Some(GridKind::None) | None => {
            let example = "grid = \"hex\", \"square\", \"triangle\" or \"none\"";
            report.add(board_needs("a grid", example).at(place));
            None
        }
    }
}

/// A board's cells, and what its rules have made of each. Cheap to clone.
#[derive(Clone)]
pub(super) struct RuledCells {
    pub cells: Arc<Cells>,
    pub appearances: Arc<Appearances>,
}

impl RuledCells {
    /// Applies the keys that every kind of grid has. `place` is where the board is written.
    pub fn new(
        mut source: Box<dyn CellSource>,
        keys: &BoardKeys,
        map: Option<&TextMap>,
        place: &Place,
        report: &mut Report,
    ) -> Option<RuledCells> {
        let terrain = match map {
            Some(map) => Some(report.check(map.lay_over(&mut *source))?),
            None => None,
        };
        let naming = match &keys.labels {
            Some(labels) => report.check(labels.naming(&*source))?,
            None => None,
        };

        let mut cells = Cells::new(source, naming, terrain);
        let appearances = apply_rules(keys, &mut cells, map, report);

        if cells.count() == 0 {
            report.add(no_cells_left(place));
        }
        if !is_within_board(cells.source()) {
            report.add(runs_over_edge(cells.source(), place));
        }

        Some(RuledCells {
            cells: Arc::new(cells),
            appearances: Arc::new(appearances),
        })
    }
}

fn is_within_board(source: &dyn CellSource) -> bool {
    let board = grown(source.board_size().rect(), Length::TOLERANCE);
    board.contains_rect(source.field())
}

fn no_cells_left(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::NoCells, "this board has no cells left")
        .at(place)
        .hint("remove fewer cells")
}

fn runs_over_edge(source: &dyn CellSource, place: &Place) -> Diagnostic {
    let grid_size = Size::from_rect(source.field());
    let board_size = source.board_size();

    let message = "the grid runs over the board's edge, and is cut off there";
    Diagnostic::warning(Code::OffPiece, message)
        .at(place)
        .note(format!(
            "the grid is {grid_size}, and the board {board_size}"
        ))
        .hint("use fewer cells, another offset, or half-cells to cut it on purpose")
}
