//! The steps from the bytes of a PDF file to the artwork of one page.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Document, Object, ObjectId};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::convert::convert;
use crate::artwork::file::ImageFile;
use crate::artwork::loaded::Artwork;
use crate::base::diagnostics::{Code, Diagnostic, Result, counted};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::model::asset::{PdfPage, damaged, open_pdf, page_content, unpacked, user_unit};

/// Loads the page of that `number`, counted from 1.
pub(crate) fn load(bytes: &[u8], file: ImageFile, number: u32) -> Result<Artwork> {
    let name = file.name;

    // lopdf reads the file first, so that hayro is given nothing that is past the limits.
    let document = open_pdf(bytes, name)?;
    let page_ids = document.get_pages();
    let page_id = find_page(&page_ids, number, name)?;
    let content = page_content(&document, page_id, name)?;
    limits::PDF_CONTENT_BYTES.check(content.len(), name)?;
    check_streams(&document, name)?;

    let pdf =
        Pdf::new(bytes.to_vec()).map_err(|_| damaged(name, &"its structure cannot be read"))?;
    let Some(page) = pdf.pages().get(number as usize - 1) else {
        return Err(damaged(name, &"its list of pages is broken"));
    };

    let unit = user_unit(&document, page_id);
    let size = page_size(page, unit, name)?;
    let y_runs_down = true;
    let upright = Affine::scale(unit) * page.initial_transform(y_runs_down).to_kurbo();
    let converted = convert(page, upright, size, name)?;

    let mut artwork = Artwork::new(converted.frame.shared(), size, file.place);
    artwork.pages = page_ids.len();

    let warning = converted.rasterized.warning(name);
    if can_be_copied(&document, page_id) {
        artwork.raster_warning = warning;
        artwork.group.original = Some(Arc::new(PdfPage {
            id: xxh3_64_with_seed(bytes, number.into()),
            document,
            page: page_id,
            content,
            shown: shown_area(page),
            upright,
            content_id_cache: OnceLock::new(),
        }));
    } else {
        artwork.warnings.extend(warning);
    }

    Ok(artwork)
}

fn find_page(page_ids: &BTreeMap<u32, ObjectId>, number: u32, name: &str) -> Result<ObjectId> {
    match page_ids.get(&number) {
        Some(&id) => Ok(id),
        None if page_ids.is_empty() => Err(damaged(name, &"it has no pages")),
        None => Err(no_such_page(name, number, page_ids.len())),
    }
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

/// The size of `page` as viewed, where one of its units is `unit` points.
fn page_size(page: &Page, unit: f64, name: &str) -> Result<Size> {
    let (width, height) = page.render_dimensions();
    let size = Size::new(
        Length::from_points(f64::from(width) * unit),
        Length::from_points(f64::from(height) * unit),
    );

    let is_usable = unit > 0.0 && size.fits(Size::new(limits::LONGEST, limits::LONGEST));
    if !is_usable {
        return Err(damaged(name, &"its page has no usable size"));
    }
    Ok(size)
}

/// The part of `page` that a viewer shows, in the page's own coordinates.
fn shown_area(page: &Page) -> Rect {
    let crop_box = page.intersected_crop_box();
    Rect::new(crop_box.x0, crop_box.y0, crop_box.x1, crop_box.y1)
}

/// Whether a copy of the page looks as the page does. It would show hidden layers, and lose notes
/// and stamps.
fn can_be_copied(document: &Document, page: ObjectId) -> bool {
    !has_drawn_annotations(document, page) && !may_hide_layers(document)
}

fn has_drawn_annotations(document: &Document, page: ObjectId) -> bool {
    let annotations = document.get_page_annotations(page).unwrap_or_default();

    // AP holds the appearance that a viewer draws for an annotation.
    annotations.iter().any(|annotation| annotation.has(b"AP"))
}

fn may_hide_layers(document: &Document) -> bool {
    let Ok(settings) = default_layer_settings(document) else {
        return false;
    };

    let hidden = settings
        .get_deref(b"OFF", document)
        .and_then(Object::as_array);
    settings.has(b"BaseState") || hidden.is_ok_and(|layers| !layers.is_empty())
}

/// The dictionary that says which layers a viewer shows when it opens the file.
fn default_layer_settings(document: &Document) -> lopdf::Result<&Dictionary> {
    let layers = document.catalog()?.get_deref(b"OCProperties", document)?;
    layers.as_dict()?.get_deref(b"D", document)?.as_dict()
}

fn no_such_page(name: &str, number: u32, page_count: usize) -> Diagnostic {
    Diagnostic::error(Code::NoPage, format!("{name} has no page {number}"))
        .hint(format!("it has {}", counted(page_count, "page")))
}
