//! The answer of `info --by`.

use serde::Serialize;
use serde_json::{Map, Value};

use super::text::table;
use crate::base::diagnostics::counted;
use crate::engine::jobs::counts::DeckCounts;

/// The length of the bar for a deck's largest count, in characters.
const LONGEST_BAR: usize = 30;

/// A table with bars, under a line that names the deck.
pub(super) fn as_text(counts: &DeckCounts, columns: &[String]) -> String {
    let DeckCounts { deck, tallies } = counts;
    let total = deck.count();
    let largest = tallies.iter().map(|tally| tally.count).max().unwrap_or(1);
    let digits = largest.to_string().len().max("count".len());

    let mut rows = vec![[columns, &["count".to_owned(), "share".to_owned()]].concat()];
    for tally in tallies {
        let values = tally.values.iter().map(|value| {
            if value.is_blank() {
                "(blank)".to_owned()
            } else {
                value.text.replace('\n', " ")
            }
        });
        let percent = 100.0 * tally.count as f64 / total as f64;
        // Small counts get a character each, and none gets less.
        let bar = "█".repeat((tally.count * LONGEST_BAR).div_ceil(largest.max(LONGEST_BAR)));
        rows.push(
            values
                .chain([
                    format!("{:digits$}", tally.count),
                    format!("{percent:4.0}%"),
                    bar,
                ])
                .collect(),
        );
    }
    let heading = format!("{}: {}", deck.name, counted(total, deck.kind.noun()));
    format!(
        "{}\n{}",
        heading.replace(char::is_control, " "),
        table(&rows)
    )
}

/// One deck's counts in JSON.
#[derive(Serialize)]
pub(super) struct CountsJson<'a> {
    component: &'a str,
    by: &'a [String],
    total: usize,
    groups: Vec<GroupJson>,
}

#[derive(Serialize)]
struct GroupJson {
    /// The text in each column, by the column's name.
    values: Map<String, Value>,
    count: usize,
}

impl<'a> CountsJson<'a> {
    pub fn new(counts: &DeckCounts<'a>, columns: &'a [String]) -> CountsJson<'a> {
        let groups = counts.tallies.iter().map(|tally| {
            let texts = tally.values.iter().map(|value| value.text.clone().into());
            GroupJson {
                values: columns.iter().cloned().zip(texts).collect(),
                count: tally.count,
            }
        });
        CountsJson {
            component: &counts.deck.name,
            by: columns,
            total: counts.deck.count(),
            groups: groups.collect(),
        }
    }
}
