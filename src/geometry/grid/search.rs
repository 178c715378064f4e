//! From points and areas to cells, in time that does not grow with the board.

use std::ops::RangeInclusive;

use kurbo::{Ellipse, Point, Rect, Shape, Vec2};

use super::{Address, Grid};
use crate::geometry::plane::share_area;

impl Grid {
    /// The cell of the endless lattice at a point, counting half of any gap to each side.
    pub fn nearest(&self, point: Point) -> Address {
        // Far enough to be off any board, and near enough for the arithmetic of keys.
        let steps = |offset: f64, pitch: f64| (offset / pitch).clamp(-1e8, 1e8);
        let offset = point - self.origin;
        self.lattice.locate(Point::new(
            steps(offset.x, self.pitch.x),
            steps(offset.y, self.pitch.y),
        ))
    }

    /// The cell drawn at a point. A shared edge belongs to one cell, and the outline to the board.
    pub fn locate(&self, point: Point) -> Option<Address> {
        const NUDGE: f64 = 1e-6;
        if !self
            .field
            .intersect(self.size.rect())
            .inflate(NUDGE, NUDGE)
            .contains(point)
        {
            return None;
        }
        let nudges = [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
        let nudges = nudges
            .into_iter()
            .chain([(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]);
        nudges
            .map(|nudge| point + Vec2::from(nudge) * NUDGE)
            .find_map(|point| {
                let cell = self.nearest(point);
                (self.has(cell) && self.covers(cell, point)).then_some(cell)
            })
    }

    /// Whether a point that is nearest to `cell` is in what is drawn of it.
    fn covers(&self, cell: Address, point: Point) -> bool {
        let (center, offset) = (self.center(cell), point - self.center(cell));
        if self.spec.round {
            return Ellipse::from_rect(self.inner(cell)).contains(point);
        }
        let spread = Vec2::new(
            offset.x * self.pitch.x / self.step.x,
            offset.y * self.pitch.y / self.step.y,
        );
        self.is_joined() || self.nearest(center + spread) == cell
    }

    /// Rows and columns of the lattice that hold every cell over `area`.
    fn block(&self, area: Rect) -> [RangeInclusive<i32>; 2] {
        let corners = corners_of(area).map(|corner| self.nearest(corner));
        let span = |values: [i32; 4]| {
            values.into_iter().min().unwrap_or(0) - 2..=values.into_iter().max().unwrap_or(0) + 2
        };
        [
            span(corners.map(|cell| cell.row)),
            span(corners.map(|cell| cell.column)),
        ]
    }

    /// The board's cells whose boxes meet `area`, in reading order.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Address> + '_ {
        let [rows, columns] = self.block(area);
        let within =
            |span: RangeInclusive<i32>, last: i32| (*span.start()).max(1)..=(*span.end()).min(last);
        addresses(within(rows, self.rows), within(columns, self.columns))
            .filter(move |&cell| self.has(cell) && self.bounds(cell).overlaps(area))
    }

    /// Every cell of the endless lattice over `area`, with its share of any gap, and its box within `area`.
    pub fn lattice_over(&self, area: Rect) -> impl Iterator<Item = (Address, Rect)> + '_ {
        let [rows, columns] = self.block(area);
        addresses(rows, columns).filter_map(move |cell| {
            let (center, corners) = (
                self.center(cell),
                self.edges(cell).map(|edge| self.position(edge.from)),
            );
            let bounds = corners
                .clone()
                .fold(Rect::from_points(center, center), |all, corner| {
                    all.union_pt(corner)
                });
            let is_over = area.contains_rect(bounds)
                || share_area(bounds, area) && overlaps(center, corners, area);
            is_over.then(|| (cell, bounds.intersect(area)))
        })
    }

    /// Whether some of the cell's polygon is inside `area`, and not just its box.
    pub fn reaches(&self, cell: Address, area: Rect) -> bool {
        share_area(self.bounds(cell), area) && overlaps(self.center(cell), self.corners(cell), area)
    }
}

fn addresses(
    rows: RangeInclusive<i32>,
    columns: RangeInclusive<i32>,
) -> impl Iterator<Item = Address> {
    rows.flat_map(move |row| columns.clone().map(move |column| Address::new(row, column)))
}

fn corners_of(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from)
}

/// Whether no edge of a convex polygon has all of `area` on its outer side.
fn overlaps(center: Point, corners: impl Iterator<Item = Point> + Clone, area: Rect) -> bool {
    let separates = |(a, b): (Point, Point)| {
        let inward = (b - a).cross(center - a).signum();
        corners_of(area)
            .iter()
            .all(|&end| (b - a).cross(end - a) * inward <= 1e-6)
    };
    !corners.clone().zip(corners.cycle().skip(1)).any(separates)
}
