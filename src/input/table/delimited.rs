//! CSV and TSV, with whichever separator.

use std::borrow::Cow;

use memchr::memchr_iter;

use super::cell::{Cell, Fault, Line};
use super::header::find_header;
use super::quotes;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Severity};
use crate::base::limits;

/// The separators that are tried. Of two that suit a file equally well, the earlier is taken.
const SEPARATORS: [u8; 4] = *b",;\t|";

/// A separator is tried on this much of a file.
const SAMPLE_BYTES: usize = 1 << 20;
const SAMPLE_LINES: usize = 200;

/// Reading stops here, far enough past the limit of cards for that limit to be reported.
const MAX_LINES: usize = limits::DATA_ROWS.max as usize * 2;

/// What spreadsheets show, in several languages, for a formula that failed.
const ERROR_SIGNS: &[&str] = &[
    "#DIV/0!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#ERROR!",
    "#SPILL!",
    "#CALC!",
    "#WERT!",
    "#BEZUG!",
    "#NV",
    "#ZAHL!",
    "#VALEUR!",
    "#NOM?",
    "#¡VALOR!",
    "#¡REF!",
];

/// The part of a file that holds the table.
#[derive(Clone, Copy)]
struct Body<'a> {
    text: &'a str,
    /// The number of the file's line on which `text` starts.
    first_line: usize,
}

/// What a quote at the start of a cell means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    /// The quote encloses the cell, as usual in CSV.
    Encloses,
    /// The quote is part of the cell's text.
    Literal,
}

/// How well a separator suits a file. The fields are compared in this order, and more is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suitability {
    wanted_columns: usize,
    has_several_columns: bool,
    /// Whether no row is longer than the header. This decides for a table of one column, which has
    /// no separator, and whose text may hold any.
    rows_fit_header: bool,
    rows_as_wide_as_header: usize,
    suits_file_name: bool,
    width: usize,
}

/// The lines of `text` that are not blank. `wanted` names the columns that the layout uses.
pub(super) fn read(
    text: &str,
    name: &str,
    wanted: &[String],
    report: &mut Report,
) -> Result<Vec<Line>> {
    let whole_file = Body {
        text,
        first_line: 1,
    };
    let mut body = inside_fence(text).unwrap_or(whole_file);

    let separator = match take_stated_separator(&mut body) {
        Some(stated) if stated.is_ascii() => stated,
        _ => best_separator(body.text, name, wanted),
    };
    let separator_count = memchr_iter(separator, body.text.as_bytes()).count();
    limits::TABLE_CELLS.check(separator_count, name)?;

    let lines = match quotes::tidy(body.text, separator) {
        Ok(tidied) => {
            let tidied = Body {
                text: &tidied,
                ..body
            };
            split(tidied, separator, Quoting::Encloses, MAX_LINES)
        }
        Err(_) if separator == b'\t' && quotes::may_be_literal(body.text) => {
            split(body, separator, Quoting::Literal, MAX_LINES)
        }
        Err(stray) => return Err(stray_quote(&stray, body, name)),
    };

    check_widths(&lines, separator, name, wanted, report)?;
    Ok(lines)
}

/// `text` without a code fence around it. Every line keeps its number.
pub(super) fn unfenced(text: &str) -> Cow<'_, str> {
    match inside_fence(text) {
        Some(body) => ("\n".repeat(body.first_line - 1) + body.text).into(),
        None => text.into(),
    }
}

/// What stands inside the code fence that comes along with a table copied from Markdown.
fn inside_fence(text: &str) -> Option<Body<'_>> {
    let fenced = text.trim().strip_prefix("```")?.strip_suffix("\n```")?;
    let (language, inside) = fenced.split_once('\n')?;
    if !language.trim().chars().all(char::is_alphabetic) {
        return None;
    }

    let before_fence = &text[..text.len() - text.trim_start().len()];
    let fence_line = 1 + before_fence.matches('\n').count();
    Some(Body {
        text: inside,
        first_line: fence_line + 1,
    })
}

/// Takes off a first line such as `sep=;`, which is Excel's own way to name the separator.
fn take_stated_separator(body: &mut Body) -> Option<u8> {
    let stated = body.text.trim_start_matches('"').strip_prefix("sep=")?;
    let separator = stated.bytes().next()?;

    let (_, rest) = body.text.split_once('\n').unwrap_or_default();
    body.text = rest;
    body.first_line += 1;
    Some(separator)
}

/// The separator that gives the wanted columns; failing that, the most even table.
fn best_separator(text: &str, name: &str, wanted: &[String]) -> u8 {
    let sample = Body {
        text: &text[..text.floor_char_boundary(SAMPLE_BYTES)],
        first_line: 1,
    };

    // Of several that are equal, `max_by_key` takes the last.
    SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(|&separator| suitability(separator, sample, name, wanted))
        .unwrap_or(b',')
}

fn suitability(separator: u8, sample: Body, name: &str, wanted: &[String]) -> Suitability {
    let lines = split(sample, separator, Quoting::Encloses, SAMPLE_LINES);
    let header = find_header(&lines, wanted);
    let widths = || lines.iter().map(|line| line.cells.len());

    Suitability {
        wanted_columns: header.wanted_count,
        has_several_columns: header.width > 1,
        rows_fit_header: widths()
            .skip(header.index)
            .all(|width| width <= header.width),
        rows_as_wide_as_header: widths().filter(|&width| width == header.width).count(),
        suits_file_name: separator == b'\t' && name.to_lowercase().ends_with(".tsv"),
        width: header.width,
    }
}

/// The lines that are not blank, up to `max_lines` of them.
fn split(body: Body, separator: u8, quoting: Quoting, max_lines: usize) -> Vec<Line> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .quoting(quoting == Quoting::Encloses)
        .has_headers(false)
        .flexible(true)
        .from_reader(body.text.as_bytes());

    let lines = reader.records().flatten().map(|record| Line {
        number: line_number(&record, body),
        cells: record.iter().map(read_cell).collect(),
    });
    lines
        .filter(|line| !line.is_blank())
        .take(max_lines)
        .collect()
}

/// The number of the file's line on which `record` starts.
fn line_number(record: &csv::StringRecord, body: Body) -> usize {
    let Some(position) = record.position() else {
        return body.first_line;
    };

    // A record's position is before any empty lines that lead up to it.
    let rest = &body.text[position.byte() as usize..];
    let empty_lines = rest.bytes().take_while(|&byte| byte == b'\n').count();
    body.first_line + (position.line() as usize - 1) + empty_lines
}

/// A spreadsheet exports a formula that failed as the sign that it shows.
fn read_cell(text: &str) -> Cell {
    let is_error_sign = text.starts_with('#') && ERROR_SIGNS.contains(&text);
    let is_libreoffice_error = text.starts_with("Err:5") && text.len() == "Err:502".len();

    if is_error_sign || is_libreoffice_error {
        Cell::faulty(Fault::ShowsError)
    } else {
        Cell::new(text)
    }
}

/// Fails if the table is too wide, or if a row has text to the right of the header's last cell.
fn check_widths(
    lines: &[Line],
    separator: u8,
    name: &str,
    wanted: &[String],
    report: &mut Report,
) -> Result<()> {
    let widest = lines.iter().map(Line::used_width).max().unwrap_or(0);
    limits::COLUMNS.check(widest, name)?;

    let header = find_header(lines, wanted);
    let table = &lines[header.index..];
    if let Some(line) = table.iter().find(|line| line.used_width() > header.width) {
        return Err(row_too_long(line, header.width, separator, name));
    }

    // A separator in a text may have pushed no more than a blank past the last column. If every
    // row ends in one, that is only the habit of the program that wrote them.
    let is_long = |line: &&Line| line.cells.len() > header.width;
    if !table.iter().skip(1).all(|line| is_long(&line))
        && let Some(line) = table.iter().find(is_long)
    {
        let doubt = row_too_long(line, header.width, separator, name);
        report.add(doubt.with_severity(Severity::Note));
    }
    Ok(())
}

fn stray_quote(stray: &quotes::StrayQuote, body: Body, name: &str) -> Diagnostic {
    let line = body.first_line + body.text[..stray.offset].matches('\n').count();

    Diagnostic::error(Code::BadData, stray.message)
        .at(&Place::row(&name.into(), line))
        .hint(
            "put the whole cell in quotes and double the quotes inside it, \
             as in \"\"\"Big\"\" axe\"",
        )
}

fn row_too_long(line: &Line, header_width: usize, separator: u8, name: &str) -> Diagnostic {
    let width = line.cells.len();
    let message = format!("this row has {width} cells, and the header has {header_width}");
    let separator = match separator {
        b'\t' => "tab".to_owned(),
        sign => format!("\"{}\"", char::from(sign)),
    };

    Diagnostic::error(Code::BadData, message)
        .at(&Place::row(&name.into(), line.number))
        .hint(format!(
            "a cell that holds a {separator} needs quotes around it"
        ))
}
