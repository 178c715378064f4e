//! Pieces of one component, packed like the cells of a board.
//!
//! This is the one place that knows which grid each shape of piece packs in.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::grid::{Address, Grid, GridShape, GridSpec, Parity, RectSide, Tiling};
use crate::geometry::plane::turned_onto;
use crate::model::outline::CutShape;
use crate::model::piece::Piece;
use crate::model::settings::Gap;

/// How the pieces of a block lie on the sheet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rotation {
    Upright,
    /// Each piece is given a quarter turn clockwise.
    Turned,
}

/// A grid of slots for like pieces, which is filled in reading order.
#[derive(Clone)]
pub(super) struct GridBlock<'a> {
    shape: CutShape,
    rotation: Rotation,
    grid: Arc<Grid>,
    /// How much further apart than in the grid the columns and the rows are, in millimetres.
    spread: Vec2,
    /// The cells of the grid that fit in the block's room, in reading order.
    slots: Arc<Vec<Address>>,
    /// The pieces in the first slots.
    pieces: Vec<&'a Piece>,
    /// What is added to the grid's coordinates to get the page's.
    pub origin: Vec2,
}

impl<'a> GridBlock<'a> {
    /// Empty slots for as many pieces like `sample` as `room` holds, with a `gap` between them.
    pub fn new(sample: &Piece, rotation: Rotation, gap: Gap, room: Size) -> Result<GridBlock<'a>> {
        let shape = sample.outline.shape();

        // There is no grid of triangles that point sideways.
        let rotation = match shape {
            CutShape::Triangle => Rotation::Upright,
            _ => rotation,
        };
        let cell = match rotation {
            Rotation::Upright => sample.size(),
            Rotation::Turned => sample.size().turned(),
        };

        // Hexes and triangles have neighbours in more than two directions.
        let tiling = tiling(shape, rotation);
        let gap = if tiling == Tiling::Squares {
            gap
        } else {
            gap.at_least(gap.wider())
        };
        let even_gap = gap.across.min(gap.down);
        let grid =
            covering_grid(tiling, cell, even_gap, room).map_err(|error| error.at(&sample.place))?;

        let mut block = GridBlock {
            shape,
            rotation,
            spread: Vec2::new((gap.across - even_gap).mm(), (gap.down - even_gap).mm()),
            slots: Arc::default(),
            grid: Arc::new(grid),
            pieces: Vec::new(),
            origin: Vec2::ZERO,
        };

        let fits = |&slot: &Address| {
            let bounds = block.slot_bounds(slot);
            Size::from_mm(bounds.x1, bounds.y1).fits(room)
        };
        block.slots = Arc::new(block.grid.cells().filter(fits).collect());
        Ok(block)
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// Takes as many of the `waiting` pieces as there are slots, and puts the block at `origin`.
    pub fn fill(&mut self, waiting: &mut impl Iterator<Item = &'a Piece>, origin: Vec2) {
        self.pieces = waiting.take(self.capacity()).collect();
        self.origin = origin;
    }

    /// The first piece of a block that is filled. The others have the same outline and bleed.
    pub fn first(&self) -> &'a Piece {
        self.pieces[0]
    }

    /// Each piece, with the slot that holds it.
    pub fn pieces(&self) -> impl Iterator<Item = (Address, &'a Piece)> {
        let pieces = self.pieces.iter().copied();
        self.slots.iter().copied().zip(pieces)
    }

    /// The slots that hold a piece.
    pub fn filled_slots(&self) -> &[Address] {
        &self.slots[..self.pieces.len()]
    }

    pub fn is_filled(&self, slot: Address) -> bool {
        self.filled_slots().binary_search(&slot).is_ok()
    }

    /// The grid of the slots, whose coordinates are the page's less each slot's [`shift`](Self::shift).
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What is added to the grid's coordinates of one `slot` to get the page's.
    pub fn shift(&self, slot: Address) -> Vec2 {
        let [across, down] = [slot.column, slot.row].map(|count| f64::from(count - 1));
        self.origin + Vec2::new(self.spread.x * across, self.spread.y * down)
    }

    /// The space between a piece and its neighbour on one `side`.
    pub fn gap(&self, side: RectSide) -> Length {
        self.grid.spec().gap + Length::from_mm(self.spread.dot(side.outward()).abs())
    }

    /// Whether the pieces are rectangles, with square corners or rounded ones.
    pub fn is_rectangular(&self) -> bool {
        matches!(self.shape, CutShape::Rectangle { .. })
    }

    /// Whether the pieces reach into each other's boxes, as hexes and triangles do.
    pub fn is_nested(&self) -> bool {
        matches!(self.shape, CutShape::Hex { .. } | CutShape::Triangle)
    }

    /// Whether the pieces fill their slots and touch, so that one cut parts two of them.
    pub fn shares_cuts(&self) -> bool {
        self.grid.is_joined()
            && self.spread == Vec2::ZERO
            && (self.shape == CutShape::SQUARE || self.is_nested())
    }

    /// How much wider a slot is than a regular cell of the same height.
    pub fn stretch(&self) -> f64 {
        let spec = self.grid.spec();
        let regular = spec.tiling.regular(Length::from_mm(1.0));
        (spec.cell.width / regular.width) / (spec.cell.height / regular.height)
    }

    /// The box of one slot, on the page.
    pub fn slot_bounds(&self, slot: Address) -> Rect {
        self.grid.bounds(slot) + self.shift(slot)
    }

    /// The centre of the largest circle in one slot, on the page.
    pub fn slot_center(&self, slot: Address) -> Point {
        self.grid.center(slot) + self.shift(slot)
    }

    /// The box of all the slots, on the page.
    pub fn full_bounds(&self) -> Rect {
        self.bounds_of(&self.slots)
    }

    /// The box of the pieces as cut, on the page.
    pub fn filled_bounds(&self) -> Rect {
        self.bounds_of(self.filled_slots())
    }

    fn bounds_of(&self, slots: &[Address]) -> Rect {
        let boxes = slots.iter().map(|&slot| self.slot_bounds(slot));
        boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// The transform from the coordinates of the piece in `slot` to the page's.
    pub fn transform(&self, slot: Address) -> Affine {
        let turns = match self.rotation {
            _ if self.points_down(slot) => 2,
            Rotation::Turned => 1,
            Rotation::Upright => 0,
        };
        let center = self.grid.bounds(slot).center() + self.shift(slot);
        turned_onto(self.first().size().rect(), turns, center)
    }

    /// Whether `slot` is a triangle that stands on its tip.
    fn points_down(&self, slot: Address) -> bool {
        self.shape == CutShape::Triangle && !self.grid.has_edge_facing(slot, RectSide::Bottom)
    }
}

/// The grid that pieces of this `shape` pack in. A quarter turn makes a pointy hex a flat one.
fn tiling(shape: CutShape, rotation: Rotation) -> Tiling {
    match shape {
        CutShape::Hex { flat } if rotation == Rotation::Turned => {
            CutShape::Hex { flat: !flat }.tiling()
        }
        _ => shape.tiling(),
    }
}

/// A grid that has at least every cell that fits in `room`.
fn covering_grid(tiling: Tiling, cell: Size, gap: Length, room: Size) -> Result<Grid> {
    let rows = max_cells_along(room.height, cell.height);
    let columns = max_cells_along(room.width, cell.width);
    limits::CELLS.check(rows.saturating_mul(columns), "a sheet of such small pieces")?;

    let shape = GridShape::Rectangle {
        rows: rows as i32,
        columns: columns as i32,
        shift: Parity::Even,
    };
    Ok(Grid::new(GridSpec {
        gap,
        ..GridSpec::plain(tiling, shape, cell)
    }))
}

/// More cells than can lie along `room`, as no grid's cells are less than half a `cell` apart.
fn max_cells_along(room: Length, cell: Length) -> i64 {
    ((room / cell).max(0.0) * 2.0) as i64 + 1
}
