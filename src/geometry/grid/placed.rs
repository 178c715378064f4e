//! A part of a lattice, placed on a board.

use std::ops::RangeInclusive;

use kurbo::{BezPath, Ellipse, Point, Rect, Shape, Vec2};

use super::address::Address;
use super::compass::Compass;
use super::edges::{Edge, edges_of, link};
use super::lattice::{Lattice, LatticePoint};
use super::side::RectSide;
use super::spec::{GridCanvas, GridSpec};
use crate::base::length::{Length, Size};
use crate::geometry::plane::{convex_reaches, polyline, rect_corners, share_area};

/// How closely a round cell's outline follows its circle, in millimetres.
const CIRCLE_ACCURACY: f64 = 0.001;

/// The cells that a board has on a lattice, and where each lies.
pub(crate) struct Grid {
    spec: GridSpec,
    lattice: Box<dyn Lattice>,
    rows: i32,
    columns: i32,
    /// Whether the board has a cell at each address, by [`index`](Self::index).
    present: Vec<bool>,
    /// The millimetres in a step of the lattice, from one cell's centre to another's.
    pitch: Vec2,
    /// The millimetres in a step within a cell. It is less than `pitch` if there is a gap.
    step: Vec2,
    /// Where on the board the lattice has its origin.
    origin: Point,
    /// The box of all the cells.
    field: Rect,
    /// The size of the whole board.
    size: Size,
}

/// Making a grid, and its measures as a whole.
impl Grid {
    /// The extent of the grid's shape must be within the limit on cells.
    pub fn new(spec: GridSpec) -> Grid {
        let lattice = spec.tiling.lattice(spec.shape.stagger(spec.tiling));
        let (rows, columns) = spec.shape.extent(spec.tiling);
        let cell_with_gap = spec.tiling.offset(spec.cell, spec.gap / 2.0);

        let mut grid = Grid {
            rows: rows as i32,
            columns: columns as i32,
            present: Vec::new(),
            pitch: step_within(cell_with_gap, &*lattice),
            step: step_within(spec.cell, &*lattice),
            origin: Point::ZERO,
            field: Rect::ZERO,
            size: Size::default(),
            lattice,
            spec,
        };
        grid.present = grid.addresses().map(|cell| grid.in_shape(cell)).collect();
        grid.move_inside_border();
        grid
    }

    /// Moves the cells from the lattice's origin to their place on the board, and sizes the board.
    fn move_inside_border(&mut self) {
        let bounds = self.measure();
        let border = self.spec.border;
        let GridCanvas { size, offset } = self.spec.canvas.unwrap_or(GridCanvas {
            size: Size::from_rect(bounds).grown(border),
            offset: Vec2::ZERO,
        });

        self.origin = Point::new(border.mm() - bounds.x0, border.mm() - bounds.y0) + offset;
        self.field = bounds + self.origin.to_vec2();
        self.size = size;
    }

    /// The box of the cells, less what is cut off.
    fn measure(&self) -> Rect {
        let mut rim = self.cells().filter(|&cell| self.is_on_rim(cell));
        let Some(first) = rim.next() else {
            return Rect::ZERO;
        };

        let mut bounds = self.bounds(first);
        let mut centers = Rect::from_points(self.center(first), self.center(first));
        for cell in rim {
            bounds = bounds.union(self.bounds(cell));
            centers = centers.union_pt(self.center(cell));
        }

        for side in &self.spec.cuts {
            *side.coordinate(&mut bounds) = *side.coordinate(&mut centers);
        }
        bounds
    }

    /// Whether a cell is at an end of its row or column.
    fn is_on_rim(&self, cell: Address) -> bool {
        let Address { row, column } = cell;
        !self.has(Address::new(row, column - 1))
            || !self.has(Address::new(row, column + 1))
            || !self.has(Address::new(row - 1, column))
            || !self.has(Address::new(row + 1, column))
    }

    pub fn spec(&self) -> &GridSpec {
        &self.spec
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// The size of the board, with its border.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The part of the board inside the border.
    pub fn field(&self) -> Rect {
        self.field
    }

    /// Whether neighbours share their edges, rather than standing apart.
    pub fn is_joined(&self) -> bool {
        self.spec.gap == Length::ZERO && !self.spec.is_round
    }
}

/// Which cells the board has.
impl Grid {
    /// The position of a cell in a list of rows × columns items.
    pub fn index(&self, cell: Address) -> Option<usize> {
        if !(1..=self.rows).contains(&cell.row) || !(1..=self.columns).contains(&cell.column) {
            return None;
        }
        Some(((cell.row - 1) * self.columns + cell.column - 1) as usize)
    }

    /// Whether the board's shape holds the cell, even if the cell has been removed.
    pub fn in_shape(&self, cell: Address) -> bool {
        self.index(cell).is_some() && self.spec.shape.holds(self.spec.tiling, cell)
    }

    pub fn has(&self, cell: Address) -> bool {
        self.index(cell).is_some_and(|index| self.present[index])
    }

    pub fn remove(&mut self, cell: Address) {
        if let Some(index) = self.index(cell) {
            self.present[index] = false;
        }
    }

    /// Every row and column in reading order, whether the board has a cell there or not.
    pub fn addresses(&self) -> impl DoubleEndedIterator<Item = Address> + use<> {
        addresses_in(1..=self.rows, 1..=self.columns)
    }

    /// The board's cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Address> + '_ {
        self.addresses()
            .zip(&self.present)
            .filter(|(_, is_present)| **is_present)
            .map(|(cell, _)| cell)
    }

    pub fn count(&self) -> usize {
        self.present
            .iter()
            .filter(|&&is_present| is_present)
            .count()
    }
}

/// One cell.
impl Grid {
    /// Where a point of the lattice lies. With a gap, a vertex is in the middle of it.
    pub fn position(&self, point: LatticePoint) -> Point {
        self.origin + point.scaled(self.pitch)
    }

    pub fn center(&self, cell: Address) -> Point {
        self.position(self.lattice.center(cell))
    }

    /// The corners of the cell's polygon, even where it is drawn as a circle or cut.
    pub fn corners(&self, cell: Address) -> impl ExactSizeIterator<Item = Point> + Clone + use<> {
        let center = self.center(cell);
        let step = self.step;
        let corners = self.lattice.corners(cell).iter();
        corners.map(move |corner| center + corner.scaled(step))
    }

    /// The box of the largest circle in the cell.
    pub fn inner(&self, cell: Address) -> Rect {
        let circle = self.spec.tiling.inscribed(self.spec.cell);
        Rect::from_center_size(self.center(cell), circle.rect().size())
    }

    /// The box of the cell as drawn.
    pub fn bounds(&self, cell: Address) -> Rect {
        if self.spec.is_round {
            return self.inner(cell);
        }
        polygon_bounds(self.center(cell), self.corners(cell))
    }

    /// Adds the cell as drawn to `path`, as a closed figure.
    pub fn trace(&self, cell: Address, path: &mut BezPath) {
        if self.spec.is_round {
            let circle = Ellipse::from_rect(self.inner(cell));
            path.extend(circle.path_elements(CIRCLE_ACCURACY));
        } else {
            for (index, corner) in self.corners(cell).enumerate() {
                if index == 0 {
                    path.move_to(corner);
                } else {
                    path.line_to(corner);
                }
            }
        }
        path.close_path();
    }

    /// Whether the cell is in a row or column that is pushed along by half a cell.
    pub fn is_shifted(&self, cell: Address) -> bool {
        self.lattice.is_shifted(cell)
    }

    /// Which of `count` colours the cell takes, so that no neighbours match.
    pub fn tint(&self, cell: Address, count: usize) -> usize {
        self.lattice.tint(cell, count as i32) as usize
    }
}

/// Edges, vertices and neighbours.
impl Grid {
    /// The edges of a cell, in clockwise order.
    pub fn edges(&self, cell: Address) -> impl Iterator<Item = Edge> + Clone + '_ {
        edges_of(&*self.lattice, cell)
    }

    /// Which way an edge faces, seen from its cell.
    pub fn facing(&self, edge: &Edge) -> Compass {
        Compass::between(
            self.lattice.center(edge.cell),
            self.lattice.center(edge.beyond),
        )
    }

    /// Whether the cell has an edge that faces squarely to `side`.
    pub fn has_edge_facing(&self, cell: Address, side: RectSide) -> bool {
        let wanted = Compass::through(side);
        self.edges(cell).any(|edge| self.facing(&edge) == wanted)
    }

    /// A cell's corners, each with its direction from the centre.
    pub fn vertices(&self, cell: Address) -> impl Iterator<Item = (Compass, LatticePoint)> + '_ {
        let center = self.lattice.center(cell);
        self.edges(cell)
            .map(move |edge| (Compass::between(center, edge.from), edge.from))
    }

    /// The board's cells that share an edge with `cell`.
    pub fn neighbors(&self, cell: Address) -> impl Iterator<Item = Address> + '_ {
        self.edges(cell)
            .map(|edge| edge.beyond)
            .filter(|&other| self.has(other))
    }

    /// The cells of the lattice that share a corner with `cell`; among squares, an edge. Among
    /// triangles, the cell itself is one of them, and some come twice.
    pub fn touching(&self, cell: Address) -> impl Iterator<Item = Address> + '_ {
        let center = self.lattice.center(cell);
        let across_edges = self.edges(cell).map(|edge| edge.beyond);
        let steps = self.lattice.steps_round_corners(cell).iter();

        across_edges.chain(steps.map(move |&step| self.lattice.centered_at(center + step)))
    }

    /// The edges that have a cell on one side only.
    pub fn outline(&self) -> impl Iterator<Item = Edge> + '_ {
        self.cells()
            .flat_map(|cell| self.edges(cell))
            .filter(|edge| !self.has(edge.beyond))
    }

    /// The outline of all the cells, as closed figures.
    pub fn silhouette(&self) -> BezPath {
        let edges: Vec<_> = self.outline().map(|edge| [edge.from, edge.to]).collect();
        self.chain(&edges)
    }

    /// Links edges end to start into as few lines as they form, so that their corners are real joins.
    pub fn chain(&self, edges: &[[LatticePoint; 2]]) -> BezPath {
        let mut path = BezPath::new();

        for mut line in link(edges) {
            let is_loop = line.first() == line.last();
            if is_loop {
                line.pop();
            }
            let corners = line.into_iter().map(|point| self.position(point));
            path.extend(polyline(corners, is_loop));
        }
        path
    }
}

/// Finding the cells at a point or in an area, in time that does not grow with the board.
impl Grid {
    /// The cell of the endless lattice at a point, counting half of any gap to each side.
    fn nearest(&self, point: Point) -> Address {
        // This is far enough to be off any board, and near enough for whole numbers not to overflow.
        const FAR: f64 = 1e8;

        let offset = point - self.origin;
        let across = (offset.x / self.pitch.x).clamp(-FAR, FAR);
        let down = (offset.y / self.pitch.y).clamp(-FAR, FAR);
        self.lattice.locate(Point::new(across, down))
    }

    /// The cell drawn at a point. A shared edge belongs to one cell, and the outline to the board.
    pub fn locate(&self, point: Point) -> Option<Address> {
        let shown = self.field.intersect(self.size.rect());
        if !shown.inflate(NUDGE, NUDGE).contains(point) {
            return None;
        }

        for direction in NUDGE_DIRECTIONS {
            let nudged = point + direction * NUDGE;
            let cell = self.nearest(nudged);
            if self.has(cell) && self.covers(cell, nudged) {
                return Some(cell);
            }
        }
        None
    }

    /// Whether a point that is nearest to `cell` is in what is drawn of it, and not in a gap.
    fn covers(&self, cell: Address, point: Point) -> bool {
        if self.spec.is_round {
            return Ellipse::from_rect(self.inner(cell)).contains(point);
        }
        if self.is_joined() {
            return true;
        }

        // If the cell grew to fill the gap and took the point along, the point would stay in it.
        let center = self.center(cell);
        let offset = point - center;
        let grown = Vec2::new(
            offset.x * self.pitch.x / self.step.x,
            offset.y * self.pitch.y / self.step.y,
        );
        self.nearest(center + grown) == cell
    }

    /// The board's cells whose boxes meet `area`, in reading order.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Address> + '_ {
        let CellBlock { first, last } = self.block_over(area);
        let rows = first.row.max(1)..=last.row.min(self.rows);
        let columns = first.column.max(1)..=last.column.min(self.columns);

        addresses_in(rows, columns)
            .filter(move |&cell| self.has(cell) && self.bounds(cell).overlaps(area))
    }

    /// Every cell of the endless lattice over `area`, with its share of any gap, and the part of its
    /// box that is within `area`.
    pub fn lattice_over(&self, area: Rect) -> impl Iterator<Item = (Address, Rect)> + '_ {
        let CellBlock { first, last } = self.block_over(area);

        addresses_in(first.row..=last.row, first.column..=last.column).filter_map(move |cell| {
            let center = self.center(cell);
            let corners = self.edges(cell).map(|edge| self.position(edge.from));
            let bounds = polygon_bounds(center, corners.clone());

            let is_over = area.contains_rect(bounds)
                || (share_area(bounds, area) && convex_reaches(center, corners, area));
            if is_over {
                Some((cell, bounds.intersect(area)))
            } else {
                None
            }
        })
    }

    /// Whether some of the cell's polygon is inside `area`, and not just some of its box.
    pub fn reaches(&self, cell: Address, area: Rect) -> bool {
        share_area(self.bounds(cell), area)
            && convex_reaches(self.center(cell), self.corners(cell), area)
    }

    /// Whether a cell would reach into `area` if the rows and columns went on as far as `corner`.
    pub fn would_reach(&self, corner: Address, area: Rect) -> bool {
        let CellBlock { first, last } = self.block_over(area);
        let rows = first.row.max(1)..=last.row.min(corner.row);
        let columns = first.column.max(1)..=last.column.min(corner.column);

        !columns.is_empty() && addresses_in(rows, columns).any(|cell| self.reaches(cell, area))
    }

    /// Rows and columns of the lattice that are sure to hold every cell over `area`.
    fn block_over(&self, area: Rect) -> CellBlock {
        // Rows and columns zigzag, so the cells under the corners do not bound the others exactly.
        const SLACK: i32 = 2;

        let mut first = Address::new(i32::MAX, i32::MAX);
        let mut last = Address::new(i32::MIN, i32::MIN);
        for corner in rect_corners(area) {
            let cell = self.nearest(corner);
            first.row = first.row.min(cell.row - SLACK);
            first.column = first.column.min(cell.column - SLACK);
            last.row = last.row.max(cell.row + SLACK);
            last.column = last.column.max(cell.column + SLACK);
        }
        CellBlock { first, last }
    }
}

/// How far, in millimetres, a point on the board's outline is moved to find a cell beside it.
const NUDGE: f64 = 1e-6;

/// Where to look for that cell: at the point itself, then beside it, then diagonally.
const NUDGE_DIRECTIONS: [Vec2; 9] = [
    Vec2::new(0.0, 0.0),
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(-1.0, -1.0),
];

/// A rectangle of addresses, from its top left to its bottom right.
struct CellBlock {
    first: Address,
    last: Address,
}

fn addresses_in(
    rows: RangeInclusive<i32>,
    columns: RangeInclusive<i32>,
) -> impl DoubleEndedIterator<Item = Address> {
    rows.flat_map(move |row| columns.clone().map(move |column| Address::new(row, column)))
}

/// The millimetres in one step of `lattice`, across and down, if its cells have the box `cell`.
fn step_within(cell: Size, lattice: &dyn Lattice) -> Vec2 {
    let steps = lattice.steps().point();
    Vec2::new(cell.width.mm() / steps.x, cell.height.mm() / steps.y)
}

fn polygon_bounds(center: Point, corners: impl Iterator<Item = Point>) -> Rect {
    let mut bounds = Rect::from_points(center, center);
    for corner in corners {
        bounds = bounds.union_pt(corner);
    }
    bounds
}
