//! What shows where to cut a block of pieces.

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::block::Block;
use crate::base::color::Color;
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::geometry::plane::polyline;
use crate::impose::caption::{HAIRLINE, hairline};
use crate::model::frame::{Item, Stroke};
use crate::model::outline::CutShape;
use crate::model::settings::{Marks, MarksOn, PrintSettings};

/// A crop mark's length, where there is room, and the least that is worth printing.
const TICK: Length = Length::from_mm(3.0);
const SHORTEST_TICK: Length = Length::from_mm(1.5);
/// From the middle of a cross to the end of each arm.
const ARM: Length = Length::from_mm(1.5);

pub(super) struct Marking {
    /// How far the block may paint. Where the margin cannot hold both bleed and marks, the bleed gives way.
    pub bleed_box: Rect,
    pub items: Vec<Item>,
    /// The marks in the margin.
    pub ticks: Vec<Rect>,
    pub is_cramped: bool,
}

impl Marking {
    /// As seen from the front. `room` is what the printer can reach; if the sheet `folds`, the fold is on the right.
    pub fn new(
        block: &Block,
        print: &PrintSettings,
        room: Rect,
        is_back: bool,
        folds: bool,
    ) -> Marking {
        let (piece, used) = (block.first(), block.used());
        // Marks in line with the cuts are no help with any other shape.
        let style = match (print.marks(), piece.outline.shape()) {
            (Marks::None, _)
            | (_, CutShape::Rectangle { .. })
            | (Marks::Crosses, CutShape::Hex { .. } | CutShape::Triangle) => print.marks(),
            _ => Marks::Outlines,
        };
        let has_ticks =
            style != Marks::None && matches!(piece.outline.shape(), CutShape::Rectangle { .. });
        let (in_margin, on_pieces) = match print.marks_on {
            MarksOn::Auto => (true, !is_back),
            MarksOn::Both => (true, true),
            MarksOn::Fronts => (!is_back, !is_back),
            MarksOn::Backs => (is_back, is_back),
        };
        let mut marking = Marking {
            bleed_box: used.inset(piece.bleed.mm()),
            items: vec![],
            ticks: vec![],
            is_cramped: false,
        };
        for side in RectSide::ALL
            .into_iter()
            .filter(|&side| has_ticks && !(folds && side == RectSide::Right))
        {
            marking.tick(block, side, room, style, in_margin);
        }
        let ticks: BezPath = marking
            .ticks
            .iter()
            .flat_map(|tick| polyline([tick.origin(), Point::new(tick.x1, tick.y1)], false))
            .collect();
        marking.items.push(Item::stroked(ticks, hairline()));
        let over = match style {
            Marks::Crosses if on_pieces => crosses(block),
            Marks::Outlines if on_pieces => outlines(block),
            _ => return marking,
        };
        // A white edge keeps them visible on dark artwork.
        marking.items.extend([
            Item::stroked(over.clone(), Stroke::new(Color::WHITE, HAIRLINE * 2.0)),
            Item::stroked(over, hairline()),
        ]);
        marking
    }

    fn tick(&mut self, block: &Block, side: RectSide, room: Rect, style: Marks, is_drawn: bool) {
        let (used, way) = (block.used(), side.outward());
        let free = Length::from_mm((side.of(room).p0 - side.of(used).p0).dot(way));
        if !SHORTEST_TICK.fits(free) {
            self.is_cramped |= style == Marks::Crop;
            return;
        }
        let bleed = block
            .first()
            .bleed
            .min(free - SHORTEST_TICK)
            .max(Length::ZERO);
        *side.coordinate(&mut self.bleed_box) = *side.coordinate(&mut used.inset(bleed.mm()));
        let boxes = block
            .cells()
            .iter()
            .map(|&cell| block.grid.bounds(cell) + block.origin);
        let mut cuts: Vec<f64> = boxes
            .flat_map(|cell| {
                if side.is_horizontal() {
                    [cell.x0, cell.x1]
                } else {
                    [cell.y0, cell.y1]
                }
            })
            .collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|a, b| (*a - *b).abs() < 1e-6);
        let edge = side.of(used).p0;
        for cut in cuts.into_iter().filter(|_| is_drawn) {
            let foot = if side.is_horizontal() {
                Point::new(cut, edge.y)
            } else {
                Point::new(edge.x, cut)
            };
            self.ticks.push(Rect::from_points(
                foot + way * bleed.mm(),
                foot + way * (bleed + TICK).min(free).mm(),
            ));
        }
    }
}

/// A cross on every corner, with its arms along the cuts, so that half of it outlasts any one cut.
fn crosses(block: &Block) -> BezPath {
    let mut arms: Vec<(Point, Vec2)> = Vec::new();
    for &cell in block.cells() {
        let corners = block.grid.corners(cell);
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            let along = (to - from).normalize() * ARM.mm();
            arms.extend([(from, along), (to, -along)]);
            if matches!(block.first().outline.shape(), CutShape::Rectangle { .. }) {
                arms.extend([(from, -along), (to, along)]);
            }
        }
    }
    let mut seen = std::collections::HashSet::new();
    arms.retain(|(at, way)| {
        seen.insert([at.x, at.y, way.x, way.y].map(|mm| (mm * 1000.0 + 0.37).floor() as i64))
    });
    arms.into_iter()
        .flat_map(|(at, way)| polyline([at + block.origin, at + block.origin + way], false))
        .collect()
}

/// Every cut, and one that two pieces share only once.
fn outlines(block: &Block) -> BezPath {
    let (grid, piece) = (&block.grid, block.first());
    if !grid.is_joined()
        || !matches!(
            piece.outline.shape(),
            CutShape::SQUARE | CutShape::Hex { .. } | CutShape::Triangle
        )
    {
        return block
            .cells()
            .iter()
            .flat_map(|&cell| block.transform(cell) * piece.outline.path())
            .collect();
    }
    let edges = block
        .cells()
        .iter()
        .flat_map(|&cell| grid.edges(cell))
        .filter(|edge| edge.cell < edge.beyond || !block.holds(edge.beyond));
    Affine::translate(block.origin)
        * grid.chain(&edges.map(|edge| [edge.from, edge.to]).collect::<Vec<_>>())
}
