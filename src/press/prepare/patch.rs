//! Opaque pictures of what parts of a page look like.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{BezPath, Rect, Shape};

use super::plates::{InkRenderer, MAX_SIDE_PIXELS};
use crate::base::length::MM_PER_INCH;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Channels};
use crate::model::fingerprint;
use crate::model::frame::{ACCURACY, Frame, Group, Item, UNIT_SQUARE};

/// A patch smaller than this may cover text, and gets twice the resolution.
const SMALL_PATCH_MM2: f64 = 400.0;
/// More boxes than this in one tile of the page share one patch.
const FEW_BOXES: usize = 16;
/// Two boxes share a patch if that is at most so many times as large as both together.
const MOST_WASTE: f64 = 1.1;

/// Makes the patches of all pages. They are rendered when they are exported.
pub(super) struct Patcher {
    pixels_per_mm: f64,
    renderer: Arc<InkRenderer>,
}

impl Patcher {
    pub fn new(dpi: f64) -> Patcher {
        Patcher {
            pixels_per_mm: dpi / MM_PER_INCH,
            renderer: Arc::new(InkRenderer::new()),
        }
    }

    /// Pictures that cover `boxes`. `artwork` gives what they are to show in an area.
    pub fn patches(&self, boxes: &[Rect], artwork: &dyn Fn(Rect) -> Frame) -> Vec<Item> {
        let mut patches = Vec::new();

        for in_tile in self.by_tile(boxes).into_values() {
            if in_tile.len() <= FEW_BOXES {
                let areas = joined(in_tile).into_iter();
                patches.extend(areas.map(|area| self.patch(artwork(area), area)));
                continue;
            }

            // What lies between the boxes stays vectors.
            let area = in_tile
                .iter()
                .fold(in_tile[0], |all, next| all.union(*next));
            let clip: BezPath = in_tile
                .iter()
                .flat_map(|one| one.path_elements(ACCURACY))
                .collect();
            patches.push(self.patch(artwork(area), area).clipped(clip));
        }
        patches.into_iter().map(Item::Group).collect()
    }

    /// `boxes` grown to whole pixels and cut into tiles that are small enough to render, by their
    /// row and column.
    fn by_tile(&self, boxes: &[Rect]) -> BTreeMap<(i64, i64), Vec<Rect>> {
        let mut tiles: BTreeMap<_, Vec<Rect>> = BTreeMap::new();

        for area in boxes.iter().filter(|area| area.area() > 0.0) {
            let pixels = area.scale_from_origin(self.pixels_per_mm).expand();
            let touched = pixels.scale_from_origin(1.0 / MAX_SIDE_PIXELS).expand();

            for row in touched.y0 as i64..touched.y1 as i64 {
                for column in touched.x0 as i64..touched.x1 as i64 {
                    // Neighbours overlap by a pixel, so that no hairline shows between them.
                    let corner = (
                        column as f64 * MAX_SIDE_PIXELS,
                        row as f64 * MAX_SIDE_PIXELS,
                    );
                    let tile = Rect::from_origin_size(
                        corner,
                        (MAX_SIDE_PIXELS + 1.0, MAX_SIDE_PIXELS + 1.0),
                    );
                    let part = pixels
                        .intersect(tile)
                        .scale_from_origin(1.0 / self.pixels_per_mm);
                    tiles.entry((row, column)).or_default().push(part);
                }
            }
        }
        tiles
    }

    /// The picture of `artwork` in `area`, which has whole pixels, placed where it belongs.
    fn patch(&self, artwork: Frame, area: Rect) -> Group {
        let fineness = if area.area() < SMALL_PATCH_MM2 {
            2.0
        } else {
            1.0
        };
        let size = (area.size() * self.pixels_per_mm * fineness).round();
        let identity = format!("{:x} {area:?} {size:?}", fingerprint::of_frame(&artwork));

        let renderer = self.renderer.clone();
        let render = move || renderer.render(&artwork, area, size);
        let bitmap = Bitmap::lazy(
            &identity,
            size.width as u32,
            size.height as u32,
            Channels::Cmyk,
            render,
        );

        let picture = Frame::single(Item::Picture(Arc::new(bitmap)));
        picture.group().then(rect_to_rect(UNIT_SQUARE, area))
    }
}

/// `boxes`, of which those that hardly take more room together than apart are made one.
fn joined(boxes: Vec<Rect>) -> Vec<Rect> {
    let mut joined: Vec<Rect> = Vec::new();

    for mut next in boxes {
        let can_join = |one: Rect, other: Rect| {
            one.union(other).area() <= (one.area() + other.area()) * MOST_WASTE
        };
        while let Some(index) = joined.iter().position(|&one| can_join(one, next)) {
            next = next.union(joined.remove(index));
        }
        joined.push(next);
    }
    joined
}
