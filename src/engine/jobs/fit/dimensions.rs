//! Searching for the rows and columns that give the most cells.
//!
//! A trial makes every cell, so the search is built to need few. It relies on a board fitting only
//! if all that are smaller both ways do, so that one trial can rule out a whole block of boards.

use std::collections::{BinaryHeap, HashMap};

use super::estimate::Estimate;
use super::key_change::Dimensions;
use super::range::{MOST_CELLS_ACROSS, SearchRange};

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

/// The best board that `fits`.
pub(super) fn best_dimensions(fits: Fits, estimate: Option<&Estimate>) -> Option<Dimensions> {
    let Some(estimate) = estimate else {
        let found = maximal_dimensions(fits);
        return found.into_iter().max_by_key(|&found| Merit::of(found));
    };

    let may_fit = |dimensions| estimate.may_fit(dimensions);
    let bounds = if estimate.is_close() {
        maximal_dimensions(&may_fit)
    } else {
        vec![Dimensions {
            rows: MOST_CELLS_ACROSS,
            columns: MOST_CELLS_ACROSS,
        }]
    };
    best_within(&bounds, &|tried| may_fit(tried) && fits(tried))
}

/// The best board that `fits` and is no larger than one of `bounds`, which go from the widest to
/// the tallest. The block that could hold the best board is always looked into next.
fn best_within(bounds: &[Dimensions], fits: Fits) -> Option<Dimensions> {
    let mut blocks = blocks_within(bounds);

    // With straight seams, this first trial is nearly always the only one.
    let most = blocks.peek()?.most;
    if fits(most) {
        return Some(most);
    }

    let mut best = shrunk_to_fit(most, fits)?;
    let mut known: HashMap<Dimensions, bool> = HashMap::new();
    while let Some(block) = blocks.pop()
        && block.merit > Merit::of(best)
    {
        let block = block.with_at_least(best.cell_count());
        let least = block.least;
        if !*known.entry(least).or_insert_with(|| fits(least)) {
            continue;
        }

        if Merit::of(least) > Merit::of(best) {
            best = least;
        }
        if least != block.most {
            blocks.extend(block.halves());
        }
    }

    Some(best)
}

/// Blocks that hold each board within `bounds` once.
fn blocks_within(bounds: &[Dimensions]) -> BinaryHeap<Block> {
    let mut blocks = BinaryHeap::new();
    let mut least = Dimensions::SMALLEST;

    for &bound in bounds {
        blocks.push(Block::new(least, bound));
        least.rows = bound.rows + 1;
    }
    blocks
}

/// The largest board that `fits` and has about the proportions of `bound`.
fn shrunk_to_fit(bound: Dimensions, fits: Fits) -> Option<Dimensions> {
    let longer_side = bound.rows.max(bound.columns);
    let with_longer_side = |side: u32| Dimensions {
        rows: (bound.rows * side / longer_side).max(Dimensions::SMALLEST.rows),
        columns: (bound.columns * side / longer_side).max(Dimensions::SMALLEST.columns),
    };

    let passes = |side| side < longer_side && fits(with_longer_side(side));
    let side = SearchRange::counts_from(1).greatest(passes)?;
    Some(with_longer_side(side))
}

/// All boards from `least` to `most`, in both rows and columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    /// The merit of `most`, by which blocks are ordered.
    merit: Merit,
    least: Dimensions,
    most: Dimensions,
}

impl Block {
    fn new(least: Dimensions, most: Dimensions) -> Block {
        Block {
            merit: Merit::of(most),
            least,
            most,
        }
    }

    /// The same, without the rows and columns that are too few for `cell_count` cells.
    fn with_at_least(self, cell_count: u32) -> Block {
        let Block { least, most, .. } = self;
        let least = Dimensions {
            rows: least.rows.max(cell_count.div_ceil(most.columns)),
            columns: least.columns.max(cell_count.div_ceil(most.rows)),
        };
        Block::new(least, most)
    }

    /// Divides the rows or the columns, whichever vary by the greater factor, at the middle of that
    /// factor. The block must hold more than one board.
    fn halves(self) -> [Block; 2] {
        let Block { least, most, .. } = self;
        let mut lower = self.most;
        let mut upper = self.least;

        if most.rows * least.columns > most.columns * least.rows {
            lower.rows = (least.rows * most.rows).isqrt();
            upper.rows = lower.rows + 1;
        } else {
            lower.columns = (least.columns * most.columns).isqrt();
            upper.columns = lower.columns + 1;
        }
        [Block::new(least, lower), Block::new(upper, most)]
    }
}

/// Each board that fits and has room for no further row or column, from the widest to the tallest.
fn maximal_dimensions(fits: Fits) -> Vec<Dimensions> {
    let mut least_rows = Dimensions::SMALLEST.rows;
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    const UNBOUNDED: [Dimensions; 1] = [Dimensions {
        rows: MOST_CELLS_ACROSS,
        columns: MOST_CELLS_ACROSS,
    }];

    /// The sheets that a board takes if each holds 13 rows of 8 cells, and the last one more.
    fn sheets(board: Dimensions) -> u32 {
        (board.rows - 1).div_ceil(13) * (board.columns - 1).div_ceil(8)
    }

    #[test]
    fn the_best_board_is_found_however_loose_the_bounds() {
        for allowed in [1, 2, 7, 12, 30, 100] {
            let cells_on = |down: u32| (13 * down + 1) * (8 * (allowed / down) + 1);
            let most = (1..=allowed).map(cells_on).max();

            let best = best_within(&UNBOUNDED, &|board| sheets(board) <= allowed);

            assert_eq!(best.map(Dimensions::cell_count), most, "{allowed}");
        }
    }

    #[test]
    fn a_bound_that_fits_takes_one_trial() {
        let bounds = maximal_dimensions(&|board| sheets(board) <= 100);
        let trials = Cell::new(0);

        best_within(&bounds, &|board| {
            trials.set(trials.get() + 1);
            sheets(board) <= 100
        });

        assert_eq!(trials.get(), 1);
    }
}
