//! The row and column of a cell.

/// A row and a column, from 1. Those beyond the board name the cells that would be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub row: i32,
    pub column: i32,
}

const LETTER_COUNT: i32 = 26;

impl Address {
    pub const fn new(row: i32, column: i32) -> Address {
        Address { row, column }
    }

    /// The address with its row and column exchanged.
    pub fn transposed(self) -> Address {
        Address::new(self.column, self.row)
    }

    /// Reads a [`name`](Self::name) in capital letters.
    pub fn from_name(name: &str) -> Option<Address> {
        let letters_end = name.find(|c: char| !c.is_ascii_uppercase())?;
        let (letters, digits) = name.split_at(letters_end);
        if letters.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }

        let mut column: i32 = 0;
        for letter in letters.bytes() {
            let value = i32::from(letter - b'A') + 1;
            column = column.checked_mul(LETTER_COUNT)?.checked_add(value)?;
        }
        Some(Address::new(digits.parse().ok()?, column))
    }

    /// The cell's name as in a spreadsheet: A1, B1, … Z1, AA1.
    pub fn name(self) -> String {
        let mut letters = String::new();
        let mut rest = self.column;

        while rest > 0 {
            let last_letter = ((rest - 1) % LETTER_COUNT) as u8;
            letters.insert(0, char::from(b'A' + last_letter));
            rest = (rest - 1) / LETTER_COUNT;
        }
        format!("{letters}{}", self.row)
    }
}
