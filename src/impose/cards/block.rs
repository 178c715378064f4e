//! Pieces of one kind, packed like the cells of a board.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::quarter_turns;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::grid::{Address, Grid, GridShape, GridSpec, Parity, RectSide, Tiling};
use crate::geometry::polygons::Polygons;
use crate::model::frame::ACCURACY;
use crate::model::outline::CutShape;
use crate::model::piece::Piece;

#[derive(Clone)]
pub(super) struct Block<'a> {
    pub grid: Arc<Grid>,
    /// The cells that fit, in reading order.
    slots: Arc<Vec<Address>>,
    /// One for each of the first slots.
    pieces: Vec<&'a Piece>,
    is_turned: bool,
    /// From the grid's coordinates to the page's.
    pub origin: Vec2,
}

impl<'a> Block<'a> {
    /// Empty places for as many like `sample` as `room` holds.
    pub fn new(sample: &Piece, is_turned: bool, gap: Length, room: Size) -> Result<Block<'a>> {
        let is_turned = is_turned && sample.outline.shape() != CutShape::Triangle;
        let (tiling, cell) = match (sample.outline.shape(), is_turned) {
            (CutShape::Hex { flat }, true) => (
                CutShape::Hex { flat: !flat }.tiling(),
                sample.size().turned(),
            ),
            (contour, _) => (
                contour.tiling(),
                if is_turned {
                    sample.size().turned()
                } else {
                    sample.size()
                },
            ),
        };
        // No grid's cells are less than half a cell apart.
        let [columns, rows] = [room.width / cell.width, room.height / cell.height]
            .map(|cells| (cells.max(0.0) * 2.0) as i64 + 1);
        limits::CELLS
            .check(rows.saturating_mul(columns), "a sheet of such small pieces")
            .map_err(|error| error.at(&sample.place))?;
        let region = GridShape::Rectangle {
            rows: rows as i32,
            columns: columns as i32,
            shift: Parity::Even,
        };
        let grid = Grid::new(GridSpec {
            tiling,
            region,
            cell,
            gap,
            round: false,
            cuts: vec![],
            border: Length::ZERO,
            canvas: None,
        });
        let fits =
            |cell: &Address| Size::from_mm(grid.bounds(*cell).x1, grid.bounds(*cell).y1).fits(room);
        let slots = Arc::new(grid.cells().filter(fits).collect());
        Ok(Block {
            grid: Arc::new(grid),
            slots,
            pieces: vec![],
            is_turned,
            origin: Vec2::ZERO,
        })
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn fill(&mut self, waiting: &mut impl Iterator<Item = &'a Piece>, origin: Vec2) {
        (self.pieces, self.origin) = (waiting.take(self.capacity()).collect(), origin);
    }

    pub fn first(&self) -> &'a Piece {
        self.pieces[0]
    }

    /// The cells that hold a piece.
    pub fn cells(&self) -> &[Address] {
        &self.slots[..self.pieces.len()]
    }

    pub fn holds(&self, cell: Address) -> bool {
        self.cells().binary_search(&cell).is_ok()
    }

    fn around(&self, cells: &[Address]) -> Rect {
        cells
            .iter()
            .map(|&cell| self.grid.bounds(cell))
            .reduce(|a, b| a.union(b))
            .unwrap_or_default()
            + self.origin
    }

    /// The box of all its places.
    pub fn extent(&self) -> Rect {
        self.around(&self.slots)
    }

    /// The box of its pieces, as cut.
    pub fn used(&self) -> Rect {
        self.around(self.cells())
    }

    /// From a piece's coordinates to the page's.
    pub fn transform(&self, cell: Address) -> Affine {
        let points_down = self.grid.spec().tiling == Tiling::Triangles
            && !self.grid.has_edge_facing(cell, RectSide::Bottom);
        let turn = quarter_turns(if points_down {
            2
        } else {
            u32::from(self.is_turned)
        });
        let (from, to) = (
            self.first().size().rect().center(),
            self.grid.bounds(cell).center() + self.origin,
        );
        Affine::translate(to.to_vec2()) * turn * Affine::translate(-from.to_vec2())
    }

    /// Each piece, its transform, and where it may paint: within `limit`, and no nearer to another piece than
    /// to itself.
    pub fn places(&self, limit: Rect) -> impl Iterator<Item = (&'a Piece, Affine, BezPath)> + '_ {
        let place = move |(&piece, &cell): (&&'a Piece, &Address)| {
            let region = match piece.outline.shape() {
                CutShape::Rectangle { .. } | CutShape::Ellipse => {
                    self.square_region(piece, cell, limit)
                }
                CutShape::Hex { .. } | CutShape::Triangle => self.nested_region(piece, cell, limit),
            };
            (piece, self.transform(cell), region)
        };
        self.pieces.iter().zip(self.cells()).map(place)
    }

    fn square_region(&self, piece: &Piece, cell: Address, limit: Rect) -> BezPath {
        let mut area = self.grid.bounds(cell) + self.origin;
        for side in RectSide::ALL {
            let way = side.outward();
            let is_hemmed = self.holds(Address::new(
                cell.row + way.y as i32,
                cell.column + way.x as i32,
            ));
            let reach = if is_hemmed {
                piece.bleed.min(self.grid.spec().gap / 2.0)
            } else {
                piece.bleed
            };
            *side.coordinate(&mut area) += reach.mm() * (way.x + way.y);
        }
        if piece.outline.shape() != CutShape::Ellipse {
            return area.intersect(limit).to_path(ACCURACY);
        }
        self.polygon(piece, cell, piece.bleed)
            .intersect(&area.intersect(limit).into())
            .path()
    }

    fn polygon(&self, piece: &Piece, cell: Address, offset: Length) -> Polygons {
        let mut corners: Vec<Point> = Vec::new();
        kurbo::flatten(
            self.transform(cell) * piece.outline.offset_path(offset),
            0.02,
            |element| corners.extend(element.end_point()),
        );
        Polygons::new([corners])
    }

    fn nested_region(&self, piece: &Piece, cell: Address, limit: Rect) -> BezPath {
        let half_gap = self.grid.spec().gap / 2.0;
        let own = self.polygon(piece, cell, piece.bleed.min(half_gap));
        if piece.bleed <= half_gap
            || self
                .grid
                .touching(cell)
                .all(|other| other == cell || self.holds(other))
        {
            return own.intersect(&limit.into()).path();
        }
        let (center, far) = (
            self.grid.center(cell) + self.origin,
            (piece.size().width + piece.size().height + piece.bleed * 4.0).mm(),
        );
        let (cell_size, regular) = (
            self.grid.spec().cell,
            self.grid.spec().tiling.regular(Length::from_mm(1.0)),
        );
        let stretch = (cell_size.width / regular.width) / (cell_size.height / regular.height);
        let others = self
            .grid
            .touching(cell)
            .filter(|&other| other != cell && self.holds(other));
        let outer = others.fold(self.polygon(piece, cell, piece.bleed), |region, other| {
            let middle = center.midpoint(self.grid.center(other) + self.origin);
            // At right angles as it would be if the pieces were not stretched.
            let away = (middle - center).normalize();
            let along = Vec2::new(-away.y * stretch, away.x / stretch).normalize() * far;
            let away = away * far;
            let beyond = Polygons::new([[
                middle - along,
                middle - along + away,
                middle + along + away,
                middle + along,
            ]]);
            region
                .without(&beyond)
                .without(&self.polygon(piece, other, half_gap))
        });
        outer.union(&own).intersect(&limit.into()).path()
    }
}
