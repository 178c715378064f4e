//! What templates and conditions can say about a cell.

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::geometry::grid::Address;
use crate::input::template::{Field, Scope};
use crate::input::toml::normalize;
use crate::model::cells::Cells;

const NAMES: [&str; 4] = ["cell.label", "cell.row", "cell.column", "cell.terrain"];

/// One cell of a board, with fields such as `{cell.label}`.
pub(crate) struct CellScope<'a> {
    pub cells: &'a Cells,
    pub cell: Address,
}

impl Scope for CellScope<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let text = match normalize(name).as_str() {
            "cell.label" => self.cells.label(self.cell),
            "cell.row" => self.cell.row.to_string(),
            "cell.column" => self.cell.column.to_string(),
            "cell.terrain" => match self.cells.terrain_of(self.cell) {
                Some(terrain) => terrain.to_string(),
                None => String::new(),
            },
            _ => return Err(unknown_field(name)),
        };

        Ok(Field::new(text))
    }

    fn names(&self) -> Vec<String> {
        NAMES.map(String::from).into()
    }
}

fn unknown_field(name: &str) -> Diagnostic {
    let message = format!("a cell has no {{{name}}}");
    Diagnostic::error(Code::UnknownField, message).suggest(name, &NAMES, "names")
}
