//! Warnings of rows that become cards, but are probably headings, totals or notes.

use super::cell::{Cell, Merge};
use super::columns::{Columns, name_key};
use super::row::Row;
use crate::base::diagnostics::{Code, Diagnostic};

/// Why a row does not look like a card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symptom {
    RepeatedHeader,
    Total,
    MergedAcross,
    Blank,
}

/// All the rows that have one symptom. They share a warning.
struct Finding<'a> {
    symptom: Symptom,
    first_row: &'a Row,
    further_rows: usize,
}

/// One warning for each symptom that the rows with the `printed` indices show. `wanted` names the
/// columns that the layout uses.
pub(super) fn warnings(
    columns: &Columns,
    rows: &[Row],
    printed: impl Iterator<Item = usize>,
    wanted: &[String],
) -> Vec<Diagnostic> {
    let used_columns = indices_of(wanted, columns);
    let mut findings: Vec<Finding> = Vec::new();
    let mut is_first_printed = false;

    for index in printed {
        is_first_printed |= index == 0;
        let row = &rows[index];
        let is_last = index + 1 == rows.len();

        let symptom = if repeats_header(row, columns) {
            Symptom::RepeatedHeader
        } else if is_last && starts_like_a_total(row) {
            Symptom::Total
        } else if is_merged_across(row, &used_columns) {
            Symptom::MergedAcross
        } else if is_blank(row, &used_columns) {
            Symptom::Blank
        } else {
            continue;
        };

        match findings.iter_mut().find(|known| known.symptom == symptom) {
            Some(known) => known.further_rows += 1,
            None => findings.push(Finding {
                symptom,
                first_row: row,
                further_rows: 0,
            }),
        }
    }

    let mut diagnostics: Vec<Diagnostic> = findings.iter().map(warning).collect();
    if is_first_printed
        && let [first, others @ ..] = rows
        && holds_units(first, others)
    {
        diagnostics.push(units_note().at(&first.place));
    }
    diagnostics
}

/// Whether `first` has only words above columns of numbers, and lacks what all `others` have.
fn holds_units(first: &Row, others: &[Row]) -> bool {
    let has_digit = |text: &str| text.contains(char::is_numeric);
    let mut lacks_a_value = false;

    for (column, cell) in first.cells.iter().enumerate() {
        let mut below = others.iter().map(|row| text_in(row, column));

        if cell.is_blank() {
            lacks_a_value |= below.all(|text| !text.is_empty());
        } else if has_digit(&cell.text) || !below.all(has_digit) {
            return false;
        }
    }
    lacks_a_value && !others.is_empty()
}

fn text_in(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", |cell| &cell.text)
}

fn units_note() -> Diagnostic {
    let message = "this row looks like the units of its columns, and becomes a card";
    Diagnostic::advice(Code::UnitsRow, message)
        .hint("if it is, delete it or move it above the header")
}

/// The indices of the columns that have one of the `names`.
fn indices_of(names: &[String], columns: &Columns) -> Vec<usize> {
    let mut indices = Vec::new();
    for name in names {
        indices.extend(columns.matching(&name_key(name)));
    }
    indices
}

fn repeats_header(row: &Row, columns: &Columns) -> bool {
    row.texts()
        .map(name_key)
        .eq(columns.keys().iter().map(String::as_str))
}

fn starts_like_a_total(row: &Row) -> bool {
    let Some(first) = row.cells.iter().find(|cell| !cell.is_blank()) else {
        return false;
    };
    let word = name_key(&first.text);
    matches!(word.trim_end_matches(':'), "total" | "totals" | "sum")
}

fn is_merged_across(row: &Row, used_columns: &[usize]) -> bool {
    cells_in(row, used_columns).any(|cell| cell.merge == Some(Merge::FromLeft))
}

fn is_blank(row: &Row, used_columns: &[usize]) -> bool {
    // A column of tick boxes says FALSE in rows that nobody has filled in.
    let is_unfilled = |cell: &Cell| cell.is_blank() || cell.text == "FALSE";
    !used_columns.is_empty() && cells_in(row, used_columns).all(is_unfilled)
}

fn cells_in<'a>(row: &'a Row, columns: &[usize]) -> impl Iterator<Item = &'a Cell> {
    columns.iter().filter_map(|&column| row.cells.get(column))
}

fn warning(finding: &Finding) -> Diagnostic {
    let warning = symptom_warning(&finding.symptom).at(&finding.first_row.place);
    match finding.further_rows {
        0 => warning,
        count => warning.note(format!("and so for {count} more")),
    }
}

fn symptom_warning(symptom: &Symptom) -> Diagnostic {
    match symptom {
        Symptom::RepeatedHeader => {
            becomes_a_card(Code::RepeatedHeader, "repeats the header").hint("delete it")
        }
        Symptom::Total => becomes_a_card(Code::TotalRow, "looks like a total")
            .hint("delete it, or move it above the header"),
        Symptom::MergedAcross => {
            becomes_a_card(Code::MergedRow, "has cells merged across its columns")
                .hint("delete it if it is a heading; else unmerge them")
        }
        Symptom::Blank => becomes_a_card(
            Code::BlankRow,
            "is blank in every column that the layout uses",
        )
        .hint("delete it, or leave such rows out with filter"),
    }
}

fn becomes_a_card(code: Code, description: &str) -> Diagnostic {
    Diagnostic::warning(code, format!("this row {description}, and becomes a card"))
}
