//! Laying spaces on their board.

use kurbo::{Point, Vec2};

use crate::base::diagnostics::Result;
use crate::base::length::Size;
use crate::design::board::canvas::{given_size, grid_offset};
use crate::design::board::keys::{BoardKeys, CellShape};
use crate::geometry::spaces::Spaces;
use crate::input::toml::Signed;
use crate::model::cells::Ground;

/// Puts `spaces` on a board that is as large as they and the border are. On a board of a given
/// size, they lie at its `offset`, or else in its middle.
pub(super) fn laid_anywhere(spaces: Spaces, keys: &BoardKeys) -> Result<(Spaces, Ground)> {
    let bounds = spaces.bounds();
    let border = keys.border.length();
    let inside_border = Vec2::splat(border.mm()) - bounds.origin().to_vec2();

    let (size, shift) = match given_size(keys)? {
        None => (Size::from_rect(bounds).grown(border), inside_border),
        Some(size) if keys.offset.is_some() => (size, inside_border + grid_offset(keys)),
        Some(size) => (size, size.rect().center() - bounds.center()),
    };
    Ok(laid(spaces, shift, size, keys))
}

/// Like [`laid_anywhere`], but on a board of a given size the `spaces` stay where they are.
pub(super) fn laid_as_given(spaces: Spaces, keys: &BoardKeys) -> Result<(Spaces, Ground)> {
    match given_size(keys)? {
        Some(size) => Ok(laid(spaces, grid_offset(keys), size, keys)),
        None => laid_anywhere(spaces, keys),
    }
}

/// A position that the layout gives, with the board's `zoom`.
pub(super) fn zoomed([across, down]: [Signed; 2], keys: &BoardKeys) -> Point {
    let position = Vec2::new(across.length().mm(), down.length().mm());
    (position * keys.zoom()).to_point()
}

fn laid(spaces: Spaces, shift: Vec2, size: Size, keys: &BoardKeys) -> (Spaces, Ground) {
    let spaces = spaces.moved(shift);
    let ground = Ground {
        size,
        field: spaces.bounds(),
        border: keys.border.length(),
    };

    if keys.cell_shape == Some(CellShape::Circle) {
        return (spaces.into_round(), ground);
    }
    (spaces, ground)
}
