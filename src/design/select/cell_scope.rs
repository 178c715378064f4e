//! What templates and conditions can say about a cell.

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::geometry::grid::Address;
use crate::input::template::{Field, Scope};
use crate::input::toml::normalize;
use crate::model::cells::Cells;

const NAMES: [&str; 5] = [
    "cell.label",
    "cell.row",
    "cell.column",
    "cell.terrain",
    "cell.number",
];

/// One cell of a board, with fields such as `{cell.label}`, and the columns of its row of data.
pub(crate) struct CellScope<'a> {
    pub cells: &'a Cells,
    pub cell: Address,
}

impl CellScope<'_> {
    /// Whether every cell has a field of this `name`, with no column for it.
    pub fn needs_no_column(name: &str) -> bool {
        NAMES.contains(&normalize(name).as_str())
    }

    fn unknown_field(&self, name: &str) -> Diagnostic {
        let message = format!("a cell has no {{{name}}}");
        Diagnostic::error(Code::UnknownField, message).suggest(name, &self.names(), "names")
    }
}

impl Scope for CellScope<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let CellScope { cells, cell } = *self;
        if self.has_column(name) {
            // A cell that has no row is blank in every column.
            let row = cells.data().and_then(|data| data.row_of(cell));
            return row.map_or_else(|| Ok(Field::new("")), |row| row.field(name));
        }

        let text = match normalize(name).as_str() {
            "cell.label" => Some(cells.label(cell)),
            "cell.row" => Some(cell.row.to_string()),
            "cell.column" => Some(cell.column.to_string()),
            "cell.terrain" => cells.terrain_of(cell).map(String::from),
            "cell.number" => cells.numbers().of(cell).map(|number| number.to_string()),
            _ => return Err(self.unknown_field(name)),
        };
        Ok(Field::new(text.unwrap_or_default()))
    }

    fn has_column(&self, name: &str) -> bool {
        let data = self.cells.data();
        data.is_some_and(|data| data.table.has_column(name))
    }

    fn names(&self) -> Vec<String> {
        let data = self.cells.data().into_iter();
        let columns = data.flat_map(|data| data.table.column_names());
        columns.chain(NAMES).map(String::from).collect()
    }
}
