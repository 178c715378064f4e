//! JSON and JSON Lines as a table: a row for each object, and a column for each path of keys.

mod document;
mod records;
mod value;

use std::collections::{HashMap, HashSet};

use serde_json::value::RawValue;

use self::document::Document;
use self::records::records;
use self::value::Opened;
use super::cell::{Cell, Line};
use super::columns::name_key;
use crate::base::diagnostics::{Code, Diagnostic, Located, Result};
use crate::base::limits;

/// What stands between the items of a list.
const LIST_SEPARATOR: &str = ", ";

/// A line with the names of the columns, and then a line for each row.
pub(super) fn read(
    text: &str,
    name: &str,
    sheet: Option<&Located<String>>,
    wanted: &[String],
) -> Result<Vec<Line>> {
    let document = Document::new(text, name);
    let records = records(&document, sheet, wanted)?;
    limits::DATA_ROWS.check(records.len(), name)?;

    let mut flattener = Flattener {
        document: &document,
        header: Vec::new(),
        columns: HashMap::new(),
    };
    let mut lines = Vec::with_capacity(records.len() + 1);
    for record in records {
        let mut cells = Vec::new();
        flattener.add(record, "", 0, &mut cells)?;
        lines.push(Line {
            number: document.line_of(record),
            cells,
        });
        limits::TABLE_CELLS.check(lines.len() * flattener.header.len(), name)?;
    }
    lines.insert(
        0,
        Line {
            number: 1,
            cells: flattener.header,
        },
    );
    Ok(lines)
}

/// Turns objects into rows of cells, and gathers the columns that they need.
struct Flattener<'a> {
    document: &'a Document,
    header: Vec<Cell>,
    /// The position of each column, by the key of its name.
    columns: HashMap<String, usize>,
}

impl Flattener<'_> {
    /// Adds to `cells` all that is in `value`, which has the dotted `path` and lies `depth` levels down.
    fn add(
        &mut self,
        value: &RawValue,
        path: &str,
        depth: usize,
        cells: &mut Vec<Cell>,
    ) -> Result<()> {
        let place = self.document.place_of(value);
        limits::NESTING
            .check(depth, "this value")
            .map_err(|error| error.at(&place))?;

        match self.document.open(value)? {
            Opened::Text(text) => self.add_text(&text, value, path, cells)?,
            // An empty list still makes a column.
            Opened::List(items) if items.is_empty() => self.add_text("", value, path, cells)?,
            Opened::List(items) => {
                for item in items {
                    self.add(item, path, depth + 1, cells)?;
                }
            }
            Opened::Object(members) => {
                let mut keys = HashSet::new();
                for member in members {
                    if !keys.insert(name_key(&member.key)) {
                        return Err(
                            key_given_twice(&member.key).at(&self.document.place_of(member.value))
                        );
                    }
                    let inner_path = if depth == 0 {
                        member.key
                    } else {
                        format!("{path}.{}", member.key)
                    };
                    self.add(member.value, &inner_path, depth + 1, cells)?;
                }
            }
        }
        Ok(())
    }

    fn add_text(
        &mut self,
        text: &str,
        value: &RawValue,
        path: &str,
        cells: &mut Vec<Cell>,
    ) -> Result<()> {
        let column = *self
            .columns
            .entry(name_key(path))
            .or_insert(self.header.len());
        if column == self.header.len() {
            limits::COLUMNS
                .check(column + 1, "this table")
                .map_err(|error| error.at(&self.document.place_of(value)))?;
            self.header.push(Cell::new(path));
        }
        if cells.len() <= column {
            cells.resize(column + 1, Cell::default());
        }

        let cell = &mut cells[column];
        let text = text.trim().replace("\r\n", "\n");
        if cell.text.is_empty() {
            cell.line = Some(self.document.line_of(value));
        } else if !text.is_empty() {
            cell.text += LIST_SEPARATOR;
        }
        cell.text += &text;
        Ok(())
    }
}

fn key_given_twice(key: &str) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateKey,
        format!("this object has the key \"{key}\" twice"),
    )
    .hint("remove or rename one; letter case does not tell keys apart")
}
