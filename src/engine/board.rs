//! A board's geometry, for users of the library.

use std::fmt;

use crate::base::length::{Length, Size};
use crate::design::board as component;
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

    fn of(point: kurbo::Point) -> Point {
        Point::new(Length::from_mm(point.x), Length::from_mm(point.y))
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
pub struct Board<'a>(pub(crate) &'a component::Board);

impl<'a> Board<'a> {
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
        self.0
            .cells()
            .into_iter()
            .flat_map(|atlas| atlas.iter().map(move |at| Cell { atlas, at }))
    }

    /// The cell in a row and column, if the board has one there.
    pub fn cell(self, row: u32, column: u32) -> Option<Cell<'a>> {
        let at = Address::new(row.try_into().ok()?, column.try_into().ok()?);
        self.0
            .cells()
            .filter(|atlas| atlas.has(at))
            .map(|atlas| Cell { atlas, at })
    }

    /// The cell under a point. A point on an edge belongs to exactly one cell.
    pub fn locate(self, point: Point) -> Option<Cell<'a>> {
        let atlas = self.0.cells()?;
        let at = atlas.locate(kurbo::Point::new(point.x.mm(), point.y.mm()))?;
        Some(Cell { atlas, at })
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
    atlas: &'a Cells,
    at: Address,
}

impl<'a> Cell<'a> {
    /// From 1, at the top.
    pub fn row(self) -> u32 {
        self.at.row.unsigned_abs()
    }

    /// From 1, at the left.
    pub fn column(self) -> u32 {
        self.at.column.unsigned_abs()
    }

    /// What the board's labels call the cell, which is empty if they pass it over. Without labels, it is
    /// the column letter and row number.
    pub fn label(self) -> String {
        self.atlas.label(self.at)
    }

    /// The centre of gravity.
    pub fn center(self) -> Point {
        Point::of(self.atlas.center(self.at))
    }

    /// The corners, in order round the cell.
    pub fn corners(self) -> impl Iterator<Item = Point> {
        self.atlas.corners(self.at).into_iter().map(Point::of)
    }

    /// The cells that share an edge with this one.
    pub fn neighbors(self) -> impl Iterator<Item = Cell<'a>> {
        self.atlas
            .neighbors(self.at)
            .into_iter()
            .map(move |at| Cell { at, ..self })
    }
}

impl PartialEq for Cell<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.atlas, other.atlas) && self.at == other.at
    }
}

impl Eq for Cell<'_> {}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell")
            .field("row", &self.row())
            .field("column", &self.column())
            .finish()
    }
}
