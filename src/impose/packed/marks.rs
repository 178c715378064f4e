//! What shows where to cut a block of pieces.

use std::collections::HashSet;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::grid_block::GridBlock;
use super::sheet::SheetSide;
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::geometry::plane::grown;
use crate::impose::hairline::hairline;
use crate::impose::line_marks::with_white_edge;
use crate::model::frame::Item;
use crate::model::settings::{Marks, MarksOn, Registration};
use crate::model::side::Side;

/// A crop mark's length, where there is room.
const CROP_MARK_LENGTH: Length = Length::from_mm(3.0);
/// The shortest crop mark that is worth printing.
const SHORTEST_CROP_MARK: Length = Length::from_mm(1.5);
/// The distance from the middle of a cross to the end of each arm.
const ARM_LENGTH: Length = Length::from_mm(1.5);

/// Cuts closer than this are the same cut.
const SAME_CUT: Length = Length::from_mm(1e-6);

/// The marks for one face of a block, placed as seen from the front of the sheet.
pub(super) struct BlockMarks {
    /// How far the block may paint. Where the margin cannot hold both bleed and marks, the bleed
    /// gives way.
    pub bleed_box: Rect,
    /// All the marks, drawn.
    pub items: Vec<Item>,
    /// The crop marks in the margin, each as a box that has no width or no height.
    pub crop_marks: Vec<Rect>,
    /// Whether crop marks are all there is to cut by, and some side has no room for them.
    pub is_cramped: bool,
}

impl BlockMarks {
    /// The marks that go with the `face` of the pieces in `block`, on this `page`.
    pub fn new(page: &SheetSide, block: &GridBlock, face: Side) -> BlockMarks {
        let wanted = if page.print.draws_cut_marks() {
            page.print.marks()
        } else {
            Marks::None
        };
        let style = style_for(block, wanted);
        let mut marks = BlockMarks::none(grown(block.filled_bounds(), block.first().bleed));

        // A cutting machine could take crop marks for its own.
        let is_for_machine = page.print.registration != Registration::None;
        if style != Marks::None && block.is_rectangular() && !is_for_machine {
            for side in RectSide::ALL {
                // A folded sheet has no margin on the side of its fold.
                if page.is_folded() && side == RectSide::Right {
                    continue;
                }

                let has_room = marks.add_crop_marks(page, block, face, side);
                if !has_room && style == Marks::Crop {
                    marks.is_cramped = true;
                }
            }
        }
        marks.items.push(draw_crop_marks(&marks.crop_marks));

        if has_marks_on_pieces(page.print.marks_on, face) {
            match style {
                Marks::Crosses => marks
                    .items
                    .extend(with_white_edge(crosses(block), hairline())),
                Marks::Outlines => marks
                    .items
                    .extend(with_white_edge(outlines(block), hairline())),
                Marks::Crop | Marks::None => {}
            }
        }
        marks
    }

    /// Pieces that lie loose have no marks but their own.
    pub fn none(bleed_box: Rect) -> BlockMarks {
        BlockMarks {
            bleed_box,
            items: Vec::new(),
            crop_marks: Vec::new(),
            is_cramped: false,
        }
    }

    /// Adds a mark on one `side` of the block for each cut that ends there. Returns whether the
    /// margin has room for them.
    fn add_crop_marks(
        &mut self,
        page: &SheetSide,
        block: &GridBlock,
        face: Side,
        side: RectSide,
    ) -> bool {
        let bounds = block.filled_bounds();
        let edge = side.of(bounds).p0;
        let outward = side.outward();
        let room = Length::from_mm((side.of(page.printable()).p0 - edge).dot(outward));
        if !SHORTEST_CROP_MARK.fits(room) {
            return false;
        }

        // The bleed gives way even on a face that gets no marks, so that both faces have the same.
        let room_for_bleed = room - SHORTEST_CROP_MARK;
        let bleed = block.first().bleed.min(room_for_bleed).max(Length::ZERO);
        let mut with_bleed = grown(bounds, bleed);
        *side.coordinate(&mut self.bleed_box) = *side.coordinate(&mut with_bleed);

        if has_marks_in_margin(page.print.marks_on, face) {
            let reach = (bleed + CROP_MARK_LENGTH).min(room);
            for cut in cuts_ending_on(block, side) {
                let foot = if side.is_horizontal() {
                    Point::new(cut, edge.y)
                } else {
                    Point::new(edge.x, cut)
                };
                let start = foot + outward * bleed.mm();
                let end = foot + outward * reach.mm();
                self.crop_marks.push(Rect::from_points(start, end));
            }
        }
        true
    }
}

/// The marks that `block` gets when these are `wanted`. Crop marks are no help with any shape but
/// a rectangle, nor crosses with one that has no corners, so outlines take their place.
fn style_for(block: &GridBlock, wanted: Marks) -> Marks {
    match wanted {
        Marks::Crop if !block.is_rectangular() => Marks::Outlines,
        Marks::Crosses if !block.is_rectangular() && !block.is_nested() => Marks::Outlines,
        _ => wanted,
    }
}

fn has_marks_in_margin(marks_on: MarksOn, face: Side) -> bool {
    match marks_on {
        MarksOn::Auto | MarksOn::Both => true,
        MarksOn::Fronts => face == Side::Front,
        MarksOn::Backs => face == Side::Back,
    }
}

pub(super) fn has_marks_on_pieces(marks_on: MarksOn, face: Side) -> bool {
    match marks_on {
        MarksOn::Both => true,
        MarksOn::Auto | MarksOn::Fronts => face == Side::Front,
        MarksOn::Backs => face == Side::Back,
    }
}

/// The positions along one `side` of the block at which its cuts end, in order and each once.
fn cuts_ending_on(block: &GridBlock, side: RectSide) -> Vec<f64> {
    let mut cuts = Vec::new();
    for &slot in block.filled_slots() {
        let bounds = block.slot_bounds(slot);
        if side.is_horizontal() {
            cuts.extend([bounds.x0, bounds.x1]);
        } else {
            cuts.extend([bounds.y0, bounds.y1]);
        }
    }

    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|a, b| (*a - *b).abs() < SAME_CUT.mm());
    cuts
}

fn draw_crop_marks(marks: &[Rect]) -> Item {
    let mut path = BezPath::new();
    for mark in marks {
        path.move_to((mark.x0, mark.y0));
        path.line_to((mark.x1, mark.y1));
    }
    Item::stroked(path, hairline())
}

/// One arm of a cross, in the coordinates of the block's grid.
struct Arm {
    corner: Point,
    /// From the corner to the arm's end.
    reach: Vec2,
}

impl Arm {
    /// The arm in whole thousandths of a millimetre, which neighbours agree on despite rounding.
    fn key(&self) -> [i64; 4] {
        // An arbitrary fraction keeps round numbers away from the step between two thousandths.
        const OFF_THE_STEP: f64 = 0.37;

        let numbers = [self.corner.x, self.corner.y, self.reach.x, self.reach.y];
        numbers.map(|mm| (mm * 1000.0 + OFF_THE_STEP).floor() as i64)
    }
}

/// A cross on every corner, with its arms along the cuts, so that half of it outlasts any one cut.
fn crosses(block: &GridBlock) -> BezPath {
    let mut arms = Vec::new();
    for &slot in block.filled_slots() {
        let spread = block.shift(slot) - block.origin;
        let corners = block.grid().corners(slot).map(|corner| corner + spread);
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            let along = (to - from).normalize() * ARM_LENGTH.mm();
            let mut add = |corner, reach| arms.push(Arm { corner, reach });
            add(from, along);
            add(to, -along);

            // The cuts round a rectangle run on past its corners, and so do the arms.
            if block.is_rectangular() {
                add(from, -along);
                add(to, along);
            }
        }
    }

    let mut path = BezPath::new();
    let mut drawn = HashSet::new();
    for arm in arms {
        if drawn.insert(arm.key()) {
            let corner = arm.corner + block.origin;
            path.move_to(corner);
            path.line_to(corner + arm.reach);
        }
    }
    path
}

/// The lines of all cuts. A cut that two pieces share is drawn only once.
fn outlines(block: &GridBlock) -> BezPath {
    let slots = block.filled_slots();
    if !block.shares_cuts() {
        let outline = &block.first().outline;
        let placed = slots
            .iter()
            .flat_map(|&slot| block.transform(slot) * outline.path());
        return placed.collect();
    }

    // An edge between two pieces belongs to the earlier one.
    let grid = block.grid();
    let edges: Vec<_> = slots
        .iter()
        .flat_map(|&slot| grid.edges(slot))
        .filter(|edge| edge.cell < edge.beyond || !block.is_filled(edge.beyond))
        .map(|edge| [edge.from, edge.to])
        .collect();
    Affine::translate(block.origin) * grid.chain(&edges)
}
