//! Searching for the largest cells, or the most, that pass a trial.

use super::estimate::Estimate;
use super::key_change::{Dimensions, KeyChange};
use super::trial::Trial;
use crate::base::length::{Length, rounded_down};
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
        changes.push(KeyChange::millimetres(key.name, rounded_down(mm, 2)));
    }
    changes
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

    let fits = |dimensions: Dimensions| trial.fits(&dimensions.changes());
    let best = match Estimate::new(trial) {
        Some(estimate) => best_within_estimate(&estimate, &fits)?,
        None => {
            let found = maximal_dimensions(&fits, Dimensions::SMALLEST.rows);
            found.into_iter().max_by_key(|&found| Merit::of(found))?
        }
    };
    Some(best.changes())
}

fn per_side(count: u32) -> Vec<KeyChange> {
    vec![KeyChange::plain("per-side", count)]
}

/// Tells whether a board of these dimensions fits.
type Fits<'a> = &'a dyn Fn(Dimensions) -> bool;

/// What makes one board better than another, in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    cell_count: u32,
    /// Of two boards with as many cells, the one that is nearer to a square is better.
    shorter_side: u32,
    rows: u32,
}

impl Merit {
    fn of(dimensions: Dimensions) -> Merit {
        Merit {
            cell_count: dimensions.cell_count(),
            shorter_side: dimensions.rows.min(dimensions.columns),
            rows: dimensions.rows,
        }
    }
}

/// The best board that `fits`. A trial makes every cell, so only the boards are tried that the
/// `estimate` allows and that could beat the best so far. With straight seams, that is one board.
fn best_within_estimate(estimate: &Estimate, fits: Fits) -> Option<Dimensions> {
    let may_fit = |dimensions| estimate.may_fit(dimensions);
    let mut bounds = maximal_dimensions(&may_fit, Dimensions::SMALLEST.rows);
    bounds.sort_by_key(|&bound| Merit::of(bound));

    let mut best: Option<Dimensions> = None;
    for bound in bounds.into_iter().rev() {
        if best.is_some_and(|best| Merit::of(best) >= Merit::of(bound)) {
            break;
        }
        if fits(bound) {
            return Some(bound);
        }

        let fits_inside = |tried: Dimensions| {
            tried.rows <= bound.rows && tried.columns <= bound.columns && fits(tried)
        };
        let cells_to_match = best.map_or(0, Dimensions::cell_count);
        let least_rows = cells_to_match.div_ceil(bound.columns);

        let found = maximal_dimensions(&fits_inside, least_rows.max(Dimensions::SMALLEST.rows));
        best = found
            .into_iter()
            .chain(best)
            .max_by_key(|&one| Merit::of(one));
    }

    best
}

/// Each board of `least_rows` or more that fits and has room for no further row or column, from the
/// widest to the tallest.
fn maximal_dimensions(fits: Fits, mut least_rows: u32) -> Vec<Dimensions> {
    let mut found = Vec::new();

    while let Some(dimensions) = widest(fits, least_rows) {
        found.push(dimensions);
        least_rows = dimensions.rows + 1;
    }

    found
}

/// The most columns that fit with `least_rows`, and the most rows that fit with those columns.
fn widest(fits: Fits, least_rows: u32) -> Option<Dimensions> {
    let fits = |rows, columns| fits(Dimensions { rows, columns });

    let column_range = SearchRange::counts_from(Dimensions::SMALLEST.columns);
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
