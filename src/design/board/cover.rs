//! What a board's own elements, such as a score track or a title, would hide of a place's name.

use kurbo::{Affine, Line, Rect, Shape, Vec2};

use crate::geometry::plane::{Band, closed_subpaths};
use crate::model::cells::Cells;
use crate::model::frame::{Item, SpatialIndex};

/// The room that the texts, pictures and filled shapes of `layer` take. What lies on the middle of a
/// place, such as an icon or a tint over the map, does not count.
pub(super) fn covered_room(layer: &SpatialIndex, cells: &Cells) -> Vec<Band> {
    let mut boxes = Vec::new();
    for item in layer.within(cells.source().board_size().rect()) {
        add_boxes(item, Affine::IDENTITY, &mut boxes);
    }

    boxes.retain(|&area| {
        let mut near = cells.source().cells_in(area).into_iter();
        !near.any(|place| area.contains(cells.center(place)))
    });
    boxes.into_iter().map(band_in).collect()
}

fn add_boxes(item: &Item, transform: Affine, boxes: &mut Vec<Rect>) {
    match item {
        Item::Group(group) => {
            for inner in group.frame.items() {
                add_boxes(inner, transform * group.transform, boxes);
            }
        }
        Item::Shape(shape) if shape.fill.is_some() => {
            let parts = closed_subpaths(&shape.figure.path);
            boxes.extend(parts.map(|part| transform.transform_rect_bbox(part.bounding_box())));
        }
        Item::Shape(_) => {}
        Item::Text(_) | Item::Picture(_) => {
            boxes.extend(item.bounds().map(|ink| transform.transform_rect_bbox(ink)));
        }
    }
}

/// The band along the longer side of `area`.
fn band_in(area: Rect) -> Band {
    let half_width = area.size().min_side() / 2.0;
    let half = area.size().to_vec2() / 2.0 - Vec2::splat(half_width);

    Band {
        line: Line::new(area.center() - half, area.center() + half),
        half_width,
    }
}
