//! Glyphs that a font holds as bitmaps.

use std::sync::Arc;

use kurbo::Rect;
use skrifa::MetadataProvider;
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::Size;

use crate::base::diagnostics::Place;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{BitmapFile, Font, units_per_em};
use crate::model::frame::{Frame, Item, UNIT_SQUARE};

/// The largest picture that `font` has of `glyph`, in em from its origin.
pub(super) fn bitmap_glyph(font: &Font, glyph: u16) -> Option<Frame> {
    let tables = font.tables()?;
    let found = tables
        .bitmap_strikes()
        .glyph_for_size(Size::unscaled(), glyph.into())?;
    let BitmapData::Png(bytes) = found.data else {
        return None;
    };

    let name = format!("a glyph of {}", font.name());
    let file = BitmapFile::open(bytes.to_vec().into(), &name, &Place::Nowhere).ok()?;

    let em = f32::from(units_per_em(&tables));
    let width = found.width as f32 / found.ppem_x;
    let height = found.height as f32 / found.ppem_y;
    let left = found.bearing_x / em + found.inner_bearing_x / found.ppem_x;
    let rise = found.bearing_y / em + found.inner_bearing_y / found.ppem_y;
    let top = match found.placement_origin {
        Origin::TopLeft => -rise,
        Origin::BottomLeft => -rise - height,
    };

    let area = Rect::from_origin_size(
        (f64::from(left), f64::from(top)),
        (f64::from(width), f64::from(height)),
    );
    let picture = Frame::single(Item::Picture(Arc::new(file.bitmap))).group();
    area.is_finite()
        .then(|| Frame::single(picture.then(rect_to_rect(UNIT_SQUARE, area))))
}
