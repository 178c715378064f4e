//! Running numbers, which count through all the cells of a board.
//!
//! The words that keys take have plain comments, since doc comments would go into the JSON Schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::addresses::{AddressSpace, PerCell};
use crate::geometry::grid::Address;
use crate::input::toml::read_with_serde;

// The way that numbers run. A snake runs along one row, and back along the next.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    #[default]
    Rows,
    Columns,
    Snake,
}

// The corners of a board, clockwise.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Corner {
    #[default]
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

read_with_serde!(Order, Corner);

/// How the cells of a board are counted.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    pub order: Order,
    pub from: Corner,
    /// The first cell's number.
    pub start: i32,
}

/// The cells of a board, counted.
pub(crate) struct RunningNumbers {
    start: i32,
    in_order: Vec<Address>,
    /// Each cell's position in that list.
    positions: PerCell<Option<u32>>,
}

impl Numbering {
    /// Counts in reading order.
    pub fn starting_at(start: i32) -> Numbering {
        Numbering {
            order: Order::default(),
            from: Corner::default(),
            start,
        }
    }

    /// Counts the addresses that `are_cells`.
    pub fn count(self, space: AddressSpace, are_cells: impl Fn(Address) -> bool) -> RunningNumbers {
        let mut in_order: Vec<Address> = space.iter().filter(|&cell| are_cells(cell)).collect();
        in_order.sort_by_key(|&cell| self.rank(cell, space));

        let mut positions = PerCell::filled(space, None);
        for (position, &cell) in (0..).zip(&in_order) {
            positions.set(cell, Some(position));
        }

        RunningNumbers {
            start: self.start,
            in_order,
            positions,
        }
    }

    /// A pair that is lower for a cell that is counted earlier.
    fn rank(self, cell: Address, space: AddressSpace) -> (i32, i32) {
        let row = match self.from {
            Corner::TopLeft | Corner::TopRight => cell.row - 1,
            Corner::BottomLeft | Corner::BottomRight => space.rows - cell.row,
        };
        let column = match self.from {
            Corner::TopLeft | Corner::BottomLeft => cell.column - 1,
            Corner::TopRight | Corner::BottomRight => space.columns - cell.column,
        };

        match self.order {
            Order::Columns => (column, row),
            Order::Snake if row % 2 == 1 => (row, -column),
            Order::Rows | Order::Snake => (row, column),
        }
    }
}

impl RunningNumbers {
    pub fn of(&self, cell: Address) -> Option<i64> {
        Some(i64::from(self.start) + i64::from(self.positions.get(cell)??))
    }

    pub fn in_order(&self) -> &[Address] {
        &self.in_order
    }

    /// The cells from one to another, counting up or down, with both ends included.
    pub fn between(&self, from: Address, to: Address) -> Option<Vec<Address>> {
        let first = self.positions.get(from)?? as usize;
        let last = self.positions.get(to)?? as usize;

        let mut stretch = self.in_order[first.min(last)..=first.max(last)].to_vec();
        if last < first {
            stretch.reverse();
        }
        Some(stretch)
    }
}
