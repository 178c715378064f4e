//! What a kind of grid supplies: the geometry of its cells.

use kurbo::{BezPath, Point, Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::addresses::AddressSpace;
use super::arrangement::Arrangement;
use crate::base::length::{Length, Size};
use crate::geometry::grid::{Address, Grid};
use crate::geometry::spaces::ContentBox;
use crate::input::toml::read_with_serde;

/// Where the cells of a board lie, and which are next to which. Points are millimetres from the
/// board's top left corner.
pub(crate) trait CellSource: Send + Sync {
    // Which cells there are.

    fn arrangement(&self) -> Arrangement;

    fn address_space(&self) -> AddressSpace;

    /// Whether the board has a cell at this address.
    fn has(&self, cell: Address) -> bool;

    /// Takes a cell off the board. The other cells stay where they are.
    fn remove(&mut self, cell: Address);

    /// Whether the board's shape has a place for the cell, even if the cell has been removed.
    fn in_shape(&self, cell: Address) -> bool;

    fn count(&self) -> usize;

    /// What a cell is called on a board without `labels`.
    fn name(&self, cell: Address) -> String;

    /// The cell whose [`name`](Self::name) has this [`search_key`].
    fn named(&self, name: &str) -> Option<Address>;

    // The board as a whole.

    /// The size of the board, with its border.
    fn board_size(&self) -> Size;

    /// The part of the board that is inside the border.
    fn field(&self) -> Rect;

    /// The width of the blank space round the field.
    fn border(&self) -> Length;

    /// A cell of middling size. It may have been removed.
    fn typical_cell(&self) -> Address {
        AddressSpace::FIRST
    }

    /// The box of a typical cell.
    fn cell_size(&self) -> Size;

    /// The outline of all the cells together, as closed figures.
    fn silhouette(&self) -> BezPath;

    fn label_spot(&self) -> LabelSpot {
        LabelSpot::Top
    }

    /// The lattice that the cells lie on, if they do.
    fn lattice(&self) -> Option<&Grid> {
        None
    }

    // The shape of one cell.

    fn center(&self, cell: Address) -> Point;

    /// The corners of the cell's polygon, in order round it.
    fn corners(&self, cell: Address) -> Vec<Point>;

    /// Adds the cell as it is drawn to `path`, as closed figures.
    fn trace(&self, cell: Address, path: &mut BezPath);

    /// The box of the cell as it is drawn.
    fn bounds(&self, cell: Address) -> Rect;

    /// The box for upright contents, which lies about the cell's centre. As a rule it is the box of
    /// the largest circle or ellipse in the cell.
    fn content_box(&self, cell: Address) -> ContentBox;

    /// The way out of the board and the box for contents that are turned that way, if the cell's
    /// own shape decides those.
    fn facing(&self, _cell: Address) -> Option<(Vec2, ContentBox)> {
        None
    }

    /// Which way the cell points, on a board whose cells point up and down.
    fn pointing(&self, _cell: Address) -> Option<Pointing> {
        None
    }

    /// A number that cells share only if they have one outline and differ in position alone. Such
    /// cells can share one drawing of their contents.
    fn shape_number(&self, cell: Address) -> usize;

    /// The stretches of the cell's outline. A lattice has none, as it knows its edges.
    fn borders(&self, _cell: Address) -> Vec<CellBorder<'_>> {
        Vec::new()
    }

    // Neighbours.

    /// Adds the addresses that are one step from `cell`, whether the board has cells there or not.
    /// A step off the board's rim leads to an address outside the address space.
    fn add_adjacent(&self, cell: Address, found: &mut Vec<Address>);

    /// Like [`add_adjacent`](Self::add_adjacent), for the steps by which rings are counted.
    fn add_touching(&self, cell: Address, found: &mut Vec<Address>) {
        self.add_adjacent(cell, found);
    }

    /// Whether the cell lacks a neighbour.
    fn is_outer(&self, cell: Address) -> bool {
        let mut adjacent = Vec::new();
        self.add_adjacent(cell, &mut adjacent);
        adjacent.into_iter().any(|other| !self.has(other))
    }

    // From points and areas to cells.

    /// The cell that is drawn at a point.
    fn locate(&self, point: Point) -> Option<Address>;

    /// The cells whose boxes meet `area`, in reading order.
    fn cells_in(&self, area: Rect) -> Vec<Address>;

    /// Whether some of any cell is inside `area`.
    fn reaches_into(&self, area: Rect) -> bool;
}

/// A stretch of a cell's outline, along which one other cell lies, or none.
#[derive(Clone, Copy)]
pub(crate) struct CellBorder<'a> {
    /// It is the same from both sides.
    pub number: usize,
    pub line: &'a BezPath,
    /// Whether the line runs against the cell's outline.
    pub is_reversed: bool,
    /// The address on its other side. The board need not have a cell there.
    pub beyond: Address,
}

impl CellBorder<'_> {
    /// The line, running clockwise round the cell.
    pub fn clockwise(self) -> BezPath {
        if self.is_reversed {
            self.line.reverse_subpaths()
        } else {
            self.line.clone()
        }
    }
}

/// Labels are matched without spaces or letter case.
pub(crate) fn search_key(label: &str) -> String {
    label
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_uppercase)
        .collect()
}

/// Where in its cell a label goes, unless the layout says.
#[derive(Clone, Copy)]
pub(crate) enum LabelSpot {
    /// At the top, which leaves the middle for contents.
    Top,
    /// In the middle, for cells with no room elsewhere.
    Center,
}

// Which way the tip of a triangle points. (A doc comment would go into the JSON Schema.)
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pointing {
    Up,
    Down,
}

read_with_serde!(Pointing);
