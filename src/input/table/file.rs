//! From a data file to a table: its kind, its header, and rows that may not be meant as cards.

use std::sync::Arc;

use super::workbook::{Archive, choose_sheet};
use super::{Cell, Lines, Row, Table, delimited, key, ods, xlsx};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::input::encoding;
use crate::input::toml::Located;
use crate::input::world::World;

/// A header is looked for among this many rows.
const HEADER_SEARCH: usize = 30;

/// The position of the header, and how many of the `wanted` columns it has.
pub(super) fn find_header(lines: &Lines, wanted: &[String]) -> (usize, usize) {
    let filled = |cells: &[Cell]| cells.iter().filter(|cell| !cell.is_blank()).count();
    let matches = |cells: &[Cell]| {
        let keys: Vec<String> = cells.iter().map(|cell| key(&cell.text)).collect();
        wanted
            .iter()
            .filter(|name| keys.contains(&key(name)))
            .count()
    };
    let first = &lines[..lines.len().min(HEADER_SEARCH)];
    // A title fills one cell, where the table below it fills more.
    let is_wide = first.iter().any(|(_, cells)| filled(cells) > 1);
    let scores = first
        .iter()
        .map(|(_, cells)| (matches(cells), filled(cells) > usize::from(is_wide)));
    scores
        .enumerate()
        .rev()
        .max_by_key(|&(_, score)| score)
        .map_or((0, 0), |(at, (matches, _))| (at, matches))
}

/// The name that messages give the file, and its rows.
fn read(
    path: &Located<String>,
    sheet: Option<&Located<String>>,
    wanted: &[String],
    world: &dyn World,
    report: &mut Report,
) -> Result<(String, Lines)> {
    let (bytes, name) = (
        world.read(path, &limits::DATA_BYTES)?,
        world.locate(path).display().to_string(),
    );
    let resave = |what: &str| {
        Diagnostic::error(Code::BadData, format!("{name} is {what}"))
            .hint("save it as .xlsx or .ods without a password, or as CSV")
    };
    if bytes.starts_with(b"PK") && bytes.get(2).is_some_and(|&byte| byte < 8) {
        let mut archive = Archive::open(&bytes, &name)?;
        let (chosen, lines) = if archive.zip.index_for_name("content.xml").is_some() {
            choose_sheet(ods::Book::open(&mut archive)?, sheet, path, wanted, report)?
        } else {
            choose_sheet(
                xlsx::Book::open(archive, &bytes)?,
                sheet,
                path,
                wanted,
                report,
            )?
        };
        return Ok((
            if sheet.is_some() {
                format!("{name}[{chosen}]")
            } else {
                name
            },
            lines,
        ));
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(resave("an old or password-protected Excel file"));
    }
    let (text, warning) = encoding::decode(&bytes, &name)?;
    let start: String = text.trim_start().chars().take(9).collect();
    if ["<?xml", "<!doctype", "<html"]
        .iter()
        .any(|sign| start.to_lowercase().starts_with(sign))
    {
        return Err(resave("XML or a web page"));
    }
    if let Some(sheet) = sheet {
        return Err(
            Diagnostic::error(Code::MisplacedKey, format!("{name} has no sheets"))
                .at(&sheet.place)
                .hint("remove sheet"),
        );
    }
    report.extend(warning);
    delimited::read(&text, &name, wanted).map(|lines| (name, lines))
}

impl Table {
    /// `wanted` names the columns that the layout uses, which tells the header from a title.
    pub fn load(
        path: &Located<String>,
        sheet: Option<&Located<String>>,
        wanted: &[String],
        world: &dyn World,
        report: &mut Report,
    ) -> Result<Table> {
        let (name, mut lines) = read(path, sheet, wanted, world, report)?;
        lines.retain(|(_, cells)| !cells.iter().all(Cell::is_blank));
        if lines.len() < 2 {
            return Err(Diagnostic::error(
                Code::BadData,
                format!("{name} has no rows below a header"),
            )
            .hint("name the columns in the first row, and give each card a row below it"));
        }
        let (name, mut lines): (Arc<str>, _) = (
            name.into(),
            lines.split_off(find_header(&lines, wanted).0).into_iter(),
        );
        let columns = lines
            .next()
            .into_iter()
            .flat_map(|(_, cells)| cells)
            .map(|cell| cell.text.into())
            .collect();
        limits::CARDS.check(lines.len(), &name)?;
        // A header may be merged down over several rows.
        let lines = lines.skip_while(|(_, cells)| cells.iter().any(|cell| cell.is_continued));
        let rows = lines.map(|(line, cells)| Row {
            cells,
            place: Place::row(&name, line),
            name: None,
        });
        Ok(Table::new(columns, rows.collect()))
    }

    /// Warnings of those among a file's `printed` rows that are probably no cards.
    pub fn doubts(
        &self,
        printed: impl Iterator<Item = usize>,
        wanted: &[String],
    ) -> Vec<Diagnostic> {
        let wanted: Vec<String> = wanted.iter().map(|name| key(name)).collect();
        let used: Vec<usize> = (0..self.keys.len())
            .filter(|&at| wanted.contains(&self.keys[at]))
            .collect();
        let doubt = |index: usize| {
            let row = &self.rows[index];
            let in_use = || used.iter().filter_map(|&at| row.cells.get(at));
            let first = || {
                row.cells
                    .iter()
                    .find(|cell| !cell.is_blank())
                    .map(|cell| key(&cell.text))
                    .unwrap_or_default()
            };
            let (code, what, hint) = if row
                .cells
                .iter()
                .map(|cell| key(&cell.text))
                .eq(self.keys.iter().cloned())
            {
                (Code::RepeatedHeader, "repeats the header", "delete it")
            } else if index + 1 == self.len()
                && matches!(first().trim_end_matches(':'), "total" | "totals" | "sum")
            {
                (
                    Code::TotalRow,
                    "looks like a total",
                    "delete it, or move it above the header",
                )
            } else if in_use().any(|cell| cell.is_covered) {
                (
                    Code::MergedRow,
                    "has cells merged across its columns",
                    "delete it if it is a heading; else unmerge them",
                )
            } else if !used.is_empty()
                && in_use().all(|cell| cell.is_blank() || cell.text == "FALSE")
            {
                (
                    Code::BlankRow,
                    "is blank in every column that the layout uses",
                    "delete it, or leave such rows out with filter",
                )
            } else {
                return None;
            };
            Some(
                Diagnostic::warning(code, format!("this row {what}, and becomes a card"))
                    .at(&row.place)
                    .hint(hint),
            )
        };
        let mut doubts: Vec<(Diagnostic, usize)> = Vec::new();
        for doubt in printed.filter_map(doubt) {
            match doubts
                .iter_mut()
                .find(|(known, _)| known.code() == doubt.code())
            {
                Some((_, more)) => *more += 1,
                None => doubts.push((doubt, 0)),
            }
        }
        let counted = |(doubt, more): (Diagnostic, usize)| {
            if more > 0 {
                doubt.note(format!("and so for {more} more"))
            } else {
                doubt
            }
        };
        doubts.into_iter().map(counted).collect()
    }
}
