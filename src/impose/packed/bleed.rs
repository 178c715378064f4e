//! How far each piece of a block may paint.
//!
//! A piece has all its bleed where nothing lies beside it. Towards a neighbour, it stops halfway.

use kurbo::{BezPath, Point, Rect, Shape, Vec2};

use super::block::Block;
use super::grid_block::GridBlock;
use super::placed::Placed;
use crate::base::length::Length;
use crate::geometry::grid::{Address, RectSide};
use crate::geometry::polygons::Polygons;
use crate::model::frame::ACCURACY;

/// How closely a polygon follows a curved outline. It only bounds the bleed, which is cut off.
const FLATNESS: Length = Length::from_mm(0.02);

/// The outline, on the page, of what each piece of `block` may paint within `limit`.
pub(super) fn paintable_regions(block: &Block, limit: Rect) -> Vec<BezPath> {
    match block {
        Block::Grid(grid) => grid
            .pieces()
            .map(|(slot, _)| paintable_region(grid, slot, limit))
            .collect(),
        Block::Loose(pieces) => pieces.iter().map(loose_region).collect(),
    }
}

/// A piece that lies loose has room for all its bleed, unless it is on a label.
fn loose_region(
    &Placed {
        piece,
        to_sheet,
        label,
    }: &Placed,
) -> BezPath {
    match label {
        Some(label) if label.is_filled => to_sheet
            .transform_rect_bbox(piece.bleed_box())
            .intersect(label.paintable)
            .to_path(ACCURACY),
        Some(label) => Polygons::of_path(&(to_sheet * piece.outline.offset_path(piece.bleed)))
            .intersect(&label.paintable.into())
            .path(),
        None => to_sheet * piece.outline.offset_path(piece.bleed),
    }
}

fn paintable_region(block: &GridBlock, slot: Address, limit: Rect) -> BezPath {
    if block.is_nested() {
        return nested_region(block, slot).intersect(&limit.into()).path();
    }

    let area = box_with_bleed(block, slot).intersect(limit);
    if block.is_rectangular() {
        return area.to_path(ACCURACY);
    }

    let with_bleed = grown_outline(block, slot, block.first().bleed);
    with_bleed.intersect(&area.into()).path()
}

/// The box of a slot in plain rows and columns, with the bleed that each side has room for.
fn box_with_bleed(block: &GridBlock, slot: Address) -> Rect {
    let bleed = block.first().bleed;
    let mut area = block.slot_bounds(slot);

    for side in RectSide::ALL {
        let step = side.outward();
        let beside = Address::new(slot.row + step.y as i32, slot.column + step.x as i32);
        let reach = if block.is_filled(beside) {
            bleed.min(block.gap(side) / 2.0)
        } else {
            bleed
        };

        // This is 1 on the right and at the bottom, and -1 on the left and at the top.
        let sign = step.x + step.y;
        *side.coordinate(&mut area) += reach.mm() * sign;
    }

    area
}

/// What a hex or a triangle may paint: its share of the gaps, and of its further bleed whatever is
/// no nearer to another piece than to itself.
fn nested_region(block: &GridBlock, slot: Address) -> Polygons {
    let bleed = block.first().bleed;
    let half_gap = block.gap(RectSide::Right) / 2.0;
    let touching = || block.grid().touching(slot).filter(|&other| other != slot);

    let inner = grown_outline(block, slot, bleed.min(half_gap));
    if bleed <= half_gap || touching().all(|other| block.is_filled(other)) {
        return inner;
    }

    let mut outer = grown_outline(block, slot, bleed);
    for other in touching().filter(|&other| block.is_filled(other)) {
        outer = outer
            .without(&half_plane_towards(block, slot, other))
            .without(&grown_outline(block, other, half_gap));
    }
    outer.union(&inner)
}

/// All that is nearer to the `other` slot than to `slot`, as far out as the piece could reach.
fn half_plane_towards(block: &GridBlock, slot: Address, other: Address) -> Polygons {
    let piece = block.first();
    let far = (piece.size().width + piece.size().height + piece.bleed * 4.0).mm();

    let center = block.slot_center(slot);
    let middle = center.midpoint(block.slot_center(other));
    let direction = (middle - center).normalize();

    // Between regular pieces, the boundary is at right angles to `direction`. Stretching the pieces
    // slants it.
    let stretch = block.stretch();
    let along = Vec2::new(-direction.y * stretch, direction.x / stretch).normalize() * far;
    let away = direction * far;

    Polygons::new([[
        middle - along,
        middle - along + away,
        middle + along + away,
        middle + along,
    ]])
}

/// The area, on the page, within `offset` of the cut of the piece in `slot`.
fn grown_outline(block: &GridBlock, slot: Address, offset: Length) -> Polygons {
    let outline = block.transform(slot) * block.first().outline.offset_path(offset);

    let mut corners: Vec<Point> = Vec::new();
    kurbo::flatten(outline, FLATNESS.mm(), |element| {
        if let Some(corner) = element.end_point() {
            corners.push(corner);
        }
    });
    Polygons::new([corners])
}
