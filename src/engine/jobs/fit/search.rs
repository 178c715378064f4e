//! Searching for the largest cells, or the most, that pass a trial.

use super::dimensions::best_dimensions;
use super::estimate::Estimate;
use super::key_change::{Dimensions, KeyChange};
use super::range::SearchRange;
use super::trial::Trial;
use crate::base::length::{Length, rounded_down};
use crate::design::board::SizeKey;
use crate::engine::jobs::edit::Home;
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

/// The largest values of the board's `size_keys` that fit. The first is searched, and a second
/// keeps its proportion to it.
pub(super) fn largest_cells(trial: &Trial, size_keys: &[SizeKey]) -> Option<Vec<KeyChange>> {
    let (first, second) = (size_keys.first()?, size_keys.last()?);
    let leader = leader(trial, first.name, second.name);

    let changes = |steps| {
        let mut changes = cell_size(size_keys, steps);
        changes.retain(|change| leader.is_none_or(|leader| change.key == leader));
        changes
    };
    let steps = SIZE_STEPS.greatest(|steps| trial.fits(&changes(steps)))?;
    Some(changes(steps))
}

/// The one of two keys that is searched alone, if the other follows it: through a variable that
/// they share, or through a formula.
fn leader(trial: &Trial, one: &'static str, other: &'static str) -> Option<&'static str> {
    match (trial.home_of(one), trial.home_of(other)) {
        (Home::Variable(first), Home::Variable(second)) if first == second => Some(one),
        (Home::Formula, Home::Formula) => None,
        (_, Home::Formula) => Some(one),
        (Home::Formula, _) => Some(other),
        _ => None,
    }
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
        return greatest_count(trial, "per-side", 1);
    }
    if let Some(key) = leader(trial, "rows", "columns") {
        return greatest_count(trial, key, Dimensions::SMALLEST.rows);
    }

    let fits = |dimensions: Dimensions| trial.surely_fits(&dimensions.changes());
    let best = best_dimensions(&fits, Estimate::new(trial).as_ref())?;
    Some(best.changes())
}

/// The greatest value of `key`, from `least` up, that fits.
fn greatest_count(trial: &Trial, key: &'static str, least: u32) -> Option<Vec<KeyChange>> {
    let changes = |count| vec![KeyChange::plain(key, count)];
    let count = SearchRange::counts_from(least).greatest(|count| trial.fits(&changes(count)))?;
    Some(changes(count))
}
