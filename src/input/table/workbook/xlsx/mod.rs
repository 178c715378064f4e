//! Excel workbooks.
//!
//! An xlsx file keeps each sheet in a part of its own, which `contents` finds and `cells` reads. A
//! cell there holds a bare value. Its text may be in a list that all sheets share (`strings`), and
//! how it is shown depends on the number format of its style (`styles` and `number_format`).

mod cells;
mod compound;
mod contents;
mod format_code;
mod number_format;
mod sections;
mod strings;
mod styles;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use ssfmt::FormatOptions;

use self::cells::{CellReader, StoredCell, Value};
use self::contents::{Contents, SheetEntry};
use self::styles::Styles;
use super::archive::Archive;
use super::cell_count::{CellCount, text_weight};
use super::merged::{Position, unmerge};
use super::sheets::{Tab, Workbook};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::input::table::cell::{Cell, Fault, Line};

/// An xlsx file, whose sheets are read when they are asked for.
pub(super) struct XlsxWorkbook<'a> {
    archive: Archive<'a>,
    /// The sheets that have anything on them.
    sheets: Vec<SheetEntry>,
    shared_strings: Vec<String>,
    formatter: CellFormatter,
}

impl<'a> XlsxWorkbook<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<XlsxWorkbook<'a>> {
        let contents = Contents::read(&mut archive)?;
        let shared_strings = strings::read_shared(&mut archive, &contents.shared_strings_part)?;
        let formatter = CellFormatter {
            styles: Styles::read(&mut archive, &contents.styles_part)?,
            options: contents.format_options,
            awaits_recalculation: contents.awaits_recalculation,
        };

        let mut sheets = Vec::new();
        for sheet in contents.sheets {
            // A sheet that is damaged from its start does not keep the others from being used.
            if has_any_value(&mut archive, &sheet.part, &shared_strings).unwrap_or(false) {
                sheets.push(sheet);
            }
        }

        Ok(XlsxWorkbook {
            archive,
            sheets,
            shared_strings,
            formatter,
        })
    }
}

impl Workbook for XlsxWorkbook<'_> {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets.iter().map(|sheet| sheet.tab.clone()).collect()
    }

    fn lines(&mut self, index: usize) -> Result<Vec<Line>> {
        let file_name = self.archive.file_name;
        let mut reader = CellReader::new(&self.shared_strings, file_name);
        let mut rows = SheetRows::default();

        self.archive.scan(&self.sheets[index].part, |token| {
            if let Some(stored) = reader.visit(token)?
                && let Some(cell) = self.formatter.show(&stored)
            {
                rows.insert(stored.position, cell, file_name)?;
            }
            Ok(())
        })?;

        let mut lines = rows.into_lines();
        unmerge(&mut lines, &reader.merged, file_name)?;
        Ok(lines)
    }
}

/// Reads a sheet only as far as its first value. A sheet that holds a chart has none.
fn has_any_value(archive: &mut Archive, part: &str, shared_strings: &[String]) -> Result<bool> {
    let mut reader = CellReader::new(shared_strings, archive.file_name);
    let mut has_value = false;

    archive.scan_until(part, |token| match reader.visit(token)? {
        Some(stored) if stored.value.is_some() => {
            has_value = true;
            Ok(ControlFlow::Break(()))
        }
        _ => Ok(ControlFlow::Continue(())),
    })?;

    Ok(has_value)
}

/// Turns the values of a workbook into the text that a spreadsheet shows for them.
struct CellFormatter {
    styles: Styles,
    options: FormatOptions,
    /// Whether the file asks for its formulas to be worked out again.
    awaits_recalculation: bool,
}

impl CellFormatter {
    /// The cell as it is shown, or `None` if there is nothing in it.
    fn show(&self, stored: &StoredCell) -> Option<Cell> {
        if self.is_uncomputed(stored) {
            return Some(Cell::faulty(Fault::UncomputedFormula));
        }

        let format = self.styles.number_format(stored.style);
        let cell = match stored.value.as_ref()? {
            Value::Number(number) => self.show_number(*number, format),
            Value::Text(text) => Cell::new(&number_format::show_text(text, format, &self.options)),
            Value::Boolean(true) => Cell::new("TRUE"),
            Value::Boolean(false) => Cell::new("FALSE"),
            Value::Error => Cell::faulty(Fault::ShowsError),
        };
        Some(cell)
    }

    /// Programs that cannot work formulas out store no result, or store 0 and ask the next program
    /// to do it.
    fn is_uncomputed(&self, stored: &StoredCell) -> bool {
        match stored.value {
            None => stored.needs_result,
            Some(Value::Number(0.0)) => stored.needs_result && self.awaits_recalculation,
            Some(_) => false,
        }
    }

    fn show_number(&self, number: f64, format: &str) -> Cell {
        match number_format::show_number(number, format, &self.options) {
            Ok(text) => Cell {
                stored: Some(number),
                ..Cell::new(&text)
            },
            Err(fault) => Cell::faulty(fault),
        }
    }
}

/// The rows of a sheet so far. A file may give its cells in any order.
#[derive(Default)]
struct SheetRows {
    by_number: BTreeMap<usize, Vec<Cell>>,
    cell_count: CellCount,
}

impl SheetRows {
    fn insert(&mut self, position: Position, cell: Cell, file_name: &str) -> Result<()> {
        limits::COLUMNS.check(position.column, file_name)?;

        let cells = self.by_number.entry(position.row).or_default();
        let added = position.column.saturating_sub(cells.len());
        self.cell_count
            .add(added + text_weight(&cell.text), file_name)?;

        cells.resize(cells.len() + added, Cell::default());
        cells[position.column - 1] = cell;
        Ok(())
    }

    fn into_lines(self) -> Vec<Line> {
        let rows = self.by_number.into_iter();
        rows.map(|(number, cells)| Line { number, cells }).collect()
    }
}
