//! A frame of inks as pixels.
//!
//! Inks blend just as light does, channel by channel. So the ordinary renderer can draw them, in
//! two passes: one with cyan, magenta and yellow as its three channels, and one with black.

use std::sync::Arc;

use kurbo::{Rect, Size};
use resvg::tiny_skia::{self, Pixmap};

use crate::base::color::{Color, Ink};
use crate::base::diagnostics::Result;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Channels, Pixels, damaged};
use crate::model::frame::{Frame, Item, map_leaves, recolor_leaf};
use crate::model::raster::Renderer;

/// The most pixels to render along one side, which bounds the memory for a board.
pub(super) const MAX_SIDE_PIXELS: f64 = 1500.0;

/// The inks that one pass draws.
#[derive(Clone, Copy)]
pub(super) enum Plates {
    /// Cyan, magenta and yellow, as red, green and blue.
    Colors,
    /// Black, in all three channels.
    Black,
}

impl Plates {
    /// The inks that go in the red, green and blue channels.
    fn select<T: Copy>(self, [cyan, magenta, yellow, black]: [T; 4]) -> [T; 3] {
        match self {
            Plates::Colors => [cyan, magenta, yellow],
            Plates::Black => [black; 3],
        }
    }

    /// The word that tells one pass's version of a bitmap from the other's.
    fn name(self) -> &'static str {
        match self {
            Plates::Colors => "colours",
            Plates::Black => "black",
        }
    }
}

/// All four inks in `area` of `frame`, as a picture of `size` pixels.
pub(super) fn render_cmyk(
    frame: &Frame,
    area: Rect,
    size: Size,
    renderer: &Renderer,
) -> Result<Pixels> {
    let colors = render(frame, Plates::Colors, area, size, renderer)?;
    let black = render(frame, Plates::Black, area, size, renderer)?;

    let (color_pixels, _) = colors.data().as_chunks::<4>();
    let (black_pixels, _) = black.data().as_chunks::<4>();
    let samples = color_pixels
        .iter()
        .zip(black_pixels)
        .flat_map(|(color, black)| [color[0], color[1], color[2], black[0]].map(inverted))
        .collect();

    Ok(Pixels {
        channels: Channels::Cmyk,
        samples,
        alpha: None,
    })
}

/// Some `plates` in `area` of `frame`, as a picture of `size` pixels with white for no ink.
pub(super) fn render(
    frame: &Frame,
    plates: Plates,
    area: Rect,
    size: Size,
    renderer: &Renderer,
) -> Result<Pixmap> {
    let in_light = map_leaves(frame, &|item, _| match item {
        Item::Picture(bitmap) => Item::Picture(Arc::new(bitmap_as_light(bitmap, plates))),
        other => recolor_leaf(other, &|color| color_as_light(color, plates)),
    });

    let Some(mut pixmap) = Pixmap::new(size.width as u32, size.height as u32) else {
        return Err(damaged("a page", &"it has no area"));
    };
    pixmap.fill(tiny_skia::Color::WHITE);

    renderer.paint(&in_light, rect_to_rect(area, size.to_rect()), &mut pixmap)?;
    Ok(pixmap)
}

/// The light that a colour's inks leave. A spot colour is on none of these plates.
fn color_as_light(color: Color, plates: Plates) -> Color {
    let Ink::Cmyk(inks) = color.ink else {
        return Color::NONE;
    };

    Color {
        ink: Ink::Rgb(plates.select(inks).map(|ink| 1.0 - ink)),
        ..color
    }
}

/// The light that the inks of a CMYK bitmap leave.
fn bitmap_as_light(bitmap: &Arc<Bitmap>, plates: Plates) -> Bitmap {
    let source = bitmap.clone();
    Bitmap::derived(bitmap, plates.name(), Channels::Rgb, move || {
        Ok(pixels_as_light(source.pixels()?, plates))
    })
}

fn pixels_as_light(cmyk: Pixels, plates: Plates) -> Pixels {
    let (pixels, _) = cmyk.samples.as_chunks::<4>();
    let samples = pixels
        .iter()
        .flat_map(|&inks| plates.select(inks).map(inverted))
        .collect();

    Pixels {
        channels: Channels::Rgb,
        samples,
        alpha: cmyk.alpha,
    }
}

/// Turns a level of ink into one of light, or back.
fn inverted(level: u8) -> u8 {
    u8::MAX - level
}
