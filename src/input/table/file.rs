//! A data file of any kind, and its division into a header and rows.

use std::sync::Arc;

use super::cell::Line;
use super::columns::Columns;
use super::header::find_header;
use super::record::needs_no_column;
use super::row::Row;
use super::tall_header::{Role, TallHeader};
use super::{delimited, json, other_formats, workbook};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::input::encoding::decode_text;
use crate::input::template::with_line_breaks;
use crate::input::toml::Located;
use crate::input::world::World;

/// The first bytes of Microsoft's compound files: .xls, and .xlsx with a password.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The contents of a CSV or JSON file, or of one sheet of a workbook.
pub(super) struct DataFile {
    /// What messages call it, such as `cards.csv` or `game.xlsx[Spells]`.
    name: String,
    lines: Vec<Line>,
    /// Whether the first line is known to be the header, and all others to be rows.
    is_plain: bool,
}

impl DataFile {
    /// The columns that the header names, and the rows below it. What stands above it is left out.
    pub fn split_at_header(
        self,
        wanted: &[String],
        report: &mut Report,
    ) -> Result<(Columns, Vec<Row>)> {
        let DataFile {
            name,
            mut lines,
            is_plain,
        } = self;
        lines.retain(|line| !line.is_blank());
        if lines.len() < 2 {
            return Err(no_rows(&name, is_plain));
        }
        if is_plain {
            return Ok(split_at_first_line(lines, &name.into()));
        }

        let header = find_header(&lines, wanted);
        let columns = columns_named_in(&lines[header.index]);

        let body = lines.split_off(header.index + 1);
        limits::DATA_ROWS.check(body.len(), &name)?;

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

fn split_at_first_line(mut lines: Vec<Line>, name: &Arc<str>) -> (Columns, Vec<Row>) {
    let columns = columns_named_in(&lines.remove(0));
    let rows = lines
        .into_iter()
        .map(|line| Row::new(line.cells, Place::row(name, line.number)));
    (columns, rows.collect())
}

fn columns_named_in(header: &Line) -> Columns {
    let mut columns = Columns::default();
    for cell in &header.cells {
        columns.push(&cell.text);
    }
    columns
}

/// Reads the `bytes` of the file at `path`. They tell its kind, whatever its name ends in.
pub(super) fn parse(
    bytes: &[u8],
    path: &Located<String>,
    sheet: Option<&Located<String>>,
    wanted: &[String],
    world: &dyn World,
    report: &mut Report,
) -> Result<DataFile> {
    let mut name = world.locate(path).display().to_string();

    if is_zip(bytes) {
        let request = workbook::SheetRequest {
            path,
            sheet,
            wanted,
        };
        let chosen = workbook::read(bytes, &name, &request, report)?;
        if sheet.is_some() {
            name = format!("{name}[{}]", chosen.name);
        }
        let lines = chosen.lines;
        return Ok(DataFile {
            name,
            lines,
            is_plain: false,
        });
    }
    if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        return Err(unsupported(
            &name,
            "an old or password-protected Excel file",
        ));
    }

    let decoded = decode_text(bytes, &name)?;
    if is_markup(&decoded.text) {
        return Err(unsupported(&name, "XML or a web page"));
    }
    report.extend(decoded.doubt);
    parse_text(&decoded.text, name, sheet, wanted, report)
}

/// A text that is a table of the `wanted` columns when read as CSV is CSV, whatever else it may be.
fn parse_text(
    text: &str,
    name: String,
    sheet: Option<&Located<String>>,
    wanted: &[String],
    report: &mut Report,
) -> Result<DataFile> {
    let mut about_csv = Report::default();
    let as_csv = delimited::read(text, &name, wanted, &mut about_csv);
    let has_rows = as_csv.as_ref().is_ok_and(|lines| lines.len() >= 2);
    let has_columns = has_rows
        && as_csv
            .as_ref()
            .is_ok_and(|lines| find_header(lines, wanted).wanted_count > 0);
    let is_table = has_columns || (has_rows && wanted.iter().all(|name| needs_no_column(name)));

    let unfenced = delimited::unfenced(text);
    if !has_columns && other_formats::is_json(&unfenced, &name) {
        let as_json = json::read(&unfenced, &name, sheet, wanted);
        if as_json.is_ok() || !is_table {
            return Ok(DataFile {
                lines: as_json?,
                name,
                is_plain: true,
            });
        }
    }
    if let Some(sheet) = sheet {
        return Err(no_sheets(&name).at(&sheet.place));
    }
    report.extend(about_csv.into_vec());
    if !is_table && other_formats::is_yaml(text, &name) {
        return Err(yaml_is_not_read(&name));
    }
    Ok(DataFile {
        lines: as_csv?,
        name,
        is_plain: false,
    })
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

fn no_rows(name: &str, is_json: bool) -> Diagnostic {
    if is_json {
        return Diagnostic::error(Code::BadData, format!("{name} has no rows"))
            .hint("give it an object for each row, as in [{ \"name\": \"Imp\" }]");
    }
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

fn yaml_is_not_read(name: &str) -> Diagnostic {
    let message = format!("{name} is YAML, which cannot be read as data");
    Diagnostic::error(Code::BadData, message).hint(
        "save it as CSV, JSON, .xlsx or .ods, or write the rows in the layout as cards = [{ … }]",
    )
}

fn no_sheets(name: &str) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, format!("{name} has no sheets")).hint("remove sheet")
}
