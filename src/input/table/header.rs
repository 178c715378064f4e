//! Finding the line that names the columns, which may stand below a title.

use std::cmp::Reverse;

use super::cell::Line;
use super::columns::name_key;

/// A header is looked for among this many lines.
const LINES_SEARCHED: usize = 30;

/// The line that names the columns. Where there are no lines, all its figures are 0.
#[derive(Default)]
pub(super) struct Header {
    /// The header's position among the lines.
    pub index: usize,
    /// How many cells it has.
    pub width: usize,
    /// How many of the wanted columns it names.
    pub wanted_count: usize,
}

/// The first line that names the most of the `wanted` columns, and if possible is no title.
pub(super) fn find_header(lines: &[Line], wanted: &[String]) -> Header {
    let lines = &lines[..lines.len().min(LINES_SEARCHED)];

    // A title fills one cell, where the table below it fills more.
    let is_wide = lines.iter().any(|line| line.filled_count() > 1);
    let min_filled = if is_wide { 2 } else { 1 };

    let candidates = lines.iter().enumerate().map(|(index, line)| Header {
        index,
        width: line.cells.len(),
        wanted_count: count_wanted(line, wanted),
    });
    let best = candidates.max_by_key(|header| {
        let is_no_title = lines[header.index].filled_count() >= min_filled;
        (header.wanted_count, is_no_title, Reverse(header.index))
    });
    best.unwrap_or_default()
}

fn count_wanted(line: &Line, wanted: &[String]) -> usize {
    let keys: Vec<String> = line.cells.iter().map(|cell| name_key(&cell.text)).collect();
    wanted
        .iter()
        .filter(|name| keys.contains(&name_key(name)))
        .count()
}
