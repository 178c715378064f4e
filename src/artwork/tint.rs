//! A picture in one colour.
//!
//! Its darkest tone takes the colour, white stays white, and the tones between are mixed from the
//! two. A picture that is all white takes the colour throughout.

use std::sync::Arc;

use super::loaded::Artwork;
use crate::base::color::{Color, Ink, byte};
use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, Channels, Pixels};
use crate::model::frame::{Frame, Group, Item, Paint, map_leaves, recolor_leaf};

/// A picture whose darkest tone is fainter than this counts as all white.
const FAINTEST: f32 = 0.03;

/// The colour of a pixel that is more see-through than this hardly shows, and may be anything.
const LEAST_ALPHA: u8 = 32;

/// How much red, green and blue each add to the lightness that the eye sees.
const LIGHTNESS_SHARES: [f32; 3] = [0.299, 0.587, 0.114];

/// `artwork` in `color`. It fails if a bitmap in it is damaged.
pub(super) fn tinted(mut artwork: Artwork, color: Color) -> Result<Artwork> {
    let tint = Tint {
        ink: color.ink,
        darkest: darkest_in(&artwork.group.frame)?,
    };

    let frame = map_leaves(&artwork.group.frame, &|leaf, _| match leaf {
        Item::Picture(bitmap) => Item::Picture(Arc::new(tint.bitmap(bitmap))),
        _ => recolor_leaf(leaf, &|original| tint.color(original)),
    });
    artwork.group = Group {
        frame,
        opacity: artwork.group.opacity * color.alpha,
        original: None,
        ..artwork.group
    };

    // A page of a PDF is now drawn by us in every output.
    artwork.warnings.extend(artwork.raster_warning.take());
    Ok(artwork)
}

#[derive(Clone, Copy)]
struct Tint {
    ink: Ink,
    /// The [`darkness`] that takes the ink in full.
    darkest: f32,
}

impl Tint {
    fn color(self, original: Color) -> Color {
        Color {
            ink: self.ink_for(original.rgb()),
            ..original
        }
    }

    fn ink_for(self, original: [f32; 3]) -> Ink {
        if self.darkest < FAINTEST {
            return self.ink;
        }

        let strength = (darkness(original) / self.darkest).clamp(0.0, 1.0);
        match self.ink {
            Ink::Rgb(lights) => Ink::Rgb(lights.map(|light| 1.0 - (1.0 - light) * strength)),
            Ink::Cmyk(inks) => Ink::Cmyk(inks.map(|ink| ink * strength)),
            Ink::Registration | Ink::Die => self.ink,
        }
    }

    fn bitmap(self, original: &Arc<Bitmap>) -> Bitmap {
        let channels = match self.ink {
            Ink::Cmyk(_) => Channels::Cmyk,
            _ => Channels::Rgb,
        };
        let conversion = format!(
            "tinted {:?} from {}",
            Color::opaque(self.ink).bits(),
            byte(self.darkest)
        );

        let parent = original.clone();
        let mut bitmap = Bitmap::derived(original, &conversion, channels, move || {
            self.pixels(&parent, channels)
        });
        bitmap.source = original.source.clone();
        bitmap
    }

    fn pixels(self, original: &Bitmap, channels: Channels) -> Result<Pixels> {
        let Pixels { samples, alpha, .. } = Pixels::from_rgba(original.srgb()?.into_raw());
        let (colors, _) = samples.as_chunks::<3>();

        let mut tinted = Vec::with_capacity(colors.len() * channels.count());
        for &color in colors {
            match self.ink_for(shares(color)) {
                Ink::Cmyk(inks) => tinted.extend(inks.map(byte)),
                ink => tinted.extend(Color::opaque(ink).rgb().map(byte)),
            }
        }

        Ok(Pixels {
            channels,
            samples: tinted,
            alpha,
        })
    }
}

/// From 0 for white to 1 for black.
fn darkness(rgb: [f32; 3]) -> f32 {
    let parts = rgb.iter().zip(LIGHTNESS_SHARES);
    parts.map(|(light, share)| (1.0 - light) * share).sum()
}

fn shares(rgb: [u8; 3]) -> [f32; 3] {
    rgb.map(|light| f32::from(light) / f32::from(u8::MAX))
}

fn darkest_in(frame: &Frame) -> Result<f32> {
    let mut darkest = 0.0_f32;

    for item in frame.items() {
        darkest = darkest.max(match item {
            Item::Group(group) => darkest_in(&group.frame)?,
            Item::Picture(bitmap) => darkest_pixel(bitmap)?,
            Item::Text(run) => darkest_of([run.color]),
            Item::Shape(shape) => {
                let stroke = darkest_of(shape.stroke.as_ref().map(|stroke| stroke.color));
                stroke.max(match &shape.fill {
                    Some(Paint::Solid(color)) => darkest_of([*color]),
                    Some(Paint::Gradient(gradient)) => darkest_of(gradient.colors()),
                    None => 0.0,
                })
            }
        });
    }
    Ok(darkest)
}

fn darkest_of(colors: impl IntoIterator<Item = Color>) -> f32 {
    let visible = colors.into_iter().filter(|color| color.is_visible());
    visible.fold(0.0, |darkest, color| darkest.max(darkness(color.rgb())))
}

fn darkest_pixel(bitmap: &Bitmap) -> Result<f32> {
    let rgba = bitmap.srgb()?.into_raw();
    let (pixels, _) = rgba.as_chunks::<4>();

    let visible = pixels.iter().filter(|[.., alpha]| *alpha >= LEAST_ALPHA);
    let tones = visible.map(|&[red, green, blue, _]| darkness(shares([red, green, blue])));
    Ok(tones.fold(0.0, f32::max))
}
