//! A data file of any kind, and its division into a header and rows.

use std::sync::Arc;

use super::cell::Line;
use super::columns::Columns;
use super::header::find_header;
use super::record::needs_no_column;
use super::row::Row;
use super::tall_header::{Role, TallHeader};
use super::{delimited, other_formats, workbook};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::input::encoding::decode_text;
use crate::input::template::with_line_breaks;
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
    pub fn split_at_header(
        self,
        wanted: &[String],
        report: &mut Report,
    ) -> Result<(Columns, Vec<Row>)> {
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

        let name: Arc<str> = name.into();
        let last = body.last().unwrap_or(&lines[header.index]).clone();
        let mut tall_header = TallHeader::new(&lines[header.index], wanted);

        let mut rows = Vec::with_capacity(body.len());
        for mut line in body {
            let place = Place::row(&name, line.number);

            if let Some(role) = tall_header.separate(&mut line, &last) {
                report.extend(role.note().map(|note| note.at(&place)));
                if role != Role::Card {
                    continue;
                }
            }
            rows.push(Row::new(line.cells, place));
        }
        Ok((columns, rows))
    }

    /// The texts of every line that is not blank, as they are printed.
    pub fn into_texts(self) -> Result<Vec<Vec<Located<String>>>> {
        let name: Arc<str> = self.name.into();
        let mut rows = Vec::new();

        for line in self.lines.iter().filter(|line| !line.is_blank()) {
            let place = Place::row(&name, line.number);
            let mut texts = Vec::new();

            for cell in &line.cells[..line.used_width()] {
                if let Some(fault) = cell.fault {
                    return Err(fault.error().at(&place));
                }
                texts.push(Located {
                    value: with_line_breaks(&cell.text),
                    place: place.clone(),
                });
            }
            rows.push(texts);
        }

        if rows.is_empty() {
            return Err(nothing_in_file(&name));
        }
        Ok(rows)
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

    let lines = delimited::read(&decoded.text, &name, wanted, report);
    if !lines.as_ref().is_ok_and(|lines| is_table(lines, wanted))
        && let Some(format) = other_formats::recognize(&decoded.text, &name)
    {
        return Err(not_a_table(&name, format));
    }

    let lines = lines?;
    Ok(DataFile { name, lines })
}

/// Whether the lines have a header and a row, and any of the columns that are `wanted`.
fn is_table(lines: &[Line], wanted: &[String]) -> bool {
    let needs_columns = wanted.iter().any(|name| !needs_no_column(name));
    lines.len() >= 2 && (!needs_columns || find_header(lines, wanted).wanted_count > 0)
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

fn no_rows(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadData, format!("{name} has no rows below a header"))
        .hint("name the columns in the first row, and put the data in rows below it")
}

fn nothing_in_file(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadData, format!("{name} is empty")).hint("give it the table's rows")
}

fn unsupported(name: &str, description: &str) -> Diagnostic {
    Diagnostic::error(Code::BadData, format!("{name} is {description}"))
        .hint("save it as .xlsx or .ods without a password, or as CSV")
}

fn not_a_table(name: &str, format: &str) -> Diagnostic {
    let message = format!("{name} is {format}, which cannot be read as data");
    Diagnostic::error(Code::BadData, message)
        .hint("save it as CSV, .xlsx or .ods, or write the rows in the layout as cards = [{ … }]")
}

fn no_sheets(name: &str) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, format!("{name} has no sheets")).hint("remove sheet")
}
