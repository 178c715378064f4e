//! Loading each image file once, with the loader for its format.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::file::ImageFile;
use super::format::{is_pdf, is_svg, unknown_format};
use super::loaded::Artwork;
use super::{bitmap, pdf, svg};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::limits;
use crate::input::world::World;
use crate::model::asset::{is_jpeg, is_png};
use crate::model::text::Fonts;

/// The pictures of one layout, each read once.
pub(crate) struct ImageCache {
    world: Arc<dyn World>,
    /// The fonts for text in an SVG.
    fonts: Arc<Fonts>,
    slots: Mutex<HashMap<ImageKey, Slot>>,
}

/// One page of one file.
#[derive(PartialEq, Eq, Hash)]
struct ImageKey {
    path: String,
    page: u32,
}

/// The outcome of loading one picture. A thread that fills it holds up only those that want the
/// same picture.
type Slot = Arc<OnceLock<Result<Artwork>>>;

impl ImageCache {
    pub fn new(world: Arc<dyn World>, fonts: Arc<Fonts>) -> ImageCache {
        ImageCache {
            world,
            fonts,
            slots: Mutex::default(),
        }
    }

    /// The picture at `path`, which the layout names at `place`. `page` counts from 1. Errors and
    /// warnings are left for the caller to place.
    pub fn get(&self, path: &str, page: u32, place: &Place) -> Result<Artwork> {
        let slot = self.slot(ImageKey {
            path: path.to_owned(),
            page,
        });

        let file = ImageFile { name: path, place };
        slot.get_or_init(|| self.load(file, page)).clone()
    }

    fn slot(&self, key: ImageKey) -> Slot {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.entry(key).or_default().clone()
    }

    fn load(&self, file: ImageFile, page: u32) -> Result<Artwork> {
        let bytes = self.world.read(file.name, &limits::IMAGE_BYTES)?;

        // A PDF's header need not come first, so a bitmap could seem to have one.
        let is_bitmap = is_png(&bytes) || is_jpeg(&bytes);
        if !is_bitmap && is_pdf(&bytes) {
            return pdf::load(&bytes, file, page);
        }

        if page > 1 {
            return Err(has_no_pages(file.name));
        }
        if is_bitmap {
            return bitmap::load(bytes, file);
        }

        let unzipped = svg::unzipped(&bytes, file.name)?;
        if is_svg(&unzipped) {
            return svg::load(&unzipped, file, &*self.world, &self.fonts);
        }

        Err(unknown_format(&bytes, file.name))
    }
}

fn has_no_pages(name: &str) -> Diagnostic {
    Diagnostic::error(Code::NoPage, format!("{name} has no pages"))
        .hint("remove page, which is for PDF files")
}
