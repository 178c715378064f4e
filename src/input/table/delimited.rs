//! CSV and TSV, with whichever separator.

use super::file::find_header;
use super::{Cell, Lines, SHOWS_ERROR};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::limits;

const SEPARATORS: [u8; 4] = *b",;\t|";

pub(super) fn read(text: &str, name: &str, wanted: &[String]) -> Result<Lines> {
    let (text, first_line) = unfenced(text).unwrap_or((text, 1));
    // Excel's own way to name the separator.
    let stated = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    let (text, first_line) = if stated.is_some() {
        (
            text.split_once('\n').map_or("", |(_, rest)| rest),
            first_line + 1,
        )
    } else {
        (text, first_line)
    };
    let separator = stated
        .filter(u8::is_ascii)
        .unwrap_or_else(|| sniff(text, name, wanted));
    limits::TABLE_CELLS.check(
        memchr::memchr_iter(separator, text.as_bytes()).count(),
        name,
    )?;
    let place = |line: usize| Place::row(&name.into(), line);
    let tidy = check_quotes(text, separator);
    // Some programs put no quotes round the cells between tabs, so any that are there are part of the text.
    // That cannot be so if a quoted cell runs on past a tab or a line's end.
    let is_open = |cell: &str| cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
    let has_quoting = tidy.is_ok();
    let tidy = tidy
        .or_else(|fault| {
            if separator == b'\t' && !text.split(['\t', '\n']).any(is_open) {
                Ok(text.to_owned())
            } else {
                Err(fault)
            }
        })
        .map_err(|(at, fault)| {
            Diagnostic::error(Code::BadData, fault)
                .at(&place(first_line + text[..at].matches('\n').count()))
                .hint(
                    "put the whole cell in quotes and double the quotes inside it, as in \"\"\"Big\"\" axe\"",
                )
        })?;
    let lines = split(
        &tidy,
        separator,
        has_quoting,
        first_line,
        limits::CARDS.max as usize * 2,
    );
    let last_used = |(_, cells): &(usize, Vec<Cell>)| {
        cells
            .iter()
            .rposition(|cell| !cell.is_blank())
            .map_or(0, |at| at + 1)
    };
    limits::COLUMNS.check(lines.iter().map(last_used).max().unwrap_or(0), name)?;
    let (header, _) = find_header(&lines, wanted);
    let width = lines.get(header).map_or(0, |(_, cells)| cells.len());
    let is_long =
        |(_, cells): &&(usize, Vec<Cell>)| cells.iter().skip(width).any(|cell| !cell.is_blank());
    if let Some((line, cells)) = lines.iter().skip(header).find(is_long) {
        let sign = if separator == b'\t' {
            "tab".to_owned()
        } else {
            format!("\"{}\"", char::from(separator))
        };
        return Err(Diagnostic::error(
            Code::BadData,
            format!(
                "this row has {} cells, and the header has {width}",
                cells.len()
            ),
        )
        .at(&place(*line))
        .hint(format!("a cell that holds a {sign} needs quotes around it")));
    }
    Ok(lines)
}

/// What stands between the ``` lines that come along with a table copied from Markdown, and its first line.
fn unfenced(text: &str) -> Option<(&str, usize)> {
    let (opening, inside) = text
        .trim()
        .strip_prefix("```")?
        .strip_suffix("\n```")?
        .split_once('\n')?;
    let blank_lines = text[..text.len() - text.trim_start().len()]
        .matches('\n')
        .count();
    opening
        .trim()
        .chars()
        .all(char::is_alphabetic)
        .then_some((inside, blank_lines + 2))
}

/// The separator that gives the wanted columns; failing that, the most even table.
fn sniff(text: &str, name: &str, wanted: &[String]) -> u8 {
    let score = |separator: &u8| {
        let lines = split(
            &text[..text.floor_char_boundary(1 << 20)],
            *separator,
            true,
            1,
            200,
        );
        let (header, matches) = find_header(&lines, wanted);
        let width = lines.get(header).map_or(0, |(_, cells)| cells.len());
        let even = lines
            .iter()
            .filter(|(_, cells)| cells.len() == width)
            .count();
        // A table of one column has no separator, and its text may hold any.
        let is_clean = lines
            .iter()
            .skip(header)
            .all(|(_, cells)| cells.len() <= width);
        (
            matches,
            width > 1,
            is_clean,
            even,
            *separator == b'\t' && name.to_lowercase().ends_with(".tsv"),
            width,
        )
    };
    SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(score)
        .unwrap_or(b',')
}

/// The rows that are not blank, up to `most`.
fn split(text: &str, separator: u8, has_quoting: bool, first_line: usize, most: usize) -> Lines {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .quoting(has_quoting)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let lines = reader.records().flatten().map(|record| {
        // A record's position is before any empty lines that lead up to it.
        let (line, byte) = record.position().map_or((1, 0), |position| {
            (position.line() as usize, position.byte() as usize)
        });
        let empty = text[byte..]
            .bytes()
            .take_while(|&byte| byte == b'\n')
            .count();

        (
            first_line + line - 1 + empty,
            record.iter().map(cell).collect::<Vec<Cell>>(),
        )
    });
    lines
        .filter(|(_, cells)| !cells.iter().all(Cell::is_blank))
        .take(most)
        .collect()
}

/// A spreadsheet exports a formula that failed as the sign that it shows.
fn cell(text: &str) -> Cell {
    const ERRORS: &str = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #ERROR! #SPILL! #CALC! #WERT! #BEZUG! #NV #ZAHL! #VALEUR! #NOM? #¡VALOR! #¡REF!";
    let is_error = text.starts_with('#') && ERRORS.split(' ').any(|sign| sign == text)
        || text.starts_with("Err:5") && text.len() == 7;
    if is_error {
        Cell::faulty(SHOWS_ERROR)
    } else {
        Cell::new(text)
    }
}

/// The text without spaces before opening quotes. The csv crate would read a stray quote as best it could,
/// and might swallow rows, so that is an error at its position here.
fn check_quotes(text: &str, separator: u8) -> Result<String, (usize, &'static str)> {
    let (bytes, mut tidy, mut at) = (text.as_bytes(), String::with_capacity(text.len()), 0);
    let past_spaces = |from: usize| {
        from + bytes[from..]
            .iter()
            .take_while(|&&byte| byte == b' ')
            .count()
    };
    while at < bytes.len() {
        let mut end = past_spaces(at);
        if bytes.get(end) == Some(&b'"') {
            at = end;
            while bytes.get(end) == Some(&b'"') {
                end += 2 + memchr::memchr(b'"', &bytes[end + 1..])
                    .ok_or((at, "a quote is opened here and never closed"))?;
            }
            if bytes
                .get(past_spaces(end))
                .is_some_and(|&next| next != separator && next != b'\n')
            {
                return Err((
                    at,
                    "a cell starts with a quote, and goes on after the closing one",
                ));
            }
        }
        let next = memchr::memchr2(separator, b'\n', &bytes[end..])
            .map_or(bytes.len(), |found| end + found + 1);
        tidy += &text[at..next];
        at = next;
    }
    Ok(tidy)
}
