//! Excel workbooks. calamine reads the values; the number formats, which it leaves out, are read here.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx};

use super::workbook::{Archive, Sheets, Tag, unmerge, unreadable};
use super::{Cell, Lines, SHOWS_ERROR, UNCOMPUTED, shown};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::geometry::grid::Address;

pub(super) struct Book<'a> {
    archive: Archive<'a>,
    values: Xlsx<Cursor<&'a [u8]>>,
    names: Vec<(String, bool)>,
}

impl<'a> Book<'a> {
    pub fn open(archive: Archive<'a>, bytes: &'a [u8]) -> Result<Book<'a>> {
        let mut values =
            Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(archive.name, &error))?;
        let sheets = values.sheets_metadata().to_vec();
        let has_text = |(sheet, _): &(String, bool)| {
            let Ok(mut cells) = values.worksheet_cells_reader(sheet) else {
                return false;
            };
            std::iter::from_fn(|| cells.next_cell().ok().flatten())
                .any(|cell| *cell.get_value() != DataRef::Empty)
        };
        let names = sheets
            .into_iter()
            .map(|sheet| (sheet.name, sheet.visible != SheetVisible::Visible))
            .filter(has_text)
            .collect();
        Ok(Book {
            archive,
            values,
            names,
        })
    }
}

impl Sheets for Book<'_> {
    fn names(&self) -> Vec<(String, bool)> {
        self.names.clone()
    }

    fn lines(&mut self, sheet: &str) -> Result<Lines> {
        let (name, looks) = (self.archive.name, Looks::read(&mut self.archive, sheet)?);
        let mut rows: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        let mut cells = self
            .values
            .worksheet_cells_reader(sheet)
            .map_err(|error| unreadable(name, &error))?;
        let mut count = 0;
        while let Some(cell) = cells
            .next_cell()
            .map_err(|error| unreadable(name, &error))?
        {
            let (row, column) = cell.get_position();
            let (at, column) = (
                Address::new(row as i32 + 1, column as i32 + 1),
                column as usize,
            );
            let shown = match cell.get_value() {
                DataRef::Empty if looks.formulas.contains(&at) => Cell::faulty(UNCOMPUTED),
                DataRef::Empty => continue,
                DataRef::Int(number) => looks.number(*number as f64, at),
                DataRef::Float(number) => looks.number(*number, at),
                DataRef::DateTime(moment) => looks.number(moment.as_f64(), at),
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                    looks.text(text, at)
                }
                DataRef::SharedString(text) => looks.text(text, at),
                DataRef::Bool(truth) => Cell::new(if *truth { "TRUE" } else { "FALSE" }),
                DataRef::Error(_) => Cell::faulty(SHOWS_ERROR),
            };
            limits::COLUMNS.check(column + 1, name)?;
            let cells = rows.entry(at.row as usize).or_default();
            count += (column + 1).saturating_sub(cells.len()) + shown.text.len() / 32;
            limits::TABLE_CELLS.check(count, name)?;
            cells.resize(cells.len().max(column + 1), Cell::default());
            cells[column] = shown;
        }
        let mut lines = rows.into_iter().collect();
        unmerge(&mut lines, &looks.merged, name).map(|()| lines)
    }
}

/// How one sheet shows its numbers.
#[derive(Default)]
struct Looks {
    /// The format of each cell style.
    formats: Vec<Option<String>>,
    styles: HashMap<Address, usize>,
    /// Those that do not give a text.
    formulas: HashSet<Address>,
    /// Whether the file asks for its formulas to be worked out again.
    is_stale: bool,
    merged: Vec<[Address; 2]>,
    options: ssfmt::FormatOptions,
}

impl Looks {
    fn read(archive: &mut Archive, sheet: &str) -> Result<Looks> {
        let (mut looks, mut link, mut part) = (Looks::default(), None, String::new());
        archive.scan("xl/workbook.xml", |tag| {
            match tag {
                Tag::Start("sheet", keys) if keys.get("name").as_deref() == Some(sheet) => {
                    link = keys.get("id")
                }
                Tag::Start("calcPr", keys) => {
                    looks.is_stale =
                        matches!(keys.get("fullCalcOnLoad").as_deref(), Some("1" | "true"))
                }
                Tag::Start("workbookPr", keys)
                    if matches!(keys.get("date1904").as_deref(), Some("1" | "true")) =>
                {
                    looks.options.date_system = ssfmt::DateSystem::Date1904;
                }
                _ => {}
            }
            Ok(())
        })?;
        archive.scan("xl/_rels/workbook.xml.rels", |tag| {
            if let Tag::Start("Relationship", keys) = tag
                && keys.get("Id") == link
            {
                let target = keys.get("Target").unwrap_or_default();
                part = target
                    .strip_prefix('/')
                    .map_or_else(|| format!("xl/{target}"), str::to_owned);
            }
            Ok(())
        })?;
        let (mut own, mut in_cell_styles) = (HashMap::new(), false);
        archive.scan("xl/styles.xml", |tag| {
            match tag {
                Tag::Start("numFmt", keys) => {
                    own.extend(keys.number("numFmtId").zip(keys.get("formatCode")))
                }
                Tag::Start("cellXfs", _) | Tag::End("cellXfs") => in_cell_styles ^= true,
                Tag::Start("xf", keys) if in_cell_styles => {
                    let id = keys.number("numFmtId").unwrap_or(0);
                    looks.formats.push(
                        own.get(&id)
                            .cloned()
                            .or_else(|| shown::built_in(id).map(String::from)),
                    );
                }
                _ => {}
            }
            Ok(())
        })?;
        let (mut at, mut is_text) = (Address::new(0, 0), false);
        archive.scan(&part, |tag| {
            match tag {
                Tag::Start("row", keys) => {
                    at = Address::new(
                        keys.number("r")
                            .map_or(at.row.saturating_add(1), |row| row as i32),
                        0,
                    )
                }
                Tag::Start("c", keys) => {
                    at = keys
                        .get("r")
                        .and_then(|name| Address::from_name(&name))
                        .unwrap_or(Address::new(at.row, at.column.saturating_add(1)));
                    is_text = keys.get("t").as_deref() == Some("str");
                    looks.styles.extend(
                        keys.number("s")
                            .filter(|&style| style > 0)
                            .map(|style| (at, style)),
                    );
                }
                Tag::Start("f", _) if !is_text => _ = looks.formulas.insert(at),
                Tag::Start("mergeCell", keys) => {
                    let ends = |range: String| {
                        Some(
                            [range.split_once(':')?.0, range.split_once(':')?.1]
                                .map(Address::from_name),
                        )
                    };
                    if let Some([Some(first), Some(last)]) = keys.get("ref").and_then(ends) {
                        looks.merged.push([first, last]);
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(looks)
    }

    fn format(&self, at: Address) -> &str {
        let format = self.formats.get(self.styles.get(&at).copied().unwrap_or(0));
        format.and_then(Option::as_deref).unwrap_or("General")
    }

    fn number(&self, number: f64, at: Address) -> Cell {
        // Programs that cannot work formulas out store 0, and ask the next one to.
        if self.is_stale && number == 0.0 && self.formulas.contains(&at) {
            return Cell::faulty(UNCOMPUTED);
        }
        let text = shown::number(number, self.format(at), &self.options);
        text.map_or_else(Cell::faulty, |text| Cell {
            stored: Some(number),
            ..Cell::new(&text)
        })
    }

    fn text(&self, text: &str, at: Address) -> Cell {
        Cell::new(&shown::text(text, self.format(at), &self.options))
    }
}
