//! How far each piece of a block may paint.
//!
//! A piece has all its bleed where nothing lies beside it. Towards a neighbour, it stops halfway.

use kurbo::{BezPath, Point, Rect, Shape, Vec2};

use super::block::Block;
use super::grid_block::GridBlock;
use super::placed::{Label, Placed};
use crate::base::length::Length;
use crate::geometry::grid::{Address, RectSide};
use crate::geometry::polygons::Polygons;
use crate::model::frame::{ACCURACY, Figure};
use crate::model::side::Side;

/// How closely a polygon follows a curved outline. It only bounds the bleed, which is cut off.
const FLATNESS: Length = Length::from_mm(0.02);

/// What one face of a piece may paint.
#[derive(Clone)]
pub(super) enum Region {
    /// A figure on the sheet.
    OnSheet(BezPath),
    /// All its bleed, as a figure on the face itself, which all its copies share.
    WholeBleed(Figure),
}

/// What one `face` of each piece of `block` may paint within `limit`.
pub(super) fn paintable_regions(block: &Block, face: Side, limit: Rect) -> Vec<Region> {
    match block {
        Block::Grid(grid) => {
            let slots = grid.filled_slots().iter();
            slots
                .map(|&slot| Region::OnSheet(paintable_region(grid, slot, limit)))
                .collect()
        }
        Block::Loose(pieces) => {
            let alike = pieces.chunk_by(|a, b| a.piece.outline == b.piece.outline);
            alike.flat_map(|alike| loose_regions(alike, face)).collect()
        }
    }
}

/// `pieces` have one outline, and room for all their bleed unless they are on labels.
fn loose_regions(pieces: &[Placed], face: Side) -> impl Iterator<Item = Region> {
    let first = pieces[0].piece;
    let whole_bleed = Figure::new(first.outline_of(face).offset_path(first.bleed));

    pieces.iter().map(move |placed| match placed.label {
        Some(label) => Region::OnSheet(region_on_label(placed, label)),
        None => Region::WholeBleed(whole_bleed.clone()),
    })
}

fn region_on_label(
    &Placed {
        piece, to_sheet, ..
    }: &Placed,
    label: Label,
) -> BezPath {
    if label.is_filled {
        let with_bleed = to_sheet.transform_rect_bbox(piece.bleed_box());
        return with_bleed.intersect(label.paintable).to_path(ACCURACY);
    }

    let with_bleed = Polygons::of_path(&(to_sheet * piece.outline.offset_path(piece.bleed)));
    with_bleed.intersect(&label.paintable.into()).path()
}

/// The outline, on the sheet, of what the piece in `slot` may paint within `limit`.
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
