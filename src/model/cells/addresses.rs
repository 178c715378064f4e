//! The rows and columns that a board's cells are filed under.

use crate::geometry::grid::Address;

/// Every address from row 1, column 1 up to a last row and column. A board need not have a cell at
/// each of them.
#[derive(Clone, Copy)]
pub(crate) struct AddressSpace {
    pub rows: i32,
    pub columns: i32,
}

impl AddressSpace {
    /// The address that every board spans.
    pub const FIRST: Address = Address::new(1, 1);

    pub fn count(self) -> usize {
        (self.rows * self.columns) as usize
    }

    pub fn contains(self, cell: Address) -> bool {
        (1..=self.rows).contains(&cell.row) && (1..=self.columns).contains(&cell.column)
    }

    /// The position of an address in reading order, from 0.
    pub fn index(self, cell: Address) -> Option<usize> {
        if !self.contains(cell) {
            return None;
        }
        Some(((cell.row - 1) * self.columns + cell.column - 1) as usize)
    }

    /// Every address, in reading order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Address> {
        (1..=self.rows).flat_map(move |row| self.row(row))
    }

    /// The addresses of one row, from the left.
    pub fn row(self, row: i32) -> impl DoubleEndedIterator<Item = Address> {
        (1..=self.columns).map(move |column| Address::new(row, column))
    }

    /// The addresses of one column, from the top.
    pub fn column(self, column: i32) -> impl DoubleEndedIterator<Item = Address> {
        (1..=self.rows).map(move |row| Address::new(row, column))
    }
}

/// A value for each address of a board.
pub(crate) struct PerCell<T> {
    space: AddressSpace,
    /// The values, in reading order.
    values: Vec<T>,
}

impl<T: Copy> PerCell<T> {
    pub fn filled(space: AddressSpace, value: T) -> PerCell<T> {
        PerCell {
            space,
            values: vec![value; space.count()],
        }
    }

    /// Gives `None` for an address beyond the board's rows and columns.
    pub fn get(&self, cell: Address) -> Option<T> {
        Some(self.values[self.space.index(cell)?])
    }

    /// Does nothing for an address beyond the board's rows and columns.
    pub fn set(&mut self, cell: Address, value: T) {
        if let Some(index) = self.space.index(cell) {
            self.values[index] = value;
        }
    }

    /// The values in reading order, whether the board has a cell at their address or not.
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.values.iter().copied()
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> PerCell<U> {
        PerCell {
            space: self.space,
            values: self.values.into_iter().map(convert).collect(),
        }
    }
}
