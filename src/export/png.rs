//! PNG, drawn in bands so that a large board never lies in memory whole.

use std::io::Write;

use kurbo::{Affine, Rect};
use resvg::tiny_skia::Pixmap;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, MM_PER_INCH};
use crate::base::limits;
use crate::base::parallel;
use crate::model::frame::Frame;
use crate::model::raster::Renderer;

/// Pixels in one band, roughly.
const BAND: u32 = 1 << 20;

/// A window on a drawing, and its pixels.
#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    /// The drawing's point at the top left.
    pub origin: kurbo::Point,
    pub width: u32,
    pub height: u32,
    pub dpi: f64,
    /// White where nothing is drawn, and no alpha channel.
    pub is_opaque: bool,
}

impl Canvas {
    /// `area`, to the nearest pixel.
    pub fn over(area: Rect, dpi: f64) -> Result<Canvas> {
        if !(1.0..=100_000.0).contains(&dpi) {
            return Err(
                Diagnostic::error(Code::OutOfRange, format!("{dpi} is not a resolution"))
                    .hint("use from 1 to 100000 dpi; 300 suits print"),
            );
        }
        let [width, height] = [area.width(), area.height()]
            .map(|mm| (Length::from_mm(mm).inches() * dpi).round().max(1.0));
        limits::OUTPUT_PIXELS.check(
            (width * height) as u64,
            &format!("a picture of {width} × {height}"),
        )?;
        Ok(Canvas {
            origin: area.origin(),
            width: width as u32,
            height: height as u32,
            dpi,
            is_opaque: false,
        })
    }
}

/// `draw` gives what shows in a part of the drawing.
pub(crate) fn write(
    canvas: Canvas,
    renderer: &Renderer,
    draw: &(dyn Fn(Rect) -> Frame + Sync),
) -> Result<Vec<u8>> {
    encode(canvas, renderer, draw, png::DeflateCompression::Level(3))
}

/// For a picture that is shown once, and not kept.
pub(crate) fn write_quickly(
    canvas: Canvas,
    renderer: &Renderer,
    draw: &(dyn Fn(Rect) -> Frame + Sync),
) -> Result<Vec<u8>> {
    encode(
        canvas,
        renderer,
        draw,
        png::DeflateCompression::FdeflateUltraFast,
    )
}

fn encode(
    canvas: Canvas,
    renderer: &Renderer,
    draw: &(dyn Fn(Rect) -> Frame + Sync),
    effort: png::DeflateCompression,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width, canvas.height);
    let per_metre = (canvas.dpi * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_color(if canvas.is_opaque {
        png::ColorType::Rgb
    } else {
        png::ColorType::Rgba
    });
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_deflate_compression(effort);
    let mut writer = encoder.write_header().map_err(failure)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failure)?;
    // Two bands at least, whatever the number of threads, which must not change the bytes.
    let rows = (BAND / canvas.width).min(canvas.height.div_ceil(2)).max(64);
    let tops: Vec<u32> = (0..canvas.height).step_by(rows as usize).collect();
    for tops in tops.chunks(parallel::start()) {
        let bands = parallel::map(tops, |&top| {
            band(canvas, top, rows.min(canvas.height - top), renderer, draw)
        });
        for band in bands {
            stream.write_all(&band?).map_err(failure)?;
        }
    }
    stream.finish().map_err(failure)?;
    writer.finish().map_err(failure)?;
    Ok(bytes)
}

fn band(
    canvas: Canvas,
    top: u32,
    rows: u32,
    renderer: &Renderer,
    draw: &dyn Fn(Rect) -> Frame,
) -> Result<Vec<u8>> {
    let mut pixmap = Pixmap::new(canvas.width, rows).ok_or_else(|| failure("it is too wide"))?;
    if canvas.is_opaque {
        pixmap.fill(resvg::tiny_skia::Color::WHITE);
    }
    let transform = Affine::translate((0.0, -f64::from(top)))
        * Affine::scale(canvas.dpi / MM_PER_INCH)
        * Affine::translate(-canvas.origin.to_vec2());
    let area = transform
        .inverse()
        .transform_rect_bbox(Rect::new(0.0, 0.0, canvas.width.into(), rows.into()).inset(1.0));
    renderer.paint(&draw(area), transform, &mut pixmap)?;
    Ok(if canvas.is_opaque {
        pixmap
            .data()
            .as_chunks::<4>()
            .0
            .iter()
            .flat_map(|&[r, g, b, _]| [r, g, b])
            .collect()
    } else {
        pixmap.take_demultiplied()
    })
}

fn failure(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::PngWriter,
        format!("the PNG could not be written: {cause}"),
    )
    .hint("try a lower --dpi")
}
