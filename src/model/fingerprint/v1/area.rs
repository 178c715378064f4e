//! The fingerprint of what a frame shows in one area, which changes elsewhere leave alone.

use kurbo::{Affine, Rect};

use super::area_shape::{NOISE, hash_clip, hash_shape};
use super::mix::{NOTHING, hash_numbers, mix, mix_color};
use super::whole::of_frame;
use crate::model::frame::{Frame, Group, Item, TextRun};

/// The fingerprint of what `frame` shows in `area`, which is 0 if nothing shows there.
pub(crate) fn of_area(frame: &Frame, area: Rect) -> u64 {
    let mut hash = NOTHING;

    for item in frame.items() {
        let item_hash = hash_item(item, area);
        if item_hash != NOTHING {
            hash = mix(hash, item_hash);
        }
    }

    hash
}

fn hash_item(item: &Item, area: Rect) -> u64 {
    match item {
        Item::Shape(shape) => hash_shape(shape, area),
        Item::Text(run) if overlap(letter_box(run), area) => hash_text(run),
        Item::Picture(bitmap) if reaches_into(item, area) => bitmap.id(),
        Item::Group(group) if reaches_into(item, area) => hash_group(group, area),
        Item::Text(_) | Item::Picture(_) | Item::Group(_) => NOTHING,
    }
}

fn hash_text(run: &TextRun) -> u64 {
    let mut hash = hash_numbers(&[run.at.x, run.at.y, run.size.mm()]);

    for glyph in &run.glyphs.list {
        let position = hash_numbers(&[glyph.x.into(), glyph.y.into()]);
        hash = mix(hash, mix(glyph.id.into(), position));
    }

    hash = mix_color(hash, run.color);
    mix(hash, run.glyphs.font.id())
}

fn hash_group(group: &Group, area: Rect) -> u64 {
    let inner_area = group.transform.inverse().transform_rect_bbox(area);

    let contents = hash_contents(group, inner_area);
    if contents == NOTHING {
        return NOTHING;
    }

    let clip = match &group.clip {
        Some(clip) => hash_clip(clip, inner_area),
        None => NOTHING,
    };

    let mut hash = hash_numbers(&[group.opacity.into()]);
    hash = mix(hash, contents);
    hash = mix(hash, clip);
    mix(hash, hash_numbers(&group.transform.as_coeffs()))
}

/// The hash of what the group's frame shows in `area`, which is in that frame's coordinates.
fn hash_contents(group: &Group, area: Rect) -> u64 {
    // A PDF page is printed in its frame's place, and cannot be taken apart.
    let is_pdf_page = group.original.is_some();
    if !is_pdf_page && !lies_within(&group.frame, area) {
        return of_area(&group.frame, area);
    }

    // The fingerprint of a whole frame is remembered, so a frame in many cells is hashed once.
    let unplaced = Group {
        transform: Affine::IDENTITY,
        ..group.clone()
    };
    of_frame(&Frame::single(unplaced)) as u64
}

/// A box that holds ordinary letters: an em above the baseline, and a little on the other sides.
fn letter_box(run: &TextRun) -> Rect {
    let em_box = Rect::new(-0.1, -1.0, f64::from(run.glyphs.width) + 0.1, 0.3);
    em_box.scale_from_origin(run.size.mm()) + run.at.to_vec2()
}

fn lies_within(frame: &Frame, area: Rect) -> bool {
    let bounds = frame.bounds();
    bounds.is_some_and(|bounds| area.contains_rect(bounds))
}

fn reaches_into(item: &Item, area: Rect) -> bool {
    item.bounds().is_some_and(|bounds| overlap(bounds, area))
}

/// Whether two rectangles share some area, and not just an edge.
fn overlap(first: Rect, second: Rect) -> bool {
    let across = first.x0 < second.x1 - NOISE && second.x0 < first.x1 - NOISE;
    let down = first.y0 < second.y1 - NOISE && second.y0 < first.y1 - NOISE;
    across && down
}
