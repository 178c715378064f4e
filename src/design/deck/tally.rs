//! `info --by`: how many of a deck's pieces have each combination of values in some columns.

use std::cmp::Ordering;
use std::collections::HashMap;

use alphanumeric_sort::compare_str;

use super::rows::Rows;
use crate::base::diagnostics::Result;
use crate::input::table::name_key;
use crate::input::template::{Field, Scope};

/// The pieces that share their values in the columns.
pub(crate) struct Tally {
    /// A value for each column, as the first such row spells it.
    pub values: Vec<Field>,
    /// How many pieces there are, with their copies.
    pub count: usize,
}

/// The tallies in the order of their values. Letter case and spacing do not tell values apart.
pub(super) fn tally(rows: &Rows, columns: &[String]) -> Result<Vec<Tally>> {
    let mut positions: HashMap<Vec<String>, usize> = HashMap::new();
    let mut tallies: Vec<Tally> = Vec::new();
    for card in &rows.cards {
        let record = rows.table.row(card.row);
        let values = columns
            .iter()
            .map(|name| record.field(name))
            .collect::<Result<Vec<Field>>>()?;
        let key = values.iter().map(|value| name_key(&value.text)).collect();
        let position = *positions.entry(key).or_insert(tallies.len());
        if position == tallies.len() {
            tallies.push(Tally { values, count: 0 });
        }
        tallies[position].count += card.copies;
    }

    tallies.sort_by(|one, other| {
        let orders = one
            .values
            .iter()
            .zip(&other.values)
            .map(|(a, b)| compare(a, b));
        orders.fold(Ordering::Equal, Ordering::then)
    });
    Ok(tallies)
}

/// Numbers come first, then words, and blanks last.
fn compare(one: &Field, other: &Field) -> Ordering {
    let number = |field: &Field| {
        field
            .number()
            .filter(|_| !field.text.contains('/'))
            .unwrap_or(f64::INFINITY)
    };
    (one.is_blank().cmp(&other.is_blank()))
        .then_with(|| number(one).total_cmp(&number(other)))
        .then_with(|| compare_str(name_key(&one.text), name_key(&other.text)))
}
