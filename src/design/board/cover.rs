//! What a board's own elements, such as a score track or a title, would hide of places and their names.

use kurbo::{Affine, BezPath, Line, Rect, Shape, Vec2};

use crate::base::diagnostics::{Code, Diagnostic};
use crate::geometry::grid::Address;
use crate::geometry::plane::{Band, closed_subpaths};
use crate::model::cells::Cells;
use crate::model::frame::{Figure, Item, Paint, SpatialIndex};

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

/// A note if one of `items`, which an element draws over the board, hides the middle of a place.
pub(super) fn hides_a_place(items: &[Item], cells: &Cells) -> Option<Diagnostic> {
    let place = first_hidden(items, Affine::IDENTITY, cells)?;

    let message = format!("this element hides \"{}\"", cells.label(place));
    let note = Diagnostic::advice(Code::Overlap, message);
    Some(note.hint("move one of the two, or give the element layer = \"under\""))
}

/// Only a solid colour that is neither clipped nor see-through surely hides what lies below.
fn first_hidden(items: &[Item], to_board: Affine, cells: &Cells) -> Option<Address> {
    items.iter().find_map(|item| match item {
        Item::Group(group) if group.opacity == 1.0 && group.clip.is_none() => {
            first_hidden(group.frame.items(), to_board * group.transform, cells)
        }
        Item::Shape(shape) if is_solid(shape.fill.as_ref()) => {
            first_within(&shape.figure, to_board, cells)
        }
        _ => None,
    })
}

/// A place whose middle lies inside `figure`.
fn first_within(figure: &Figure, to_board: Affine, cells: &Cells) -> Option<Address> {
    let path = to_board * &*figure.path;
    let outline: BezPath = closed_subpaths(&path).flatten().collect();

    let is_inside = |place: Address| {
        let winding = outline.winding(cells.center(place));
        if figure.even_odd {
            winding % 2 != 0
        } else {
            winding != 0
        }
    };
    let mut near = cells.source().cells_in(outline.bounding_box()).into_iter();
    near.find(|&place| cells.has(place) && is_inside(place))
}

fn is_solid(fill: Option<&Paint>) -> bool {
    matches!(fill, Some(Paint::Solid(color)) if color.alpha == 1.0)
}
