//! The pale colours of a draft.

use kurbo::Affine;

use super::recolor::{map_leaves, recolor_paint};
use super::stroke::Stroke;
use super::tree::{Frame, Group, Item, Shape};
use crate::base::color::{Color, Ink};
use crate::base::length::Length;

/// Shapes smaller than this are dots, pips and arrowheads, which mean something and cost little.
const SMALL_SHAPE_MM2: f64 = 60.0;
/// A line wider than this takes enough ink to be worth saving on.
const THIN_LINE: Length = Length::from_mm(1.0);

/// The share of its ink that a small shape or a wide line keeps.
const DETAIL_TINT: f32 = 0.45;
/// The share of its ink that a large shape keeps.
const AREA_TINT: f32 = 0.12;
const PICTURE_OPACITY: f32 = 0.25;

const MAX_LINE_LIGHTNESS: f32 = 0.6;
const MAX_TEXT_LIGHTNESS: f32 = 0.3;

/// `frame` with as little ink as leaves lines and text readable.
pub(crate) fn pale(frame: &Frame) -> Frame {
    map_leaves(frame, &pale_leaf)
}

fn pale_leaf(item: &Item, transform: Affine) -> Item {
    match item {
        Item::Shape(shape) => Item::Shape(pale_shape(shape, transform)),
        Item::Text(run) => Item::Text(run.with_color(darkened(run.color, MAX_TEXT_LIGHTNESS))),
        Item::Picture(_) | Item::Group(_) => Item::Group(Group {
            opacity: PICTURE_OPACITY,
            ..Frame::single(item.clone()).group()
        }),
    }
}

fn pale_shape(shape: &Shape, transform: Affine) -> Shape {
    let is_small = shape.figure.placed_area(transform) < SMALL_SHAPE_MM2;
    let tint = if is_small { DETAIL_TINT } else { AREA_TINT };

    let fill = shape.fill.as_ref();
    Shape {
        figure: shape.figure.clone(),
        fill: fill.map(|fill| recolor_paint(fill, &|color| tinted(color, tint))),
        stroke: shape.stroke.as_ref().map(pale_stroke),
    }
}

fn pale_stroke(stroke: &Stroke) -> Stroke {
    let mut color = darkened(stroke.color, MAX_LINE_LIGHTNESS);
    if stroke.width > THIN_LINE {
        color = tinted(color, DETAIL_TINT);
    }
    stroke.with_color(color)
}

/// `color` with the share `tint` of its ink.
fn tinted(color: Color, tint: f32) -> Color {
    let levels = color.rgb().map(|level| 1.0 - (1.0 - level) * tint);
    Color {
        ink: Ink::Rgb(levels),
        ..color
    }
}

/// `color` made no lighter than `max_lightness`, so that what stood out on a dark background still
/// shows on a pale one.
fn darkened(color: Color, max_lightness: f32) -> Color {
    // These are the weights by which PDF turns RGB into grey.
    let [red, green, blue] = color.rgb();
    let lightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    if lightness <= max_lightness {
        return color;
    }

    let levels = [red, green, blue].map(|level| level * max_lightness / lightness);
    Color {
        ink: Ink::Rgb(levels),
        ..color
    }
}
