//! The rows that cards are made from.

mod delimited;
mod ods;
mod workbook;
mod xlsx;

use std::sync::Arc;

use self::workbook::{Archive, choose_sheet};
use crate::diag::{Diagnostic, Place, Report, Result, listed};
use crate::files::{self, Files};
use crate::limits;
use crate::read::{At, Named, Node, fold};
use crate::template::{Field, Scope};

/// A header is looked for among this many rows.
const HEADER_SEARCH: usize = 30;

pub(crate) struct Table {
    columns: Vec<Arc<str>>,
    /// The columns' names as they are matched.
    keys: Vec<String>,
    rows: Vec<Row>,
}

struct Row {
    cells: Vec<Cell>,
    place: Place,
}

#[derive(Clone, Default)]
struct Cell {
    text: String,
    /// Why the file holds no text for it, though it should.
    fault: Option<&'static str>,
}

impl Cell {
    fn new(text: &str) -> Cell {
        Cell { text: text.trim().to_owned(), fault: None }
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

/// The position of the header, and how many of the `wanted` columns it has.
fn find_header(lines: &Lines, wanted: &[String]) -> (usize, usize) {
    let filled = |cells: &[Cell]| cells.iter().filter(|cell| !cell.is_blank()).count();
    let matches = |cells: &[Cell]| {
        let keys: Vec<String> = cells.iter().map(|cell| key(&cell.text)).collect();
        wanted.iter().filter(|name| keys.contains(&key(name))).count()
    };
    let first = &lines[..lines.len().min(HEADER_SEARCH)];
    // A title fills one cell, where the table below it fills more.
    let is_wide = first.iter().any(|(_, cells)| filled(cells) > 1);
    let scores = first.iter().map(|(_, cells)| (matches(cells), filled(cells) > usize::from(is_wide)));
    scores
        .enumerate()
        .rev()
        .max_by_key(|&(_, score)| score)
        .map_or((0, 0), |(at, (matches, _))| (at, matches))
}

impl Table {
    fn new(columns: Vec<Arc<str>>, rows: Vec<Row>) -> Table {
        Table { keys: columns.iter().map(|name| key(name)).collect(), columns, rows }
    }

    /// `wanted` names the columns that the layout uses, which tells the header from a title.
    pub fn load(
        path: &At<String>,
        sheet: Option<&At<String>>,
        wanted: &[String],
        files: &Files,
        report: &mut Report,
    ) -> Result<Table> {
        let bytes = files.read(path, &limits::DATA_BYTES)?;
        let mut name = files.locate(path).display().to_string();
        let mut lines = if bytes.starts_with(b"PK") && bytes.get(2).is_some_and(|&byte| byte < 8) {
            let mut archive = Archive::open(&bytes, &name)?;
            let is_ods = archive.zip.index_for_name("content.xml").is_some();
            let choose = |names: &[String], report: &mut Report| choose_sheet(names, sheet, path, report);
            let (chosen, lines) = if is_ods {
                ods::read(&mut archive, choose, report)?
            } else {
                xlsx::read(&mut archive, &bytes, choose, report)?
            };
            if sheet.is_some() {
                name = format!("{name}[{chosen}]");
            }
            lines
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Diagnostic::error(
                "bad-data",
                format!("{name} is an old or password-protected Excel file"),
            )
            .hint("save it as .xlsx without a password, or as CSV"));
        } else if let Some(sheet) = sheet {
            return Err(Diagnostic::error("misplaced-key", format!("{name} has no sheets"))
                .at(&sheet.place)
                .hint("remove sheet"));
        } else {
            let (text, warning) = files::decode(&bytes, &name)?;
            report.extend(warning);
            delimited::read(&text, &name, wanted)?
        };
        lines.retain(|(_, cells)| !cells.iter().all(Cell::is_blank));
        if lines.len() < 2 {
            return Err(Diagnostic::error("bad-data", format!("{name} has no rows below a header"))
                .hint("name the columns in the first row, and give each card a row below it"));
        }
        let (name, mut lines): (Arc<str>, _) =
            (name.into(), lines.split_off(find_header(&lines, wanted).0).into_iter());
        let columns: Vec<Arc<str>> =
            lines.next().into_iter().flat_map(|(_, cells)| cells).map(|cell| cell.text.into()).collect();
        limits::CARDS.check(lines.len(), &name)?;
        let rows: Vec<Row> =
            lines.map(|(line, cells)| Row { cells, place: Place::row(&name, line) }).collect();
        let table = Table::new(columns, rows);
        for row in table
            .rows
            .iter()
            .filter(|row| row.cells.iter().map(|cell| key(&cell.text)).eq(table.keys.iter().cloned()))
        {
            report.add(
                Diagnostic::warning("repeated-header", "this row repeats the header, and becomes a card")
                    .at(&row.place)
                    .hint("delete it"),
            );
        }
        let is_sum = |row: &&Row| {
            row.cells.iter().find(|cell| !cell.is_blank()).is_some_and(|cell| {
                matches!(key(&cell.text).trim_end_matches(':'), "total" | "totals" | "sum")
            })
        };
        if let Some(row) = table.rows.last().filter(is_sum) {
            report.add(
                Diagnostic::warning("total-row", "this row looks like a total, and becomes a card")
                    .at(&row.place)
                    .hint("delete it, or move it above the header"),
            );
        }
        Ok(table)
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
            table.rows.push(Row { cells, place: row.place.clone() });
        }
        Ok(table)
    }

    fn put(&mut self, cells: &mut Vec<Cell>, column: &str, value: &Node) -> Result<()> {
        let position = self.keys.iter().position(|known| *known == key(column)).unwrap_or(self.keys.len());
        if position == self.keys.len() {
            limits::COLUMNS.check(position + 1, "this table").map_err(|error| error.at(&value.place))?;
            self.keys.push(key(column));
            self.columns.push(column.into());
        }
        cells.resize(cells.len().max(position + 1), Cell::default());
        cells[position] = Cell::new(&value.scalar().ok_or_else(|| value.mismatch("a text or a number"))?);
        Ok(())
    }

    /// Every way to take one value from each list; the last list changes fastest. A value that is a table
    /// gives the columns `list.key`.
    pub fn combined(lists: &Named<Vec<Node>>, place: &Place) -> Result<Table> {
        let count = lists.0.iter().fold(1_usize, |count, (_, values)| count.saturating_mul(values.len()));
        limits::CARDS.check(count, "this combination")?;
        let mut table = Table::new(vec![], vec![]);
        for number in 0..count {
            let (mut cells, mut stride) = (Vec::new(), count);
            for (name, values) in &lists.0 {
                stride /= values.len();
                let value = &values[number / stride % values.len()];
                if !value.is_table() {
                    table.put(&mut cells, name, value)?;
                }
                for entry in value.entries() {
                    table.put(&mut cells, &format!("{}.{}", name.value, entry.key), &entry.node)?;
                }
            }
            table.rows.push(Row { cells, place: place.clone() });
        }
        Ok(table)
    }

    /// Rows with no columns.
    pub fn counted(count: usize, place: &Place) -> Result<Table> {
        limits::CARDS.check(count, "this count")?;
        Ok(Table::new(vec![], (0..count).map(|_| Row { cells: vec![], place: place.clone() }).collect()))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Record<'_> {
        Record { table: self, index, name: None }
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

    /// The first text in the row, which is most often its name.
    pub fn first_text(&self) -> Option<&str> {
        let texts = || self.table.rows[self.index].cells.iter().map(|cell| cell.text.as_str());
        texts()
            .find(|text| text.contains(char::is_alphabetic))
            .or_else(|| texts().find(|text| !text.is_empty()))
    }
}

impl Scope for Record<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let (table, row, wanted) = (self.table, &self.table.rows[self.index], key(name));
        let mut found = (0..table.keys.len()).filter(|&at| table.keys[at] == wanted && !wanted.is_empty());
        let position = match (found.next(), found.next()) {
            (None, _) if fold(name) == "card.number" => {
                return Ok(Field { text: (self.index + 1).to_string(), place: None });
            }
            (Some(position), None) => position,
            (Some(_), Some(_)) => {
                return Err(Diagnostic::error("bad-data", format!("two columns are called \"{name}\""))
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
                let near = crate::diag::nearest(name, names.iter().copied());
                return Err(Diagnostic::error("unknown-field", format!("there is no column \"{name}\""))
                    .note(format!(
                        "the columns are {}",
                        listed(names.iter().map(|name| format!("{{{name}}}")), "and")
                    ))
                    .hint(
                        near.map_or("use one of those, or write {{ for a plain brace".to_owned(), |near| {
                            format!("did you mean {{{near}}}?")
                        }),
                    ));
            }
        };
        let (cell, place) = (row.cells.get(position), row.place.in_column(&table.columns[position]));
        if let Some(fault) = cell.and_then(|cell| cell.fault) {
            return Err(Diagnostic::error("bad-data", format!("this cell {fault}"))
                .at(&place)
                .hint("mend it in the spreadsheet, and save again"));
        }
        Ok(Field { text: cell.map(|cell| cell.text.clone()).unwrap_or_default(), place: Some(place) })
    }

    fn subject(&self) -> Option<String> {
        self.name.map(str::to_owned)
    }
}
