//! Colours and pictures as a press's four inks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::{array, iter};

use moxcms::{ColorProfile, Layout, Transform8BitExecutor};

use crate::base::color::{Color, Ink, PressProfile, byte};
use crate::base::diagnostics::Result;
use crate::base::recent::Recent;
use crate::model::asset::{Bitmap, Channels, Pixels, damaged};
use crate::model::frame::{Gradient, GradientSpan, Paint, Stop};

/// A byte gives 100% of an ink as 255.
pub(super) const LEVELS_PER_PERCENT: f32 = 2.55;

/// A blend between two RGB colours is no straight line in CMYK, so it is converted in steps.
const GRADIENT_STEPS: u8 = 12;

/// A picture is needed to decide on overprinting, for each patch over it, and for the file. So this
/// many bytes of the latest ones are kept.
const KEPT_BYTES: usize = 16 << 20;

/// A pixel of a CMYK picture with no more cyan, magenta or yellow than the first of these levels is
/// black ink alone, and one with the second is a colour. A JPEG leaves such traces round black.
const TRACE_LEVELS: [f32; 2] = [8.0, 24.0];

/// A conversion of RGB samples to the press's CMYK.
type ToCmyk = Arc<Transform8BitExecutor>;

/// Separates colours into the inks of one press, within its ink limit.
pub(crate) struct Inks {
    profile: PressProfile,
    from_srgb: ToCmyk,
    /// The conversions from the ICC profiles that pictures carry, by the profile's bytes. A profile
    /// that moxcms cannot use directly has none.
    from_embedded: Mutex<HashMap<Vec<u8>, Option<ToCmyk>>>,
    /// The latest pictures in inks, by their originals' ids.
    separated: Recent<u64, Result<Pixels>>,
    /// The most that the four inks may add up to, in percent.
    pub limit: f32,
}

impl Inks {
    pub fn new(profile: PressProfile, limit: f32) -> Result<Inks> {
        let from_srgb = profile.transform(&ColorProfile::new_srgb(), Layout::Rgb)?;

        Ok(Inks {
            profile,
            from_srgb,
            from_embedded: Mutex::default(),
            separated: Recent::new(KEPT_BYTES),
            limit,
        })
    }

    /// The inks for a fill. White is no ink, and what was given as inks stays.
    pub fn fill_color(&self, color: Color) -> Color {
        let Ink::Rgb(rgb) = color.ink else {
            return color;
        };

        let mut levels = [0; 4];
        let is_white = rgb == [1.0; 3];
        if !is_white {
            let conversion = self.from_srgb.transform(&rgb.map(byte), &mut levels);
            if conversion.is_ok() {
                self.reduce_to_limit(&mut levels);
            }
        }

        Color {
            ink: Ink::Cmyk(levels.map(|level| f32::from(level) / 255.0)),
            ..color
        }
    }

    /// The inks for text or a line, where a grey must be black ink alone to stay sharp.
    pub fn line_color(&self, color: Color) -> Color {
        match color.ink {
            Ink::Rgb([red, green, blue]) if red == green && green == blue => Color {
                ink: Ink::Cmyk([0.0, 0.0, 0.0, 1.0 - red]),
                ..color
            },
            _ => self.fill_color(color),
        }
    }

    /// `gradient` in inks, with enough stops that it blends as it does on a screen.
    pub fn gradient(&self, gradient: &Gradient) -> Paint {
        let mut stops = vec![gradient.stops[0]];
        for span in gradient.spans() {
            push_inner_stops(span, &mut stops);
            stops.push(span.end);
        }

        for stop in &mut stops {
            stop.color = self.fill_color(stop.color);
        }
        Gradient::paint(gradient.ramp, gradient.transform, stops)
    }

    /// `source` in inks. It is converted when it is needed, so that a deck's pictures are never all
    /// in memory.
    pub fn bitmap(self: &Arc<Inks>, source: &Arc<Bitmap>) -> Bitmap {
        let inks = self.clone();
        let original = source.clone();

        Bitmap::derived(source, "inks", Channels::Cmyk, move || {
            let bytes = original.width as usize * original.height as usize * Channels::Cmyk.count();
            if bytes > KEPT_BYTES {
                return inks.pixels(&original);
            }
            inks.separated
                .get(original.id(), bytes, || inks.pixels(&original))
        })
    }

    fn pixels(&self, bitmap: &Bitmap) -> Result<Pixels> {
        let profile = bitmap.profile.as_deref();
        let mut pixels = bitmap.pixels()?;
        let by_way_of_srgb = |pixels: Pixels| {
            let rgb = Pixels::from_rgba(pixels.into_srgba(profile));
            separate_samples(&rgb.samples, &self.from_srgb)
        };

        pixels.samples = match (
            pixels.channels,
            profile,
            self.conversion_from_embedded(bitmap),
        ) {
            (Channels::Cmyk, None, _) => pixels.samples,
            (Channels::Cmyk, Some(icc), _) if *icc == *self.profile.icc => pixels.samples,
            (Channels::Cmyk, Some(_), _) => {
                with_pure_black(by_way_of_srgb(pixels.clone())?, &pixels.samples)
            }
            (Channels::Rgb, None, _) => separate_samples(&pixels.samples, &self.from_srgb)?,
            (_, _, Some(conversion)) => separate_samples(&pixels.samples, &conversion)?,
            _ => by_way_of_srgb(Pixels::opaque(pixels.channels, pixels.samples))?,
        };
        pixels.channels = Channels::Cmyk;

        let (cmyk_pixels, _) = pixels.samples.as_chunks_mut::<4>();
        for levels in cmyk_pixels {
            self.reduce_to_limit(levels);
        }
        Ok(pixels)
    }

    /// The conversion from the profile that an RGB bitmap carries, if it has a usable one.
    fn conversion_from_embedded(&self, bitmap: &Bitmap) -> Option<ToCmyk> {
        let icc = bitmap.profile.as_ref()?;
        if bitmap.channels != Channels::Rgb {
            return None;
        }

        let lock = self.from_embedded.lock();
        let mut conversions = lock.unwrap_or_else(PoisonError::into_inner);
        let conversion = conversions.entry(icc.clone()).or_insert_with(|| {
            let source = ColorProfile::new_from_slice(icc).ok()?;
            self.profile.transform(&source, Layout::Rgb).ok()
        });
        conversion.clone()
    }

    /// Takes cyan, magenta and yellow down evenly until the four inks are within the limit. Black
    /// carries the detail of shadows, and stays.
    fn reduce_to_limit(&self, levels: &mut [u8; 4]) {
        let [colors @ .., black] = levels;
        let limit = (self.limit * LEVELS_PER_PERCENT) as u32;
        let room = limit.saturating_sub(u32::from(*black));

        let total: u32 = colors.iter().map(|&level| u32::from(level)).sum();
        if total > room {
            for level in colors {
                *level = (u32::from(*level) * room / total) as u8;
            }
        }
    }
}

/// The `converted` inks of a picture, with black alone wherever its `original` ones had no other.
fn with_pure_black(mut converted: Vec<u8>, original: &[u8]) -> Vec<u8> {
    let [trace, color] = TRACE_LEVELS;
    let pixels = iter::zip(
        converted.as_chunks_mut::<4>().0,
        original.as_chunks::<4>().0,
    );

    for (inks, &[cyan, magenta, yellow, black]) in pixels {
        let strongest = f32::from(cyan.max(magenta).max(yellow));
        let share = ((strongest - trace) / (color - trace)).clamp(0.0, 1.0);

        for (ink, pure) in iter::zip(inks, [0, 0, 0, black]) {
            *ink = (f32::from(*ink) * share + f32::from(pure) * (1.0 - share)).round() as u8;
        }
    }
    converted
}

/// RGB samples as CMYK ones.
fn separate_samples(rgb: &[u8], conversion: &ToCmyk) -> Result<Vec<u8>> {
    let mut cmyk = vec![0; rgb.len() / 3 * 4];
    conversion
        .transform(rgb, &mut cmyk)
        .map_err(|error| damaged("an image", &error))?;

    // White is bare paper, whatever trace of ink the profile would give it.
    let (rgb_pixels, _) = rgb.as_chunks::<3>();
    let (cmyk_pixels, _) = cmyk.as_chunks_mut::<4>();
    for (light, inks) in iter::zip(rgb_pixels, cmyk_pixels) {
        if *light == [u8::MAX; 3] {
            *inks = [0; 4];
        }
    }

    Ok(cmyk)
}

/// Adds evenly spaced stops between the ends of `span`, if it blends one RGB colour into another.
fn push_inner_stops(span: GradientSpan, stops: &mut Vec<Stop>) {
    let (Ink::Rgb(start), Ink::Rgb(end)) = (span.start.color.ink, span.end.color.ink) else {
        return;
    };

    for step in 1..GRADIENT_STEPS {
        let rgb = array::from_fn(|channel| interpolate(start[channel], end[channel], step));
        let color = Color {
            ink: Ink::Rgb(rgb),
            alpha: interpolate(span.start.color.alpha, span.end.color.alpha, step),
            ..span.start.color
        };
        let offset = interpolate(span.start.offset, span.end.offset, step);
        stops.push(Stop { offset, color });
    }
}

/// The value after `step` of the [`GRADIENT_STEPS`] from `start` to `end`.
fn interpolate(start: f32, end: f32, step: u8) -> f32 {
    start + (end - start) * f32::from(step) / f32::from(GRADIENT_STEPS)
}
