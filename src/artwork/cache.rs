//! Loading each image file once, with the loader for its format.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::choice::{ImageChoice, ImageKey};
use super::file::ImageFile;
use super::format::{is_pdf, is_svg, unknown_format};
use super::loaded::Artwork;
use super::memory::{ImageMemory, LoadedImage};
use super::pdf::{PageBox, PdfSource};
use super::tint::tinted;
use super::{bitmap, pdf, svg};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::limits;
use crate::input::world::World;
use crate::model::asset::{ReadAgain, is_jpeg, is_png};
use crate::model::text::Fonts;

/// PNG and JPEG files stay in memory until they add up to this. Any more are read when needed.
const HELD_BYTES: usize = 24 << 20;

/// The pictures of one layout, each read once.
pub(crate) struct ImageCache {
    world: Arc<dyn World>,
    /// The fonts for text in an SVG.
    fonts: Arc<Fonts>,
    slots: Mutex<HashMap<ImageKey, Slot>>,
    /// The PDF files by their paths. Each is opened once for all its pages.
    pdfs: Mutex<HashMap<String, PdfSlot>>,
    /// The sizes of the PNG and JPEG files so far, added up.
    bitmap_bytes: AtomicUsize,
    memory: Option<Arc<ImageMemory>>,
}

/// The outcome of loading one picture. A thread that fills it holds up only those that want the
/// same picture.
type Slot = Arc<OnceLock<Result<Artwork>>>;

type PdfSlot = Arc<OnceLock<Result<Arc<PdfSource>>>>;

impl ImageCache {
    pub fn new(world: Arc<dyn World>, fonts: Arc<Fonts>) -> ImageCache {
        ImageCache {
            world,
            fonts,
            slots: Mutex::default(),
            pdfs: Mutex::default(),
            bitmap_bytes: AtomicUsize::new(0),
            memory: None,
        }
    }

    /// The same cache, which takes what it can from the `memory` of earlier ones.
    pub fn with_memory(self, memory: Option<Arc<ImageMemory>>) -> ImageCache {
        ImageCache { memory, ..self }
    }

    /// The sizes of the PNG and JPEG files that have been loaded, added up.
    pub fn bitmap_bytes(&self) -> usize {
        self.bitmap_bytes.load(Ordering::Relaxed)
    }

    /// Counts a bitmap's file of this `length`. If there is no room for it, gives a way to read it.
    fn way_to_read_again(&self, path: &str, length: usize) -> Option<ReadAgain> {
        let earlier = self.bitmap_bytes.fetch_add(length, Ordering::Relaxed);
        if earlier + length <= HELD_BYTES {
            return None;
        }

        let (world, path) = (self.world.clone(), path.to_owned());
        Some(Box::new(move || world.read(&path, &limits::IMAGE_BYTES)))
    }

    /// The picture at `path`, which the layout names at `place`. Errors and warnings are left
    /// for the caller to place.
    pub fn get(&self, path: &str, choice: &ImageChoice, place: &Place) -> Result<Artwork> {
        let slot = self.slot(ImageKey::new(path, choice));
        let file = ImageFile { name: path, place };
        let load = || match choice.tint {
            Some(color) => tinted(self.untinted(file, choice)?, color),
            None => self.recall_or_load(file, choice),
        };
        slot.get_or_init(load).clone()
    }

    fn untinted(&self, file: ImageFile, choice: &ImageChoice) -> Result<Artwork> {
        let choice = ImageChoice {
            tint: None,
            ..choice.clone()
        };
        self.get(file.name, &choice, file.place)
    }

    fn slot(&self, key: ImageKey) -> Slot {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.entry(key).or_default().clone()
    }

    fn pdfs(&self) -> MutexGuard<'_, HashMap<String, PdfSlot>> {
        self.pdfs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recall_or_load(&self, file: ImageFile, choice: &ImageChoice) -> Result<Artwork> {
        let load = |world: &dyn World| self.load(file, choice, world);
        let Some(memory) = &self.memory else {
            return Ok(load(&*self.world)?.artwork);
        };

        let key = ImageKey::new(file.name, choice);
        let fonts_id = self.fonts.id();
        let Some(known) = memory.recall(&key, &*self.world, fonts_id) else {
            return Ok(memory.learn(key, &*self.world, fonts_id, load)?.artwork);
        };
        self.bitmap_bytes
            .fetch_add(known.bitmap_bytes, Ordering::Relaxed);
        Ok(Artwork {
            first_use: file.place.clone(),
            ..known.artwork
        })
    }

    fn load(
        &self,
        file: ImageFile,
        choice: &ImageChoice,
        world: &dyn World,
    ) -> Result<LoadedImage> {
        let page = choice.page;
        let check_is_whole = || match choice.object {
            Some(_) => Err(has_no_objects(file.name)),
            None => Ok(()),
        };
        let drawing = |artwork| LoadedImage {
            artwork,
            bitmap_bytes: 0,
        };

        let pdf_slot = self.pdfs().get(file.name).cloned();
        if let Some(opened) = pdf_slot.as_deref().and_then(OnceLock::get) {
            check_is_whole()?;
            return pdf::load(&opened.clone()?, file, page).map(drawing);
        }

        let bytes = world.read(file.name, &limits::IMAGE_BYTES)?;

        // A PDF's header need not come first, so a bitmap could seem to have one.
        let is_bitmap = is_png(&bytes) || is_jpeg(&bytes);
        if !is_bitmap && is_pdf(&bytes) {
            check_is_whole()?;
            let pdf_slot = self.pdfs().entry(file.name.into()).or_default().clone();
            let opened = pdf_slot.get_or_init(|| PdfSource::open(bytes, file.name).map(Arc::new));
            return pdf::load(&opened.clone()?, file, page).map(drawing);
        }

        if page.number > 1 {
            return Err(has_no_pages(file.name, "page"));
        }
        if page.page_box != PageBox::Crop {
            return Err(has_no_pages(file.name, "page-box"));
        }

        if is_bitmap {
            check_is_whole()?;
            let bitmap_bytes = bytes.len();
            let read_again = self.way_to_read_again(file.name, bitmap_bytes);
            return Ok(LoadedImage {
                artwork: bitmap::load(bytes, file, read_again)?,
                bitmap_bytes,
            });
        }

        let unzipped = svg::unzipped(&bytes, file.name)?;
        if is_svg(&unzipped) {
            let object = choice.object.as_deref();
            return svg::load(&unzipped, file, object, world, &self.fonts).map(drawing);
        }
        Err(unknown_format(&bytes, file.name))
    }
}

fn has_no_objects(name: &str) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, format!("{name} has no objects"))
        .hint("remove id, which is for SVG files; zoom and focus show a part of any picture")
}

fn has_no_pages(name: &str, key: &str) -> Diagnostic {
    Diagnostic::error(Code::NoPage, format!("{name} has no pages"))
        .hint(format!("remove {key}, which is for PDF files"))
}
