//! A board's geometry, for users of the library.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::base::length::{Length, Size};
use crate::design;
use crate::geometry::grid::Address;
use crate::model::cells::Cells;

/// A position, from the top left corner of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    x: Length,
    y: Length,
}

impl Point {
    /// The point `x` to the right of the corner and `y` below it.
    pub fn new(x: Length, y: Length) -> Point {
        Point { x, y }
    }

    /// The distance to the right.
    pub fn x(self) -> Length {
        self.x
    }

    /// The distance down.
    pub fn y(self) -> Length {
        self.y
    }

    fn from_plane(point: kurbo::Point) -> Point {
        Point::new(Length::from_mm(point.x), Length::from_mm(point.y))
    }

    fn to_plane(self) -> kurbo::Point {
        kurbo::Point::new(self.x.mm(), self.y.mm())
    }
}

/// One board of a [`Layout`](crate::Layout).
///
/// ```
/// use punchboard::{Layout, Length, Point};
///
/// let layout = Layout::built_in("mapp-s40")?;
/// let board = layout.board("outer").unwrap();
/// let cell = board.locate(Point::new(Length::from_mm(70.0), Length::from_mm(40.0))).unwrap();
/// assert_eq!((cell.row(), cell.column()), (1, 1));
/// assert_eq!(cell.neighbors().count(), 3);
/// # Ok::<(), punchboard::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Board<'a>(&'a design::board::Board);

impl<'a> Board<'a> {
    pub(crate) fn new(board: &'a design::board::Board) -> Board<'a> {
        Board(board)
    }

    /// The `NAME` of `[board.NAME]`.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The size as cut, with the border.
    pub fn size(self) -> Size {
        self.0.size
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        // A board that is artwork alone has no cells.
        let cells = self.0.cells().map(|cells| Cell::all_of(cells));
        cells.into_iter().flatten()
    }

    /// The cell in a row and column, if the board has one there.
    pub fn cell(self, row: u32, column: u32) -> Option<Cell<'a>> {
        let cells = self.0.cells()?;
        let address = Address::new(row.try_into().ok()?, column.try_into().ok()?);
        if !cells.has(address) {
            return None;
        }
        Some(Cell { cells, address })
    }

    /// The cell with this label or name, written as a layout would, if there is just one.
    pub fn find(self, label: &str) -> Option<Cell<'a>> {
        let cells = self.0.cells()?;
        let address = cells.find(label).ok()??;
        cells.has(address).then_some(Cell { cells, address })
    }

    /// The cell under a point. A point on an edge belongs to exactly one cell.
    pub fn locate(self, point: Point) -> Option<Cell<'a>> {
        let cells = self.0.cells()?;
        let point = Some(point.to_plane()).filter(|point| point.is_finite())?;
        let address = cells.locate(point)?;
        Some(Cell { cells, address })
    }
}

impl fmt::Debug for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.name()).finish()
    }
}

/// One cell of a [`Board`].
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    /// All cells of its board.
    cells: &'a Cells,
    address: Address,
}

impl<'a> Cell<'a> {
    fn all_of(cells: &'a Cells) -> impl Iterator<Item = Cell<'a>> {
        cells.iter().map(move |address| Cell { cells, address })
    }

    /// What tells it from every other cell, on any board.
    fn identity(self) -> (*const Cells, Address) {
        (self.cells, self.address)
    }

    /// The number of its row, from 1 at the top.
    pub fn row(self) -> u32 {
        self.address.row.unsigned_abs()
    }

    /// The number of its column, from 1 at the left.
    pub fn column(self) -> u32 {
        self.address.column.unsigned_abs()
    }

    /// What the board's labels call the cell, which is empty if they pass it over. Without labels,
    /// it is the cell's own number or name, or else its column letter and row number.
    pub fn label(self) -> String {
        self.cells.label(self.address)
    }

    /// The centre of gravity. Of a sector or a region, it is the middle of its widest part.
    pub fn center(self) -> Point {
        Point::from_plane(self.cells.center(self.address))
    }

    /// The corners, in order round the cell. A curve has many, and of several islands, those of the
    /// largest are given.
    pub fn corners(self) -> impl Iterator<Item = Point> {
        self.cells
            .corners(self.address)
            .into_iter()
            .map(Point::from_plane)
    }

    /// The cells that share an edge with this one, or that a link joins to it, whichever way its
    /// arrow points.
    pub fn neighbors(self) -> impl Iterator<Item = Cell<'a>> {
        self.cells
            .neighbors(self.address)
            .into_iter()
            .map(move |address| Cell { address, ..self })
    }
}

impl PartialEq for Cell<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Cell<'_> {}

impl Hash for Cell<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// The cells of one board are ordered by row, and then by column.
impl Ord for Cell<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Cell<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell")
            .field("row", &self.row())
            .field("column", &self.column())
            .finish()
    }
}
