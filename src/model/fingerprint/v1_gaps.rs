//! The ink that version 1 of the fingerprints does not see.
//!
//! It misses what reaches a sheet only by the edge that closes an open path, by the point of a
//! mitre or the corner of a cap, or by a glyph that is larger than ordinary letters.

use kurbo::{Affine, Rect};

use super::{v1, v2};
use crate::model::frame::{Frame, Item, Shape};
use crate::model::page::TilePage;

/// Whether something shows on the sheet that could have changed without version 1 noticing.
pub(crate) fn has_ink_that_v1_misses(tile: &TilePage) -> bool {
    misses_any(&(tile.artwork)(), Affine::IDENTITY, tile.printed)
}

fn misses_any(frame: &Frame, transform: Affine, area: Rect) -> bool {
    frame.items().iter().any(|item| match item {
        Item::Shape(shape) => {
            let fill = Shape {
                stroke: None,
                ..shape.clone()
            };
            let stroke = Shape {
                fill: None,
                ..shape.clone()
            };
            misses(Item::Shape(fill), transform, area)
                || misses(Item::Shape(stroke), transform, area)
        }
        Item::Text(_) => misses(item.clone(), transform, area),
        Item::Group(group) if group.original.is_none() && !group.is_stamp => {
            misses_any(&group.frame, transform * group.transform, area)
        }
        Item::Group(_) | Item::Picture(_) => false,
    })
}

fn misses(leaf: Item, transform: Affine, area: Rect) -> bool {
    let placed = Frame::single(Frame::single(leaf).group().then(transform));
    v2::of_area(&placed, area) != 0 && v1::of_area(&placed, area) == 0
}
