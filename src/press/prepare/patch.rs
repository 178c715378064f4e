//! Opaque pictures of what a part of a page looks like.

use std::sync::Arc;

use kurbo::Rect;

use super::plates::{MAX_SIDE_PIXELS, render_cmyk};
use crate::base::length::MM_PER_INCH;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Channels};
use crate::model::fingerprint;
use crate::model::frame::{Frame, Item, UNIT_SQUARE};
use crate::model::raster::Renderer;

const DPI: f64 = 300.0;

/// A patch smaller than this may cover text, and gets twice the resolution.
const SMALL_PATCH_MM2: f64 = 400.0;

/// The pictures that together show `area` of `artwork`. They are rendered when they are exported.
pub(super) fn patch(artwork: &Frame, area: Rect, renderer: &Arc<Renderer>) -> Vec<Item> {
    let mut pixels_per_mm = DPI / MM_PER_INCH;
    if area.area() < SMALL_PATCH_MM2 {
        pixels_per_mm *= 2.0;
    }

    let pixels = area.scale_from_origin(pixels_per_mm).expand();
    tiles(pixels)
        .into_iter()
        .map(|tile| picture(artwork, tile, pixels_per_mm, renderer))
        .collect()
}

/// Cuts a rectangle of pixels into those that are small enough to render, row by row.
fn tiles(pixels: Rect) -> Vec<Rect> {
    let mut tiles = Vec::new();

    let mut top = pixels.y0;
    while top < pixels.y1 {
        let mut left = pixels.x0;
        while left < pixels.x1 {
            // Neighbours overlap by a pixel, so that no hairline shows between them.
            let right = left + MAX_SIDE_PIXELS + 1.0;
            let bottom = top + MAX_SIDE_PIXELS + 1.0;
            tiles.push(Rect::new(left, top, right, bottom).intersect(pixels));
            left += MAX_SIDE_PIXELS;
        }
        top += MAX_SIDE_PIXELS;
    }

    tiles
}

/// The picture of `artwork` in `tile`, which is measured in pixels, placed where it belongs.
fn picture(artwork: &Frame, tile: Rect, pixels_per_mm: f64, renderer: &Arc<Renderer>) -> Item {
    let area = tile.scale_from_origin(1.0 / pixels_per_mm);
    let fingerprint = fingerprint::of_frame(artwork);
    let identity = format!("{fingerprint:x} {tile:?} {pixels_per_mm}");

    let artwork = artwork.clone();
    let renderer = renderer.clone();
    let bitmap = Bitmap::lazy(
        &identity,
        tile.width() as u32,
        tile.height() as u32,
        Channels::Cmyk,
        move || render_cmyk(&artwork, area, tile.size(), &renderer),
    );

    let picture = Frame::single(Item::Picture(Arc::new(bitmap)));
    picture.group().then(rect_to_rect(UNIT_SQUARE, area)).into()
}
