//! A page taken apart into what is opaque and what is see-through.

use kurbo::{Affine, Rect, Shape as _};

use crate::model::frame::{Figure, Frame, Group, Item, Paint, Shape};

/// A group with less than this share of a page's leaves is not taken apart, which keeps the layers
/// of a map with thousands of icons few.
const SMALLEST_SHARE: u64 = 5000;

/// An item of the page that is either all opaque, or as small as it can be.
pub(super) struct Layer {
    pub item: Item,
    pub is_transparent: bool,
    /// Whether there is text in it.
    pub has_text: bool,
    /// The box of its ink within the printed area.
    pub bounds: Rect,
}

/// The layers of `frame`, from the bottom up. `area` is the part of it that is printed.
pub(super) fn layers(frame: &Frame, area: Rect) -> Vec<Layer> {
    let mut items = Vec::new();
    split(frame, area, frame.leaf_count() / SMALLEST_SHARE, &mut items);

    let layers = items.into_iter().filter_map(|item| {
        Some(Layer {
            is_transparent: is_transparent(&item),
            has_text: has_text(&item),
            bounds: ink_box(&item, Affine::IDENTITY)?
                .intersect(item.bounds()?)
                .intersect(area),
            item,
        })
    });
    layers.filter(|layer| layer.bounds.area() > 0.0).collect()
}

/// Adds the items of `frame` that are `visible` to `parts`, and takes apart the groups that hold
/// transparency and more than `few` leaves. A group with an opacity of its own stays whole, as it is
/// blended as one.
fn split(frame: &Frame, visible: Rect, few: u64, parts: &mut Vec<Item>) {
    for (item, bounds) in frame.bounded_items() {
        match item {
            _ if !bounds.overlaps(visible) => {}
            Item::Group(group)
                if group.opacity >= 1.0
                    && group.frame.leaf_count() > few
                    && is_transparent(item) =>
            {
                split_group(group, visible, few, parts);
            }
            _ => parts.push(item.clone()),
        }
    }
}

/// Adds the parts of `group`, each placed and clipped as before.
fn split_group(group: &Group, visible: Rect, few: u64, parts: &mut Vec<Item>) {
    let first = parts.len();
    split(&group.frame, group.visible_inside(visible), few, parts);

    for part in parts.split_off(first) {
        let is_cut = |clip: &Figure| part.bounds().is_some_and(|bounds| !clip.surrounds(bounds));
        let clip = group.clip.clone().filter(is_cut);

        parts.push(Item::Group(match (part, clip) {
            (Item::Group(inner), None) => inner.then(group.transform),
            (part, clip) => Group {
                clip,
                ..Frame::single(part).group().then(group.transform)
            },
        }));
    }
}

/// A box that fits closely round letters, whose own bounds would touch all their neighbours.
fn ink_box(item: &Item, transform: Affine) -> Option<Rect> {
    let own = match item {
        Item::Text(run) if run.has_ink() => run.outline().bounding_box(),
        Item::Group(group) if !group.shared => {
            let items = group.frame.items().iter();
            let boxes = items.filter_map(|inner| ink_box(inner, transform * group.transform));
            return boxes.reduce(|all, next| all.union(next));
        }
        other => other.bounds()?,
    };
    Some(transform.transform_rect_bbox(own))
}

fn has_text(item: &Item) -> bool {
    match item {
        Item::Text(_) => true,
        Item::Shape(shape) => shape.is_lettering,
        Item::Picture(_) => false,
        Item::Group(group) => group.frame.items().iter().any(has_text),
    }
}

/// Whether any part of `item` lets what is below it show through.
fn is_transparent(item: &Item) -> bool {
    match item {
        Item::Shape(shape) => has_transparent_fill(shape) || has_transparent_stroke(shape),
        Item::Text(run) => run.color.alpha < 1.0,
        Item::Picture(bitmap) => bitmap.has_alpha(),
        Item::Group(group) => group.opacity < 1.0 || group.frame.items().iter().any(is_transparent),
    }
}

fn has_transparent_fill(shape: &Shape) -> bool {
    match &shape.fill {
        Some(Paint::Solid(color)) => color.alpha < 1.0,
        Some(Paint::Gradient(gradient)) => !gradient.is_opaque(),
        None => false,
    }
}

fn has_transparent_stroke(shape: &Shape) -> bool {
    let stroke = shape.stroke.as_ref();
    stroke.is_some_and(|stroke| stroke.color.alpha < 1.0)
}
