//! Making a fitted board just as large as a shop's product.

use kurbo::Vec2;

use super::key_change::KeyChange;
use super::room::{MeasuredRoom, fits_either_way};
use super::trial::{Trial, field_of, room_needed};
use crate::base::diagnostics::Error;
use crate::base::length::{Size, rounded};
use crate::design::board::{Board, Growth};

/// Whether `room` is a product, and `board` grows by `zoom` and has that size already. The room round
/// its cells is then part of it, and a search would add that room again.
pub(super) fn is_zoomed_to(room: MeasuredRoom, board: &Board) -> bool {
    let MeasuredRoom::Product { size, .. } = room else {
        return false;
    };

    matches!(board.sizing().growth(), Growth::Places | Growth::Line)
        && fits_either_way(board.size, size)
        && fits_either_way(size, board.size)
}

/// Adds the `changes` that give the board the size of a shop's `product`, and put the cells in
/// its middle. The product is turned to lie as the cells do.
pub(super) fn center_on_product(
    trial: &Trial,
    changes: &mut Vec<KeyChange>,
    product: Size,
) -> Result<(), Error> {
    let layout = trial.load(changes)?;
    let board = layout.board(trial.board_name()).unwrap_or(trial.board);
    let sizing = board.sizing();
    let size = if is_wide(room_needed(board)) == is_wide(product) {
        product
    } else {
        product.turned()
    };

    let zoom = sizing.zoom();
    changes.retain(|change| !["width", "height", "offset"].contains(&change.key));
    changes.extend([
        KeyChange::millimetres("width", rounded(size.width.mm() / zoom, 6)),
        KeyChange::millimetres("height", rounded(size.height.mm() / zoom, 6)),
    ]);

    let offset = match (sizing.growth(), sizing.offset()) {
        // A drawing lies in the middle by itself.
        (Growth::Drawing, None) => return Ok(()),
        // Places have no field but the board that they were laid out on.
        (Growth::Places, earlier) => {
            size.rect().center() - board.size.rect().center() + earlier.unwrap_or_default()
        }
        _ => offset_to_middle(trial, changes)?,
    };
    changes.push(KeyChange::offset(offset / zoom));
    Ok(())
}

/// The offset that puts the cells in the middle of the board, as it is with `changes`.
fn offset_to_middle(trial: &Trial, changes: &[KeyChange]) -> Result<Vec2, Error> {
    let layout = trial.load(&[changes, &[KeyChange::offset(Vec2::ZERO)]].concat())?;
    let board = layout.board(trial.board_name()).unwrap_or(trial.board);
    Ok(board.size.rect().center() - field_of(board).center())
}

fn is_wide(size: Size) -> bool {
    size.width > size.height
}
