//! The steps from an opened PDF file to the artwork of one page.

use std::sync::{Arc, LazyLock, OnceLock};

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, Rect};
use lopdf::ObjectId;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::boxes::{PageBox, PageChoice, stated_box};
use super::convert::{ConvertedPage, convert, render};
use super::source::PdfSource;
use crate::artwork::file::ImageFile;
use crate::artwork::loaded::Artwork;
use crate::artwork::raster::Effects;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::model::asset::{PdfPage, damaged, page_content, user_unit};
use crate::model::frame::{Frame, FrameV1};

/// A TrimBox that takes no more than this off the page differs from it only by rounding.
const LEAST_TRIM: Length = Length::from_mm(0.2);

/// Loads the chosen part of one page.
pub(crate) fn load(
    source: &Arc<PdfSource>,
    file: ImageFile,
    choice: PageChoice,
) -> Result<Artwork> {
    let name = file.name;
    let page_name = match source.pages.len() {
        1 => name.to_owned(),
        _ => format!("page {} of {name}", choice.number),
    };

    let page = source.page(choice.number, name)?;
    let content = page_content(&source.document, page.id, name)?;
    limits::PDF_CONTENT_BYTES.check(content.len(), name)?;

    let Some(drawable) = source.drawable_page(choice.number) else {
        return Err(damaged(name, &"its list of pages is broken"));
    };
    let whole = View::of_page(drawable, user_unit(&source.document, page.id), name)?;
    let converted = convert(source, drawable, whole.upright, whole.size, name)?;

    let part = whole.part(source, page.id, choice.page_box);
    let mut artwork = match part {
        Some(part) => Artwork::new(
            part.cut(&converted.frame, whole).shared(),
            part.size,
            file.place,
        ),
        None => Artwork::new(converted.frame.shared(), whole.size, file.place),
    };
    artwork.pages = source.pages.len();
    artwork.trim_size = whole.trim_size(source, page.id);

    artwork.warnings.extend(source.layer_messages.clone());
    artwork
        .warnings
        .extend(page.annotations.messages(&page_name));
    if stated_box(&source.document, page.id, "MediaBox").is_none() {
        artwork.warnings.push(no_media_box(&page_name, whole.size));
    }
    if part.is_none() && choice.page_box != PageBox::Crop {
        artwork.warnings.push(no_box(&page_name, choice.page_box));
    }

    // A copy of the page would show hidden layers, and lose notes and stamps.
    let raster_warning = raster_warning(&converted.rasterized, &page_name);
    if source.may_hide_layers || page.annotations.has_drawings() {
        artwork.warnings.extend(raster_warning);
        return Ok(artwork);
    }

    let view = part.unwrap_or(whole);
    if part.is_none() {
        artwork.group.frame_v1 =
            frame_v1(converted, source, choice.number, whole.size).map(Arc::new);
    }
    artwork.raster_warning = raster_warning;
    artwork.group.original = Some(Arc::new(PdfPage {
        id: xxh3_64_with_seed(&source.bytes, choice.number.into()),
        document: source.document.clone(),
        page: page.id,
        content,
        shown: view.shown,
        upright: view.upright,
        content_id_cache: OnceLock::new(),
    }));
    Ok(artwork)
}

/// A part of a page, as it is viewed.
#[derive(Clone, Copy)]
struct View {
    /// The part, in the page's own coordinates.
    shown: Rect,
    /// The transform from the page's coordinates to points from the top left of the part.
    upright: Affine,
    size: Size,
}

impl View {
    /// All that a viewer shows of `page`, where one of its units is `unit` points.
    fn of_page(page: &Page, unit: f64, name: &str) -> Result<View> {
        let crop_box = page.intersected_crop_box();
        let shown = Rect::new(crop_box.x0, crop_box.y0, crop_box.x1, crop_box.y1);

        let (width, height) = page.render_dimensions();
        let size = Size::new(
            Length::from_points(f64::from(width) * unit),
            Length::from_points(f64::from(height) * unit),
        );

        let is_too_large = !size.fits(Size::new(limits::LONGEST, limits::LONGEST));
        if unit <= 0.0 || shown.is_zero_area() || is_too_large {
            return Err(damaged(name, &"its page has no usable size"));
        }

        let y_runs_down = true;
        let upright = Affine::scale(unit) * page.initial_transform(y_runs_down).to_kurbo();
        Ok(View {
            shown,
            upright,
            size,
        })
    }

    /// What lies within `page_box`, if that is a further box which the page states.
    fn part(self, source: &PdfSource, page: ObjectId, page_box: PageBox) -> Option<View> {
        if page_box == PageBox::Crop {
            return None;
        }

        let shown = stated_box(&source.document, page, page_box.key())?.intersect(self.shown);
        if shown.is_zero_area() {
            return None;
        }

        let viewed = self.upright.transform_rect_bbox(shown);
        Some(View {
            shown,
            upright: self.upright.then_translate(-viewed.origin().to_vec2()),
            size: Size::new(
                Length::from_points(viewed.width()),
                Length::from_points(viewed.height()),
            ),
        })
    }

    /// The size of the page once it is trimmed, if that is smaller.
    fn trim_size(self, source: &PdfSource, page: ObjectId) -> Option<Size> {
        let size = self.part(source, page, PageBox::Trim)?.size;
        let trimmed_off = (self.size.width - size.width).max(self.size.height - size.height);
        (trimmed_off > LEAST_TRIM).then_some(size)
    }

    /// This part of `frame`, which shows `whole`.
    fn cut(self, frame: &Frame, whole: View) -> Frame {
        let shift_in_points = self.upright.translation() - whole.upright.translation();
        let shift = shift_in_points * Length::from_points(1.0).mm();
        Frame::single(frame.group().moved(shift).clipped(self.size.rect()))
    }
}

/// How version 1 of the fingerprints reads the page of that `number`, if not as it was `converted`.
fn frame_v1(
    converted: ConvertedPage,
    source: &Arc<PdfSource>,
    number: u32,
    size: Size,
) -> Option<FrameV1> {
    if !converted.has_gradients {
        let frame = converted.with_thick_lines?;
        return Some(FrameV1 {
            bounds: frame.bounds(),
            frame: LazyLock::new(Box::new(move || frame)),
        });
    }

    // To version 1, a page with gradients is one picture.
    let source = source.clone();
    Some(FrameV1 {
        bounds: Some(size.rect()),
        frame: LazyLock::new(Box::new(move || match source.drawable_page(number) {
            Some(page) => render(page, size),
            None => Frame::default(),
        })),
    })
}

fn raster_warning(effects: &Effects, page_name: &str) -> Option<Diagnostic> {
    if effects.is_empty() {
        return None;
    }

    let effects = effects.listed();
    let message = format!("all of {page_name} was turned into pixels, as it uses {effects}");
    Some(Diagnostic::warning(Code::Rasterized, message).hint(
        "check its text and lines on the print; to keep vectors, flatten or expand these effects \
         in your drawing program",
    ))
}

fn no_media_box(page_name: &str, size: Size) -> Diagnostic {
    let message = format!("{page_name} does not state its size, and is taken to be {size}");
    Diagnostic::warning(Code::NoSize, message)
        .hint("open it in the program that made it, and export it again")
}

fn no_box(page_name: &str, page_box: PageBox) -> Diagnostic {
    let message = format!(
        "{page_name} has no {}, so all of it is used",
        page_box.key()
    );
    Diagnostic::advice(Code::PageBox, message)
}
