//! Counting the sheets of a large board without making its cells.

use std::sync::Arc;

use kurbo::Rect;

use super::key_change::Dimensions;
use super::room::MeasuredRoom;
use super::trial::{Trial, grid_of};
use crate::base::diagnostics::Report;
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::layout::Layout;
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::geometry::grid::{Address, Grid, GridShape, GridSpec};
use crate::impose::Counting;
use crate::model::frame::Frame;
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::{FaceArt, Piece};
use crate::model::settings::{Paper, PrintSettings, Seams};

/// A board is shared out evenly, so each sheet's part is more than this share of what it can hold.
const LEAST_SHARE_OF_SHEET: f64 = 1.0 / 3.0;

/// Every lattice repeats after this many rows, and after this many columns.
const PERIOD: u32 = 2;

/// Rules out boards that cannot fit on a number of sheets.
pub(super) struct Estimate {
    /// The layout with the board at its smallest.
    layout: Layout,
    /// The grid of that board. A larger one starts at the same place.
    grid: Arc<Grid>,
    piece: Piece,
    method: Method,
    allowed_sheets: usize,
}

/// What is counted in place of the board, which takes at least as many sheets.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// A rectangle of its size with straight seams, for a board that covers every sheet.
    Rectangle,
    /// Those sheets of that rectangle that a cell reaches, for a board with straight seams.
    Footprint,
    /// The area of its cells. Seams that follow the cells can keep closer to them than any
    /// division of the rectangle does.
    Area,
}

/// Stands in for the face of a board that has nothing but cells.
struct Footprint {
    grid: Arc<Grid>,
    last_cell: Address,
}

impl FaceArt for Footprint {
    fn frame(&self, _: Rect) -> Frame {
        Frame::default()
    }

    fn occupies(&self, area: Rect) -> bool {
        self.grid.would_reach(self.last_cell, area)
    }
}

impl Estimate {
    /// There is none unless the room is a number of sheets.
    pub fn new(trial: &Trial) -> Option<Estimate> {
        let MeasuredRoom::Sheets(allowed_sheets) = trial.room else {
            return None;
        };

        let layout = trial.load(&Dimensions::SMALLEST.changes()).ok()?;
        let board = layout.board(trial.board_name())?;
        let spec = grid_of(board)?.spec().clone();

        let method = match layout.print.seams {
            _ if !board.is_cut_as_box() => Method::Area,
            _ if board.has_background() => Method::Rectangle,
            _ if !may_leave_sheets_blank(&spec, &layout.print) => Method::Rectangle,
            Seams::Straight => Method::Footprint,
            Seams::Cells => Method::Area,
        };

        let pieces = pieces_for_home(&layout, &mut Report::default());
        let piece = pieces
            .into_iter()
            .find(|piece| *piece.component == *trial.board_name())?;

        Some(Estimate {
            layout,
            grid: Arc::new(Grid::new(spec)),
            piece,
            method,
            allowed_sheets,
        })
    }

    /// Whether the boards that it allows fit, or nearly so.
    pub fn is_close(&self) -> bool {
        self.method != Method::Area
    }

    /// If this is false, a board of these `dimensions` does not fit.
    pub fn may_fit(&self, dimensions: Dimensions) -> bool {
        if u64::from(dimensions.cell_count()) > limits::CELLS.max {
            return false;
        }

        match self.method {
            Method::Rectangle => self.fits_by(Counting::Rectangle, dimensions),
            Method::Footprint => self.fits_by(Counting::Printed, dimensions),
            Method::Area => self.has_area_for(dimensions),
        }
    }

    fn fits_by(&self, counting: Counting, dimensions: Dimensions) -> bool {
        let footprint = Footprint {
            grid: self.grid.clone(),
            last_cell: Address::new(dimensions.rows as i32, dimensions.columns as i32),
        };
        let stand_in = Piece {
            outline: Outline::new(CutShape::SQUARE, self.size(dimensions)),
            front: Arc::new(footprint),
            ..self.piece.clone()
        };

        imposer(&self.layout).fits_on_sheets(&stand_in, counting, self.allowed_sheets)
    }

    fn has_area_for(&self, Dimensions { rows, columns }: Dimensions) -> bool {
        let Some(window) = window(&self.layout.print) else {
            return true;
        };

        // The outermost cells may be cut in half, so they are not counted.
        let inner_cells = rows.saturating_sub(2) * columns.saturating_sub(2);
        let spec = self.grid.spec();
        let cell_area = spec.cell.rect().area() * spec.tiling.share_of_box();
        f64::from(inner_cells) * cell_area <= window.rect().area() * self.allowed_sheets as f64
    }

    /// Measures a small grid, and adds what each further period of rows and of columns adds.
    fn size(&self, Dimensions { rows, columns }: Dimensions) -> Size {
        let few_rows = PERIOD + rows % PERIOD;
        let few_columns = PERIOD + columns % PERIOD;
        let small = self.measure(few_rows, few_columns);
        let wider = self.measure(few_rows, few_columns + PERIOD);
        let taller = self.measure(few_rows + PERIOD, few_columns);

        // A rhombus leans, so its rows can add to its width, or its columns to its height.
        let periods_across = f64::from((columns - few_columns) / PERIOD);
        let periods_down = f64::from((rows - few_rows) / PERIOD);
        let extend = |side: fn(Size) -> Length| {
            side(small)
                + (side(wider) - side(small)) * periods_across
                + (side(taller) - side(small)) * periods_down
        };
        Size::new(extend(|size| size.width), extend(|size| size.height))
    }

    fn measure(&self, row_count: u32, column_count: u32) -> Size {
        let mut spec = self.grid.spec().clone();
        if let GridShape::Rectangle { rows, columns, .. } | GridShape::Rhombus { rows, columns } =
            &mut spec.shape
        {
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
    let Some(window) = window(print) else {
        return false;
    };

    let sheet_holds = window.width.min(window.height) - print.overlap();
    let widest_blank = spec.border + spec.gap + spec.cell.width.max(spec.cell.height);
    widest_blank > sheet_holds * LEAST_SHARE_OF_SHEET
}

/// What lies between a sheet's margins, unless the paper is made to fit the board.
fn window(print: &PrintSettings) -> Option<Size> {
    let Paper::Sheet(paper) = print.true_paper() else {
        return None;
    };
    Some(paper.grown(-print.board_margin()))
}
