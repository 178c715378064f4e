//! A part of a bitmap, in as many pixels as it has or in fewer.

use pic_scale::{
    ImageSize, ImageStore, ImageStoreMut, PicScaleError, Resampling, ResamplingFunction, Scaler,
};

use super::bitmap::Bitmap;
use super::damaged::damaged;
use super::pixels::{Channels, OPAQUE, Pixels};
use crate::base::diagnostics::Result;

/// This filter keeps edges sharp, and leaves hardly any halo beside them.
const FILTER: ResamplingFunction = ResamplingFunction::CatmullRom;

/// A rectangle of a bitmap's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Window {
    /// A window that starts at a multiple of this is just the same part of a JPEG that is decoded
    /// at a half, a quarter or an eighth of its size.
    pub const STEP: u32 = 8;

    pub fn whole(bitmap: &Bitmap) -> Window {
        Window {
            left: 0,
            top: 0,
            width: bitmap.width,
            height: bitmap.height,
        }
    }

    fn divided(self, divisor: u32) -> Window {
        Window {
            left: self.left / divisor,
            top: self.top / divisor,
            width: self.width.div_ceil(divisor),
            height: self.height.div_ceil(divisor),
        }
    }

    fn size(self) -> ImageSize {
        ImageSize::new(self.width as usize, self.height as usize)
    }
}

/// The `window` of `bitmap` as `width` × `height` pixels, in the bitmap's own colour space.
pub(crate) fn resampled(
    bitmap: &Bitmap,
    window: Window,
    width: u32,
    height: u32,
) -> Result<Pixels> {
    let surplus = (window.width / width).min(window.height / height);
    let (mut pixels, divisor) = bitmap.coarser_pixels(surplus)?;

    let window = window.divided(divisor);
    let full_width = bitmap.width.div_ceil(divisor);
    crop(&mut pixels.samples, pixels.channels, full_width, window);
    if let Some(alpha) = &mut pixels.alpha {
        crop(alpha, Channels::Gray, full_width, window);
    }

    if (window.width, window.height) == (width, height) {
        return Ok(pixels);
    }
    let target = ImageSize::new(width as usize, height as usize);
    resized(pixels, window.size(), target).map_err(|error| damaged("an image", &error))
}

/// Moves the rows of `window` together in place, as a large picture has no room for a copy.
fn crop(samples: &mut Vec<u8>, channels: Channels, full_width: u32, window: Window) {
    let bytes = |pixels: u32| pixels as usize * channels.count();
    let row_length = bytes(window.width);

    for row in 0..window.height as usize {
        let start = (window.top as usize + row) * bytes(full_width) + bytes(window.left);
        if start != row * row_length {
            samples.copy_within(start..start + row_length, row * row_length);
        }
    }
    samples.truncate(row_length * window.height as usize);
}

fn resized(mut pixels: Pixels, from: ImageSize, to: ImageSize) -> Result<Pixels, PicScaleError> {
    let channels = pixels.channels;
    let opaque = u32::from(OPAQUE);

    // Colours are weighted by their alpha, so that hidden ones do not tint their neighbours.
    change_see_through(&mut pixels, |sample, alpha| {
        (sample * alpha + opaque / 2) / opaque
    });
    let alpha = pixels.alpha.as_deref();
    let mut smaller = Pixels {
        channels,
        samples: resized_samples(&pixels.samples, channels, from, to)?,
        alpha: alpha
            .map(|alpha| resized_samples(alpha, Channels::Gray, from, to))
            .transpose()?,
    };
    change_see_through(&mut smaller, |sample, alpha| {
        (sample * opaque + alpha / 2) / alpha.max(1)
    });
    Ok(smaller)
}

/// Replaces each sample of each see-through pixel by what `change` makes of it and its alpha.
fn change_see_through(pixels: &mut Pixels, change: impl Fn(u32, u32) -> u32) {
    let colors = pixels.samples.chunks_exact_mut(pixels.channels.count());
    for (color, &alpha) in colors.zip(pixels.alpha.iter().flatten()) {
        if alpha != OPAQUE {
            for sample in color {
                *sample = change((*sample).into(), alpha.into()).min(u8::MAX.into()) as u8;
            }
        }
    }
}

fn resized_samples(
    samples: &[u8],
    channels: Channels,
    from: ImageSize,
    to: ImageSize,
) -> Result<Vec<u8>, PicScaleError> {
    let scaler = Scaler::new(FILTER);
    let is_last_channel_alpha = false;

    match channels {
        Channels::Gray => run(
            &*scaler.plan_planar_resampling(from, to)?,
            samples,
            from,
            to,
        ),
        Channels::Rgb => run(&*scaler.plan_rgb_resampling(from, to)?, samples, from, to),
        Channels::Cmyk => {
            let plan = scaler.plan_rgba_resampling(from, to, is_last_channel_alpha)?;
            run(&*plan, samples, from, to)
        }
    }
}

fn run<const CHANNELS: usize>(
    plan: &Resampling<u8, CHANNELS>,
    samples: &[u8],
    from: ImageSize,
    to: ImageSize,
) -> Result<Vec<u8>, PicScaleError> {
    let mut resized = vec![0; to.width * to.height * CHANNELS];
    plan.resample(
        &ImageStore::borrow(samples, from.width, from.height)?,
        &mut ImageStoreMut::borrow(&mut resized, to.width, to.height)?,
    )?;
    Ok(resized)
}
