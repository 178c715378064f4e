//! Dealing whole cells out to bands, and the cells of each band out to sheets.
//!
//! Both steps work along one axis, and in the same way. The cells are sorted by their far edges. A
//! window is laid at the nearest edge of any cell that is left, and takes every cell that ends
//! within it. So each band, and each sheet in a band, is a run of the sorted cells.
//!
//! Where a band can choose between two windows, its choice decides where the next band starts. The
//! best stack is then a shortest path: a position in the sorted cells is a node, and a band is a
//! step from one to another that costs its sheets.
//!
//! All of this is in the planner's coordinates, where x runs along a band.

use std::collections::BTreeMap;
use std::ops::Range;

use kurbo::Rect;

use crate::base::length::{Length, Size};
use crate::geometry::grid::Address;
use crate::impose::tiled::banding::{Banding, Direction};

/// How many times the search for an even division halves its step. It ends within a 64th of a
/// window.
const BISECTIONS: u32 = 6;

/// A cell of the endless lattice that lies at least partly on the board.
#[derive(Clone, Copy)]
pub(super) struct LatticeCell {
    pub address: Address,
    /// The box of the part that lies on the board.
    pub bounds: Rect,
    /// Whether anything is printed on the cell.
    pub is_needed: bool,
}

/// The cells that are dealt to one sheet.
pub(super) struct SheetCells {
    pub cells: Vec<LatticeCell>,
}

impl SheetCells {
    /// A sheet that would be blank is left out, and costs nothing.
    pub fn is_printed(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_needed)
    }
}

/// A row of sheets that all have the same window.
pub(super) struct CellBand {
    pub window: Size,
    pub sheets: Vec<SheetCells>,
}

/// How many sheets of `bands` are printed.
pub(super) fn count_sheets(bands: &[CellBand]) -> usize {
    bands.iter().map(|band| count_printed(&band.sheets)).sum()
}

fn count_printed(sheets: &[SheetCells]) -> usize {
    sheets.iter().filter(|sheet| sheet.is_printed()).count()
}

/// Deals one set of cells out by one banding.
pub(super) struct BandPlanner<'a> {
    banding: &'a Banding,
    overlap: Length,
    /// The cells, sorted by their lower edges.
    cells: Vec<LatticeCell>,
    /// Where those cells lie from top to bottom.
    vertical_spans: SortedSpans,
}

/// The last band of the cheapest stack that is known to reach some position in the cells.
#[derive(Clone, Copy, Default)]
struct LastBand {
    /// The position of the band's first cell.
    start: usize,
    window: Size,
    /// The sheets of the whole stack, with this band.
    total_sheets: usize,
}

impl<'a> BandPlanner<'a> {
    /// `cells` are given in the board's coordinates.
    pub fn new(banding: &'a Banding, overlap: Length, cells: &[LatticeCell]) -> BandPlanner<'a> {
        let mut cells = cells.to_vec();
        for cell in &mut cells {
            cell.bounds = banding.direction.convert_rect(cell.bounds);
        }
        cells.sort_by(|a, b| a.bounds.y1.total_cmp(&b.bounds.y1));

        let spans = cells.iter().map(|cell| cell.bounds.y0..cell.bounds.y1);
        BandPlanner {
            banding,
            overlap,
            vertical_spans: SortedSpans::new(spans),
            cells,
        }
    }

    pub fn direction(&self) -> Direction {
        self.banding.direction
    }

    /// The stack with the fewest sheets, each as full as it can be. Gives `None` if a cell fits on
    /// no sheet.
    pub fn full_bands(&self) -> Option<Vec<CellBand>> {
        self.bands(Length::ZERO)
    }

    /// A stack of no more than `max_sheets`, with the cells spread evenly. Full sheets would leave
    /// a sliver for the last, so the windows are made as much smaller as costs no sheet: first in
    /// height, and then in width for each band.
    pub fn even_bands(&self, max_sheets: usize) -> Vec<CellBand> {
        let heights = self.banding.windows.iter().map(|window| window.height);
        let lowest = heights.fold(Length::from_mm(f64::MAX), Length::min);

        let mut bands = with_greatest_reduction(lowest, |reduction| {
            let bands = self.bands(reduction);
            bands.filter(|bands| count_sheets(bands) <= max_sheets)
        });
        for band in &mut bands {
            band.sheets = self.even_sheets(band);
        }
        bands
    }

    /// The cells of `band`, dealt out again to windows that are as narrow as costs no sheet.
    fn even_sheets(&self, band: &CellBand) -> Vec<SheetCells> {
        let max_sheets = count_printed(&band.sheets);
        let width = band.window.width;

        let count = band.sheets.iter().map(|sheet| sheet.cells.len()).sum();
        let mut cells = Vec::with_capacity(count);
        for sheet in &band.sheets {
            cells.extend_from_slice(&sheet.cells);
        }

        with_greatest_reduction(width, |reduction| {
            let sheets = self.deal_to_sheets(&cells, width - reduction);
            sheets.filter(|sheets| count_printed(sheets) <= max_sheets)
        })
    }

    /// The stack with the fewest sheets, if every window is lower by `reduction`.
    fn bands(&self, reduction: Length) -> Option<Vec<CellBand>> {
        let last_bands = self.cheapest_stacks(reduction);

        // Follow the cheapest path back from the end of the cells to their start.
        let mut bands = Vec::new();
        let mut end = self.cells.len();
        while end > 0 {
            let &LastBand { start, window, .. } = last_bands.get(&end)?;
            let sheets = self.deal_to_sheets(&self.cells[start..end], window.width)?;
            bands.push(CellBand { window, sheets });
            end = start;
        }

        bands.reverse();
        Some(bands)
    }

    /// For each position in the cells that a stack can end at, the last band of the cheapest one.
    fn cheapest_stacks(&self, reduction: Length) -> BTreeMap<usize, LastBand> {
        let mut last_bands = BTreeMap::from([(0, LastBand::default())]);

        // Bands only lead forward, so a position's cost is final by the time that it is visited.
        let mut unvisited = 0..self.cells.len();
        while let Some((&start, &before)) = last_bands.range(unvisited.clone()).next() {
            unvisited.start = start + 1;

            for &window in &self.banding.windows {
                let height = window.height - reduction;
                let Some(end) = self.vertical_spans.end_of_run(start, height, self.overlap) else {
                    continue;
                };
                let Some(sheets) = self.deal_to_sheets(&self.cells[start..end], window.width)
                else {
                    continue;
                };

                let band = LastBand {
                    start,
                    window,
                    total_sheets: before.total_sheets + count_printed(&sheets),
                };
                let cheapest = last_bands.entry(end).or_insert(band);
                if band.total_sheets < cheapest.total_sheets {
                    *cheapest = band;
                }
            }
        }

        last_bands
    }

    /// Deals the `cells` of one band out to windows of this `width`, from the left. Gives `None` if
    /// one of them is too wide.
    fn deal_to_sheets(&self, cells: &[LatticeCell], width: Length) -> Option<Vec<SheetCells>> {
        let mut cells = cells.to_vec();
        cells.sort_by(|a, b| a.bounds.x1.total_cmp(&b.bounds.x1));
        let spans = SortedSpans::new(cells.iter().map(|cell| cell.bounds.x0..cell.bounds.x1));

        let mut sheets = Vec::new();
        let mut start = 0;
        while start < cells.len() {
            let end = spans.end_of_run(start, width, self.overlap)?;
            sheets.push(SheetCells {
                cells: cells[start..end].to_vec(),
            });
            start = end;
        }
        Some(sheets)
    }
}

/// Finds by bisection about the greatest reduction, up to `limit`, that `attempt` succeeds with,
/// and gives what it made. The attempt must succeed with no reduction at all.
fn with_greatest_reduction<T>(limit: Length, attempt: impl Fn(Length) -> Option<Vec<T>>) -> Vec<T> {
    let mut reduction = Length::ZERO;
    let mut best = None;

    let mut step = limit;
    for _ in 0..BISECTIONS {
        step = step / 2.0;
        if let Some(result) = attempt(reduction + step) {
            reduction = reduction + step;
            best = Some(result);
        }
    }

    best.or_else(|| attempt(Length::ZERO)).unwrap_or_default()
}

/// Where cells lie along one axis, in the order of their far edges.
struct SortedSpans {
    far_edges: Vec<f64>,
    /// For each position, the nearest edge of any cell from that position on.
    nearest_edges: Vec<f64>,
}

impl SortedSpans {
    /// `spans` must be sorted by their ends.
    fn new(spans: impl Iterator<Item = Range<f64>>) -> SortedSpans {
        let (mut nearest_edges, far_edges): (Vec<f64>, Vec<f64>) =
            spans.map(|span| (span.start, span.end)).unzip();

        for index in (1..nearest_edges.len()).rev() {
            nearest_edges[index - 1] = nearest_edges[index - 1].min(nearest_edges[index]);
        }

        SortedSpans {
            far_edges,
            nearest_edges,
        }
    }

    /// The end of the run of cells from `start` on that one `window` takes, if it takes any.
    fn end_of_run(&self, start: usize, window: Length, overlap: Length) -> Option<usize> {
        let reach = self.nearest_edges[start] + window.mm() + Length::TOLERANCE.mm();

        // A window that takes all the rest is the last, and needs no room for a glue strip.
        let count = self.far_edges.len();
        if self.far_edges[count - 1] <= reach {
            return Some(count);
        }

        let limit = reach - overlap.mm();
        let end = self.far_edges.partition_point(|&edge| edge <= limit);
        if end > start { Some(end) } else { None }
    }
}
