//! The parts of answers for people that several commands share.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use crate::base::diagnostics::{counted, listed};
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::summary::{ComponentSummary, PaperUse, SheetOrientation, summarize};

/// The spaces between the columns of a table.
const COLUMN_GAP: usize = 2;

/// Rows with their columns lined up. A column that is empty throughout takes no room.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let widths = column_widths(rows);
    let lines: Vec<String> = rows.iter().map(|row| table_line(row, &widths)).collect();
    lines.join("\n")
}

fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; column_count];

    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

fn table_line(row: &[String], widths: &[usize]) -> String {
    let mut line = String::new();
    for (cell, &width) in row.iter().zip(widths) {
        if width > 0 {
            line += cell;
            line += &" ".repeat(width + COLUMN_GAP - cell.width());
        }
    }

    // Control characters in a user's names must not steer the terminal.
    line.trim_end().replace(char::is_control, " ")
}

/// A line for each component of a build, with its size, its contents and the paper that it takes.
pub(super) fn component_table(layout: &Layout, document: &Document) -> String {
    let summaries = summarize(layout, document.pieces(), document.pages());
    let rows: Vec<Vec<String>> = summaries.iter().map(component_row).collect();
    table(&rows)
}

fn component_row(component: &ComponentSummary) -> Vec<String> {
    let paper_use = match component.paper_use {
        PaperUse::Pictures => String::new(),
        PaperUse::Nothing => "nothing to print".to_owned(),
        PaperUse::Pages(count) => counted(count, "page"),
        PaperUse::Sheets { paper, orientation } => {
            let sheets = counted(component.sheets, "sheet");
            format!("{sheets}, {paper} {}", orientation_name(orientation))
        }
    };

    let name = component.name.to_owned();
    vec![
        name,
        component.size.to_string(),
        component.contents.to_string(),
        paper_use,
    ]
}

fn orientation_name(orientation: SheetOrientation) -> &'static str {
    match orientation {
        SheetOrientation::Portrait => "portrait",
        SheetOrientation::Landscape => "landscape",
        SheetOrientation::Mixed => "mixed",
    }
}

/// Names up to four files. Of more, it gives the number, the first and the last.
pub(super) fn files_in_brief(files: &[PathBuf]) -> String {
    match files {
        [first, _, _, _, .., last] => format!(
            "{} files, from {} to {}",
            files.len(),
            first.display(),
            last.display()
        ),
        _ => all_files(files),
    }
}

pub(super) fn all_files(files: &[PathBuf]) -> String {
    listed(files.iter().map(|path| path.to_string_lossy()), "and")
}
