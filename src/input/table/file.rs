//! A data file of any kind, and its division into a header and rows.

use std::sync::Arc;

use super::cell::{Line, Merge};
use super::columns::Columns;
use super::header::find_header;
use super::row::Row;
use super::{delimited, workbook};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::input::encoding::decode_text;
use crate::input::toml::Located;
use crate::input::world::World;

/// The first bytes of Microsoft's compound files: .xls, and .xlsx with a password.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The contents of a CSV file, or of one sheet of a workbook.
pub(super) struct DataFile {
    /// What messages call it, such as `cards.csv` or `game.xlsx[Spells]`.
    name: String,
    lines: Vec<Line>,
}

impl DataFile {
    /// The columns that the header names, and the rows below it. What stands above it is left out.
    pub fn split_at_header(self, wanted: &[String]) -> Result<(Columns, Vec<Row>)> {
        let DataFile { name, mut lines } = self;
        lines.retain(|line| !line.is_blank());
        if lines.len() < 2 {
            return Err(no_rows(&name));
        }

        let header = find_header(&lines, wanted);
        let mut columns = Columns::default();
        for cell in &lines[header.index].cells {
            columns.push(&cell.text);
        }

        let body = lines.split_off(header.index + 1);
        limits::CARDS.check(body.len(), &name)?;

        // A header may be merged down over several lines.
        let name: Arc<str> = name.into();
        let rows = body
            .into_iter()
            .skip_while(is_merged_from_above)
            .map(|line| Row::new(line.cells, Place::row(&name, line.number)))
            .collect();
        Ok((columns, rows))
    }
}

/// Reads the file at `path`. Its contents tell its kind, whatever its name ends in.
pub(super) fn read(
    path: &Located<String>,
    sheet: Option<&Located<String>>,
    wanted: &[String],
    world: &dyn World,
    report: &mut Report,
) -> Result<DataFile> {
    let bytes = world.read(path, &limits::DATA_BYTES)?;
    let mut name = world.locate(path).display().to_string();

    if is_zip(&bytes) {
        let request = workbook::SheetRequest {
            path,
            sheet,
            wanted,
        };
        let chosen = workbook::read(&bytes, &name, &request, report)?;
        if sheet.is_some() {
            name = format!("{name}[{}]", chosen.name);
        }
        let lines = chosen.lines;
        return Ok(DataFile { name, lines });
    }
    if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        return Err(unsupported(
            &name,
            "an old or password-protected Excel file",
        ));
    }

    let decoded = decode_text(&bytes, &name)?;
    if is_markup(&decoded.text) {
        return Err(unsupported(&name, "XML or a web page"));
    }
    if let Some(sheet) = sheet {
        return Err(no_sheets(&name).at(&sheet.place));
    }
    report.extend(decoded.doubt);

    let lines = delimited::read(&decoded.text, &name, wanted)?;
    Ok(DataFile { name, lines })
}

/// The third byte of a zip file is a control character, which tells it from a column called "PK".
fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 0..8, ..])
}

fn is_markup(text: &str) -> bool {
    let start: String = text.trim_start().chars().take("<!doctype".len()).collect();
    let start = start.to_lowercase();
    ["<?xml", "<!doctype", "<html"]
        .iter()
        .any(|opening| start.starts_with(opening))
}

fn is_merged_from_above(line: &Line) -> bool {
    line.cells
        .iter()
        .any(|cell| cell.merge == Some(Merge::FromAbove))
}

fn no_rows(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadData, format!("{name} has no rows below a header"))
        .hint("name the columns in the first row, and give each card a row below it")
}

fn unsupported(name: &str, description: &str) -> Diagnostic {
    Diagnostic::error(Code::BadData, format!("{name} is {description}"))
        .hint("save it as .xlsx or .ods without a password, or as CSV")
}

fn no_sheets(name: &str) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, format!("{name} has no sheets")).hint("remove sheet")
}
