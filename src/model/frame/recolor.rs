//! Copies of frames with their leaves changed.

use kurbo::Affine;

use super::paint::{Gradient, Paint, Stop};
use super::tree::{Frame, Group, Item, Shape};
use crate::base::color::Color;

/// `frame` with every shape, text and picture as `change` makes it. `change` is also given the
/// transform from the leaf's coordinates to those of `frame`.
pub(crate) fn map_leaves(frame: &Frame, change: &dyn Fn(&Item, Affine) -> Item) -> Frame {
    map_placed_leaves(frame, Affine::IDENTITY, change)
}

fn map_placed_leaves(
    frame: &Frame,
    transform: Affine,
    change: &dyn Fn(&Item, Affine) -> Item,
) -> Frame {
    let mut items = Vec::with_capacity(frame.items().len());

    for item in frame.items() {
        let Item::Group(group) = item else {
            items.push(change(item, transform));
            continue;
        };

        items.push(Item::Group(Group {
            frame: map_placed_leaves(&group.frame, transform * group.transform, change),
            // The PDF page would not show the change.
            original: None,
            ..group.clone()
        }));
    }

    Frame::new(items)
}

/// A shape or text in the colours that `change` gives. Any other item stays as it is.
pub(crate) fn recolor_leaf(item: &Item, change: &dyn Fn(Color) -> Color) -> Item {
    match item {
        Item::Shape(shape) => Item::Shape(recolor_shape(shape, change)),
        Item::Text(run) => Item::Text(run.with_color(change(run.color))),
        Item::Picture(_) | Item::Group(_) => item.clone(),
    }
}

fn recolor_shape(shape: &Shape, change: &dyn Fn(Color) -> Color) -> Shape {
    let fill = shape.fill.as_ref();
    let stroke = shape.stroke.as_ref();

    Shape {
        figure: shape.figure.clone(),
        fill: fill.map(|fill| recolor_paint(fill, change)),
        stroke: stroke.map(|stroke| stroke.with_color(change(stroke.color))),
        is_lettering: shape.is_lettering,
    }
}

/// `paint` in the colours that `change` gives.
pub(crate) fn recolor_paint(paint: &Paint, change: &dyn Fn(Color) -> Color) -> Paint {
    match paint {
        Paint::Solid(color) => Paint::Solid(change(*color)),
        Paint::Gradient(gradient) => {
            let stops = gradient.stops.iter();
            let recolored = stops.map(|stop| Stop {
                offset: stop.offset,
                color: change(stop.color),
            });
            Gradient::paint(gradient.ramp, gradient.transform, recolored.collect())
        }
    }
}
