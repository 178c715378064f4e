//! OpenDocument spreadsheets. They hold each cell's text as it is shown, which calamine passes over.

use super::workbook::{Archive, Tag};
use super::{Cell, Lines};
use crate::diag::{Report, Result};
use crate::limits;

/// The chosen sheet's name and rows.
pub(super) fn read(
    archive: &mut Archive,
    choose: impl FnOnce(&[String], &mut Report) -> Result<usize>,
    report: &mut Report,
) -> Result<(String, Lines)> {
    let (mut reader, name) = (Reader::default(), archive.name);
    archive.scan("content.xml", |tag| reader.take(tag, name))?;
    reader.sheets.retain(|(_, lines)| !lines.is_empty());
    let names: Vec<String> = reader.sheets.iter().map(|(name, _)| name.clone()).collect();
    Ok(reader.sheets.swap_remove(choose(&names, report)?))
}

#[derive(Default)]
struct Reader {
    sheets: Vec<(String, Lines)>,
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
            Tag::Start("table", keys) => {
                self.sheets.push((keys.get("name").unwrap_or_default(), vec![]));
                self.line = 0;
            }
            Tag::Start("table-row", keys) => {
                (self.rows, self.column) = (keys.number("number-rows-repeated").unwrap_or(1).min(1 << 24), 0)
            }
            Tag::Start("table-cell" | "covered-table-cell", keys) => {
                (self.columns, self.paragraphs) =
                    (keys.number("number-columns-repeated").unwrap_or(1).min(1 << 24), 0);
                let is_error = keys.all("value-type").any(|kind| kind == "error");
                self.cell = Cell { text: String::new(), fault: is_error.then_some("shows an error") };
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
            Tag::Start("s", keys) => self.cell.text += &" ".repeat(keys.number("c").unwrap_or(1).min(200)),
            Tag::Start("tab", _) => self.cell.text.push('\t'),
            Tag::Start("line-break", _) => self.cell.text.push('\n'),
            Tag::End("table-cell" | "covered-table-cell") => {
                let text = self
                    .value
                    .take()
                    .filter(|_| self.paragraphs == 0)
                    .unwrap_or_else(|| std::mem::take(&mut self.cell.text));
                let cell = Cell { fault: self.cell.fault, ..Cell::new(&text) };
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
                if let Some((_, lines)) = self.sheets.last_mut().filter(|_| !cells.is_empty()) {
                    lines.extend((1..=self.rows).map(|repeat| (self.line + repeat, cells.clone())));
                }
                self.line += self.rows;
            }
            _ => {}
        }
        Ok(())
    }
}
