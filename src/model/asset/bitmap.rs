//! Pictures made of pixels. A file's bytes are kept as they are, and decoded only when needed.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::jpeg;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::world::Bytes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Channels {
    Gray = 1,
    Rgb = 3,
    Cmyk = 4,
}

/// Rows of 8-bit samples, from the top.
#[derive(Clone)]
pub(crate) struct Pixels {
    pub channels: Channels,
    pub samples: Vec<u8>,
    /// One for each pixel, not premultiplied. `None` if all are opaque.
    pub alpha: Option<Vec<u8>>,
}

pub(crate) enum Encoding {
    Png(Bytes),
    /// Adobe's CMYK files hold each ink `inverted`.
    Jpeg {
        bytes: Bytes,
        inverted: bool,
    },
    Raw(Pixels),
    /// Worked out each time that they are needed.
    Lazy(Box<dyn Fn() -> Result<Pixels> + Send + Sync>),
}

pub(crate) struct Bitmap {
    id: u64,
    pub width: u32,
    pub height: u32,
    pub channels: Channels,
    pub encoding: Encoding,
    /// The ICC profile that the file carries, if it suits the channels.
    pub profile: Option<Vec<u8>>,
    /// The file's name, and where the layout first names it.
    pub source: Option<(String, Place)>,
    /// What it was derived from, and shares its alpha with.
    parent: Option<Arc<Bitmap>>,
    has_alpha: OnceLock<bool>,
}

/// What a file says about how it is to be shown.
pub(crate) struct Pose {
    /// As EXIF numbers it, from 1 (upright) to 8.
    pub orientation: u8,
    pub pixel: Option<Length>,
}

impl Pixels {
    pub fn from_rgba(mut rgba: Vec<u8>) -> Pixels {
        let (pixels, _) = rgba.as_chunks::<4>();
        let is_opaque = pixels.iter().all(|pixel| pixel[3] == 255);
        let (alpha, count) = (
            (!is_opaque).then(|| pixels.iter().map(|pixel| pixel[3]).collect()),
            pixels.len(),
        );
        // In place, as a large picture has no room for a copy.
        (0..count).for_each(|at| rgba.copy_within(at * 4..at * 4 + 3, at * 3));
        rgba.truncate(count * 3);
        rgba.shrink_to_fit();
        Pixels {
            channels: Channels::Rgb,
            samples: rgba,
            alpha,
        }
    }
}

impl Bitmap {
    pub fn from_pixels(width: u32, height: u32, pixels: Pixels) -> Bitmap {
        let seed = xxh3_64_with_seed(pixels.alpha.as_deref().unwrap_or_default(), width.into());
        let (id, channels) = (xxh3_64_with_seed(&pixels.samples, seed), pixels.channels);
        Bitmap::new(id, width, height, channels, Encoding::Raw(pixels))
    }

    fn new(id: u64, width: u32, height: u32, channels: Channels, encoding: Encoding) -> Bitmap {
        Bitmap {
            id,
            width,
            height,
            channels,
            encoding,
            profile: None,
            source: None,
            parent: None,
            has_alpha: OnceLock::new(),
        }
    }

    /// Opaque pixels that `make` works out. `identity` is the same for those that come out the same.
    pub fn lazy(
        identity: &str,
        width: u32,
        height: u32,
        channels: Channels,
        make: impl Fn() -> Result<Pixels> + Send + Sync + 'static,
    ) -> Bitmap {
        let (id, encoding) = (xxh3_64(identity.as_bytes()), Encoding::Lazy(Box::new(make)));
        Bitmap::new(id, width, height, channels, encoding)
    }

    /// `parent` in other colours, which `how` names.
    pub fn derived(
        parent: &Arc<Bitmap>,
        how: &str,
        channels: Channels,
        make: impl Fn() -> Result<Pixels> + Send + Sync + 'static,
    ) -> Bitmap {
        Bitmap {
            parent: Some(parent.clone()),
            ..Bitmap::lazy(
                &format!("{} {how}", parent.id),
                parent.width,
                parent.height,
                channels,
                make,
            )
        }
    }

    /// Whether any pixel is see-through. Many files have an alpha channel that they do not use.
    pub fn has_alpha(&self) -> bool {
        let look = || match &self.encoding {
            Encoding::Png(bytes) => {
                decoder(bytes).is_ok_and(|png| png.color_type().has_alpha())
                    && self.pixels().is_ok_and(|p| p.alpha.is_some())
            }
            Encoding::Raw(pixels) => pixels.alpha.is_some(),
            Encoding::Jpeg { .. } | Encoding::Lazy(_) => false,
        };
        self.parent.as_ref().map_or_else(
            || *self.has_alpha.get_or_init(look),
            |parent| parent.has_alpha(),
        )
    }

    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8")
    }

    /// Reads the header of a PNG or JPEG file.
    pub fn open(bytes: Bytes, name: &str, place: &Place) -> Result<(Bitmap, Pose)> {
        let broken = |cause: &dyn std::fmt::Display| damaged(name, cause);
        let jpeg = bytes
            .starts_with(b"\xff\xd8")
            .then(|| jpeg::survey(&bytes))
            .transpose()
            .map_err(|e| broken(&e))?;
        let ((width, height), channels, profile, pose) = {
            // A JPEG's decoder would copy the whole file just to read its header.
            let header = jpeg
                .as_ref()
                .map_or(&bytes[..], |jpeg| &bytes[..jpeg.header_length]);
            let mut decoder = decoder(header).map_err(|error| broken(&error))?;
            let color = if decoder.color_type().has_color() {
                Channels::Rgb
            } else {
                Channels::Gray
            };
            let pose = Pose {
                orientation: decoder
                    .orientation()
                    .map_or(1, |orientation| orientation.to_exif()),
                pixel: jpeg
                    .as_ref()
                    .map_or_else(|| png_pixel(&bytes), |jpeg| jpeg.pixel),
            };
            let channels = jpeg.as_ref().map_or(color, |jpeg| jpeg.channels);
            (
                decoder.dimensions(),
                channels,
                decoder.icc_profile().ok().flatten(),
                pose,
            )
        };
        limits::IMAGE_PIXELS.check(u64::from(width) * u64::from(height), name)?;
        let space = match channels {
            Channels::Gray => DataColorSpace::Gray,
            Channels::Rgb => DataColorSpace::Rgb,
            Channels::Cmyk => DataColorSpace::Cmyk,
        };
        let profile = profile.filter(|icc| {
            ColorProfile::new_from_slice(icc).is_ok_and(|icc| icc.color_space == space)
        });
        let id = xxh3_64(&bytes);
        let encoding = match jpeg {
            Some(jpeg) => Encoding::Jpeg {
                bytes,
                inverted: jpeg.inverted,
            },
            None => Encoding::Png(bytes),
        };
        let source = Some((name.to_owned(), place.clone()));
        Ok((
            Bitmap {
                profile,
                source,
                ..Bitmap::new(id, width, height, channels, encoding)
            },
            pose,
        ))
    }

    /// Follows from the contents, whatever the file is called.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The samples, in the colour space of [`profile`](Self::profile).
    pub fn pixels(&self) -> Result<Pixels> {
        let bytes = match &self.encoding {
            Encoding::Raw(pixels) => return Ok(pixels.clone()),
            Encoding::Lazy(make) => return make(),
            Encoding::Jpeg { bytes, inverted } if self.channels == Channels::Cmyk => {
                let samples = jpeg::inks(bytes, *inverted).map_err(|error| self.fault(&error))?;
                return Ok(Pixels {
                    channels: Channels::Cmyk,
                    samples,
                    alpha: None,
                });
            }
            Encoding::Png(bytes) | Encoding::Jpeg { bytes, .. } => bytes,
        };
        let image = decoder(bytes)
            .and_then(DynamicImage::from_decoder)
            .map_err(|error| self.fault(&error))?;
        let (channels, has_alpha) = (self.channels, image.color().has_alpha());
        Ok(match channels {
            Channels::Gray => {
                let alpha = has_alpha.then(|| {
                    image
                        .to_luma_alpha8()
                        .pixels()
                        .map(|pixel| pixel[1])
                        .collect()
                });
                Pixels {
                    channels,
                    alpha: alpha.filter(|all: &Vec<u8>| all.iter().any(|&a| a < 255)),
                    samples: image.into_luma8().into_raw(),
                }
            }
            _ if has_alpha => Pixels::from_rgba(image.into_rgba8().into_raw()),
            _ => Pixels {
                channels,
                alpha: None,
                samples: image.into_rgb8().into_raw(),
            },
        })
    }

    /// The picture as a screen shows it.
    pub fn srgb(&self) -> Result<RgbaImage> {
        let Pixels {
            channels,
            samples,
            alpha,
        } = self.pixels()?;
        let count = samples.len() / channels as usize;
        let managed = self.profile.as_ref().and_then(|icc| {
            let layout =
                [Layout::Gray, Layout::Gray, Layout::Rgb, Layout::Rgba][channels as usize - 1];
            let (from, to) = (
                ColorProfile::new_from_slice(icc).ok()?,
                ColorProfile::new_srgb(),
            );
            let transform = from
                .create_transform_8bit(layout, &to, Layout::Rgb, TransformOptions::default())
                .ok()?;
            let mut rgb = vec![0; count * 3];
            transform.transform(&samples, &mut rgb).ok().map(|()| rgb)
        });
        let rgb = managed.unwrap_or_else(|| match channels {
            Channels::Gray => samples.iter().flat_map(|&level| [level; 3]).collect(),
            Channels::Rgb => samples,
            Channels::Cmyk => crate::base::color::inks_on_screen(&samples),
        });
        let alpha = alpha.into_iter().flatten().chain(std::iter::repeat(255));
        let rgba = rgb
            .as_chunks::<3>()
            .0
            .iter()
            .zip(alpha)
            .flat_map(|(&[r, g, b], a)| [r, g, b, a])
            .collect();
        RgbaImage::from_raw(self.width, self.height, rgba)
            .ok_or_else(|| self.fault(&"its size is wrong"))
    }

    fn fault(&self, cause: &dyn std::fmt::Display) -> Diagnostic {
        match &self.source {
            Some((name, place)) => damaged(name, cause).at(place),
            None => damaged("an image", cause),
        }
    }
}

fn decoder(bytes: &[u8]) -> image::ImageResult<Box<dyn ImageDecoder + '_>> {
    let reader = Cursor::new(bytes);
    Ok(if bytes.starts_with(b"\x89PNG") {
        Box::new(PngDecoder::new(reader)?)
    } else {
        Box::new(JpegDecoder::new(reader)?)
    })
}

fn png_pixel(bytes: &[u8]) -> Option<Length> {
    let density = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .ok()?
        .info()
        .pixel_dims?;
    // Files hold whole pixels to the metre, which stand for whole dots to the inch.
    let dpi = f64::from(density.xppu) * 0.0254;
    let dpi = if (dpi - dpi.round()).abs() < 0.02 {
        dpi.round()
    } else {
        dpi
    };
    (density.unit == png::Unit::Meter && dpi >= 1.0).then(|| Length::from_inches(1.0) / dpi)
}

pub(crate) fn damaged(name: &str, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::BadImage,
        format!("{name} is damaged or cannot be used"),
    )
    .note(cause.to_string().trim().to_owned())
    .hint("open it in the program that made it, and export it again")
}
