//! Pictures made of pixels. A file's bytes are kept as they are, and decoded only when needed.

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::damaged::damaged;
use super::decode::{decode, uses_alpha};
use super::file_bytes::{FileBytes, ReadAgain};
use super::jpeg::{decode_inks, decode_smaller};
use super::pixels::{Channels, Pixels};
use crate::base::diagnostics::{Diagnostic, Place, Result};

/// A rectangle of pixels, from a file or worked out.
pub(crate) struct Bitmap {
    id: u64,
    pub width: u32,
    pub height: u32,
    pub channels: Channels,
    pub encoding: Encoding,
    /// The ICC profile that the file carries, if it suits the channels.
    pub profile: Option<Vec<u8>>,
    /// The file that the bitmap was read from, if there is one.
    pub source: Option<BitmapSource>,
    /// Whether worked-out pixels may be stored as a JPEG, as those that they come from were.
    pub may_be_lossy: bool,
    /// The bitmap that this one was derived from, and shares its alpha with.
    parent: Option<Arc<Bitmap>>,
    has_alpha: OnceLock<bool>,
}

/// The form in which a bitmap holds its pixels.
pub(crate) enum Encoding {
    Png(FileBytes),
    Jpeg {
        bytes: FileBytes,
        /// Whether 255 stands for no ink, as it does in Adobe's CMYK files.
        inverted: bool,
    },
    Raw(Pixels),
    /// A function that works out the pixels each time that they are needed.
    Lazy(Box<dyn Fn() -> Result<Pixels> + Send + Sync>),
}

/// What messages say about the file behind a bitmap.
#[derive(Clone)]
pub(crate) struct BitmapSource {
    pub name: String,
    /// Where the layout first names the file.
    pub place: Place,
}

impl Bitmap {
    pub(super) fn new(
        id: u64,
        width: u32,
        height: u32,
        channels: Channels,
        encoding: Encoding,
    ) -> Bitmap {
        Bitmap {
            id,
            width,
            height,
            channels,
            encoding,
            profile: None,
            source: None,
            may_be_lossy: false,
            parent: None,
            has_alpha: OnceLock::new(),
        }
    }

    pub fn from_pixels(width: u32, height: u32, pixels: Pixels) -> Bitmap {
        let alpha = pixels.alpha.as_deref().unwrap_or_default();
        let seed = xxh3_64_with_seed(alpha, width.into());
        let id = xxh3_64_with_seed(&pixels.samples, seed);

        Bitmap::new(id, width, height, pixels.channels, Encoding::Raw(pixels))
    }

    /// Opaque pixels that `make_pixels` works out. Bitmaps that come out the same have the same
    /// `identity`.
    pub fn lazy(
        identity: &str,
        width: u32,
        height: u32,
        channels: Channels,
        make_pixels: impl Fn() -> Result<Pixels> + Send + Sync + 'static,
    ) -> Bitmap {
        let id = xxh3_64(identity.as_bytes());
        let encoding = Encoding::Lazy(Box::new(make_pixels));

        Bitmap::new(id, width, height, channels, encoding)
    }

    /// `parent` in other colours. `conversion` names the way in which they are changed.
    pub fn derived(
        parent: &Arc<Bitmap>,
        conversion: &str,
        channels: Channels,
        make_pixels: impl Fn() -> Result<Pixels> + Send + Sync + 'static,
    ) -> Bitmap {
        let identity = format!("{} {conversion}", parent.id);

        Bitmap {
            parent: Some(parent.clone()),
            ..Bitmap::lazy(
                &identity,
                parent.width,
                parent.height,
                channels,
                make_pixels,
            )
        }
    }

    /// The same bitmap as a part of `parent`, with its profile and file, and see-through if that is.
    pub fn part_of(self, parent: &Arc<Bitmap>) -> Bitmap {
        Bitmap {
            profile: parent.profile.clone(),
            source: parent.source.clone(),
            parent: Some(parent.clone()),
            ..self
        }
    }

    /// How many bytes its file has, or 0 if it has none.
    pub fn file_length(&self) -> usize {
        match &self.encoding {
            Encoding::Png(bytes) | Encoding::Jpeg { bytes, .. } => bytes.length(),
            Encoding::Raw(_) | Encoding::Lazy(_) => 0,
        }
    }

    /// About how many bytes it takes in a PDF for home. Pixels that are worked out are compressed
    /// without loss, which about halves those of a photograph.
    pub fn stored_length(&self) -> usize {
        match self.file_length() {
            0 => self.width as usize * self.height as usize * self.channels.count() / 2,
            length => length,
        }
    }

    /// Frees the bytes of its file, which is called `name`. From now on, `read` gives them.
    pub fn leave_on_disk(&mut self, name: &str, read: ReadAgain) {
        if let Encoding::Png(bytes) | Encoding::Jpeg { bytes, .. } = &mut self.encoding {
            bytes.leave_on_disk(name, read);
        }
    }

    /// A number that follows from the contents, whatever the file is called. It goes into the
    /// fingerprints that PDFs store, so the way to work it out must not change.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Whether any pixel is see-through.
    pub fn has_alpha(&self) -> bool {
        match &self.parent {
            Some(parent) => parent.has_alpha(),
            None => *self.has_alpha.get_or_init(|| self.look_for_alpha()),
        }
    }

    fn look_for_alpha(&self) -> bool {
        match &self.encoding {
            // Many files have an alpha channel that they do not use.
            Encoding::Png(bytes) => bytes.get().is_ok_and(|png| uses_alpha(&png)),
            Encoding::Raw(pixels) => pixels.alpha.is_some(),
            Encoding::Jpeg { .. } | Encoding::Lazy(_) => false,
        }
    }

    /// The samples, in the colour space of [`profile`](Self::profile).
    pub fn pixels(&self) -> Result<Pixels> {
        match &self.encoding {
            Encoding::Raw(pixels) => Ok(pixels.clone()),
            Encoding::Lazy(make_pixels) => make_pixels(),
            Encoding::Jpeg { bytes, inverted } if self.channels == Channels::Cmyk => {
                let mut inks = decode_inks(&bytes.get()?).map_err(|error| self.damaged(&error))?;
                if *inverted {
                    invert(&mut inks);
                }
                Ok(Pixels::opaque(Channels::Cmyk, inks))
            }
            Encoding::Png(bytes) | Encoding::Jpeg { bytes, .. } => {
                decode(&bytes.get()?, self.channels).map_err(|error| self.damaged(&error))
            }
        }
    }

    /// Its pixels, and the number by which its width and height have been divided for them, and
    /// rounded up. That is at most `most`, and is 1 unless a larger one saves time.
    pub(super) fn coarser_pixels(&self, most: u32) -> Result<(Pixels, u32)> {
        match &self.encoding {
            Encoding::Jpeg { bytes, .. } if most > 1 && self.channels != Channels::Cmyk => {
                decode_smaller(&bytes.get()?, self.channels, most)
                    .map_err(|error| self.damaged(&error))
            }
            _ => Ok((self.pixels()?, 1)),
        }
    }

    /// The picture as a screen shows it.
    pub fn srgb(&self) -> Result<RgbaImage> {
        let rgba = self.pixels()?.into_srgba(self.profile.as_deref());

        RgbaImage::from_raw(self.width, self.height, rgba)
            .ok_or_else(|| self.damaged(&"its size is wrong"))
    }

    fn damaged(&self, cause: &dyn Display) -> Diagnostic {
        match &self.source {
            Some(source) => damaged(&source.name, cause).at(&source.place),
            None => damaged("an image", cause),
        }
    }
}

fn invert(samples: &mut [u8]) {
    for sample in samples {
        *sample = u8::MAX - *sample;
    }
}
