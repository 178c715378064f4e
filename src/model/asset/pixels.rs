//! Decoded pixels, and how a screen shows them.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use crate::base::color::inks_on_screen;

/// The alpha of a pixel that hides what is behind it.
pub(super) const OPAQUE: u8 = u8::MAX;

/// What the samples of a pixel stand for. Each variant's value is how many there are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Channels {
    Gray = 1,
    Rgb = 3,
    Cmyk = 4,
}

impl Channels {
    /// How many samples a pixel has, not counting its alpha.
    pub fn count(self) -> usize {
        self as usize
    }

    /// Whether `icc` is a readable profile for these channels.
    pub(super) fn suit_profile(self, icc: &[u8]) -> bool {
        let color_space = match self {
            Channels::Gray => DataColorSpace::Gray,
            Channels::Rgb => DataColorSpace::Rgb,
            Channels::Cmyk => DataColorSpace::Cmyk,
        };

        ColorProfile::new_from_slice(icc).is_ok_and(|profile| profile.color_space == color_space)
    }
}

/// Rows of 8-bit samples, from the top.
#[derive(Clone)]
pub(crate) struct Pixels {
    pub channels: Channels,
    pub samples: Vec<u8>,
    /// One alpha for each pixel, or `None` if all are opaque. The samples are not premultiplied.
    pub alpha: Option<Vec<u8>>,
}

impl Pixels {
    pub fn opaque(channels: Channels, samples: Vec<u8>) -> Pixels {
        Pixels {
            channels,
            samples,
            alpha: None,
        }
    }

    /// Splits pixels of four bytes into their colour and their alpha.
    pub fn from_rgba(mut rgba: Vec<u8>) -> Pixels {
        let alpha = alpha_if_used::<4>(&rgba);

        // The colours are moved together in place, as a large picture has no room for a copy.
        let pixel_count = rgba.len() / 4;
        for index in 0..pixel_count {
            rgba.copy_within(index * 4..index * 4 + 3, index * 3);
        }
        rgba.truncate(pixel_count * 3);
        rgba.shrink_to_fit();

        Pixels {
            channels: Channels::Rgb,
            samples: rgba,
            alpha,
        }
    }

    /// Four bytes for each pixel: its colour in sRGB, and its alpha. `icc` is the profile of the
    /// samples, if they have one.
    pub fn into_srgba(self, icc: Option<&[u8]>) -> Vec<u8> {
        let rgb = match icc.and_then(|icc| self.managed_srgb(icc)) {
            Some(rgb) => rgb,
            None => unmanaged_srgb(self.channels, self.samples),
        };

        let (colors, _) = rgb.as_chunks::<3>();
        let mut rgba: Vec<[u8; 4]> = colors
            .iter()
            .map(|&[red, green, blue]| [red, green, blue, OPAQUE])
            .collect();
        for (pixel, alpha) in rgba.iter_mut().zip(self.alpha.unwrap_or_default()) {
            pixel[3] = alpha;
        }
        rgba.into_flattened()
    }

    /// The samples converted from the profile `icc` to sRGB, or `None` if it is of no use for that.
    fn managed_srgb(&self, icc: &[u8]) -> Option<Vec<u8>> {
        let layout = match self.channels {
            Channels::Gray => Layout::Gray,
            Channels::Rgb => Layout::Rgb,
            // moxcms has no layout for CMYK, and takes the four inks as RGBA.
            Channels::Cmyk => Layout::Rgba,
        };

        let srgb = ColorProfile::new_srgb();
        let transform = ColorProfile::new_from_slice(icc)
            .ok()?
            .create_transform_8bit(layout, &srgb, Layout::Rgb, TransformOptions::default())
            .ok()?;

        let pixel_count = self.samples.len() / self.channels.count();
        let mut rgb = vec![0; pixel_count * 3];
        transform.transform(&self.samples, &mut rgb).ok()?;
        Some(rgb)
    }
}

/// The last sample of each pixel of `SAMPLES` bytes, or `None` if all pixels are opaque.
pub(super) fn alpha_if_used<const SAMPLES: usize>(bytes: &[u8]) -> Option<Vec<u8>> {
    let (pixels, _) = bytes.as_chunks::<SAMPLES>();
    if pixels.iter().all(|pixel| pixel[SAMPLES - 1] == OPAQUE) {
        return None;
    }

    Some(pixels.iter().map(|pixel| pixel[SAMPLES - 1]).collect())
}

/// Samples without a profile as RGB.
fn unmanaged_srgb(channels: Channels, samples: Vec<u8>) -> Vec<u8> {
    match channels {
        Channels::Gray => samples.iter().flat_map(|&level| [level; 3]).collect(),
        Channels::Rgb => samples,
        Channels::Cmyk => inks_on_screen(&samples),
    }
}
