//! OpenDocument spreadsheets. They hold each cell's text as it is shown, which calamine passes over.

use super::workbook::{Archive, Sheets, Tag, unmerge};
use super::{Cell, Lines, SHOWS_ERROR, UNCOMPUTED};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::geometry::grid::Address;

pub(super) struct Book(Vec<Sheet>);

#[derive(Default)]
struct Sheet {
    name: String,
    is_hidden: bool,
    lines: Lines,
    merged: Vec<[Address; 2]>,
}

impl Book {
    pub fn open(archive: &mut Archive) -> Result<Book> {
        let (mut reader, name) = (Reader::default(), archive.name);
        archive.scan("content.xml", |tag| reader.take(tag, name))?;
        reader.sheets.retain(|sheet| !sheet.lines.is_empty());
        reader
            .sheets
            .iter_mut()
            .try_for_each(|sheet| unmerge(&mut sheet.lines, &sheet.merged, name))?;
        Ok(Book(reader.sheets))
    }
}

impl Sheets for Book {
    fn names(&self) -> Vec<(String, bool)> {
        self.0
            .iter()
            .map(|sheet| (sheet.name.clone(), sheet.is_hidden))
            .collect()
    }

    fn lines(&mut self, name: &str) -> Result<Lines> {
        Ok(self
            .0
            .iter()
            .find(|sheet| sheet.name == name)
            .map(|sheet| sheet.lines.clone())
            .unwrap_or_default())
    }
}

#[derive(Default)]
struct Reader {
    sheets: Vec<Sheet>,
    /// The name of the latest style, and those that hide a sheet.
    style: Option<String>,
    hiding: Vec<String>,
    /// Rows and columns passed so far.
    line: usize,
    column: usize,
    /// How often the open row and the open cell are repeated.
    rows: usize,
    columns: usize,
    cells: Vec<Cell>,
    cell: Cell,
    /// The value of a cell that may come without its text.
    value: Option<String>,
    has_formula: bool,
    paragraphs: usize,
    in_paragraph: bool,
    /// Inside a comment or a drawing, whose text is not the cell's.
    aside: usize,
    count: usize,
}

impl Reader {
    fn take(&mut self, tag: Tag, name: &str) -> Result<()> {
        match tag {
            Tag::Start("annotation" | "frame" | "custom-shape", _) => self.aside += 1,
            Tag::End("annotation" | "frame" | "custom-shape") => self.aside -= 1,
            _ if self.aside > 0 => {}
            Tag::Start("style", keys) => self.style = keys.get("name"),
            Tag::Start("table-properties", keys)
                if keys.get("display").as_deref() == Some("false") =>
            {
                self.hiding.extend(self.style.take())
            }
            Tag::Start("table", keys) => {
                let is_hidden = keys
                    .get("style-name")
                    .is_some_and(|style| self.hiding.contains(&style));
                self.sheets.push(Sheet {
                    name: keys.get("name").unwrap_or_default(),
                    is_hidden,
                    ..Sheet::default()
                });
                self.line = 0;
            }
            Tag::Start("table-row", keys) => {
                (self.rows, self.column) = (
                    keys.number("number-rows-repeated")
                        .unwrap_or(1)
                        .min(1 << 24),
                    0,
                )
            }
            Tag::Start("table-cell" | "covered-table-cell", keys) => {
                (self.columns, self.paragraphs) = (
                    keys.number("number-columns-repeated")
                        .unwrap_or(1)
                        .min(1 << 24),
                    0,
                );
                let is_error = keys.all("value-type").any(|kind| kind == "error");
                let truth = keys
                    .get("boolean-value")
                    .map(|word| f64::from(word == "true"));
                let stored = truth.or_else(|| keys.get("value")?.parse().ok());
                self.cell = Cell {
                    fault: is_error.then_some(SHOWS_ERROR),
                    stored,
                    ..Cell::default()
                };
                self.has_formula = keys.get("formula").is_some();
                let spans = ["number-rows-spanned", "number-columns-spanned"]
                    .map(|key| keys.number(key).unwrap_or(1).min(1 << 24));
                if let Some(sheet) = self.sheets.last_mut().filter(|_| spans != [1, 1]) {
                    let at = |[down, across]: [usize; 2]| {
                        Address::new((self.line + down) as i32, (self.column + across) as i32)
                    };
                    sheet.merged.push([at([1, 1]), at(spans)]);
                }
                self.value = ["value", "string-value", "date-value", "boolean-value"]
                    .iter()
                    .find_map(|key| keys.get(key));
            }
            Tag::Start("p", _) => {
                self.cell.text.extend((self.paragraphs > 0).then_some('\n'));
                (self.paragraphs, self.in_paragraph) = (self.paragraphs + 1, true);
            }
            Tag::End("p") => self.in_paragraph = false,
            Tag::Text(text) if self.in_paragraph => self.cell.text += text,
            Tag::Start("s", keys) => {
                self.cell.text += &" ".repeat(keys.number("c").unwrap_or(1).min(200))
            }
            Tag::Start("tab", _) => self.cell.text.push('\t'),
            Tag::Start("line-break", _) => self.cell.text.push('\n'),
            Tag::End("table-cell" | "covered-table-cell") => {
                let is_uncomputed =
                    self.has_formula && self.value.is_none() && self.paragraphs == 0;
                let text = self
                    .value
                    .take()
                    .filter(|_| self.paragraphs == 0)
                    .unwrap_or_else(|| std::mem::take(&mut self.cell.text));
                let cell = Cell {
                    fault: self.cell.fault.or(is_uncomputed.then_some(UNCOMPUTED)),
                    stored: self.cell.stored,
                    ..Cell::new(&text)
                };
                if !cell.is_blank() {
                    limits::COLUMNS.check(self.column + self.columns, name)?;
                    self.count += (self.column + self.columns - self.cells.len()
                        + self.columns * (text.len() / 32))
                        * self.rows;
                    limits::TABLE_CELLS.check(self.count, name)?;
                    self.cells.resize(self.column, Cell::default());
                    self.cells.resize(self.column + self.columns, cell);
                }
                self.column += self.columns;
            }
            Tag::End("table-row") => {
                let cells = std::mem::take(&mut self.cells);
                if let Some(Sheet { lines, .. }) =
                    self.sheets.last_mut().filter(|_| !cells.is_empty())
                {
                    lines.extend((1..=self.rows).map(|repeat| (self.line + repeat, cells.clone())));
                }
                self.line += self.rows;
            }
            _ => {}
        }
        Ok(())
    }
}
