//! Decoded pictures, kept for their next use.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::tiny_skia::{BYTES_PER_PIXEL, ColorU8, IntSize, Pixmap};

use crate::base::diagnostics::Result;
use crate::base::parallel;
use crate::model::asset::{Bitmap, Window, damaged, resampled};

/// Above this many bytes, the pictures that are no longer being drawn are dropped.
const CAPACITY_BYTES: usize = 16 * 1024 * 1024;

/// Above this many bytes, even pictures that are still being drawn are dropped.
const LIMIT_BYTES: usize = 512 * 1024 * 1024;

/// The pictures that were drawn lately. A bitmap that is drawn at very different sizes is kept once
/// for each.
#[derive(Default)]
pub(super) struct PictureCache {
    /// The most recently used picture comes last.
    entries: Mutex<Vec<Entry>>,
    /// How many canvases have been started.
    canvas_count: AtomicUsize,
    /// The bytes that it may hold beyond the usual capacity.
    extra_bytes: usize,
}

struct Entry {
    picture: Arc<CachedPicture>,
    /// How many canvases had been started when the picture was last used.
    last_used: usize,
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
    pub fn with_extra_room(extra_bytes: usize) -> PictureCache {
        PictureCache {
            extra_bytes,
            ..PictureCache::default()
        }
    }

    /// Tells the cache that another canvas is being painted, by which it measures time.
    pub fn start_canvas(&self) {
        self.canvas_count.fetch_add(1, Ordering::Relaxed);
    }

    /// The entry for `bitmap` at one size, which becomes the most recently used. A new entry is not
    /// decoded yet.
    pub fn entry(&self, bitmap: &Bitmap, halvings: u32) -> Arc<CachedPicture> {
        // A large drawing is painted in rounds of one band for each thread. A picture that was in
        // the last round may be in this one too.
        let recent_canvases = 2 * parallel::start();
        let now = self.canvas_count.load(Ordering::Relaxed);

        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let position = entries.iter().position(|Entry { picture, .. }| {
            picture.bitmap_id == bitmap.id() && picture.halvings == halvings
        });

        let picture = match position {
            Some(position) => entries.remove(position).picture,
            None => {
                let picture = CachedPicture::new(bitmap, halvings);
                let recent_since = now.saturating_sub(recent_canvases);
                let capacity = CAPACITY_BYTES + self.extra_bytes;
                make_room(&mut entries, picture.size_in_bytes, capacity, recent_since);
                Arc::new(picture)
            }
        };

        entries.push(Entry {
            picture: picture.clone(),
            last_used: now,
        });
        picture
    }
}

/// Drops `entries` until there is room for `needed_bytes`. Those that were used after canvas number
/// `recent_since` count as still being drawn.
fn make_room(entries: &mut Vec<Entry>, needed_bytes: usize, capacity: usize, recent_since: usize) {
    // One picture always stays, so that two large ones do not drive each other out by turns.
    while entries.len() > 1
        && entries[0].last_used <= recent_since
        && total_bytes(entries) + needed_bytes > capacity
    {
        entries.remove(0);
    }

    // Each band draws its pictures in the same order, so the latest is the last to be needed again.
    while entries.len() > 1 && total_bytes(entries) + needed_bytes > LIMIT_BYTES {
        entries.pop();
    }
}

fn total_bytes(entries: &[Entry]) -> usize {
    entries
        .iter()
        .map(|entry| entry.picture.size_in_bytes)
        .sum()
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
    let width = halved(bitmap.width, halvings).max(1);
    let height = halved(bitmap.height, halvings).max(1);
    let pixels = resampled(bitmap, Window::whole(bitmap), width, height)?;

    let has_alpha = pixels.alpha.is_some();
    let mut rgba = pixels.into_srgba(bitmap.profile.as_deref());
    if has_alpha {
        premultiply(&mut rgba);
    }

    IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(rgba, size))
        .ok_or_else(|| damaged("an image", &"it has no pixels"))
}

/// Multiplies the colour of each pixel by its alpha, which is how a [`Pixmap`] holds it.
fn premultiply(rgba: &mut [u8]) {
    for pixel in rgba.as_chunks_mut().0 {
        let [red, green, blue, alpha] = *pixel;
        let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        *pixel = [color.red(), color.green(), color.blue(), color.alpha()];
    }
}

/// What is left of so many `pixels` after `halvings`, rounded down.
fn halved(pixels: u32, halvings: u32) -> u32 {
    pixels >> halvings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::asset::{Channels, Pixels};

    /// Bitmaps of 12 megapixels, which are never decoded.
    fn photos(count: usize) -> Vec<Bitmap> {
        let mut photos = Vec::new();
        for number in 0..count {
            let no_pixels = || Ok(Pixels::opaque(Channels::Rgb, Vec::new()));
            let name = number.to_string();
            photos.push(Bitmap::lazy(&name, 4000, 3000, Channels::Rgb, no_pixels));
        }
        photos
    }

    fn paint(cache: &PictureCache, photos: &[Bitmap]) -> Vec<Arc<CachedPicture>> {
        cache.start_canvas();
        photos.iter().map(|photo| cache.entry(photo, 0)).collect()
    }

    fn held_bytes(cache: &PictureCache) -> usize {
        total_bytes(&cache.entries.lock().unwrap())
    }

    #[test]
    fn pictures_that_overlap_are_decoded_once_for_all_bands() {
        let cache = PictureCache::default();
        let photos = photos(6);

        // The lowest picture starts further down than the others.
        let first_band = paint(&cache, &photos[1..]);

        for _ in 0..100 {
            let band = paint(&cache, &photos);
            for (earlier, later) in first_band.iter().zip(&band[1..]) {
                assert!(Arc::ptr_eq(earlier, later));
            }
        }
    }

    #[test]
    fn pictures_that_are_no_longer_drawn_make_room() {
        let cache = PictureCache::default();
        let photos = photos(7);

        paint(&cache, &photos[..6]);
        for _ in 0..10_000 {
            cache.start_canvas();
        }
        paint(&cache, &photos[6..]);

        assert!(cache.entries.lock().unwrap().len() <= 2);
    }

    #[test]
    fn past_the_limit_only_the_surplus_is_decoded_again() {
        let cache = PictureCache::default();
        let photos = photos(14);

        let first_band = paint(&cache, &photos);
        let second_band = paint(&cache, &photos);

        assert!(held_bytes(&cache) <= LIMIT_BYTES);
        for (earlier, later) in first_band.iter().zip(&second_band).take(10) {
            assert!(Arc::ptr_eq(earlier, later));
        }
    }
}
