//! A PDF's page as a frame: as vectors if a frame can express all of it, and otherwise as pixels.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use kurbo::Affine;

use super::recorder::Recorder;
use super::source::PdfSource;
use super::strokes::THINNEST_LINE;
use crate::artwork::raster::{Effects, canvas_size, rendered_picture};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::model::asset::damaged;
use crate::model::frame::Frame;

/// hayro rounds the size of its pixmap down, so it is asked for this much of a pixel more.
const ROUNDING_ALLOWANCE: f32 = 0.01;

const MILLIMETRE: Length = Length::from_mm(1.0);

/// A page as a frame.
pub(super) struct ConvertedPage {
    pub frame: Frame,
    /// The effects for which the page had to become pixels.
    pub rasterized: Effects,
    /// Whether the frame holds gradients.
    pub has_gradients: bool,
    /// The page with its flat fills a millimetre thick, if it has such fills.
    pub with_thick_lines: Option<Frame>,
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
    let in_units_of = |unit| record(source, page, upright, size, unit, name);

    let recorder = in_units_of(MILLIMETRE)?;
    let has_gradients = recorder.has_gradients();
    let may_have_flat_fills = recorder.has_unit_lines();

    let frame = match recorder.finish() {
        Ok(frame) => Frame::single(frame.group().clipped(size.rect())),
        Err(effects) => {
            return Ok(ConvertedPage {
                frame: render(page, size),
                rasterized: effects,
                has_gradients: false,
                with_thick_lines: None,
            });
        }
    };
    let mut converted = ConvertedPage {
        frame,
        rasterized: Effects::default(),
        has_gradients,
        with_thick_lines: None,
    };

    // hayro draws a fill that has no width or no height as a line one unit thick. A real line of a
    // millimetre looks just the same, but stays that thick when the unit is smaller.
    if may_have_flat_fills {
        let finer = in_units_of(THINNEST_LINE)?;
        if finer.has_unit_lines()
            && let Ok(frame) = finer.finish()
        {
            let in_mm = frame.group().then(Affine::scale(THINNEST_LINE.mm()));
            let frame = Frame::single(in_mm.clipped(size.rect()));
            converted.with_thick_lines = Some(mem::replace(&mut converted.frame, frame));
        }
    }

    Ok(converted)
}

/// Has hayro draw `page`, in coordinates that count in `unit`.
fn record<'s>(
    source: &'s PdfSource,
    page: &Page,
    upright: Affine,
    size: Size,
    unit: Length,
    name: &str,
) -> Result<Recorder<'s>> {
    let damage = Damage::default();
    let settings = damage.interpreter_settings();

    let to_units = Affine::scale(Length::from_points(1.0) / unit) * upright;
    let area = size.rect().scale_from_origin(1.0 / unit.mm());
    let cache = InterpreterCache::new();
    let mut context = Context::new(to_units, area, &cache, page.xref(), settings);
    let mut recorder = Recorder::new(source, unit);
    interpret_page(page, &mut context, &mut recorder);

    if let Some(cause) = *damage.cause() {
        return Err(damaged(name, &cause));
    }
    limits::PDF_OBJECTS.check(recorder.item_count(), name)?;
    Ok(recorder)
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
pub(super) fn render(page: &Page, size: Size) -> Frame {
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
    Frame::single(rendered_picture(width, height, rgba, size.rect()))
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
