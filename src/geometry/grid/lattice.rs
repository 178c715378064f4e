//! What a kind of grid supplies: an endless pattern of cells in whole-number coordinates.

use kurbo::Point;

/// A row and a column, from 1. Those beyond the board name the cells that would be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub row: i32,
    pub column: i32,
}

impl Address {
    pub const fn new(row: i32, column: i32) -> Address {
        Address { row, column }
    }

    pub fn transposed(self) -> Address {
        Address::new(self.column, self.row)
    }

    pub fn from_name(name: &str) -> Option<Address> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase())?);
        let column = letters.bytes().try_fold(0_i32, |sum, b| {
            sum.checked_mul(26)?.checked_add(i32::from(b - b'A') + 1)
        })?;
        let is_plain = column > 0 && digits.bytes().all(|b| b.is_ascii_digit());
        Some(Address::new(digits.parse().ok()?, column)).filter(|_| is_plain)
    }

    /// As in a spreadsheet: A1, B1, … Z1, AA1.
    pub fn name(self) -> String {
        let (mut letters, mut rest) = (Vec::new(), self.column);
        while rest > 0 {
            letters.push(char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        format!("{}{}", letters.iter().rev().collect::<String>(), self.row)
    }
}

/// A corner or centre in steps of the lattice, so that equal points compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LatticePoint {
    pub x: i32,
    pub y: i32,
}

impl LatticePoint {
    pub const fn new(x: i32, y: i32) -> LatticePoint {
        LatticePoint { x, y }
    }

    pub fn transposed(self) -> LatticePoint {
        LatticePoint::new(self.y, self.x)
    }

    pub fn point(self) -> Point {
        Point::new(f64::from(self.x), f64::from(self.y))
    }
}

pub(super) trait Lattice: Send + Sync {
    /// How many steps a cell is wide and high.
    fn steps(&self) -> LatticePoint;
    fn center(&self, cell: Address) -> LatticePoint;
    /// The steps from the centre to each corner, in order round the cell.
    fn corners(&self, cell: Address) -> &'static [LatticePoint];
    /// The cell whose centre is `center`.
    fn centered_at(&self, center: LatticePoint) -> Address;
    /// The one cell that holds a point given in steps.
    fn locate(&self, point: Point) -> Address;
    /// Whether the cell is in a row or column that is pushed along by half a cell.
    fn is_shifted(&self, _: Address) -> bool {
        false
    }
    /// A number below `count` that is 0 for the first cell and differs between neighbours.
    fn tint(&self, cell: Address, count: i32) -> i32;
}

/// How far each row is pushed along, in half cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stagger {
    /// Rows of this parity (1 for odd) by one.
    Alternate(i32),
    /// Each row by one more than the last.
    Lean,
}
