//! Searching for the largest cells, or the most, that pass a trial.

use super::dimensions::best_dimensions;
use super::estimate::Estimate;
use super::key_change::{Dimensions, KeyChange};
use super::range::SearchRange;
use super::trial::Trial;
use crate::base::length::{Length, rounded, rounded_down};
use crate::design::board::{Counted, Growth, SizeKey};
use crate::engine::jobs::edit::Home;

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

/// `zoom` is tried in steps of this.
const ZOOM_STEP: f64 = 0.01;

const ZOOM_STEPS: SearchRange = SearchRange {
    start: 1,
    end: 10_000,
    may_fail_below: 128,
};

/// A ring of few spaces is too tight.
const SPACE_COUNTS: SearchRange = SearchRange {
    start: 2,
    end: 100_000,
    may_fail_below: 256,
};

/// The changes that make the board as large as fits.
pub(super) fn largest_board(trial: &Trial) -> Option<Vec<KeyChange>> {
    let sizing = trial.board.sizing();
    match sizing.growth() {
        Growth::Cells | Growth::Drawing => largest_cells(trial, &sizing.size_keys()),
        Growth::Line => greatest_zoom(trial, &sizing.size_keys()),
        Growth::Places => greatest_zoom(trial, &[]),
    }
}

/// The greatest `zoom` that fits, if the `size_keys` grow with it.
fn greatest_zoom(trial: &Trial, size_keys: &[SizeKey]) -> Option<Vec<KeyChange>> {
    let changes = |steps: u32| {
        let zoom = rounded(f64::from(steps) * ZOOM_STEP, 2);
        let factor = zoom / trial.board.sizing().zoom();

        let mut changes = vec![KeyChange::plain("zoom", zoom)];
        changes.extend(
            size_keys
                .iter()
                .map(|key| resized(key, |length| length.mm() * factor)),
        );
        changes
    };

    let steps = ZOOM_STEPS.greatest(|steps| trial.fits(&changes(steps)))?;
    Some(changes(steps))
}

/// The largest values of the board's `size_keys` that fit. The first is searched, and the others
/// keep their proportion to it.
fn largest_cells(trial: &Trial, size_keys: &[SizeKey]) -> Option<Vec<KeyChange>> {
    let (first, second) = (size_keys.first()?, size_keys.last()?);
    let leader = leader(trial, first.name, second.name);

    let changes = |steps| {
        let mut changes = cell_size(size_keys, steps);
        changes.retain(|change| leader.is_none_or(|leader| change.key == leader));

        // A drawing's offset is a part of its board, which grows as a whole.
        let sizing = trial.board.sizing();
        if let (Growth::Drawing, Some(offset)) = (sizing.growth(), sizing.offset()) {
            let factor = SIZE_STEP * f64::from(steps) / first.length();
            changes.push(KeyChange::offset(offset * factor));
        }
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

    let in_proportion = |length| f64::from(steps) * step.mm() * (length / size_keys[0].length());
    size_keys
        .iter()
        .map(|key| resized(key, in_proportion))
        .collect()
}

/// The change that gives each length of `key` the millimetres that `resize` makes of it.
fn resized(key: &SizeKey, resize: impl Fn(Length) -> f64) -> KeyChange {
    let new_mm = |length| rounded_down(resize(length), 2);
    if !key.is_list() {
        return KeyChange::millimetres(key.name, new_mm(key.length()));
    }

    let items = key
        .lengths
        .iter()
        .map(|&length| format!("\"{}mm\"", new_mm(length)));
    KeyChange::plain(
        key.name,
        format!("[{}]", items.collect::<Vec<_>>().join(", ")),
    )
}

/// The greatest values that fit, of the keys that the cells are `counted` by.
pub(super) fn most_cells(trial: &Trial, counted: Counted) -> Option<Vec<KeyChange>> {
    match counted {
        Counted::PerSide => greatest_count(trial, "per-side", SearchRange::counts_from(1)),
        Counted::ByCount => greatest_count(trial, "count", SPACE_COUNTS),
        Counted::ByRowsAndColumns => most_rows_and_columns(trial),
        Counted::Fixed(_) => None,
    }
}

fn most_rows_and_columns(trial: &Trial) -> Option<Vec<KeyChange>> {
    if let Some(key) = leader(trial, "rows", "columns") {
        return greatest_count(
            trial,
            key,
            SearchRange::counts_from(Dimensions::SMALLEST.rows),
        );
    }

    let fits = |dimensions: Dimensions| trial.surely_fits(&dimensions.changes());
    let best = best_dimensions(&fits, Estimate::new(trial).as_ref())?;
    Some(best.changes())
}

/// The greatest value of `key` in `range` that fits.
fn greatest_count(trial: &Trial, key: &'static str, range: SearchRange) -> Option<Vec<KeyChange>> {
    let changes = |count| vec![KeyChange::plain(key, count)];
    let count = range.greatest(|count| trial.fits(&changes(count)))?;
    Some(changes(count))
}
