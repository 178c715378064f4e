//! The public [`Fit`]: a board that has been made to fit its room.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::document::Document;
use super::jobs::fit::Fitted;
use crate::design::layout::Layout;

/// What [`Layout::fit`](crate::Layout::fit) has found.
pub struct Fit {
    board_name: String,
    values: Vec<(String, String)>,
    layout: Arc<Layout>,
    document: Document,
}

impl Fit {
    pub(super) fn new(fitted: Fitted) -> Fit {
        let values = fitted.values().map(|(path, value)| (path, value.into()));
        let values = values.collect();
        let layout = Arc::new(fitted.layout);

        Fit {
            board_name: fitted.board_name,
            values,
            document: fitted.document.with_source(layout.clone()),
            layout,
        }
    }

    /// The path and the new value of each key that changes, as [`Options::set`](crate::Options::set)
    /// takes them.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(path, value)| (&**path, &**value))
    }

    /// The board with those values.
    pub fn board(&self) -> Board<'_> {
        let board = self.layout.board(&self.board_name);
        Board::new(board.expect("the fitted layout has the board that was fitted"))
    }

    /// The sheets of that board alone.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The same sheets, to keep.
    pub fn into_document(self) -> Document {
        self.document
    }
}

impl fmt::Debug for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fit")
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}
