//! PNG, drawn in bands so that a large board never lies in memory whole.

use std::fmt::Display;
use std::io::Write;
use std::ops::RangeInclusive;

use kurbo::{Affine, Point, Rect};
use png::{ColorType, DeflateCompression, Encoder, PixelDimensions, SrgbRenderingIntent, Unit};
use resvg::tiny_skia::{self, Pixmap};

use super::compression::compression_for;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, MM_PER_INCH};
use crate::base::{limits, parallel};
use crate::model::frame::Frame;
use crate::model::raster::Renderer;

const DPI_RANGE: RangeInclusive<f64> = 1.0..=100_000.0;

/// Roughly how many pixels one band has.
const BAND_PIXELS: u32 = 1024 * 1024;
/// Each band draws its part of the frame afresh, which does not pay for fewer rows than this.
const MIN_BAND_ROWS: u32 = 64;

/// How many compressed bytes go in one chunk of the file.
const CHUNK_BYTES: usize = 64 * 1024;

/// A function that draws what shows in one part of the drawing.
type DrawArea<'a> = dyn Fn(Rect) -> Frame + Sync + 'a;

/// A window on a drawing, and its size in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    /// The drawing's point at the top left.
    pub origin: Point,
    pub width: u32,
    pub height: u32,
    pub dpi: f64,
    /// Whether the picture is white where nothing is drawn, and has no alpha channel.
    pub is_opaque: bool,
}

impl Canvas {
    /// A transparent canvas that covers `area`, to the nearest pixel.
    pub fn over(area: Rect, dpi: f64) -> Result<Canvas> {
        if !DPI_RANGE.contains(&dpi) {
            return Err(bad_resolution(dpi));
        }

        let width = pixels_along(Length::from_mm(area.width()), dpi);
        let height = pixels_along(Length::from_mm(area.height()), dpi);
        let subject = format!("a picture of {width} × {height}");
        limits::OUTPUT_PIXELS.check((width * height) as u64, &subject)?;

        Ok(Canvas {
            origin: area.origin(),
            width: width as u32,
            height: height as u32,
            dpi,
            is_opaque: false,
        })
    }

    fn color_type(self) -> ColorType {
        if self.is_opaque {
            ColorType::Rgb
        } else {
            ColorType::Rgba
        }
    }

    /// The bands that it is drawn in, from the top. There are two at least, for two threads to
    /// share, but they do not depend on the number of threads, which must not change the bytes.
    fn bands(self) -> Vec<Band> {
        let half = self.height.div_ceil(2);
        let rows = (BAND_PIXELS / self.width).min(half).max(MIN_BAND_ROWS);

        (0..self.height)
            .step_by(rows as usize)
            .map(|top| Band {
                top,
                rows: rows.min(self.height - top),
            })
            .collect()
    }
}

fn pixels_along(length: Length, dpi: f64) -> f64 {
    (length.inches() * dpi).round().max(1.0)
}

/// Some whole rows of a canvas.
#[derive(Clone, Copy)]
struct Band {
    top: u32,
    rows: u32,
}

/// The PNG file of what `draw` shows on `canvas`.
pub(crate) fn write(canvas: Canvas, renderer: &Renderer, draw: &DrawArea) -> Result<Vec<u8>> {
    encode(canvas, renderer, draw, compression_for)
}

/// A larger file that is made sooner, for a picture that is shown once and not kept.
pub(crate) fn write_quickly(
    canvas: Canvas,
    renderer: &Renderer,
    draw: &DrawArea,
) -> Result<Vec<u8>> {
    encode(canvas, renderer, draw, |_, _| {
        DeflateCompression::FdeflateUltraFast
    })
}

/// `choose` gives the compression, from the samples of the first band and their number to a pixel.
fn encode(
    canvas: Canvas,
    renderer: &Renderer,
    draw: &DrawArea,
    choose: fn(&[u8], usize) -> DeflateCompression,
) -> Result<Vec<u8>> {
    // Only one band for each thread is in memory at a time.
    let bands = canvas.bands();
    let batches = bands.chunks(parallel::start());
    let mut rendered = batches
        .flat_map(|batch| parallel::map(batch, |&band| render_band(canvas, band, renderer, draw)))
        .peekable();

    let mut bytes = Vec::new();
    let mut encoder = encoder_for(canvas, &mut bytes);
    if let Some(Ok(first)) = rendered.peek() {
        encoder.set_deflate_compression(choose(first, canvas.color_type().samples()));
    }

    let mut writer = encoder.write_header().map_err(failure)?;
    let mut stream = writer
        .stream_writer_with_size(CHUNK_BYTES)
        .map_err(failure)?;
    for samples in rendered {
        stream.write_all(&samples?).map_err(failure)?;
    }

    stream.finish().map_err(failure)?;
    writer.finish().map_err(failure)?;
    Ok(bytes)
}

/// An encoder whose header states the size, channels, resolution and colour space of `canvas`.
fn encoder_for(canvas: Canvas, out: &mut Vec<u8>) -> Encoder<'static, &mut Vec<u8>> {
    let mut encoder = Encoder::new(out, canvas.width, canvas.height);

    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    encoder.set_color(canvas.color_type());

    let pixels_per_metre = (canvas.dpi * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: pixels_per_metre,
        yppu: pixels_per_metre,
        unit: Unit::Meter,
    }));

    encoder
}

/// The samples of one band, as the file has them.
fn render_band(
    canvas: Canvas,
    band: Band,
    renderer: &Renderer,
    draw: &DrawArea,
) -> Result<Vec<u8>> {
    let Some(mut pixmap) = Pixmap::new(canvas.width, band.rows) else {
        return Err(failure("it is too wide"));
    };
    if canvas.is_opaque {
        pixmap.fill(tiny_skia::Color::WHITE);
    }

    let to_band = Affine::translate((0.0, -f64::from(band.top)))
        * Affine::scale(canvas.dpi / MM_PER_INCH)
        * Affine::translate(-canvas.origin.to_vec2());

    // What lies up to a pixel outside the band may still tint its edge.
    let pixels = Rect::new(0.0, 0.0, canvas.width.into(), band.rows.into());
    let area = to_band.inverse().transform_rect_bbox(pixels.inset(1.0));
    renderer.paint(&draw(area), to_band, &mut pixmap)?;

    if canvas.is_opaque {
        Ok(without_alpha(&pixmap))
    } else {
        Ok(pixmap.take_demultiplied())
    }
}

fn without_alpha(pixmap: &Pixmap) -> Vec<u8> {
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    let colors: Vec<_> = pixels
        .iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect();
    colors.into_flattened()
}

fn bad_resolution(dpi: f64) -> Diagnostic {
    Diagnostic::error(Code::OutOfRange, format!("{dpi} is not a resolution"))
        .hint("use from 1 to 100000 dpi; 300 suits print")
}

fn failure(cause: impl Display) -> Diagnostic {
    let message = format!("the PNG could not be written: {cause}");
    Diagnostic::error(Code::PngWriter, message).hint("try a lower --dpi")
}
