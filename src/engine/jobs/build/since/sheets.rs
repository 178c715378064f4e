//! The sheets of one board that the stock lacks.

use std::collections::HashSet;

use super::stock::Stock;
use crate::base::diagnostics::{Code, Diagnostic, Report, listed};
use crate::base::parallel;
use crate::model::fingerprint::{Fingerprint, Version, has_ink_that_v1_misses};
use crate::model::page::{Page, PageRole, TilePage};
use crate::model::settings::PrintSettings;

/// The pages to print of one tiled piece.
pub(super) struct LackingSheets {
    /// The name of each, and the copy that it is for.
    names: HashSet<(String, usize)>,
    /// A board of which no sheet can be reused needs its guide again.
    needs_guide: bool,
}

impl LackingSheets {
    /// Takes from `stock` what it has of the `tiles` of the board called `board`.
    pub fn new(
        board: &str,
        tiles: &[&TilePage],
        print: &PrintSettings,
        stock: &mut Stock,
        report: &mut Report,
    ) -> LackingSheets {
        // A board's sheets are recorded all at once, so they have one version. The first knows of
        // no backs, so none of its sheets can stand for one that has a back.
        let is_two_sided = tiles.iter().any(|tile| tile.is_two_sided);
        let version = if stock.has_version(Version::V1) && !is_two_sided {
            Version::V1
        } else {
            Version::V2
        };
        let sheets = parallel::map(tiles, |&tile| Sheet {
            tile,
            fingerprint: Fingerprint::of_sheet(tile, print, version),
        });

        let mut names = HashSet::new();
        let mut reused = Vec::new();
        for sheet in sheets {
            if stock.take(&sheet.fingerprint, 1) == 1 {
                reused.push(sheet);
            } else {
                names.insert(name_and_copy(sheet.tile));
            }
        }

        let mut lacking = LackingSheets {
            names,
            needs_guide: reused.is_empty(),
        };
        if version == Version::V1 && !reused.is_empty() {
            lacking.allow_for_v1(board, &reused, stock, report);
        }
        lacking
    }

    /// Version 1 does not see all ink. Where the board has changed, a sheet with such ink is printed
    /// again. Where nothing seems to have, it is only named.
    fn allow_for_v1(
        &mut self,
        board: &str,
        reused: &[Sheet],
        stock: &mut Stock,
        report: &mut Report,
    ) {
        let doubts = parallel::map(reused, |sheet| {
            has_ink_that_v1_misses(sheet.tile).then_some(sheet)
        });
        let doubtful: Vec<&Sheet> = doubts.into_iter().flatten().collect();

        if self.names.is_empty() {
            if !doubtful.is_empty() {
                report.add(not_compared_in_full(board, &doubtful));
            }
            return;
        }

        for sheet in &doubtful {
            stock.put_back(&sheet.fingerprint);
            self.names.insert(name_and_copy(sheet.tile));
        }
        report.add(may_have_missed_a_change(board, &doubtful));
    }

    /// Whether to print this page of the board.
    pub fn includes(&self, page: &Page) -> bool {
        match &page.role {
            PageRole::Guide => self.needs_guide,
            PageRole::Tile(tile) => self.names.contains(&name_and_copy(tile)),
            _ => true,
        }
    }
}

/// A sheet of the board as it is to be, with its fingerprint in the version of the stock.
struct Sheet<'a> {
    tile: &'a TilePage,
    fingerprint: Fingerprint,
}

fn name_and_copy(tile: &TilePage) -> (String, usize) {
    (tile.name.clone(), tile.copy)
}

/// Some sheets in words, such as "sheets A1 and B1".
fn named(sheets: &[&Sheet]) -> String {
    let noun = if sheets.len() == 1 { "sheet" } else { "sheets" };
    let names = listed(sheets.iter().map(|sheet| &sheet.tile.name), "and");
    format!("{noun} {names}")
}

fn old_fingerprints(board: &str) -> Diagnostic {
    let message = format!(
        "\"{board}\" was printed by punchboard 0.1.0, whose fingerprints can miss the edge of an \
         open path, a pointed corner or a large letter"
    );
    Diagnostic::advice(Code::NotCompared, message)
}

fn not_compared_in_full(board: &str, doubtful: &[&Sheet]) -> Diagnostic {
    old_fingerprints(board)
        .note(format!("there is such ink on {}", named(doubtful)))
        .hint("if you have changed it, print the board without --since")
}

fn may_have_missed_a_change(board: &str, reprinted: &[&Sheet]) -> Diagnostic {
    let mut note = old_fingerprints(board);
    if !reprinted.is_empty() {
        let sheets = named(reprinted);
        note = note.note(format!(
            "there is such ink on {sheets}, so that is printed too"
        ));
    }
    note.hint("if you have moved or removed such a thing, look at the sheets where it was")
}
