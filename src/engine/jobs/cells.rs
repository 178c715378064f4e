//! `cells` and `locate`: asking a layout's one board about its cells.

use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source, listed};
use crate::base::length::Length;
use crate::design;
use crate::design::layout::Layout;
use crate::engine::board::{Board, Cell, Point};

/// Every cell of the board, row by row.
pub(crate) fn all_cells(layout: &Layout) -> Result<impl Iterator<Item = Cell<'_>>> {
    Ok(Board::new(sole_board(layout)?).cells())
}

/// The cell under a point. `x` and `y` are lengths as the layout would write them.
pub(crate) fn locate<'a>(layout: &'a Layout, x: &str, y: &str) -> Result<Option<Cell<'a>>> {
    let board = Board::new(sole_board(layout)?);
    let point = Point::new(coordinate(layout, x)?, coordinate(layout, y)?);
    Ok(board.locate(point))
}

/// The one board that a command is about.
pub(super) fn sole_board(layout: &Layout) -> Result<&design::board::Board> {
    let boards: Vec<_> = layout.boards().collect();

    match boards[..] {
        [board] => Ok(board),
        [] => Err(no_board()),
        _ => Err(several_boards(layout)),
    }
}

fn coordinate(layout: &Layout, text: &str) -> Result<Length> {
    let place = Place::text(&Source::argument(text.to_owned()), 0..text.len());
    layout.reader.length(text).map_err(|error| error.at(&place))
}

fn no_board() -> Diagnostic {
    let message = "this command is for a board, not for cards or tokens";
    Diagnostic::error(Code::NoBoard, message).hint("name a [board.NAME] with --only")
}

fn several_boards(layout: &Layout) -> Diagnostic {
    let flags = layout
        .boards()
        .map(|board| format!("--only {}", board.name));

    let message = "this command is for one board, and there are several";
    Diagnostic::error(Code::SeveralBoards, message)
        .hint(format!("choose with {}", listed(flags, "or")))
}
