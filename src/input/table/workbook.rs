//! What xlsx and ods files have in common: sheets, in a zip file of XML.

use std::io::{Cursor, Read};

use super::file::find_header;
use super::{Cell, Lines, key};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::base::limits;
use crate::geometry::grid::Address;
use crate::input::toml::{Located, normalize};

/// A workbook of either kind.
pub(super) trait Sheets {
    /// Of the sheets with any text, each with whether it is hidden.
    fn names(&self) -> Vec<(String, bool)>;

    fn lines(&mut self, name: &str) -> Result<Lines>;
}

/// The name and the rows of the sheet that is `named`; or else of the first that has all the wanted `columns`.
pub(super) fn choose_sheet(
    mut book: impl Sheets,
    named: Option<&Located<String>>,
    path: &Located<String>,
    columns: &[String],
    report: &mut Report,
) -> Result<(String, Lines)> {
    let mut sheets = book.names();
    if let Some(named) = named {
        let names: Vec<String> = sheets.into_iter().map(|(name, _)| name).collect();
        let name = names
            .iter()
            .find(|name| key(name) == key(named))
            .ok_or_else(|| {
                Diagnostic::error(
                    Code::UnknownName,
                    format!(
                        "{} has no sheet \"{}\" with anything on it",
                        path.value, named.value
                    ),
                )
                .at(&named.place)
                .suggest(named, &names, "sheets")
            })?;
        return Ok((name.clone(), book.lines(name)?));
    }
    if sheets.iter().any(|(_, is_hidden)| !is_hidden) {
        sheets.retain(|(_, is_hidden)| !is_hidden);
    }
    let needed = columns
        .iter()
        .filter(|name| normalize(name) != "card.number")
        .count();
    let mut has_all = |name: &String| {
        book.lines(name)
            .is_ok_and(|lines| find_header(&lines, columns).1 >= needed)
    };
    let all: Vec<&String> = sheets.iter().map(|(name, _)| name).collect();
    let suited: Vec<&String> = all
        .iter()
        .copied()
        .filter(|name| all.len() > 1 && has_all(name))
        .collect();
    let names = if suited.is_empty() { &all } else { &suited };
    let first = *names
        .first()
        .ok_or_else(|| unreadable(path, &"it has no sheet with anything on it"))?;
    if names.len() > 1 || first != all[0] {
        report.add(
            Diagnostic::warning(
                Code::SeveralSheets,
                format!("{} has several sheets, and \"{first}\" is used", path.value),
            )
            .at(&path.place)
            .hint(format!("choose with sheet = \"…\": {}", listed(&all, "or"))),
        );
    }
    Ok((first.clone(), book.lines(first)?))
}

/// Gives each merged cell's value to the rows that it reaches down into, and marks the cells beside it. `merged`
/// has each one's first and last cell.
pub(super) fn unmerge(lines: &mut Lines, merged: &[[Address; 2]], name: &str) -> Result<()> {
    let mut count = 0;
    for [first, last] in merged {
        let Ok(start) = lines.binary_search_by_key(&(first.row as usize), |(line, _)| *line) else {
            continue;
        };
        let column = (first.column as usize).wrapping_sub(1);
        let Some(value) = lines[start]
            .1
            .get(column)
            .filter(|cell| !cell.is_blank())
            .cloned()
        else {
            continue;
        };
        let end = (last.column.max(first.column) as usize).min(limits::COLUMNS.max as usize);
        for (line, cells) in lines[start..]
            .iter_mut()
            .take_while(|(line, _)| *line <= last.row as usize)
        {
            count += end + value.text.len() / 32;
            limits::TABLE_CELLS.check(count, name)?;
            cells.resize(cells.len().max(end), Cell::default());
            cells[column..end].fill(Cell {
                is_covered: true,
                ..Cell::default()
            });
            cells[column] = Cell {
                is_continued: *line > first.row as usize,
                ..value.clone()
            };
        }
    }
    Ok(())
}

pub(super) fn unreadable(name: &str, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::BadData,
        format!("{name} is not a spreadsheet that can be read"),
    )
    .note(cause.to_string())
    .hint("save it again as .xlsx, .ods or CSV")
}

/// A workbook's zip file, whose unpacked size is within the limit.
pub(super) struct Archive<'a> {
    pub zip: zip::ZipArchive<Cursor<&'a [u8]>>,
    pub name: &'a str,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8], name: &'a str) -> Result<Archive<'a>> {
        let mut zip =
            zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(name, &error))?;
        // The sizes that a zip file states may be false, so its text is counted as it is unpacked.
        let mut total = 0;
        for index in 0..zip.len() {
            let part = zip
                .by_index(index)
                .map_err(|error| unreadable(name, &error))?;
            let mut part = part.take(limits::WORKBOOK_BYTES.max + 1 - total);
            total += std::io::copy(&mut part, &mut std::io::sink())
                .map_err(|error| unreadable(name, &error))?;
            limits::WORKBOOK_BYTES.check(total, name)?;
        }
        Ok(Archive { zip, name })
    }

    /// Calls `visit` with each tag and text of an XML part. A part that is missing is empty.
    pub fn scan(&mut self, part: &str, mut visit: impl FnMut(Tag) -> Result<()>) -> Result<()> {
        use quick_xml::events::Event;
        let name = self.name;
        let Ok(part) = self.zip.by_name(part) else {
            return Ok(());
        };
        let mut reader = quick_xml::Reader::from_reader(std::io::BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match reader
                .read_event_into(&mut buffer)
                .map_err(|error| unreadable(name, &error))?
            {
                Event::Start(element) => visit(Tag::Start(
                    element.local_name().as_ref(),
                    &Attributes(&element),
                ))?,
                Event::End(element) => visit(Tag::End(element.local_name().as_ref()))?,
                Event::Text(text) => visit(Tag::Text(text.as_ref()))?,
                Event::GeneralRef(entity) => {
                    visit(Tag::Text(&unescaped(&format!("&{};", entity.as_ref()))))?
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

pub(super) enum Tag<'a> {
    Start(&'a str, &'a Attributes<'a>),
    End(&'a str),
    Text(&'a str),
}

pub(super) struct Attributes<'a>(&'a quick_xml::events::BytesStart<'a>);

fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

impl Attributes<'_> {
    /// The values of that name, in any namespace.
    pub fn all(&self, name: &str) -> impl Iterator<Item = String> {
        self.0
            .attributes()
            .flatten()
            .filter(move |attribute| attribute.key.local_name().as_ref() == name)
            .map(|found| unescaped(&found.value))
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.all(name).next()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}
