//! Rows that are written in the layout itself: one by one, or as lists to combine.

use super::cell::Cell;
use super::columns::{Columns, name_key};
use super::row::Row;
use crate::base::diagnostics::{Place, Result};
use crate::base::limits;
use crate::input::toml::{Named, Node};

/// A row for each of the tables in `nodes`. Their keys are added to `columns`.
pub(super) fn inline_rows(nodes: &[Node], columns: &mut Columns) -> Result<Vec<Row>> {
    let mut rows = Vec::new();

    for node in nodes {
        if !node.is_table() {
            return Err(node.mismatch("a row such as { name = \"Imp\" }"));
        }

        let mut cells = Vec::new();
        for entry in node.entries() {
            set_cell(&mut cells, columns, &entry.key, &entry.node)?;
        }
        rows.push(Row::new(cells, node.place.clone()));
    }

    Ok(rows)
}

/// A row for each way to take one value from each of the `lists`, whose names are added to
/// `columns`.
pub(super) fn combined_rows(
    lists: &Named<Vec<Node>>,
    place: &Place,
    columns: &mut Columns,
) -> Result<Vec<Row>> {
    let count = count_combinations(lists)?;
    let mut rows = Vec::new();

    for index in 0..count {
        let mut cells = Vec::new();
        let mut words = Vec::new();

        // The row's index is read like a number with one digit for each list. `stride` is how many
        // rows pass before the list moves on to its next value.
        let mut stride = count;
        for list in &lists.entries {
            let values = &list.value;
            stride /= values.len();
            let value = &values[index / stride % values.len()];

            set_list_cells(&mut cells, columns, &list.name, value)?;
            if let Some(word) = first_text(value) {
                words.push(word);
            }
        }

        rows.push(Row {
            cells,
            place: place.clone(),
            name: Some(words.join(" ")),
        });
    }

    Ok(rows)
}

/// How many rows the `lists` make, unless that is past a limit.
fn count_combinations(lists: &Named<Vec<Node>>) -> Result<usize> {
    let mut count: usize = 1;
    let mut width = 0;
    for list in &lists.entries {
        let values = &list.value;
        count = count.saturating_mul(values.len());

        // A plain value fills one column, and a table one for each key.
        let key_counts = values.iter().map(|value| value.entries().len());
        width += key_counts.fold(1, usize::max);
    }

    limits::CARDS.check(count, "this combination")?;
    limits::TABLE_CELLS.check(count * width, "this combination")?;
    Ok(count)
}

/// What a value adds to its combination's name: its own text, or that of a table's first key.
fn first_text(value: &Node) -> Option<String> {
    match value.entries().first() {
        Some(entry) => entry.node.scalar(),
        None => value.scalar(),
    }
}

/// Puts one `value` of a list into the column of that list, or a table into the columns `list.key`.
fn set_list_cells(
    cells: &mut Vec<Cell>,
    columns: &mut Columns,
    list_name: &str,
    value: &Node,
) -> Result<()> {
    if !value.is_table() {
        return set_cell(cells, columns, list_name, value);
    }

    for entry in value.entries() {
        let column_name = format!("{list_name}.{}", entry.key);
        set_cell(cells, columns, &column_name, &entry.node)?;
    }
    Ok(())
}

/// Puts `value` into the column of that name, which is added if it is new.
fn set_cell(
    cells: &mut Vec<Cell>,
    columns: &mut Columns,
    column_name: &str,
    value: &Node,
) -> Result<()> {
    let width = columns.names().len();
    let column = columns
        .matching(&name_key(column_name))
        .next()
        .unwrap_or(width);
    if column == width {
        limits::COLUMNS
            .check(width + 1, "this table")
            .map_err(|error| error.at(&value.place))?;
        columns.push(column_name);
    }

    let Some(text) = value.scalar() else {
        return Err(value.mismatch("a text or a number"));
    };
    if cells.len() <= column {
        cells.resize(column + 1, Cell::default());
    }
    cells[column] = Cell::new(&text);
    Ok(())
}
