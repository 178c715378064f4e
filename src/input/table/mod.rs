//! The rows that cards are made from.

mod delimited;
mod file;
mod ods;
mod shown;
mod workbook;
mod xlsx;

use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Place, Result, listed};
use crate::base::limits;
use crate::input::template::{Field, Scope};
use crate::input::toml::{Named, Node, normalize};

/// What can be wrong with a cell.
const SHOWS_ERROR: &str = "shows an error";
const UNCOMPUTED: &str = "has a formula that was never worked out";

pub(crate) struct Table {
    columns: Vec<Arc<str>>,
    /// The columns' names as they are matched.
    keys: Vec<String>,
    rows: Vec<Row>,
}

struct Row {
    cells: Vec<Cell>,
    place: Place,
    /// For a combination, whose first text alone does not tell it from others.
    name: Option<String>,
}

#[derive(Clone, Default)]
struct Cell {
    text: String,
    /// Why the file holds no text for it, though it should.
    fault: Option<&'static str>,
    /// The number that a workbook holds for it. True is 1.
    stored: Option<f64>,
    /// By a merged cell to its left.
    is_covered: bool,
    /// From a merged cell above.
    is_continued: bool,
}

impl Cell {
    fn new(text: &str) -> Cell {
        Cell {
            text: text.trim().to_owned(),
            ..Cell::default()
        }
    }

    fn faulty(fault: &'static str) -> Cell {
        Cell {
            fault: Some(fault),
            ..Cell::default()
        }
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty() && self.fault.is_none()
    }
}

/// A file's rows before the header is known, each with its line.
type Lines = Vec<(usize, Vec<Cell>)>;

/// Letter case and spacing do not count in a column's name.
fn key(name: &str) -> String {
    name.split(|c: char| c.is_whitespace() || c == '\u{200b}')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

impl Table {
    fn new(columns: Vec<Arc<str>>, rows: Vec<Row>) -> Table {
        Table {
            keys: columns.iter().map(|name| key(name)).collect(),
            columns,
            rows,
        }
    }

    /// From `cards = [{ … }]`. A row that leaves a column out has it blank.
    pub fn inline(rows: &[Node]) -> Result<Table> {
        let mut table = Table::new(vec![], vec![]);
        for row in rows {
            if !row.is_table() {
                return Err(row.mismatch("a row such as { name = \"Imp\" }"));
            }
            let mut cells = Vec::new();
            for entry in row.entries() {
                table.put(&mut cells, &entry.key, &entry.node)?;
            }
            table.rows.push(Row {
                cells,
                place: row.place.clone(),
                name: None,
            });
        }
        Ok(table)
    }

    fn put(&mut self, cells: &mut Vec<Cell>, column: &str, value: &Node) -> Result<()> {
        let position = self
            .keys
            .iter()
            .position(|known| *known == key(column))
            .unwrap_or(self.keys.len());
        if position == self.keys.len() {
            limits::COLUMNS
                .check(position + 1, "this table")
                .map_err(|error| error.at(&value.place))?;
            self.keys.push(key(column));
            self.columns.push(column.into());
        }
        cells.resize(cells.len().max(position + 1), Cell::default());
        cells[position] = Cell::new(
            &value
                .scalar()
                .ok_or_else(|| value.mismatch("a text or a number"))?,
        );
        Ok(())
    }

    /// Every way to take one value from each list; the last list changes fastest. A value that is a table
    /// gives the columns `list.key`.
    pub fn combined(lists: &Named<Vec<Node>>, place: &Place) -> Result<Table> {
        let count = lists.0.iter().fold(1_usize, |count, (_, values)| {
            count.saturating_mul(values.len())
        });
        limits::CARDS.check(count, "this combination")?;
        let widest = |values: &Vec<Node>| {
            values
                .iter()
                .map(|value| value.entries().len())
                .fold(1, usize::max)
        };
        let width: usize = lists.0.iter().map(|(_, values)| widest(values)).sum();
        limits::TABLE_CELLS.check(count * width, "this combination")?;
        let mut table = Table::new(vec![], vec![]);
        for number in 0..count {
            let (mut cells, mut words, mut stride) = (Vec::new(), Vec::new(), count);
            for (name, values) in &lists.0 {
                stride /= values.len();
                let value = &values[number / stride % values.len()];
                words.extend(
                    value
                        .entries()
                        .first()
                        .map_or(value, |entry| &entry.node)
                        .scalar(),
                );
                if !value.is_table() {
                    table.put(&mut cells, name, value)?;
                }
                for entry in value.entries() {
                    table.put(
                        &mut cells,
                        &format!("{}.{}", name.value, entry.key),
                        &entry.node,
                    )?;
                }
            }
            table.rows.push(Row {
                cells,
                place: place.clone(),
                name: Some(words.join(" ")),
            });
        }
        Ok(table)
    }

    /// Rows with no columns.
    pub fn counted(count: usize, place: &Place) -> Result<Table> {
        limits::CARDS.check(count, "this count")?;
        Ok(Table::new(
            vec![],
            (0..count)
                .map(|_| Row {
                    cells: vec![],
                    place: place.clone(),
                    name: None,
                })
                .collect(),
        ))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Record<'_> {
        Record {
            table: self,
            index,
            name: None,
        }
    }
}

/// One row, as templates see it.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    table: &'a Table,
    index: usize,
    /// What messages call it, as `card "Imp"`.
    pub name: Option<&'a str>,
}

impl Record<'_> {
    pub fn place(&self) -> &Place {
        &self.table.rows[self.index].place
    }

    /// A combination's values; or the first text in the row, which is most often its name.
    pub fn usual_name(&self) -> Option<&str> {
        if let Some(name) = &self.table.rows[self.index].name {
            return Some(name);
        }
        let texts = || {
            self.table.rows[self.index]
                .cells
                .iter()
                .map(|cell| cell.text.as_str())
        };
        texts()
            .find(|text| text.contains(char::is_alphabetic))
            .or_else(|| texts().find(|text| !text.is_empty()))
    }
}

impl Scope for Record<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let (table, row, wanted) = (self.table, &self.table.rows[self.index], key(name));
        let mut found =
            (0..table.keys.len()).filter(|&at| table.keys[at] == wanted && !wanted.is_empty());
        let position = match (found.next(), found.next()) {
            (None, _) if normalize(name) == "card.number" => {
                return Ok(Field {
                    text: (self.index + 1).to_string(),
                    ..Field::default()
                });
            }
            (Some(position), None) => position,
            (Some(_), Some(_)) => {
                return Err(Diagnostic::error(
                    Code::BadData,
                    format!("two columns are called \"{name}\""),
                )
                .hint("rename one of them in the header"));
            }
            (None, _) => {
                let names: Vec<&str> = table
                    .columns
                    .iter()
                    .map(|name| &**name)
                    .filter(|name| !name.is_empty())
                    .chain(["card.number"])
                    .collect();
                let near = crate::base::diagnostics::nearest(name, names.iter().copied());
                return Err(Diagnostic::error(
                    Code::UnknownField,
                    format!("there is no column \"{name}\""),
                )
                .note(format!(
                    "the columns are {}",
                    listed(names.iter().map(|name| format!("{{{name}}}")), "and")
                ))
                .hint(near.map_or(
                    "use one of those, or write {{ for a plain brace".to_owned(),
                    |near| format!("did you mean {{{near}}}?"),
                )));
            }
        };
        let (cell, place) = (
            row.cells.get(position),
            row.place.in_column(&table.columns[position]),
        );
        if let Some(fault) = cell.and_then(|cell| cell.fault) {
            return Err(
                Diagnostic::error(Code::BadData, format!("this cell {fault}"))
                    .at(&place)
                    .hint("mend it in the spreadsheet, or type it there as text, and save again"),
            );
        }
        let (text, stored) = cell
            .map(|cell| (cell.text.clone(), cell.stored))
            .unwrap_or_default();
        Ok(Field {
            text,
            place: Some(place),
            stored,
        })
    }

    fn subject(&self) -> Option<String> {
        self.name.map(str::to_owned)
    }
}
