//! Searching for the largest cells, or the most, that pass a trial.

use super::key_change::KeyChange;
use super::trial::Trial;
use crate::base::length::Length;
use crate::design::board::SizeKey;
use crate::geometry::grid::GridShape;

/// Cell sizes are tried in steps of this.
const SIZE_STEP: Length = Length::from_mm(0.1);
/// A triangle's side grows faster than its height, which therefore takes finer steps.
const HEIGHT_STEP: Length = Length::from_mm(0.05);

/// The cell sizes to search, in steps. Tiny cells can fail for reasons other than room.
const SIZE_STEPS: SearchRange = SearchRange {
    start: 1,
    end: 1_000_000,
    may_fail_below: 512,
};

/// The search for a number of rows, columns or cells to a side ends here.
const MOST_CELLS_ACROSS: u32 = 4096;
/// A board is tried with at least this many rows and columns.
const LEAST_CELLS_ACROSS: u32 = 2;

/// The largest values of the board's `size_keys` that fit. The first is searched, and a second
/// keeps its proportion to it.
pub(super) fn largest_cells(trial: &Trial, size_keys: &[SizeKey]) -> Option<Vec<KeyChange>> {
    let steps = SIZE_STEPS.greatest(|steps| trial.fits(&cell_size(size_keys, steps)))?;
    Some(cell_size(size_keys, steps))
}

/// The values of `size_keys` when the first is `steps` steps long.
fn cell_size(size_keys: &[SizeKey], steps: u32) -> Vec<KeyChange> {
    let step = match size_keys {
        [only] if only.name == "cell-height" => HEIGHT_STEP,
        _ => SIZE_STEP,
    };

    let mut changes = Vec::new();
    for key in size_keys {
        let proportion = key.length / size_keys[0].length;
        let mm = f64::from(steps) * step.mm() * proportion;
        changes.push(KeyChange::millimetres(key.name, floor_to_hundredths(mm)));
    }
    changes
}

/// Rounds down, but not for mere rounding noise.
fn floor_to_hundredths(number: f64) -> f64 {
    const NOISE: f64 = 1e-6;

    (number * 100.0 + NOISE).floor() / 100.0
}

/// The most rows and columns that fit, or for a hexagon or triangle, the most cells to a side.
pub(super) fn most_cells(trial: &Trial, shape: GridShape) -> Option<Vec<KeyChange>> {
    if matches!(
        shape,
        GridShape::Hexagon { .. } | GridShape::Triangle { .. }
    ) {
        let count = SearchRange::counts_from(1).greatest(|count| trial.fits(&per_side(count)))?;
        return Some(per_side(count));
    }

    // Of two boards with as many cells, the one that is nearer to a square is better.
    let best = maximal_dimensions(trial)
        .into_iter()
        .max_by_key(|found| (found.rows * found.columns, found.rows.min(found.columns)))?;
    Some(best.changes())
}

fn per_side(count: u32) -> Vec<KeyChange> {
    vec![KeyChange::count("per-side", count)]
}

/// The rows and columns of a board.
#[derive(Clone, Copy)]
struct Dimensions {
    rows: u32,
    columns: u32,
}

impl Dimensions {
    fn changes(self) -> Vec<KeyChange> {
        vec![
            KeyChange::count("rows", self.rows),
            KeyChange::count("columns", self.columns),
        ]
    }
}

/// Each board that fits and has room for no further row or column, from the widest to the tallest.
fn maximal_dimensions(trial: &Trial) -> Vec<Dimensions> {
    let mut found = Vec::new();
    let mut least_rows = LEAST_CELLS_ACROSS;

    while let Some(dimensions) = widest(trial, least_rows) {
        found.push(dimensions);
        least_rows = dimensions.rows + 1;
    }

    found
}

/// The most columns that fit with `least_rows`, and the most rows that fit with those columns.
fn widest(trial: &Trial, least_rows: u32) -> Option<Dimensions> {
    let fits = |rows, columns| trial.fits(&Dimensions { rows, columns }.changes());

    let column_range = SearchRange::counts_from(LEAST_CELLS_ACROSS);
    let columns = column_range.greatest(|columns| fits(least_rows, columns))?;
    let rows = SearchRange::counts_from(least_rows).greatest(|rows| fits(rows, columns))?;
    Some(Dimensions { rows, columns })
}

/// The whole numbers to search.
struct SearchRange {
    start: u32,
    /// No number beyond this is reached by doubling.
    end: u32,
    /// Until some number has passed, one below this may fail without ending the search.
    may_fail_below: u32,
}

impl SearchRange {
    fn counts_from(start: u32) -> SearchRange {
        SearchRange {
            start,
            end: MOST_CELLS_ACROSS,
            may_fail_below: 0,
        }
    }

    /// The greatest number that passes. It is found by doubling, and then by halving the gap.
    fn greatest(&self, passes: impl Fn(u32) -> bool) -> Option<u32> {
        let mut passing = self.greatest_doubling(&passes)?;
        let mut failing = passing * 2;

        while failing > passing + 1 {
            let middle = passing.midpoint(failing);
            if passes(middle) {
                passing = middle;
            } else {
                failing = middle;
            }
        }

        Some(passing)
    }

    fn greatest_doubling(&self, passes: impl Fn(u32) -> bool) -> Option<u32> {
        let mut passing = None;
        let mut number = self.start;

        while number <= self.end {
            if passes(number) {
                passing = Some(number);
            } else if passing.is_some() || number >= self.may_fail_below {
                break;
            }
            number *= 2;
        }

        passing
    }
}
