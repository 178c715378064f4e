//! From a layout's components to pieces.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::Layout;
use crate::diag::{Diagnostic, Report, Result};
use crate::element::{Inset, Studio};
use crate::length::Length;
use crate::limits;
use crate::piece::Piece;
use crate::read::At;

/// Boards that have been drawn for placing on other pieces.
type Drawn = Mutex<HashMap<String, Inset>>;

impl Layout {
    /// The pieces of the chosen components, in the order of the file. Boards get `bleed`.
    pub(crate) fn pieces(&self, bleed: Length, report: &mut Report) -> Vec<Piece> {
        let drawn = Drawn::default();
        let piece = |board: &crate::component::Board| {
            self.in_studio(&[&board.name], &drawn, |studio| board.piece(studio, bleed, report))
        };
        self.chosen_boards().map(piece).collect()
    }

    /// `within` names the boards that are being drawn, the outermost first.
    fn in_studio<T>(&self, within: &[&str], drawn: &Drawn, work: impl FnOnce(Studio) -> T) -> T {
        let boards = |name: &At<String>, report: &mut Report| {
            self.inset(name, within, drawn, report).map_err(|e| e.at(&name.place))
        };
        work(Studio { context: &self.context, fonts: &self.fonts, gallery: &self.gallery, boards: &boards })
    }

    fn inset(&self, name: &str, within: &[&str], drawn: &Drawn, report: &mut Report) -> Result<Inset> {
        let board = self.boards.iter().find(|board| *board.name == *name).ok_or_else(|| {
            let names: Vec<_> = self.boards.iter().map(|board| &board.name).collect();
            Diagnostic::error("unknown-name", format!("there is no [board.{name}]"))
                .suggest(name, &names, "boards")
        })?;
        if within.contains(&name) {
            return Err(Diagnostic::error("board-cycle", format!("\"{name}\" is placed on itself"))
                .note(format!("{} → {name}", within.join(" → ")))
                .hint("a board that extends another inherits its draw list; give it draw = []"));
        }
        limits::NESTING.check(within.len() * 4, "this chain of boards on boards")?;
        let all = || drawn.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(inset) = all().get(name) {
            return Ok(inset.clone());
        }
        let inset =
            self.in_studio(&[within, &[name]].concat(), drawn, |studio| board.inset(studio, report))?;
        all().insert(name.to_owned(), inset.clone());
        Ok(inset)
    }
}
