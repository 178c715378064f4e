//! Excel workbooks. calamine reads the values; the number formats, which it leaves out, are read here.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx};

use super::workbook::{Archive, Tag, unreadable};
use super::{Cell, Lines};
use crate::diag::{Report, Result};
use crate::grid::Address;
use crate::limits;

/// The chosen sheet's name and rows.
pub(super) fn read(
    archive: &mut Archive,
    bytes: &[u8],
    choose: impl FnOnce(&[String], &mut Report) -> Result<usize>,
    report: &mut Report,
) -> Result<(String, Lines)> {
    let name = archive.name;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(name, &error))?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let mut has_text = |sheet: &String| {
        let Ok(mut cells) = book.worksheet_cells_reader(sheet) else { return false };
        std::iter::from_fn(|| cells.next_cell().ok().flatten())
            .any(|cell| *cell.get_value() != DataRef::Empty)
    };
    let names: Vec<String> = sheets.into_iter().map(|sheet| sheet.name).filter(&mut has_text).collect();
    let sheet = &names[choose(&names, report)?];
    let looks = Looks::read(archive, sheet)?;

    let mut rows: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    let mut cells = book.worksheet_cells_reader(sheet).map_err(|error| unreadable(name, &error))?;
    let mut count = 0;
    while let Some(cell) = cells.next_cell().map_err(|error| unreadable(name, &error))? {
        let (row, column) = cell.get_position();
        let (at, column) = (Address::new(row as i32 + 1, column as i32 + 1), column as usize);
        let shown = match cell.get_value() {
            DataRef::Empty if looks.uncomputed.contains(&at) => {
                Cell { text: String::new(), fault: Some("has a formula that was never worked out") }
            }
            DataRef::Empty => continue,
            DataRef::Int(number) => looks.show(*number as f64, at),
            DataRef::Float(number) => looks.show(*number, at),
            DataRef::DateTime(moment) => looks.show(moment.as_f64(), at),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                Cell::new(text)
            }
            DataRef::SharedString(text) => Cell::new(text),
            DataRef::Bool(truth) => Cell::new(if *truth { "TRUE" } else { "FALSE" }),
            DataRef::Error(_) => Cell { text: String::new(), fault: Some("shows an error") },
        };
        limits::COLUMNS.check(column + 1, name)?;
        let cells = rows.entry(at.row as usize).or_default();
        count += (column + 1).saturating_sub(cells.len()) + shown.text.len() / 32;
        limits::TABLE_CELLS.check(count, name)?;
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = shown;
    }
    Ok((sheet.clone(), rows.into_iter().collect()))
}

/// How one sheet shows its numbers.
#[derive(Default)]
struct Looks {
    /// The format of each cell style.
    formats: Vec<Option<String>>,
    styles: HashMap<Address, usize>,
    uncomputed: std::collections::HashSet<Address>,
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
                part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            }
            Ok(())
        })?;
        let (mut own, mut in_cell_styles) = (HashMap::new(), false);
        archive.scan("xl/styles.xml", |tag| {
            match tag {
                Tag::Start("numFmt", keys) => own.extend(keys.number("numFmtId").zip(keys.get("formatCode"))),
                Tag::Start("cellXfs", _) | Tag::End("cellXfs") => in_cell_styles ^= true,
                Tag::Start("xf", keys) if in_cell_styles => {
                    let id = keys.number("numFmtId").unwrap_or(0);
                    looks.formats.push(
                        own.get(&id)
                            .cloned()
                            .or_else(|| ssfmt::format_code_from_id(id as u32).map(String::from)),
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
                    at = Address::new(keys.number("r").map_or(at.row.saturating_add(1), |row| row as i32), 0)
                }
                Tag::Start("c", keys) => {
                    at = keys
                        .get("r")
                        .and_then(|name| Address::from_name(&name))
                        .unwrap_or(Address::new(at.row, at.column.saturating_add(1)));
                    is_text = keys.get("t").as_deref() == Some("str");
                    looks.styles.extend(keys.number("s").filter(|&style| style > 0).map(|style| (at, style)));
                }
                Tag::Start("f", _) if !is_text => _ = looks.uncomputed.insert(at),
                _ => {}
            }
            Ok(())
        })?;
        Ok(looks)
    }

    fn show(&self, number: f64, at: Address) -> Cell {
        let format = self.formats.get(self.styles.get(&at).copied().unwrap_or(0)).and_then(Option::as_deref);
        match ssfmt::format(number, format.unwrap_or("General"), &self.options) {
            Ok(text) => Cell::new(&text),
            Err(_) => Cell { text: String::new(), fault: Some("has a number format that cannot be read") },
        }
    }
}
