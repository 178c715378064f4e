//! Trying a board with other values, to see whether it fits its room.

use kurbo::Rect;

use super::key_change::KeyChange;
use super::room::{MeasuredRoom, fits_either_way};
use crate::base::diagnostics::{Error, Report};
use crate::base::length::{Length, Size};
use crate::design::board::{Board, Growth};
use crate::design::component::Component;
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::engine::jobs::edit::Home;
use crate::engine::origin::Origin;
use crate::geometry::grid::Grid;
use crate::geometry::plane::grown;
use crate::impose::Counting;
use crate::model::piece::Piece;

/// The keys of a board whose rules name cells.
const RULE_KEYS: [&str; 5] = ["cells", "edges", "vertices", "paths", "links"];

/// All that stays the same from one trial of a board to the next.
#[derive(Clone)]
pub(super) struct Trial<'a> {
    pub origin: &'a Origin,
    pub options: LoadOptions,
    /// The layout and its board, as they are before any change.
    pub layout: &'a Layout,
    pub board: &'a Board,
    pub room: MeasuredRoom,
}

impl<'a> Trial<'a> {
    /// The same, with no rules on any board. A rule may name a cell that is missing
    /// from the board that is being tried, or from one that extends it.
    pub fn without_rules(&self) -> Trial<'a> {
        let mut trial = self.clone();
        let boards = self
            .layout
            .components()
            .iter()
            .filter_map(Component::as_board);
        for board in boards.filter(|board| board.cells().is_some()) {
            for key in RULE_KEYS {
                trial.options.set(&key_path(&board.name, key), "[]");
            }
        }
        trial
    }

    pub fn board_name(&self) -> &str {
        &self.board.name
    }

    /// Where the board has the value of `key`.
    pub fn home_of(&self, key: &str) -> Home {
        Home::of(key, self.board, self.layout)
    }

    /// The layout with `changes` made in the board.
    pub fn load(&self, changes: &[KeyChange]) -> Result<Layout, Error> {
        let mut options = self.options.clone();
        options.only.push(self.board_name().to_owned());
        for change in changes {
            let path = match self.home_of(change.key) {
                Home::Variable(name) => format!("vars.{name}"),
                Home::Key | Home::Formula => key_path(self.board_name(), change.key),
            };
            options.set(&path, &change.value);
        }

        self.origin.load(&options)
    }

    /// Whether the board can be read with `changes`, and fits the room then.
    pub fn fits(&self, changes: &[KeyChange]) -> bool {
        let Ok(layout) = self.load(changes) else {
            return false;
        };
        let Some(board) = layout.board(self.board_name()) else {
            return false;
        };

        let needed = room_needed(board);
        match self.room {
            MeasuredRoom::Sheets(count) => self.fits_on_sheets(&layout, count),
            MeasuredRoom::Size(room) => is_on_board(board) && needed.fits(room),
            MeasuredRoom::Paper(paper) => is_on_board(board) && fits_either_way(needed, paper),
            MeasuredRoom::Product { size, safe_margin } => {
                fits_either_way(needed.grown(safe_margin), size)
            }
        }
    }

    /// Like [`fits`](Self::fits), but sheets are counted without being planned in full. On rare
    /// occasions that refuses a board which would just fit.
    pub fn surely_fits(&self, changes: &[KeyChange]) -> bool {
        let MeasuredRoom::Sheets(allowed) = self.room else {
            return self.fits(changes);
        };
        let Ok(layout) = self.load(changes) else {
            return false;
        };

        self.pieces(&layout)
            .all(|piece| imposer(&layout).fits_on_sheets(&piece, Counting::Printed, allowed))
    }

    fn fits_on_sheets(&self, layout: &Layout, allowed: usize) -> bool {
        self.pieces(layout)
            .map(|piece| imposer(layout).sheet_count(&piece))
            .all(|sheets| sheets.is_some_and(|sheets| sheets <= allowed))
    }

    /// What the board is printed as.
    fn pieces(&self, layout: &Layout) -> impl Iterator<Item = Piece> {
        // What is wrong with the artwork at this size is told once the size is found.
        let pieces = pieces_for_home(layout, &mut Report::default()).into_iter();
        pieces.filter(|piece| *piece.component == *self.board_name())
    }
}

/// The board's lattice, if it has one.
pub(super) fn grid_of(board: &Board) -> Option<&Grid> {
    board.cells()?.lattice()
}

/// The part of the board that its cells lie in.
pub(super) fn field_of(board: &Board) -> Rect {
    let field = board.cells().map(|cells| cells.source().field());
    field.unwrap_or(board.size.rect())
}

/// The size of the cells with their border. A board that grows as a whole needs its own size.
pub(super) fn room_needed(board: &Board) -> Size {
    match board.cells() {
        Some(cells) if board.sizing().growth() == Growth::Cells => {
            Size::from_rect(field_of(board)).grown(cells.source().border())
        }
        _ => board.size,
    }
}

/// Cells that run off a board of a fixed size would be cut.
fn is_on_board(board: &Board) -> bool {
    grown(board.size.rect(), Length::TOLERANCE).contains_rect(field_of(board))
}

fn key_path(board_name: &str, key: &str) -> String {
    format!("board.\"{board_name}\".{key}")
}
