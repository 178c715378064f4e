//! The pale colours of a draft.

use std::sync::Arc;

use kurbo::Affine;

use crate::base::color::{Color, Ink};
use crate::base::length::Length;
use crate::model::asset::{Bitmap, Channels, Pixels};
use crate::model::frame::{
    Frame, Group, Item, Shape, Stroke, TextRun, UNIT_SQUARE, map_leaves, recolor_paint,
};

/// Shapes smaller than this are dots, pips and arrowheads, which mean something and cost little.
const SMALL_SHAPE_MM2: f64 = 60.0;
/// A line wider than this takes enough ink to be worth saving on.
const THIN_LINE: Length = Length::from_mm(1.0);

/// The share of its ink that a small shape or a wide line keeps.
const DETAIL_TINT: f32 = 0.45;
/// The share of its ink that a large shape keeps.
const AREA_TINT: f32 = 0.12;
/// The share of its ink that a picture keeps.
const PICTURE_TINT: f32 = 0.25;
/// The lightness that white has in a picture that is shaded.
const SHADE: f32 = 0.72;

const MAX_LINE_LIGHTNESS: f32 = 0.6;
const MAX_TEXT_LIGHTNESS: f32 = 0.3;
const MIDDLE_LIGHTNESS: f32 = 0.5;

/// How a draft makes its pictures pale.
#[derive(Clone, Copy)]
pub(super) enum Fading {
    /// The paper shows through them, and so does all else that lies under them.
    SeeThrough,
    /// They hide what they hide in full ink.
    Covering,
}

/// `frame` with as little ink as leaves lines and text readable.
pub(super) fn pale(frame: &Frame, fading: Fading) -> Frame {
    map_leaves(frame, &|item, transform| match item {
        Item::Shape(shape) => Item::Shape(pale_shape(shape, transform)),
        Item::Text(run) => Item::Text(dark_text(run)),
        Item::Picture(bitmap) => pale_picture(bitmap, fading),
        Item::Group(_) => item.clone(),
    })
}

pub(super) fn dark_text(run: &TextRun) -> TextRun {
    run.with_color(dark(run.color))
}

/// `color`, as dark as it takes to stand out from any fill of a draft.
pub(super) fn dark(color: Color) -> Color {
    darkened(color, MAX_TEXT_LIGHTNESS)
}

pub(super) fn pale_picture(bitmap: &Arc<Bitmap>, fading: Fading) -> Item {
    let see_through = Item::Group(Group {
        opacity: PICTURE_TINT,
        ..Frame::single(Item::Picture(bitmap.clone())).group()
    });

    match fading {
        Fading::SeeThrough => see_through,
        Fading::Covering if bitmap.has_alpha() => tinted_picture(bitmap, 1.0),
        // White under the picture does the same, and lets a JPEG go into a PDF as it is.
        Fading::Covering => {
            let white = Item::filled(UNIT_SQUARE, Color::WHITE);
            Frame::new(vec![white, see_through]).group().into()
        }
    }
}

/// A pale picture in which white is grey, so that its silhouette shows on paper.
pub(super) fn shaded_picture(bitmap: &Arc<Bitmap>) -> Item {
    tinted_picture(bitmap, SHADE)
}

/// `bitmap` with pale pixels, in which white has the lightness `white`. Its alpha stays.
fn tinted_picture(bitmap: &Arc<Bitmap>, white: f32) -> Item {
    let source = bitmap.clone();
    let make_pixels = move || {
        let mut pixels = Pixels::from_rgba(source.srgb()?.into_raw());
        for sample in &mut pixels.samples {
            let ink = f32::from(u8::MAX - *sample) * PICTURE_TINT;
            *sample = ((f32::from(u8::MAX) - ink) * white).round() as u8;
        }
        Ok(pixels)
    };

    let conversion = format!("draft {white}");
    let tinted = Bitmap::derived(bitmap, &conversion, Channels::Rgb, make_pixels);
    Item::Picture(Arc::new(tinted))
}

/// `transform` takes the shape's coordinates to millimetres on the piece.
pub(super) fn pale_shape(shape: &Shape, transform: Affine) -> Shape {
    if is_light_halo(shape) {
        return shape.clone();
    }
    if is_letters(shape) {
        return recolored_fill(shape, &lettering_color);
    }

    let tint = if is_small(shape, transform) {
        DETAIL_TINT
    } else {
        AREA_TINT
    };

    let fill = shape.fill.as_ref();
    Shape {
        figure: shape.figure.clone(),
        fill: fill.map(|fill| recolor_paint(fill, &|color| tinted(color, tint))),
        stroke: shape.stroke.as_ref().map(pale_stroke),
        is_lettering: false,
    }
}

/// Whether `shape` is the inside of some lettering, and not its outline.
pub(super) fn is_letters(shape: &Shape) -> bool {
    shape.is_lettering && shape.stroke.is_none()
}

/// Whether `shape` is a light outline round letters. If it were darkened as other lines are, it
/// would be as grey as they.
pub(super) fn is_light_halo(shape: &Shape) -> bool {
    let is_light = |stroke: &Stroke| lightness(stroke.color) > MAX_LINE_LIGHTNESS;
    shape.is_lettering && shape.stroke.as_ref().is_some_and(is_light)
}

pub(super) fn is_small(shape: &Shape, transform: Affine) -> bool {
    shape.figure.placed_area(transform) < SMALL_SHAPE_MM2
}

/// Lettering that lies on a small shape or a line, which are about as grey as it would be.
pub(super) fn lettering_on_gray(shape: &Shape) -> Shape {
    recolored_fill(shape, &|color| {
        if lightness(color) < MIDDLE_LIGHTNESS {
            color
        } else {
            tinted(color, DETAIL_TINT)
        }
    })
}

fn recolored_fill(shape: &Shape, change: &dyn Fn(Color) -> Color) -> Shape {
    Shape {
        fill: shape.fill.as_ref().map(|fill| recolor_paint(fill, change)),
        ..shape.clone()
    }
}

/// Letters of any size keep as much ink as a small shape, and white ones show as a line does.
fn lettering_color(color: Color) -> Color {
    darkened(tinted(color, DETAIL_TINT), MAX_LINE_LIGHTNESS)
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
    let lightness = lightness(color);
    if lightness <= max_lightness {
        return color;
    }

    let levels = color.rgb().map(|level| level * max_lightness / lightness);
    Color {
        ink: Ink::Rgb(levels),
        ..color
    }
}

fn lightness(color: Color) -> f32 {
    // These are the weights by which PDF turns RGB into grey.
    let [red, green, blue] = color.rgb();
    0.3 * red + 0.59 * green + 0.11 * blue
}
