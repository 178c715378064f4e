//! Counting the sheets of a large board without making its cells.

use super::key_change::Dimensions;
use super::room::Room;
use super::trial::{Trial, grid_of};
use crate::base::diagnostics::Report;
use crate::base::length::Size;
use crate::base::limits;
use crate::design::layout::Layout;
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::geometry::grid::{Grid, GridShape, GridSpec};
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::Piece;
use crate::model::settings::{Paper, PrintSettings};

/// A board is shared out evenly, so each sheet's part is more than this share of what it can hold.
const LEAST_SHARE_OF_SHEET: f64 = 1.0 / 3.0;

/// Every lattice repeats after this many rows, and after this many columns.
const PERIOD: u32 = 2;

/// Tries a plain rectangle of the board's size with straight seams. The board itself takes as many
/// sheets, or more if its seams follow the cells.
pub(super) struct Estimate {
    /// The layout with the board at its smallest.
    layout: Layout,
    spec: GridSpec,
    piece: Piece,
    allowed_sheets: usize,
}

impl Estimate {
    /// There is none unless the room is a number of sheets, and the board covers every sheet.
    pub fn new(trial: &Trial) -> Option<Estimate> {
        let Room::Sheets(allowed_sheets) = trial.room else {
            return None;
        };

        let layout = trial.load(&Dimensions::SMALLEST.changes()).ok()?;
        let spec = grid_of(layout.board(trial.board_name)?)?.spec().clone();
        if may_leave_sheets_blank(&spec, &layout.print) {
            return None;
        }

        let pieces = pieces_for_home(&layout, &mut Report::default());
        let piece = pieces
            .into_iter()
            .find(|piece| *piece.component == *trial.board_name)?;

        Some(Estimate {
            layout,
            spec,
            piece,
            allowed_sheets,
        })
    }

    /// If this is false, a board of these `dimensions` does not fit.
    pub fn may_fit(&self, dimensions: Dimensions) -> bool {
        if u64::from(dimensions.cell_count()) > limits::CELLS.max {
            return false;
        }

        let rectangle = Piece {
            outline: Outline::new(CutShape::SQUARE, self.size(dimensions)),
            ..self.piece.clone()
        };
        let sheets = imposer(&self.layout).rectangle_sheet_count(&rectangle);
        sheets.is_some_and(|sheets| sheets <= self.allowed_sheets)
    }

    /// Measures a small grid, and adds what each further period of rows and of columns adds.
    fn size(&self, Dimensions { rows, columns }: Dimensions) -> Size {
        let few_rows = PERIOD + rows % PERIOD;
        let few_columns = PERIOD + columns % PERIOD;
        let small = self.measure(few_rows, few_columns);
        let larger = self.measure(few_rows + PERIOD, few_columns + PERIOD);

        let periods_across = f64::from((columns - few_columns) / PERIOD);
        let periods_down = f64::from((rows - few_rows) / PERIOD);
        Size::new(
            small.width + (larger.width - small.width) * periods_across,
            small.height + (larger.height - small.height) * periods_down,
        )
    }

    fn measure(&self, row_count: u32, column_count: u32) -> Size {
        let mut spec = self.spec.clone();
        if let GridShape::Rectangle { rows, columns, .. } = &mut spec.shape {
            *rows = row_count as i32;
            *columns = column_count as i32;
        }
        Grid::new(spec).size()
    }
}

/// A sheet that no cell reaches is not printed, so such a board can take fewer than its rectangle.
fn may_leave_sheets_blank(spec: &GridSpec, print: &PrintSettings) -> bool {
    if !matches!(spec.shape, GridShape::Rectangle { .. }) {
        return true;
    }
    let Paper::Sheet(paper) = print.true_paper() else {
        return false;
    };

    let window = paper.grown(-print.board_margin());
    let sheet_holds = window.width.min(window.height) - print.overlap();
    let widest_blank = spec.border + spec.gap + spec.cell.width.max(spec.cell.height);
    widest_blank > sheet_holds * LEAST_SHARE_OF_SHEET
}
