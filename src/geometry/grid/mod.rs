//! The geometry core: cells, edges and vertices, in millimetres from the board's top left corner.

mod compass;
mod edges;
mod hex;
mod lattice;
mod region;
mod search;
mod square;
mod triangle;
mod walk;

use kurbo::{BezPath, Ellipse, Point, Rect, Shape, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use compass::Compass;
pub(crate) use edges::{Edge, link};
use lattice::Lattice;
pub(crate) use lattice::{Address, LatticePoint};
pub(crate) use region::GridShape;

use crate::base::length::{Length, Size};

pub(crate) const SQRT_3: f64 = 1.732_050_807_568_877_2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tiling {
    PointyHexes,
    FlatHexes,
    Triangles,
    Squares,
}

impl Tiling {
    pub fn is_hex(self) -> bool {
        matches!(self, Tiling::PointyHexes | Tiling::FlatHexes)
    }

    /// The box of a regular cell.
    pub fn regular(self, side: Length) -> Size {
        match self {
            Tiling::PointyHexes => Size::new(side * SQRT_3, side * 2.0),
            Tiling::FlatHexes => Size::new(side * 2.0, side * SQRT_3),
            Tiling::Triangles => Size::new(side, side * (SQRT_3 / 2.0)),
            Tiling::Squares => Size::new(side, side),
        }
    }

    /// The side of the regular cell that has the same long measure as `cell`.
    pub fn side(self, cell: Size) -> Length {
        match self {
            Tiling::PointyHexes => cell.height / 2.0,
            Tiling::FlatHexes => cell.width / 2.0,
            Tiling::Triangles | Tiling::Squares => cell.width,
        }
    }

    /// The box of the largest circle in a cell, or of an ellipse in a stretched one.
    pub fn inscribed(self, cell: Size) -> Size {
        let (across, down) = match self {
            Tiling::PointyHexes => (1.0, SQRT_3 / 2.0),
            Tiling::FlatHexes => (SQRT_3 / 2.0, 1.0),
            Tiling::Triangles => (1.0 / SQRT_3, 2.0 / 3.0),
            Tiling::Squares => (1.0, 1.0),
        };
        Size::new(cell.width * across, cell.height * down)
    }

    /// A cell's box after each edge has moved outward by `distance`.
    pub fn offset(self, cell: Size, distance: Length) -> Size {
        let inner = self.inscribed(cell);
        let outer = inner.grown(distance);
        Size::new(
            cell.width * (outer.width / inner.width),
            cell.height * (outer.height / inner.height),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Parity {
    Odd,
    Even,
}

impl Parity {
    pub fn of(number: i32) -> Parity {
        if number % 2 == 0 {
            Parity::Even
        } else {
            Parity::Odd
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Side")]
pub(crate) enum RectSide {
    Top,
    Right,
    Bottom,
    Left,
}

impl RectSide {
    pub const ALL: [RectSide; 4] = [
        RectSide::Top,
        RectSide::Right,
        RectSide::Bottom,
        RectSide::Left,
    ];

    /// Top and bottom run along x.
    pub fn is_horizontal(self) -> bool {
        matches!(self, RectSide::Top | RectSide::Bottom)
    }

    /// The unit step out of a rectangle through this side.
    pub fn outward(self) -> Vec2 {
        match self {
            RectSide::Top => Vec2::new(0.0, -1.0),
            RectSide::Right => Vec2::new(1.0, 0.0),
            RectSide::Bottom => Vec2::new(0.0, 1.0),
            RectSide::Left => Vec2::new(-1.0, 0.0),
        }
    }

    /// The number that places this side of `rect`.
    pub fn coordinate(self, rect: &mut Rect) -> &mut f64 {
        match self {
            RectSide::Top => &mut rect.y0,
            RectSide::Right => &mut rect.x1,
            RectSide::Bottom => &mut rect.y1,
            RectSide::Left => &mut rect.x0,
        }
    }

    /// This side of `rect`, from its left or top end.
    pub fn of(self, rect: Rect) -> kurbo::Line {
        let Rect { x0, y0, x1, y1 } = rect;
        match self {
            RectSide::Top => kurbo::Line::new((x0, y0), (x1, y0)),
            RectSide::Right => kurbo::Line::new((x1, y0), (x1, y1)),
            RectSide::Bottom => kurbo::Line::new((x0, y1), (x1, y1)),
            RectSide::Left => kurbo::Line::new((x0, y0), (x0, y1)),
        }
    }
}

/// All that decides a grid.
#[derive(Clone, Debug)]
pub(crate) struct GridSpec {
    pub tiling: Tiling,
    pub region: GridShape,
    /// The box of one cell.
    pub cell: Size,
    /// Between the edges of neighbours.
    pub gap: Length,
    /// Each cell is the circle inside its polygon.
    pub round: bool,
    /// Sides that are cut square, through the centres of their outermost cells.
    pub cuts: Vec<RectSide>,
    pub border: Length,
    /// The board's size and where on it the border starts, if the cells do not decide them.
    pub canvas: Option<(Size, Vec2)>,
}

impl GridSpec {
    /// Whether a cell has room in the corners of its circle's box, as only a square has.
    pub fn fills_box(&self) -> bool {
        self.tiling == Tiling::Squares && !self.round
    }
}

pub(crate) struct Grid {
    spec: GridSpec,
    lattice: Box<dyn Lattice>,
    rows: i32,
    columns: i32,
    present: Vec<bool>,
    /// Millimetres to a lattice step, between centres.
    pitch: Vec2,
    /// Millimetres to a step within a cell: less than `pitch` if there is a gap.
    step: Vec2,
    origin: Point,
    field: Rect,
    size: Size,
}

impl Grid {
    /// The region's extent must be within the limit on cells.
    pub fn new(spec: GridSpec) -> Grid {
        let stagger = spec.region.stagger(spec.tiling);
        let lattice: Box<dyn Lattice> = match spec.tiling {
            Tiling::PointyHexes => Box::new(hex::Hexes {
                flat: false,
                stagger,
            }),
            Tiling::FlatHexes => Box::new(hex::Hexes {
                flat: true,
                stagger,
            }),
            Tiling::Triangles => Box::new(triangle::Triangles(stagger)),
            Tiling::Squares => Box::new(square::Squares),
        };
        let steps = lattice.steps().point();
        let per_step =
            |cell: Size| Vec2::new(cell.width.mm() / steps.x, cell.height.mm() / steps.y);
        let (rows, columns) = spec.region.extent(spec.tiling);
        let mut grid = Grid {
            rows: rows as i32,
            columns: columns as i32,
            present: Vec::new(),
            pitch: per_step(spec.tiling.offset(spec.cell, spec.gap / 2.0)),
            step: per_step(spec.cell),
            origin: Point::ZERO,
            field: Rect::ZERO,
            size: Size::default(),
            lattice,
            spec,
        };
        grid.present = grid.addresses().map(|cell| grid.in_shape(cell)).collect();
        let bounds = grid.measure();
        let border = grid.spec.border;
        let (size, offset) = grid
            .spec
            .canvas
            .unwrap_or((Size::from_rect(bounds).grown(border), Vec2::ZERO));
        grid.origin = Point::new(border.mm() - bounds.x0, border.mm() - bounds.y0) + offset;
        grid.field = bounds + grid.origin.to_vec2();
        grid.size = size;
        grid
    }

    /// The box of the cells, less what is cut off.
    fn measure(&self) -> Rect {
        let is_rim = |cell: &Address| {
            [(0, -1), (0, 1), (-1, 0), (1, 0)]
                .iter()
                .any(|(down, right)| !self.has(Address::new(cell.row + down, cell.column + right)))
        };
        let boxes = self.cells().filter(is_rim).map(|cell| {
            let center = self.center(cell);
            (self.bounds(cell), Rect::from_points(center, center))
        });
        let (mut all, mut centers) = boxes
            .reduce(|a, b| (a.0.union(b.0), a.1.union(b.1)))
            .unwrap_or_default();
        for side in &self.spec.cuts {
            *side.coordinate(&mut all) = *side.coordinate(&mut centers);
        }
        all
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

    /// With the border.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The part of the board inside the border.
    pub fn field(&self) -> Rect {
        self.field
    }

    /// The position of a cell in a list of rows × columns items.
    pub fn index(&self, cell: Address) -> Option<usize> {
        let within =
            (1..=self.rows).contains(&cell.row) && (1..=self.columns).contains(&cell.column);
        within.then(|| ((cell.row - 1) * self.columns + cell.column - 1) as usize)
    }

    /// Whether the board's shape holds the cell, removed or not.
    pub fn in_shape(&self, cell: Address) -> bool {
        self.index(cell).is_some() && self.spec.region.holds(self.spec.tiling, cell)
    }

    pub fn has(&self, cell: Address) -> bool {
        self.index(cell).is_some_and(|index| self.present[index])
    }

    /// Of every row and column, whether the board has a cell there or not.
    pub fn addresses(&self) -> impl DoubleEndedIterator<Item = Address> + use<> {
        let columns = self.columns;
        (1..=self.rows)
            .flat_map(move |row| (1..=columns).map(move |column| Address::new(row, column)))
    }

    pub fn remove(&mut self, cell: Address) {
        if let Some(index) = self.index(cell) {
            self.present[index] = false;
        }
    }

    pub fn is_shifted(&self, cell: Address) -> bool {
        self.lattice.is_shifted(cell)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Address> + '_ {
        self.addresses()
            .zip(&self.present)
            .filter_map(|(cell, &present)| present.then_some(cell))
    }

    /// Rows times columns.
    pub fn addresses_count(&self) -> usize {
        self.present.len()
    }

    pub fn count(&self) -> usize {
        self.present.iter().filter(|&&present| present).count()
    }

    /// Where a lattice point lies. With a gap, a vertex is in the middle of it.
    pub fn position(&self, key: LatticePoint) -> Point {
        self.origin
            + Vec2::new(
                f64::from(key.x) * self.pitch.x,
                f64::from(key.y) * self.pitch.y,
            )
    }

    pub fn center(&self, cell: Address) -> Point {
        self.position(self.lattice.center(cell))
    }

    /// The corners of the cell's polygon, even where it is drawn as a circle or cut.
    pub fn corners(&self, cell: Address) -> impl ExactSizeIterator<Item = Point> + Clone + use<> {
        let (center, step) = (self.center(cell), self.step);
        let corner = move |key: &LatticePoint| {
            center + Vec2::new(f64::from(key.x) * step.x, f64::from(key.y) * step.y)
        };
        self.lattice.corners(cell).iter().map(corner)
    }

    /// The box of the largest circle in the cell.
    pub fn inner(&self, cell: Address) -> Rect {
        Rect::from_center_size(
            self.center(cell),
            self.spec.tiling.inscribed(self.spec.cell).rect().size(),
        )
    }

    /// The box of the cell as drawn.
    pub fn bounds(&self, cell: Address) -> Rect {
        if self.spec.round {
            return self.inner(cell);
        }
        let center = self.center(cell);
        self.corners(cell)
            .fold(Rect::from_points(center, center), |all, corner| {
                all.union_pt(corner)
            })
    }

    /// Adds the cell as drawn to `path`, as a closed figure.
    pub fn trace(&self, cell: Address, path: &mut BezPath) {
        if self.spec.round {
            path.extend(Ellipse::from_rect(self.inner(cell)).path_elements(0.001));
        } else {
            for (index, corner) in self.corners(cell).enumerate() {
                if index == 0 {
                    path.move_to(corner)
                } else {
                    path.line_to(corner)
                }
            }
        }
        path.close_path();
    }

    /// Whether neighbours share their edges, rather than standing apart.
    pub fn is_joined(&self) -> bool {
        self.spec.gap == Length::ZERO && !self.spec.round
    }

    /// Which of `count` colours the cell takes, so that no neighbours match.
    pub fn tint(&self, cell: Address, count: usize) -> usize {
        self.lattice.tint(cell, count as i32) as usize
    }
}

#[cfg(test)]
mod tests;
