//! A PDF file, opened once for all its pages and set as it prints.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use lopdf::{Document, Object, ObjectId};

use super::annotations::Annotations;
use super::boxes::mend_empty_crop_box;
use super::colors::ColorReader;
use super::layers::Layers;
use super::objects::holds_any;
use crate::base::diagnostics::{Code, Diagnostic, Result, counted};
use crate::base::limits;
use crate::input::world::Bytes;
use crate::model::asset::{Bitmap, damaged, open_printable_pdf, unpacked};

/// All that the pages of one file share.
pub(crate) struct PdfSource {
    /// The file as it was read.
    pub(super) bytes: Arc<Bytes>,
    /// The file for lopdf, which copies pages.
    pub(super) document: Arc<Document>,
    /// The file for hayro, which draws them.
    drawable: Pdf,
    pub(super) pages: Vec<SourcePage>,
    /// Whether a copy of a page, which has no layers, might show too much.
    pub(super) may_hide_layers: bool,
    pub(super) layer_messages: Vec<Diagnostic>,
    pub(super) colors: ColorReader,
    pub(super) pictures: SharedPictures,
}

pub(super) struct SourcePage {
    pub id: ObjectId,
    pub annotations: Annotations,
}

impl PdfSource {
    pub fn open(bytes: Bytes, name: &str) -> Result<PdfSource> {
        // lopdf reads the file first, so that hayro is given nothing that is past the limits.
        let mut document = open_printable_pdf(&bytes, name)?;
        let page_ids = document.get_pages();
        if page_ids.is_empty() {
            return Err(damaged(name, &"it has no pages"));
        }
        check_streams(&document, name)?;

        let layers = Layers::read(&document);
        let layer_messages = layers.messages(&document, name);
        let mut is_rewritten = document.was_encrypted();

        let mut pages = Vec::new();
        for id in page_ids.into_values() {
            let mut annotations = Annotations::read(&document, id, &layers);
            is_rewritten |= annotations.settle(&mut document, id);
            is_rewritten |= mend_empty_crop_box(&mut document, id);
            pages.push(SourcePage { id, annotations });
        }
        let layers_are_rewritten = layers.settle(&mut document);

        let bytes = Arc::new(bytes);
        let drawable = if is_rewritten || layers_are_rewritten {
            Pdf::new(saved(&mut document, name)?)
        } else {
            Pdf::new(bytes.clone())
        };

        Ok(PdfSource {
            bytes,
            drawable: drawable.map_err(|_| damaged(name, &"its structure cannot be read"))?,
            pages,
            may_hide_layers: layers_are_rewritten || layers.has_switches(),
            layer_messages,
            colors: ColorReader::new(&document),
            pictures: SharedPictures::new(&document),
            document: Arc::new(document),
        })
    }

    /// The page of that `number`, counted from 1. `name` is that of the file.
    pub(super) fn page(&self, number: u32, name: &str) -> Result<&SourcePage> {
        let index = (number as usize).checked_sub(1);

        index
            .and_then(|index| self.pages.get(index))
            .ok_or_else(|| {
                Diagnostic::error(Code::NoPage, format!("{name} has no page {number}"))
                    .hint(format!("it has {}", counted(self.pages.len(), "page")))
            })
    }

    /// The same page, as hayro has it.
    pub(super) fn drawable_page(&self, number: u32) -> Option<&Page<'_>> {
        self.drawable.pages().get((number as usize).checked_sub(1)?)
    }
}

/// The pictures that pages have drawn so far, so that each is decoded and held once.
pub(super) struct SharedPictures {
    by_key: Mutex<HashMap<u128, Arc<Bitmap>>>,
    /// Whether a picture looks the same wherever it is drawn. A transfer function may recolour it.
    can_share: bool,
}

impl SharedPictures {
    fn new(document: &Document) -> SharedPictures {
        SharedPictures {
            by_key: Mutex::default(),
            can_share: !holds_any(document, &sets_transfer_function),
        }
    }

    pub fn get(&self, key: u128) -> Option<Arc<Bitmap>> {
        self.lock().get(&key).cloned()
    }

    pub fn keep(&self, key: u128, bitmap: &Arc<Bitmap>) {
        if self.can_share {
            self.lock().insert(key, bitmap.clone());
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<u128, Arc<Bitmap>>> {
        self.by_key.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn sets_transfer_function(object: &Object) -> bool {
    let Object::Dictionary(entries) = object else {
        return false;
    };

    // A name there stands for no function.
    let is_function = |key: &[u8]| entries.get(key).is_ok_and(|value| value.as_name().is_err());
    is_function(b"TR") || is_function(b"TR2")
}

fn saved(document: &mut Document, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    document
        .save_to(&mut bytes)
        .map_err(|error| damaged(name, &error))?;
    Ok(bytes)
}

/// Fails if an image has too many pixels, or if a form or pattern cannot be unpacked.
fn check_streams(document: &Document, name: &str) -> Result<()> {
    let image_subject = format!("an image in {name}");

    for object in document.objects.values() {
        let Ok(stream) = object.as_stream() else {
            continue;
        };

        let side = |key: &[u8]| stream.dict.get(key).and_then(Object::as_i64).unwrap_or(0);
        let pixel_count = side(b"Width").saturating_mul(side(b"Height")).max(0);
        limits::IMAGE_PIXELS.check(pixel_count, &image_subject)?;

        let is_form_or_pattern = stream.dict.has(b"BBox");
        if is_form_or_pattern {
            unpacked(stream, name)?;
        }
    }

    Ok(())
}
