//! OpenDocument spreadsheets. They hold all sheets in one part, and each cell's text as it is shown.

use std::mem;

use super::archive::{Archive, LineEnds};
use super::cell_count::{CellCount, text_weight};
use super::merged::{MergedRange, Position, unmerge};
use super::sheets::{Tab, Workbook};
use super::xml::{Attributes, Token};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::input::table::cell::{Cell, Fault, Line};

/// The part that holds the sheets. An xlsx file has none of this name.
pub(super) const CONTENT_PART: &str = "content.xml";

/// Counts of repeats and spans are cut to this, so that sums of them cannot overflow. No
/// spreadsheet has more rows.
const MAX_COUNT: usize = 1 << 24;
/// A run of spaces, which a file gives as a count, is cut to this.
const MAX_SPACES: usize = 200;

/// The sheets of an ods file that have anything on them.
pub(super) struct OdsWorkbook {
    sheets: Vec<Sheet>,
}

struct Sheet {
    tab: Tab,
    lines: Vec<Line>,
    merged: Vec<MergedRange>,
}

impl OdsWorkbook {
    pub fn open(mut archive: Archive) -> Result<OdsWorkbook> {
        let file_name = archive.file_name;
        let mut reader = ContentReader {
            file_name,
            ..ContentReader::default()
        };

        // A script that splits Windows text at "\n" leaves a "\r" before each break. Were that a line
        // feed, the two would make a blank line.
        archive.line_ends = LineEnds::AsWritten;
        archive.scan(CONTENT_PART, |token| reader.visit(token))?;

        let mut sheets = reader.sheets;
        sheets.retain(|sheet| !sheet.lines.is_empty());
        for sheet in &mut sheets {
            unmerge(&mut sheet.lines, &sheet.merged, file_name)?;
        }
        Ok(OdsWorkbook { sheets })
    }
}

impl Workbook for OdsWorkbook {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets.iter().map(|sheet| sheet.tab.clone()).collect()
    }

    fn lines(&mut self, index: usize) -> Result<Vec<Line>> {
        Ok(self.sheets[index].lines.clone())
    }
}

/// Builds the sheets from the tokens of the content part.
#[derive(Default)]
struct ContentReader<'a> {
    file_name: &'a str,
    /// The sheets so far, of which the last is being read.
    sheets: Vec<Sheet>,
    cell_count: CellCount,

    /// The name of the style that is being read.
    style_name: Option<String>,
    /// The names of the styles that hide a sheet.
    hiding_styles: Vec<String>,
    /// How many comments and drawings are open. Their text is not that of their cell.
    overlay_depth: usize,

    /// How many of the sheet's rows have been read.
    rows_passed: usize,
    row: OpenRow,
    cell: OpenCell,
}

impl ContentReader<'_> {
    fn visit(&mut self, token: Token) -> Result<()> {
        match token {
            Token::Start("annotation" | "frame" | "custom-shape", _) => self.overlay_depth += 1,
            Token::End("annotation" | "frame" | "custom-shape") => self.overlay_depth -= 1,
            _ if self.overlay_depth > 0 => {}

            Token::Start("style", attributes) => self.style_name = attributes.string("name"),
            Token::Start("table-properties", attributes) => self.read_sheet_style(attributes),

            Token::Start("table", attributes) => self.start_sheet(attributes),
            Token::Start("table-row", attributes) => self.start_row(attributes),
            Token::Start("table-cell" | "covered-table-cell", attributes) => {
                self.start_cell(attributes)
            }
            Token::End("table-cell" | "covered-table-cell") => self.end_cell()?,
            Token::End("table-row") => self.end_row(),

            _ => self.cell.visit(token),
        }
        Ok(())
    }

    fn read_sheet_style(&mut self, attributes: Attributes) {
        if attributes.is("display", "false")
            && let Some(name) = self.style_name.take()
        {
            self.hiding_styles.push(name);
        }
    }

    fn start_sheet(&mut self, attributes: Attributes) {
        let style = attributes.string("style-name");
        let tab = Tab {
            name: attributes.string("name").unwrap_or_default(),
            is_hidden: style.is_some_and(|style| self.hiding_styles.contains(&style)),
        };

        self.sheets.push(Sheet {
            tab,
            lines: Vec::new(),
            merged: Vec::new(),
        });
        self.rows_passed = 0;
    }

    fn start_row(&mut self, attributes: Attributes) {
        self.row.repeats = count(attributes, "number-rows-repeated");
        self.row.columns_passed = 0;
    }

    fn start_cell(&mut self, attributes: Attributes) {
        self.cell = OpenCell::new(attributes);

        let rows = count(attributes, "number-rows-spanned");
        let columns = count(attributes, "number-columns-spanned");
        if rows == 1 && columns == 1 {
            return;
        }

        let range = MergedRange {
            top_left: Position {
                row: self.rows_passed + 1,
                column: self.row.columns_passed + 1,
            },
            bottom_right: Position {
                row: self.rows_passed + rows,
                column: self.row.columns_passed + columns,
            },
        };
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.merged.push(range);
        }
    }

    fn end_cell(&mut self) -> Result<()> {
        let row = &mut self.row;
        let repeats = self.cell.repeats;
        let start = row.columns_passed;
        let end = start + repeats;
        row.columns_passed = end;

        // Blank cells are repeated to the sheet's edge, so they are made only before a filled one.
        let cell = self.cell.finish();
        if cell.is_blank() {
            return Ok(());
        }

        limits::COLUMNS.check(end, self.file_name)?;
        let added = end.saturating_sub(row.cells.len()) + repeats * text_weight(&cell.text);
        self.cell_count.add(added * row.repeats, self.file_name)?;

        row.cells.resize(start, Cell::default());
        row.cells.resize(end, cell);
        Ok(())
    }

    fn end_row(&mut self) {
        let cells = mem::take(&mut self.row.cells);

        if !cells.is_empty()
            && let Some(sheet) = self.sheets.last_mut()
        {
            for repeat in 1..=self.row.repeats {
                sheet.lines.push(Line {
                    number: self.rows_passed + repeat,
                    cells: cells.clone(),
                });
            }
        }
        self.rows_passed += self.row.repeats;
    }
}

/// The row that is being read.
#[derive(Default)]
struct OpenRow {
    /// How many equal rows it stands for.
    repeats: usize,
    /// How many of its columns have been read.
    columns_passed: usize,
    /// Its cells, up to the last so far that is not blank.
    cells: Vec<Cell>,
}

/// The cell that is being read.
#[derive(Default)]
struct OpenCell {
    /// How many equal cells it stands for.
    repeats: usize,
    is_error: bool,
    has_formula: bool,
    stored: Option<f64>,
    /// Its value as written in an attribute, which is printed if the cell comes without its text.
    value: Option<String>,
    /// The text of its paragraphs so far, or `None` before the first.
    text: Option<String>,
    is_in_paragraph: bool,
}

impl OpenCell {
    fn new(attributes: Attributes) -> OpenCell {
        let value = ["value", "string-value", "date-value", "boolean-value"]
            .iter()
            .find_map(|name| attributes.string(name));

        OpenCell {
            repeats: count(attributes, "number-columns-repeated"),
            // LibreOffice says so in a second `value-type`, in a namespace of its own.
            is_error: attributes.values("value-type").any(|name| name == "error"),
            has_formula: attributes.get("formula").is_some(),
            stored: stored_number(attributes),
            value,
            text: None,
            is_in_paragraph: false,
        }
    }

    fn visit(&mut self, token: Token) {
        match token {
            Token::Start("p", _) => self.start_paragraph(),
            Token::End("p") => self.is_in_paragraph = false,
            Token::Text(text) if self.is_in_paragraph => self.append(text),
            Token::Start("s", attributes) => {
                let spaces = count(attributes, "c").min(MAX_SPACES);
                self.append(&" ".repeat(spaces));
            }
            Token::Start("tab", _) => self.append("\t"),
            Token::Start("line-break", _) => self.append("\n"),
            _ => {}
        }
    }

    fn start_paragraph(&mut self) {
        match &mut self.text {
            Some(text) => text.push('\n'),
            None => self.text = Some(String::new()),
        }
        self.is_in_paragraph = true;
    }

    fn append(&mut self, more: &str) {
        if let Some(text) = &mut self.text {
            text.push_str(more);
        }
    }

    fn finish(&mut self) -> Cell {
        let text = self.text.take().or(self.value.take());
        let fault = if self.is_error {
            Some(Fault::ShowsError)
        } else if self.has_formula && text.is_none() {
            Some(Fault::UncomputedFormula)
        } else {
            None
        };

        Cell {
            fault,
            stored: self.stored,
            ..Cell::new(&text.unwrap_or_default())
        }
    }
}

/// An attribute that counts something, and is left out for 1.
fn count(attributes: Attributes, name: &str) -> usize {
    attributes.number(name).unwrap_or(1).min(MAX_COUNT)
}

/// The number behind a cell's text. True is 1.
fn stored_number(attributes: Attributes) -> Option<f64> {
    match attributes.get("boolean-value") {
        Some(truth) => Some(f64::from(truth == "true")),
        None => attributes.get("value")?.parse().ok(),
    }
}
