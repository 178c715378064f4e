//! Reading the values in a row of data as the layout's own values are read.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result, listed};
use crate::input::table::{Record, Table};
use crate::input::template::Scope;
use crate::input::toml::{FromNode, Node, Reader, Value};

/// The value in `column`, unless that is blank or the table has no such column.
pub(super) fn optional_field<T: FromNode>(
    row: &Record,
    column: &str,
    reader: &Reader,
) -> Result<Option<T>, Error> {
    if !row.has_column(column) {
        return Ok(None);
    }

    let field = row.field(column).map_err(|error| error.at(row.place()))?;
    if field.is_blank() {
        return Ok(None);
    }
    let node = Node {
        value: Value::Data(field.text.trim().into()),
        place: field.place.unwrap_or_else(|| row.place().clone()),
    };
    reader.read(&node).map(Some)
}

pub(super) fn required_field<T: FromNode>(
    row: &Record,
    column: &str,
    reader: &Reader,
) -> Result<T, Error> {
    let value = optional_field(row, column, reader)?;
    value.ok_or_else(|| blank_field(row, column).into())
}

/// Fails unless `table` has all the `needed` columns.
pub(super) fn require_columns(table: &Table, needed: &[&str]) -> Result<()> {
    let Some(missing) = needed.iter().find(|name| !table.has_column(name)) else {
        return Ok(());
    };

    let message = format!("there is no column \"{missing}\"");
    Err(Diagnostic::error(Code::UnknownField, message)
        .note(format!(
            "the columns are {}",
            listed(table.column_names(), "and")
        ))
        .hint(format!("the first row must name {}", listed(needed, "and"))))
}

fn blank_field(row: &Record, column: &str) -> Diagnostic {
    Diagnostic::error(
        Code::BadData,
        format!("this row has nothing under \"{column}\""),
    )
    .at(row.place())
    .hint("fill it in, or delete the row")
}
