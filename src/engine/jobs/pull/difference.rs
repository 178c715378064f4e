//! Which rows differ between two versions of a table.

use std::collections::{HashMap, VecDeque};

use serde::Serialize;

use crate::base::diagnostics::{counted, listed};
use crate::design::deck::short_name;
use crate::input::table::{Table, name_key};
use crate::input::template::Scope;

/// At most this many rows of each kind are named in words. JSON has them all.
const MOST_NAMED: usize = 20;

#[derive(Default, Serialize)]
pub(crate) struct Difference {
    /// How many rows there are now.
    rows: usize,
    added: Vec<RowChange>,
    changed: Vec<RowChange>,
    removed: Vec<RowChange>,
    added_columns: Vec<String>,
    removed_columns: Vec<String>,
    /// Whether the rows that stay are in another order.
    reordered: bool,
}

#[derive(Serialize)]
struct RowChange {
    /// The row's number, from 1: in the new table, unless it was removed.
    row: usize,
    name: String,
    /// The columns in which it has changed.
    columns: Vec<String>,
}

/// A row's name, and its texts in the columns that both tables have.
struct Compared {
    name: String,
    texts: Vec<String>,
}

impl Difference {
    /// With no `old` table, every row is new.
    pub(super) fn between(old: Option<&Table>, new: &Table) -> Difference {
        let mut difference = Difference {
            rows: new.len(),
            ..Difference::default()
        };
        let mut shared = Vec::new();
        let mut old_rows = Vec::new();
        if let Some(old) = old {
            (shared, difference.added_columns) = new
                .column_names()
                .map(str::to_owned)
                .partition(|name| old.has_column(name));
            difference.removed_columns = old
                .column_names()
                .filter(|name| !new.has_column(name))
                .map(str::to_owned)
                .collect();
            old_rows = compared_rows(old, &shared);
        }
        let new_rows = compared_rows(new, &shared);

        let earlier = match_rows(&old_rows, &new_rows);
        let mut is_kept = vec![false; old_rows.len()];
        for (index, row) in new_rows.iter().enumerate() {
            let Some(old_index) = earlier[index] else {
                difference
                    .added
                    .push(RowChange::new(index, row, Vec::new()));
                continue;
            };
            is_kept[old_index] = true;
            let differing = (0..shared.len())
                .filter(|&column| row.texts[column] != old_rows[old_index].texts[column]);
            let columns: Vec<String> = differing.map(|column| shared[column].clone()).collect();
            if !columns.is_empty() {
                difference.changed.push(RowChange::new(index, row, columns));
            }
        }
        let gone = old_rows
            .iter()
            .enumerate()
            .filter(|&(index, _)| !is_kept[index]);
        difference.removed = gone
            .map(|(index, row)| RowChange::new(index, row, Vec::new()))
            .collect();
        difference.reordered = !earlier.iter().flatten().is_sorted();
        difference
    }

    /// A line that sums it up for the file called `name`, and one for each kind of change.
    pub fn lines(&self, name: &str) -> Vec<String> {
        let mut details = Vec::new();
        for (label, rows) in [
            ("changed", &self.changed),
            ("added", &self.added),
            ("removed", &self.removed),
        ] {
            let mut names: Vec<String> =
                rows.iter().take(MOST_NAMED).map(RowChange::words).collect();
            if rows.len() > MOST_NAMED {
                names.push(format!("{} more", rows.len() - MOST_NAMED));
            }
            details
                .extend((!rows.is_empty()).then(|| format!("  {label}: {}", listed(names, "and"))));
        }
        for (label, names) in [
            ("new columns", &self.added_columns),
            ("removed columns", &self.removed_columns),
        ] {
            details.extend(
                (!names.is_empty()).then(|| format!("  {label}: {}", listed(names, "and"))),
            );
        }
        details.extend(
            self.reordered
                .then(|| "  the rows are in another order".to_owned()),
        );

        let verdict = if details.is_empty() {
            ", and none has changed."
        } else {
            "."
        };
        let summary = format!("{name} has {}{verdict}", counted(self.rows, "row"));
        // The names come from the network, and must not steer the terminal.
        [summary]
            .into_iter()
            .chain(details)
            .map(|line| line.replace(char::is_control, " "))
            .collect()
    }
}

impl RowChange {
    fn new(index: usize, row: &Compared, columns: Vec<String>) -> RowChange {
        RowChange {
            row: index + 1,
            name: row.name.clone(),
            columns,
        }
    }

    /// Such as `3 "Imp" (cost, rules)`.
    fn words(&self) -> String {
        let columns = if self.columns.is_empty() {
            String::new()
        } else {
            format!(" ({})", self.columns.join(", "))
        };
        format!("{} \"{}\"{columns}", self.row, self.name)
    }
}

fn compared_rows(table: &Table, columns: &[String]) -> Vec<Compared> {
    let rows = (0..table.len()).map(|index| table.row(index));
    rows.map(|row| Compared {
        name: short_name(row.usual_name().unwrap_or_default()),
        texts: columns
            .iter()
            .map(|name| row.field(name).map(|field| field.text).unwrap_or_default())
            .collect(),
    })
    .collect()
}

/// The index of the `old` row that each `new` one was: one that is the same, or else has its name.
fn match_rows(old: &[Compared], new: &[Compared]) -> Vec<Option<usize>> {
    let mut earlier = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    let identities: [fn(&Compared) -> Vec<String>; 2] =
        [|row| row.texts.clone(), |row| vec![name_key(&row.name)]];
    for identity in identities {
        let mut free: HashMap<Vec<String>, VecDeque<usize>> = HashMap::new();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            free.entry(identity(&old[index]))
                .or_default()
                .push_back(index);
        }
        for (row, found) in new
            .iter()
            .zip(&mut earlier)
            .filter(|(_, found)| found.is_none())
        {
            *found = free.get_mut(&identity(row)).and_then(VecDeque::pop_front);
            if let Some(index) = *found {
                is_taken[index] = true;
            }
        }
    }
    earlier
}
