//! Decoded pictures, kept for their next use.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::imageops::thumbnail;
use resvg::tiny_skia::{BYTES_PER_PIXEL, ColorU8, IntSize, Pixmap};

use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, damaged};

/// Above this many bytes, the pictures that have gone unused longest are dropped.
const CAPACITY_BYTES: usize = 96 << 20;

/// The pictures that were drawn lately, each at the size that it was drawn from.
#[derive(Default)]
pub(super) struct PictureCache {
    /// The most recently used picture comes last.
    pictures: Mutex<Vec<Arc<CachedPicture>>>,
}

/// A bitmap at one size. It is decoded outside the cache's lock, so that a thread waits only for a
/// picture that it needs itself.
pub(super) struct CachedPicture {
    bitmap_id: u64,
    /// How often the bitmap's width and height are halved.
    halvings: u32,
    size_in_bytes: usize,
    pixmap: OnceLock<Result<Pixmap>>,
}

impl PictureCache {
    /// Finds or makes the place for `bitmap` at one size, and marks it as the latest used.
    pub fn entry(&self, bitmap: &Bitmap, halvings: u32) -> Arc<CachedPicture> {
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);

        let position = pictures
            .iter()
            .position(|picture| picture.bitmap_id == bitmap.id() && picture.halvings == halvings);
        let picture = match position {
            Some(position) => pictures.remove(position),
            None => Arc::new(CachedPicture::new(bitmap, halvings)),
        };

        // One other picture always stays, so that two large ones do not drive each other out.
        while pictures.len() > 1 && total_bytes(&pictures) + picture.size_in_bytes > CAPACITY_BYTES
        {
            pictures.remove(0);
        }

        pictures.push(picture.clone());
        picture
    }
}

fn total_bytes(pictures: &[Arc<CachedPicture>]) -> usize {
    pictures.iter().map(|picture| picture.size_in_bytes).sum()
}

impl CachedPicture {
    fn new(bitmap: &Bitmap, halvings: u32) -> CachedPicture {
        let width = (bitmap.width >> halvings) as usize;
        let height = (bitmap.height >> halvings) as usize;

        CachedPicture {
            bitmap_id: bitmap.id(),
            halvings,
            size_in_bytes: width * height * BYTES_PER_PIXEL,
            pixmap: OnceLock::new(),
        }
    }

    /// The pixels, which the first call decodes from `bitmap`.
    pub fn pixmap(&self, bitmap: &Bitmap) -> Result<&Pixmap> {
        let decoded = self.pixmap.get_or_init(|| decode(bitmap, self.halvings));
        decoded.as_ref().map_err(Clone::clone)
    }
}

fn decode(bitmap: &Bitmap, halvings: u32) -> Result<Pixmap> {
    let mut image = bitmap.srgb()?;

    // Premultiplying comes before shrinking, so that hidden colours do not tint their neighbours.
    for pixel in image.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        if alpha < u8::MAX {
            let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
        }
    }

    if halvings > 0 {
        let width = (bitmap.width >> halvings).max(1);
        let height = (bitmap.height >> halvings).max(1);
        image = thumbnail(&image, width, height);
    }

    IntSize::from_wh(image.width(), image.height())
        .and_then(|size| Pixmap::from_vec(image.into_raw(), size))
        .ok_or_else(|| damaged("an image", &"it has no pixels"))
}
