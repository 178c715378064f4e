//! Laying one layer of a glyph on another. What a frame cannot express becomes pixels.

use std::sync::Arc;

use kurbo::Rect;
use resvg::tiny_skia::{BlendMode, Pixmap, PixmapPaint, Transform};
use skrifa::color::CompositeMode;

use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Pixels};
use crate::model::frame::{Frame, Item, UNIT_SQUARE};
use crate::model::raster::Renderer;

/// The pixels along each side of a blend: 300 to the inch in a glyph of 65 mm.
const SIDE: u32 = 768;

/// What shows of `upper` on `lower` within `area`.
pub(super) fn blended(
    lower: Vec<Item>,
    upper: Vec<Item>,
    mode: CompositeMode,
    area: Rect,
) -> Vec<Item> {
    let blend_mode = match mode {
        CompositeMode::SrcOver => return [lower, upper].concat(),
        CompositeMode::DestOver => return [upper, lower].concat(),
        CompositeMode::Src => return upper,
        CompositeMode::Dest => return lower,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => return Vec::new(),
    };

    let layers = [lower, upper].map(Frame::new);
    let inked = layers
        .iter()
        .filter_map(Frame::bounds)
        .reduce(|all, next| all.union(next));
    Vec::from_iter(inked.and_then(|inked| as_picture(layers, blend_mode, inked.intersect(area))))
}

fn as_picture(layers: [Frame; 2], blend_mode: BlendMode, area: Rect) -> Option<Item> {
    let to_pixels = rect_to_rect(area, UNIT_SQUARE.scale_from_origin(SIDE.into()));
    let [lower, upper] = layers.map(|layer| {
        let mut pixmap = Pixmap::new(SIDE, SIDE).filter(|_| to_pixels.is_finite())?;
        Renderer::default()
            .paint(&layer, to_pixels, &mut pixmap)
            .ok()?;
        Some(pixmap)
    });

    let mut pixmap = lower?;
    let paint = PixmapPaint {
        blend_mode,
        ..PixmapPaint::default()
    };
    pixmap.draw_pixmap(0, 0, upper?.as_ref(), &paint, Transform::identity(), None);

    let bitmap = Bitmap::from_pixels(SIDE, SIDE, Pixels::from_rgba(pixmap.take_demultiplied()));
    let picture = Frame::single(Item::Picture(Arc::new(bitmap))).group();
    Some(picture.then(rect_to_rect(UNIT_SQUARE, area)).into())
}
