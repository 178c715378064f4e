//! Checking the quotes of delimited text before it is split.
//!
//! The csv crate reads a stray quote as best it can, and may swallow rows in doing so.

use memchr::{memchr, memchr2};

/// A cell whose quotes break the rules of CSV.
pub(super) struct StrayQuote {
    /// Where in the text the cell's opening quote stands.
    pub offset: usize,
    pub message: &'static str,
}

/// `text` without the spaces before opening quotes, after which the csv crate would take a quote
/// for text. Fails at the first stray quote.
pub(super) fn tidy(text: &str, separator: u8) -> Result<String, StrayQuote> {
    let bytes = text.as_bytes();
    let mut tidied = String::with_capacity(text.len());
    let mut cell_start = 0;

    while cell_start < bytes.len() {
        let mut cursor = skip_spaces(bytes, cell_start);
        if bytes.get(cursor) == Some(&b'"') {
            cell_start = cursor;
            cursor = skip_quoted(bytes, cell_start, separator)?;
        }

        let next_cell = match memchr2(separator, b'\n', &bytes[cursor..]) {
            Some(distance) => cursor + distance + 1,
            None => bytes.len(),
        };
        tidied += &text[cell_start..next_cell];
        cell_start = next_cell;
    }

    Ok(tidied)
}

/// Whether the quotes in tab-separated `text` can be part of its cells, as some programs put none
/// round a cell. That cannot be so if a quoted cell runs on past a tab or a line's end.
pub(super) fn may_be_literal(text: &str) -> bool {
    let is_left_open = |cell: &str| cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
    !text.split(['\t', '\n']).any(is_left_open)
}

/// The offset just after the closing quote of the cell that is opened at `opening`.
fn skip_quoted(bytes: &[u8], opening: usize, separator: u8) -> Result<usize, StrayQuote> {
    // A doubled quote inside the cell closes one quoted stretch and opens the next.
    let mut cursor = opening;
    while bytes.get(cursor) == Some(&b'"') {
        let inside = cursor + 1;
        let Some(length) = memchr(b'"', &bytes[inside..]) else {
            return Err(StrayQuote {
                offset: opening,
                message: "a quote is opened here and never closed",
            });
        };
        cursor = inside + length + 1;
    }

    match bytes.get(skip_spaces(bytes, cursor)) {
        Some(&next) if next != separator && next != b'\n' => Err(StrayQuote {
            offset: opening,
            message: "a cell starts with a quote, and goes on after the closing one",
        }),
        _ => Ok(cursor),
    }
}

fn skip_spaces(bytes: &[u8], start: usize) -> usize {
    start
        + bytes[start..]
            .iter()
            .take_while(|&&byte| byte == b' ')
            .count()
}
