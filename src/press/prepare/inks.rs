//! Colours and pictures as a press's four inks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use moxcms::{ColorProfile, Layout, Transform8BitExecutor};

use crate::base::color::{Color, Ink, PressProfile, byte};
use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, Channels, Pixels, damaged};
use crate::model::frame::{Gradient, Paint};

/// A blend between two RGB colours is no straight line in CMYK, so each is converted in this many steps.
const GRADIENT_STEPS: u8 = 12;

pub(crate) struct Inks {
    profile: PressProfile,
    from_srgb: Arc<Transform8BitExecutor>,
    /// For the profiles that pictures carry. `None` if moxcms cannot use one directly.
    from_own: Mutex<HashMap<Vec<u8>, Option<Arc<Transform8BitExecutor>>>>,
    /// In percent.
    pub limit: f32,
}

impl Inks {
    pub fn new(profile: PressProfile, limit: f32) -> Result<Inks> {
        let from_srgb = profile.transform(&ColorProfile::new_srgb(), Layout::Rgb)?;
        Ok(Inks {
            profile,
            from_srgb,
            from_own: Mutex::default(),
            limit,
        })
    }

    /// Takes cyan, magenta and yellow down evenly until the four are within the limit. Black carries the
    /// detail of shadows, and stays.
    fn limited(&self, inks: &mut [u8; 4]) {
        let room = ((self.limit * 2.55) as u32).saturating_sub(inks[3].into());
        let colored: u32 = inks[..3].iter().map(|&ink| u32::from(ink)).sum();
        if colored > room {
            inks[..3]
                .iter_mut()
                .for_each(|ink| *ink = (u32::from(*ink) * room / colored) as u8);
        }
    }

    /// For a fill. White is no ink, and what was given as inks stays.
    pub fn area(&self, color: Color) -> Color {
        let Ink::Rgb(rgb) = color.ink else {
            return color;
        };
        let mut inks = [0; 4];
        if rgb != [1.0; 3] && self.from_srgb.transform(&rgb.map(byte), &mut inks).is_ok() {
            self.limited(&mut inks);
        }
        Color {
            ink: Ink::Cmyk(inks.map(|ink| f32::from(ink) / 255.0)),
            ..color
        }
    }

    /// For text and lines, where a grey must be black ink alone to stay sharp.
    pub fn line(&self, color: Color) -> Color {
        match color.ink {
            Ink::Rgb([r, g, b]) if r == g && g == b => Color {
                ink: Ink::Cmyk([0.0, 0.0, 0.0, 1.0 - r]),
                ..color
            },
            _ => self.area(color),
        }
    }

    pub fn gradient(&self, gradient: &Gradient) -> Paint {
        let mut stops = vec![(gradient.stops[0].0, self.area(gradient.stops[0].1))];
        for pair in gradient.stops.windows(2) {
            let [(start, from), (end, to)] = [pair[0], pair[1]];
            if let (Ink::Rgb(a), Ink::Rgb(b)) = (from.ink, to.ink) {
                stops.extend((1..GRADIENT_STEPS).map(|step| {
                    let mix =
                        |a: f32, b: f32| a + (b - a) * f32::from(step) / f32::from(GRADIENT_STEPS);
                    let ink = Ink::Rgb([0, 1, 2].map(|channel| mix(a[channel], b[channel])));
                    (
                        mix(start, end),
                        self.area(Color {
                            ink,
                            alpha: mix(from.alpha, to.alpha),
                            ..from
                        }),
                    )
                }));
            }
            stops.push((end, self.area(to)));
        }
        Gradient::paint(gradient.ramp, gradient.transform, stops)
    }

    /// Converted when it is needed, so that a deck's pictures are never all in memory.
    pub fn bitmap(self: &Arc<Inks>, source: &Arc<Bitmap>) -> Bitmap {
        let (inks, original) = (self.clone(), source.clone());
        Bitmap::derived(source, "inks", Channels::Cmyk, move || {
            inks.pixels(&original)
        })
    }

    fn pixels(&self, bitmap: &Bitmap) -> Result<Pixels> {
        let own = bitmap
            .profile
            .as_ref()
            .filter(|_| bitmap.channels == Channels::Rgb)
            .and_then(|icc| {
                let make = || {
                    self.profile
                        .transform(&ColorProfile::new_from_slice(icc).ok()?, Layout::Rgb)
                        .ok()
                };
                self.from_own
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(icc.clone())
                    .or_insert_with(make)
                    .clone()
            });
        let is_direct =
            own.is_some() || bitmap.profile.is_none() && bitmap.channels != Channels::Gray;
        let Pixels {
            channels,
            mut samples,
            alpha,
        } = if is_direct {
            bitmap.pixels()?
        } else {
            Pixels::from_rgba(bitmap.srgb()?.into_raw())
        };
        if channels == Channels::Rgb {
            let mut inks = vec![0; samples.len() / 3 * 4];
            own.as_ref()
                .unwrap_or(&self.from_srgb)
                .transform(&samples, &mut inks)
                .map_err(|error| damaged("an image", &error))?;
            let pairs = samples
                .as_chunks::<3>()
                .0
                .iter()
                .zip(inks.as_chunks_mut::<4>().0);
            pairs
                .filter(|(rgb, _)| **rgb == [255; 3])
                .for_each(|(_, inks)| *inks = [0; 4]);
            samples = inks;
        }
        samples
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .for_each(|inks| self.limited(inks));
        Ok(Pixels {
            channels: Channels::Cmyk,
            samples,
            alpha,
        })
    }
}
