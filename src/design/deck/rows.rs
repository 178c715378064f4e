//! A deck's table of data, and the rows of it that are printed.

use super::card::{Card, short_name};
use super::compute::add_columns;
use super::finished::{COPIES_COLUMN, Finished};
use super::keys::DeckKeys;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Size;
use crate::design::element::Parts;
use crate::design::misplaced::refuse_if_given;
use crate::design::select::Condition;
use crate::design::sources::Sources;
use crate::input::table::{Record, Table, is_about_pages};
use crate::input::template::{Scope, TextUse, variable_name};
use crate::input::toml::{Entry, Node};
use crate::model::piece::{DataRow, PieceKind};

/// A deck's data.
pub(super) struct Rows {
    pub table: Table,
    /// The rows that are printed, in the order of the table.
    pub cards: Vec<Card>,
}

impl Rows {
    /// Picks the rows of `table` that are printed. One that is at fault is reported and left out.
    pub fn select(
        table: Table,
        keys: &DeckKeys,
        kind: PieceKind,
        parts: &Parts,
        report: &mut Report,
    ) -> Rows {
        let mut cards = Vec::new();
        for row in 0..table.len() {
            match read_card(&table, row, keys) {
                Ok(Some(card)) => cards.push(card),
                Ok(None) => {}
                Err(error) => report.add(naming_the_row(error, &table.row(row), kind)),
            }
        }

        for element in keys.elements() {
            if let Some(condition) = &element.when
                && holds_for_no_row(condition, &table)
            {
                report.add(never_met(condition));
            }
        }

        if keys.data.is_some() {
            let printed = cards.iter().map(|card| card.row);
            report.extend(table.stray_row_warnings(printed, &keys.columns(parts)));
        }
        Rows { table, cards }
    }
}

/// Loads or makes the table of the deck that is written as `deck` and has these `keys`. Its rows may
/// be finished pictures, for faces of `size`.
pub(super) fn load_table(
    deck: &Entry,
    keys: &DeckKeys,
    size: Size,
    sources: Sources,
    report: &mut Report,
) -> Result<(Table, Option<Finished>)> {
    let mut row_keys = deck.node.entries().iter().filter(|entry| gives_rows(entry));
    let source = row_keys.next();
    if let (Some(first), Some(second)) = (source, row_keys.next()) {
        return Err(two_sources(first, second));
    }
    if keys.data.is_none() {
        refuse_if_given(&keys.sheet, "sheet", "needs data")?;
        refuse_if_given(
            &keys.source,
            "source",
            "needs data, which names the file to renew",
        )?;
    }

    let mut finished = None;
    let keep_pictures = |(pictures, table)| {
        finished = Some(pictures);
        table
    };
    let table = if let Some(path) = &keys.data {
        let wanted = keys.columns(sources.parts);
        let table = Table::load(path, keys.sheet.as_ref(), &wanted, sources.world, report);
        table.map_err(|error| match error.kind() {
            Code::MissingFile if keys.source.is_some() => {
                error.hint("`punchboard pull` fetches it from its source")
            }
            _ => error,
        })
    } else if let Some(files) = &keys.files {
        Finished::from_files(files, sources, report).map(keep_pictures)
    } else if let Some(slice) = &keys.slice {
        Finished::from_slice(slice, size, sources, report).map(keep_pictures)
    } else if let Some(rows) = &keys.cards {
        Table::inline(rows)
    } else if let Some(lists) = &keys.combine {
        Table::combined(lists, &lists.place)
    } else {
        let count = keys.count.as_ref().map_or(1, |count| count.get() as usize);
        Table::counted(count, &deck.place)
    };

    let place = source.map_or(&deck.place, |entry| &entry.node.place);
    let mut table = table.map_err(|error| error.at(place))?;

    if let Some(compute) = &keys.compute {
        add_columns(&mut table, compute)?;
    }
    Ok((table, finished))
}

fn gives_rows(entry: &Entry) -> bool {
    matches!(
        &*entry.key,
        "data" | "cards" | "combine" | "count" | "files" | "slice"
    )
}

/// The rows that the filter of `deck` leaves out, if the command line has given any of that filter.
pub(super) fn rows_hidden_for_one_run(
    deck: &Entry,
    table: &Table,
    keys: &DeckKeys,
) -> Vec<DataRow> {
    let is_for_one_run = deck.node.get("filter").is_some_and(has_part_from_no_file);
    let Some(filter) = keys.filter.as_ref().filter(|_| is_for_one_run) else {
        return Vec::new();
    };

    let mut hidden = Vec::new();
    for row in 0..table.len() {
        let record = table.row(row);
        if matches!(filter.holds(&record), Ok(false))
            && let Ok(name) = card_name(&record, keys)
        {
            hidden.push(DataRow {
                number: row + 1,
                name,
                place: record.place().clone(),
            });
        }
    }
    hidden
}

fn has_part_from_no_file(node: &Node) -> bool {
    let values = node.entries().iter().map(|entry| &entry.node);
    let mut parts = values.chain(node.as_list().unwrap_or_default());

    node.place.file().is_none() || parts.any(has_part_from_no_file)
}

/// Gives `None` if the row is filtered out or has no copies.
fn read_card(table: &Table, row: usize, keys: &DeckKeys) -> Result<Option<Card>> {
    let record = table.row(row);
    if let Some(filter) = &keys.filter
        && !filter.holds(&record)?
    {
        return Ok(None);
    }

    let name = card_name(&record, keys)?;
    let copies = match &keys.copies {
        Some(copies) => copies.count(&record)?,
        None if keys.files.is_some() => record.field(COPIES_COLUMN)?.text.parse().unwrap_or(1),
        None => 1,
    };

    if copies == 0 {
        return Ok(None);
    }
    Ok(Some(Card { row, name, copies }))
}

/// A mistake in a formula points at the formula, so a note must tell which row it was found in.
fn naming_the_row(error: Diagnostic, record: &Record, kind: PieceKind) -> Diagnostic {
    if error.kind() != Code::BadFormula {
        return error;
    }

    let name = record.usual_name().unwrap_or_default();
    error.note(format!(
        "on {} \"{name}\", from {}",
        kind.noun(),
        record.place()
    ))
}

/// What a row is called, on one short line.
fn card_name(record: &Record, keys: &DeckKeys) -> Result<String> {
    let name = match &keys.name {
        Some(template) => template.fill(record, TextUse::Other)?.value,
        None => record.usual_name().unwrap_or_default().to_owned(),
    };

    Ok(short_name(&name))
}

/// A condition that cannot be tested does not count here: drawing reports that as an error. Nor does
/// one on the further cards of a row, as only drawing finds those; nor one with a variable, which is
/// a switch that may well be off.
fn holds_for_no_row(condition: &Condition, table: &Table) -> bool {
    let is_beyond_rows = |name| is_about_pages(name) || variable_name(name).is_some();
    let mut names = condition.names();
    if names.any(|name| is_beyond_rows(name) && !table.has_column(name)) {
        return false;
    }
    (0..table.len()).all(|row| matches!(condition.holds(&table.row(row)), Ok(false)))
}

fn never_met(condition: &Condition) -> Diagnostic {
    Diagnostic::warning(Code::NoMatch, "no row meets this condition")
        .at(&condition.place)
        .hint("check its spelling against the data")
}

fn two_sources(first: &Entry, second: &Entry) -> Diagnostic {
    let message = format!("{} and {} both give the rows", first.key, second.key);
    Diagnostic::error(Code::ConflictingKeys, message)
        .at(&second.place)
        .hint("keep one of the two; for several of each row, use copies")
}
