//! The cells of a table, and the lines of them that a data file holds.

use crate::base::diagnostics::{Code, Diagnostic};

/// One cell of a table.
#[derive(Clone, Default)]
pub(super) struct Cell {
    /// The text as it is printed, without spaces at its ends.
    pub text: String,
    /// Why the file holds no text for the cell, though it should.
    pub fault: Option<Fault>,
    /// The number that a workbook holds behind the text. True is 1.
    pub stored: Option<f64>,
    /// How a merged cell reaches into this one, if one does.
    pub merge: Option<Merge>,
    /// The line that it is written on, in a file whose rows spread over several.
    pub line: Option<usize>,
}

impl Cell {
    pub fn new(text: &str) -> Cell {
        Cell {
            text: text.trim().to_owned(),
            ..Cell::default()
        }
    }

    pub fn faulty(fault: Fault) -> Cell {
        Cell {
            fault: Some(fault),
            ..Cell::default()
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && self.fault.is_none()
    }
}

/// What can be wrong with a cell. It is an error only if a card uses that cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    ShowsError,
    UncomputedFormula,
    UnreadableFormat,
    ForeignDate,
    DateOutOfRange,
}

impl Fault {
    pub fn error(self) -> Diagnostic {
        Diagnostic::error(Code::BadData, format!("this cell {}", self.description()))
            .hint("mend it in the spreadsheet, or type it there as text, and save again")
    }

    /// The words that complete "this cell …".
    pub fn description(self) -> &'static str {
        match self {
            Fault::ShowsError => "shows an error",
            Fault::UncomputedFormula => "has a formula that was never worked out",
            Fault::UnreadableFormat => "has a number format that cannot be read",
            Fault::ForeignDate => {
                "shows the name of a day or month in a language other than English"
            }
            Fault::DateOutOfRange => "holds a date or time that cannot be shown",
        }
    }
}

/// The direction from which a merged cell reaches into another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Merge {
    /// The cell is covered, and blank.
    FromLeft,
    /// The cell repeats the merged cell's value.
    FromAbove,
}

/// A row of a data file, before it is known whether it is a title, the header or a card.
#[derive(Clone)]
pub(super) struct Line {
    /// The number that an editor or a spreadsheet shows beside it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(Cell::is_blank)
    }

    /// How many of the cells are not blank.
    pub fn filled_count(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    /// How many cells there are up to the last that is not blank.
    pub fn used_width(&self) -> usize {
        match self.cells.iter().rposition(|cell| !cell.is_blank()) {
            Some(last) => last + 1,
            None => 0,
        }
    }
}
