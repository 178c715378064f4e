//! Transparency replaced by opaque pictures of what it looks like.
//!
//! The page is split into layers. An opaque layer stays as it is. A transparent one gives way to a
//! patch: a picture of it together with all that lies below it.

use std::sync::Arc;

use kurbo::Rect;

use super::patch::patch;
use crate::base::length::Length;
use crate::geometry::plane::grown;
use crate::model::frame::{Frame, Group, Item, Paint, Shape};
use crate::model::raster::Renderer;

/// A patch grows to whole pixels, so a layer this close to it may show in it.
const PATCH_MARGIN: Length = Length::from_mm(0.2);

/// An item of the page that is either all opaque, or as small as it can be.
struct Layer {
    item: Item,
    is_transparent: bool,
    /// The box of its ink within the printed area, if it has any ink.
    bounds: Option<Rect>,
}

/// `area` of a frame of inks, without any transparency.
pub(super) fn flatten(frame: &Frame, area: Rect) -> Frame {
    let layers = layers(frame, area);
    let renderer = Arc::new(Renderer::default());

    let mut flat = Vec::new();
    // The area that earlier layers have left for this one's patch to cover.
    let mut deferred = None;

    for (index, layer) in layers.iter().enumerate() {
        if !layer.is_transparent {
            flat.push(layer.item.clone());
            continue;
        }

        let Some(patch_area) = union(deferred.take(), layer.bounds) else {
            continue;
        };
        if let Some(next) = layers.get(index + 1)
            && can_share_patch(next, patch_area)
        {
            deferred = Some(patch_area);
            continue;
        }

        let artwork = artwork_near(&layers[..=index], patch_area);
        flat.extend(patch(&artwork, patch_area, &renderer));
    }

    Frame::single(Frame::new(flat).group().clipped(area))
}

fn union(first: Option<Rect>, second: Option<Rect>) -> Option<Rect> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.union(second)),
        _ => first.or(second),
    }
}

/// Whether one patch should serve both `patch_area` and the `next` layer. It should if that is
/// transparent too, and one picture would be no larger than two.
fn can_share_patch(next: &Layer, patch_area: Rect) -> bool {
    if !next.is_transparent {
        return false;
    }

    match next.bounds {
        Some(bounds) => patch_area.union(bounds).area() <= patch_area.area() + bounds.area(),
        None => true,
    }
}

/// Those of `layers` that may show in a patch over `patch_area`.
fn artwork_near(layers: &[Layer], patch_area: Rect) -> Frame {
    let reach = grown(patch_area, PATCH_MARGIN);

    layers
        .iter()
        .filter(|layer| layer.bounds.is_some_and(|bounds| bounds.overlaps(reach)))
        .map(|layer| layer.item.clone())
        .collect()
}

/// The layers of `frame`, from the bottom up. `area` is the part of it that is printed.
fn layers(frame: &Frame, area: Rect) -> Vec<Layer> {
    let mut items = Vec::new();
    split(frame, &mut items);

    items
        .into_iter()
        .map(|item| Layer {
            is_transparent: is_transparent(&item),
            bounds: item.bounds().map(|bounds| bounds.intersect(area)),
            item,
        })
        .collect()
}

/// Adds the items of `frame` to `parts`, and takes apart the groups that hold transparency. A group
/// with an opacity of its own stays whole, as it is blended as one.
fn split(frame: &Frame, parts: &mut Vec<Item>) {
    for item in frame.items() {
        match item {
            Item::Group(group) if group.opacity >= 1.0 && is_transparent(item) => {
                split_group(group, parts);
            }
            _ => parts.push(item.clone()),
        }
    }
}

/// Adds the parts of `group`, each in a group that places and clips it as before.
fn split_group(group: &Group, parts: &mut Vec<Item>) {
    let first = parts.len();
    split(&group.frame, parts);

    for part in parts.split_off(first) {
        parts.push(Item::Group(Group {
            frame: Frame::single(part),
            shared: false,
            ..group.clone()
        }));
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
