//! A PDF's page as a frame: as vectors if a frame can express all of it, and otherwise as pixels.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use kurbo::Affine;

use super::recorder::Recorder;
use super::source::PdfSource;
use crate::artwork::bitmap::placed;
use crate::artwork::raster::{Effects, canvas_size};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Pixels, damaged};
use crate::model::frame::{Frame, UNIT_SQUARE};

/// hayro rounds the size of its pixmap down, so it is asked for this much of a pixel more.
const ROUNDING_ALLOWANCE: f32 = 0.01;

/// A page as a frame.
pub(super) struct ConvertedPage {
    pub frame: Frame,
    /// The effects for which the page had to become pixels.
    pub rasterized: Effects,
    /// Whether the frame holds gradients.
    pub has_gradients: bool,
}

/// Converts a page of `size`. `upright` leads from its coordinates to points from the top left, and
/// `name` is that of the file.
pub(super) fn convert(
    source: &PdfSource,
    page: &Page,
    upright: Affine,
    size: Size,
    name: &str,
) -> Result<ConvertedPage> {
    let damage = Damage::default();
    let settings = damage.interpreter_settings();

    let to_mm = Affine::scale(Length::from_points(1.0).mm()) * upright;
    let cache = InterpreterCache::new();
    let mut context = Context::new(to_mm, size.rect(), &cache, page.xref(), settings);
    let mut recorder = Recorder::new(source);
    interpret_page(page, &mut context, &mut recorder);

    if let Some(cause) = *damage.cause() {
        return Err(damaged(name, &cause));
    }
    limits::PDF_OBJECTS.check(recorder.item_count(), name)?;

    let has_gradients = recorder.has_gradients();
    let converted = match recorder.finish() {
        Ok(frame) => ConvertedPage {
            frame: Frame::single(frame.group().clipped(size.rect())),
            rasterized: Effects::default(),
            has_gradients,
        },
        Err(effects) => ConvertedPage {
            frame: Frame::single(placed(
                render(page, size),
                rect_to_rect(UNIT_SQUARE, size.rect()),
            )),
            rasterized: effects,
            has_gradients: false,
        },
    };
    Ok(converted)
}

/// Why a part of the page could not be read. hayro only warns of this, and draws the rest.
#[derive(Clone, Default)]
struct Damage(Arc<Mutex<Option<&'static str>>>);

impl Damage {
    /// Settings with which hayro reports its warnings here.
    fn interpreter_settings(&self) -> InterpreterSettings {
        let damage = self.clone();

        InterpreterSettings {
            warning_sink: Arc::new(move |warning| damage.note(warning)),
            ..InterpreterSettings::default()
        }
    }

    fn note(&self, warning: InterpreterWarning) {
        let cause = match warning {
            InterpreterWarning::UnsupportedFont => "a font in it cannot be read",
            InterpreterWarning::ImageDecodeFailure => "an image in it cannot be read",
            _ => return,
        };
        *self.cause() = Some(cause);
    }

    fn cause(&self) -> MutexGuard<'_, Option<&'static str>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The whole page as one picture.
pub(super) fn render(page: &Page, size: Size) -> Bitmap {
    let canvas = canvas_size(size.rect(), size);
    let (page_width, page_height) = page.render_dimensions();
    let scale = PixmapSettings {
        x_scale: (canvas.width as f32 + ROUNDING_ALLOWANCE) / page_width,
        y_scale: (canvas.height as f32 + ROUNDING_ALLOWANCE) / page_height,
        ..PixmapSettings::default()
    };

    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings::default(),
        &scale,
    );
    let mut rgba = pixmap.data_as_u8_slice().to_vec();
    demultiply(&mut rgba);

    let width = pixmap.width().into();
    let height = pixmap.height().into();
    Bitmap::from_pixels(width, height, Pixels::from_rgba(rgba))
}

/// Divides the colour of each pixel by its alpha.
fn demultiply(rgba: &mut [u8]) {
    let (pixels, _) = rgba.as_chunks_mut::<4>();

    for [color @ .., alpha] in pixels {
        if *alpha == 0 {
            continue;
        }
        for level in color {
            *level = (u32::from(*level) * 255 / u32::from(*alpha)) as u8;
        }
    }
}
