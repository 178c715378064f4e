//! Which way a cell faces out of its board.

use kurbo::Vec2;

use super::source::CellSource;
use crate::base::length::Length;
use crate::geometry::grid::Address;
use crate::geometry::spaces::ContentBox;

/// The way that the middle of a board faces, so that its contents are upright.
const DOWN: Vec2 = Vec2::new(0.0, 1.0);

/// The way out, 1 mm long, and the box for contents whose foot points that way or back.
pub(super) fn outward(source: &dyn CellSource, cell: Address) -> (Vec2, ContentBox) {
    if let Some(own) = source.facing(cell) {
        return own;
    }

    let upright = source.content_box(cell);
    let mut away = source.center(cell) - source.field().center();
    if upright.is_filled {
        away = towards_nearest_side(away, source, upright);
    }

    let is_in_middle = away.length() < Length::TOLERANCE.mm();
    let way = if is_in_middle { DOWN } else { away.normalize() };
    (way, upright.turned(way))
}

/// A square that lies `away` from the middle faces the side that is the fewest cells from it, or
/// the corner between two that are as near.
fn towards_nearest_side(away: Vec2, source: &dyn CellSource, square: ContentBox) -> Vec2 {
    const NOISE: f64 = 1e-6;

    let half_field = source.field().size() / 2.0;
    let cells_across = (half_field.width - away.x.abs()) / square.size.width.mm();
    let cells_down = (half_field.height - away.y.abs()) / square.size.height.mm();

    let step = |offset: f64, is_nearest: bool| {
        if is_nearest && offset.abs() > NOISE {
            offset.signum()
        } else {
            0.0
        }
    };
    Vec2::new(
        step(away.x, cells_across < cells_down + NOISE),
        step(away.y, cells_down < cells_across + NOISE),
    )
}
