//! What a kind of grid supplies: the geometry of its cells.

use kurbo::{BezPath, Point, Rect, Shape};
use schemars::JsonSchema;
use serde::Deserialize;

use super::addresses::AddressSpace;
use crate::base::length::{Length, Size};
use crate::geometry::grid::{Address, Grid};
use crate::input::toml::read_with_serde;

/// Where the cells of a board lie, and which are next to which. Points are millimetres from the
/// board's top left corner.
///
/// The provided methods suit a few hundred cells of any shapes. A source of many more replaces
/// those that allocate, or that look at every cell.
pub(crate) trait CellSource: Send + Sync {
    // Which cells there are.

    fn address_space(&self) -> AddressSpace;

    /// Whether the board has a cell at this address.
    fn has(&self, cell: Address) -> bool;

    /// Takes a cell off the board. The other cells stay where they are.
    fn remove(&mut self, cell: Address);

    /// Whether the board's shape has a place for the cell, even if the cell has been removed.
    fn in_shape(&self, cell: Address) -> bool {
        self.address_space().contains(cell)
    }

    fn count(&self) -> usize {
        let addresses = self.address_space().iter();
        addresses.filter(|&cell| self.has(cell)).count()
    }

    /// What a cell is called on a board without `labels`.
    fn name(&self, cell: Address) -> String {
        cell.name()
    }

    /// The cell that has this [`name`](Self::name), which is given in capitals and without spaces.
    fn named(&self, name: &str) -> Option<Address> {
        Address::from_name(name)
    }

    // The board as a whole.

    /// The size of the board, with its border.
    fn board_size(&self) -> Size;

    /// The part of the board that is inside the border.
    fn field(&self) -> Rect;

    /// The width of the blank space round the field.
    fn border(&self) -> Length;

    /// The box of a typical cell.
    fn cell_size(&self) -> Size;

    /// The outline of all the cells together, as closed figures.
    fn silhouette(&self) -> BezPath {
        let mut path = BezPath::new();
        for cell in self.address_space().iter() {
            if self.has(cell) {
                self.trace(cell, &mut path);
            }
        }
        path
    }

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

    /// Adds the cell as it is drawn to `path`, as a closed figure.
    fn trace(&self, cell: Address, path: &mut BezPath);

    /// The size of the box for the cell's contents, which lies about its centre. As a rule it is
    /// the box of the largest circle or ellipse in the cell.
    fn inner_size(&self, cell: Address) -> Size;

    /// The cell as it is drawn, as a closed figure.
    fn outline(&self, cell: Address) -> BezPath {
        let mut path = BezPath::new();
        self.trace(cell, &mut path);
        path
    }

    /// The box of the cell as it is drawn.
    fn bounds(&self, cell: Address) -> Rect {
        self.outline(cell).bounding_box()
    }

    /// Whether the corners of the cell's inner box are inside the cell too, as in a square.
    fn fills_box(&self, _cell: Address) -> bool {
        false
    }

    /// Which way the cell points, on a board whose cells point up and down.
    fn pointing(&self, _cell: Address) -> Option<Pointing> {
        None
    }

    /// A number that cells share only if they have one outline and differ in position alone. Such
    /// cells can share one drawing of their contents.
    fn shape_number(&self, cell: Address) -> usize {
        self.address_space().index(cell).unwrap_or_default()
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

    /// Which of `count` colours the cell takes, so that neighbours differ as far as they can.
    fn tint(&self, cell: Address, count: usize) -> usize {
        self.address_space().index(cell).unwrap_or_default() % count
    }

    // From points and areas to cells.

    /// The cell that is drawn at a point.
    fn locate(&self, point: Point) -> Option<Address> {
        let mut addresses = self.address_space().iter();
        addresses.find(|&cell| self.has(cell) && self.outline(cell).contains(point))
    }

    /// The cells whose boxes meet `area`, in reading order.
    fn cells_in(&self, area: Rect) -> Vec<Address> {
        self.address_space()
            .iter()
            .filter(|&cell| self.has(cell) && self.bounds(cell).overlaps(area))
            .collect()
    }

    /// Whether some of any cell is inside `area`.
    fn reaches_into(&self, area: Rect) -> bool {
        !self.cells_in(area).is_empty()
    }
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
