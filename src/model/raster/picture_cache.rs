//! Decoded pictures, kept for their next use.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::RgbaImage;
use image::imageops::thumbnail;
use resvg::tiny_skia::{BYTES_PER_PIXEL, ColorU8, IntSize, Pixmap};

use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, damaged};

/// Above this many bytes, the pictures that have gone unused longest are dropped.
const CAPACITY_BYTES: usize = 96 * 1024 * 1024;

/// The pictures that were drawn lately. A bitmap that is drawn at very different sizes is kept once
/// for each.
#[derive(Default)]
pub(super) struct PictureCache {
    /// The most recently used picture comes last.
    pictures: Mutex<Vec<Arc<CachedPicture>>>,
}

/// A bitmap at one size. It is decoded outside the cache's lock, so that a thread waits only for a
/// picture that it needs itself.
pub(super) struct CachedPicture {
    bitmap_id: u64,
    /// How many times the bitmap's width and height are halved. 0 is its full size.
    halvings: u32,
    size_in_bytes: usize,
    /// The pixels, once a thread has asked for them.
    pixmap: OnceLock<Result<Pixmap>>,
}

impl PictureCache {
    /// The entry for `bitmap` at one size, which becomes the most recently used. A new entry is not
    /// decoded yet.
    pub fn entry(&self, bitmap: &Bitmap, halvings: u32) -> Arc<CachedPicture> {
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);

        let position = pictures
            .iter()
            .position(|picture| picture.bitmap_id == bitmap.id() && picture.halvings == halvings);
        let picture = match position {
            Some(position) => pictures.remove(position),
            None => Arc::new(CachedPicture::new(bitmap, halvings)),
        };

        make_room(&mut pictures, picture.size_in_bytes);
        pictures.push(picture.clone());
        picture
    }
}

/// Drops the `pictures` that have gone unused longest, until there is room for `needed_bytes`.
fn make_room(pictures: &mut Vec<Arc<CachedPicture>>, needed_bytes: usize) {
    // One picture always stays, so that two large ones do not drive each other out by turns.
    while pictures.len() > 1 && total_bytes(pictures) + needed_bytes > CAPACITY_BYTES {
        pictures.remove(0);
    }
}

fn total_bytes(pictures: &[Arc<CachedPicture>]) -> usize {
    pictures.iter().map(|picture| picture.size_in_bytes).sum()
}

impl CachedPicture {
    fn new(bitmap: &Bitmap, halvings: u32) -> CachedPicture {
        let width = halved(bitmap.width, halvings) as usize;
        let height = halved(bitmap.height, halvings) as usize;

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

/// The pixels of `bitmap` in sRGB, shrunk by so many `halvings`.
fn decode(bitmap: &Bitmap, halvings: u32) -> Result<Pixmap> {
    let mut image = bitmap.srgb()?;

    // Premultiplying comes before shrinking, so that hidden colours do not tint their neighbours.
    premultiply(&mut image);

    if halvings > 0 {
        let width = halved(bitmap.width, halvings).max(1);
        let height = halved(bitmap.height, halvings).max(1);
        image = thumbnail(&image, width, height);
    }

    IntSize::from_wh(image.width(), image.height())
        .and_then(|size| Pixmap::from_vec(image.into_raw(), size))
        .ok_or_else(|| damaged("an image", &"it has no pixels"))
}

/// Multiplies the colour of each pixel by its alpha, which is how a [`Pixmap`] holds it.
fn premultiply(image: &mut RgbaImage) {
    for pixel in image.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        if alpha < u8::MAX {
            let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
        }
    }
}

/// What is left of so many `pixels` after `halvings`, rounded down.
fn halved(pixels: u32, halvings: u32) -> u32 {
    pixels >> halvings
}
