//! A painted rectangle, as an element of its own or behind others.

use kurbo::{BezPath, Rect, Shape};

use super::fragment::Fragment;
use super::paint::FigurePaint;
use crate::base::length::Length;
use crate::model::frame::{ACCURACY, Frame, Item};

/// The line round `area`, with its corners rounded by `radius`.
pub(super) fn rounded_outline(area: Rect, radius: Length) -> BezPath {
    if radius > Length::ZERO {
        area.to_rounded_rect(radius.mm()).to_path(ACCURACY)
    } else {
        area.to_path(ACCURACY)
    }
}

/// A rectangle that fills `area`. With square corners, it runs on into the bleed.
pub(super) fn rectangle(area: Rect, radius: Length, paint: &FigurePaint) -> Fragment {
    let frame = Frame::single(paint.item(rounded_outline(area, radius), area));
    let fragment = Fragment::new(frame, area);
    if radius > Length::ZERO {
        return fragment;
    }

    let paint = paint.clone();
    fragment.with_bleed(area, move |extended| extended_frame(&paint, area, extended))
}

/// The fill goes on into the bleed. Its gradient and the outline stay where they were put.
fn extended_frame(paint: &FigurePaint, area: Rect, extended: Rect) -> Frame {
    let mut items = Vec::new();
    if let Some(fill) = &paint.fill {
        items.push(Item::filled(extended, fill.paint(area)));
    }
    if let Some(stroke) = &paint.stroke {
        items.push(Item::stroked(area, stroke.clone()));
    }
    Frame::new(items)
}
