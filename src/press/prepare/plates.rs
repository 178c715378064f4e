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
use crate::model::frame::{Frame, Item, recolor_leaf};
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
    /// The light that the inks of `leaf` leave on these plates.
    pub fn as_light(self, leaf: &Item) -> Item {
        match leaf {
            Item::Picture(bitmap) => Item::Picture(Arc::new(bitmap_as_light(bitmap, self))),
            other => recolor_leaf(other, &|color| color_as_light(color, self)),
        }
    }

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

/// Paints frames of inks. Threads may share one.
pub(super) struct InkRenderer {
    colors: Renderer,
    black: Renderer,
}

impl InkRenderer {
    pub fn new() -> InkRenderer {
        InkRenderer {
            colors: Renderer::with_stand_ins(|leaf| Plates::Colors.as_light(leaf)),
            black: Renderer::with_stand_ins(|leaf| Plates::Black.as_light(leaf)),
        }
    }

    /// All four inks in `area` of `frame`, as a picture of `size` pixels.
    pub fn render(&self, frame: &Frame, area: Rect, size: Size) -> Result<Pixels> {
        let mut samples = render(frame, area, size, &self.colors)?.take();
        let black = render(frame, area, size, &self.black)?;

        let (pixels, _) = samples.as_chunks_mut::<4>();
        for (pixel, black) in pixels.iter_mut().zip(black.data().as_chunks::<4>().0) {
            *pixel = [pixel[0], pixel[1], pixel[2], black[0]].map(inverted);
        }
        Ok(Pixels::opaque(Channels::Cmyk, samples))
    }
}

/// The light that `renderer` paints in `area` of `frame`, in `size` pixels with white for no ink.
pub(super) fn render(frame: &Frame, area: Rect, size: Size, renderer: &Renderer) -> Result<Pixmap> {
    let Some(mut pixmap) = Pixmap::new(size.width as u32, size.height as u32) else {
        return Err(damaged("a page", &"it has no area"));
    };
    pixmap.fill(tiny_skia::Color::WHITE);

    renderer.paint(frame, rect_to_rect(area, size.to_rect()), &mut pixmap)?;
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
    let lights: Vec<_> = pixels
        .iter()
        .map(|&inks| plates.select(inks).map(inverted))
        .collect();

    Pixels {
        channels: Channels::Rgb,
        samples: lights.into_flattened(),
        alpha: cmyk.alpha,
    }
}

/// Turns a level of ink into one of light, or back.
fn inverted(level: u8) -> u8 {
    u8::MAX - level
}
