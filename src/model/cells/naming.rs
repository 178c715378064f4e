//! The label of every cell, kept in pieces that many cells share, such as the name of a row.

use super::addresses::AddressSpace;
use super::axis::Axis;
use super::label_format::{LabelFormat, Part};
use super::lattice::{columns_zigzag, rows_zigzag};
use super::source::CellSource;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::geometry::grid::{Address, Grid};

/// The pieces that labels are put together from. A piece is a `T`: its text at first, and that text
/// set in type when the labels are drawn.
pub(crate) struct Naming<T = String> {
    parts: Vec<Part<T>>,
    rows: AxisNames<T>,
    columns: AxisNames<T>,
    space: AddressSpace,
    /// The running number at each address, in reading order. It is empty unless a part needs it.
    numbers: Vec<Option<T>>,
    /// The same, for the names that the source gives.
    names: Vec<Option<T>>,
}

impl Naming {
    pub fn new(
        format: LabelFormat,
        rows: &Axis,
        columns: &Axis,
        source: &dyn CellSource,
        number_of: impl Fn(Address) -> Option<i64>,
    ) -> Result<Naming> {
        let space = source.address_space();

        if rows.stagger.is_some() && !source.lattice().is_some_and(rows_zigzag) {
            return Err(nothing_to_stagger());
        }
        let row_names = AxisNames::new(rows, &format.rows, space.rows)?;

        if columns.stagger.is_some() && !source.lattice().is_some_and(columns_zigzag) {
            return Err(nothing_to_stagger());
        }
        let column_names = AxisNames::new(columns, &format.columns, space.columns)?;

        let mut naming = Naming {
            parts: format.parts,
            rows: row_names,
            columns: column_names,
            space,
            numbers: Vec::new(),
            names: Vec::new(),
        };
        if naming.has_numbers() {
            naming.numbers = for_each_cell(source, |cell| Some(number_of(cell)?.to_string()))?;
        }
        if naming.parts.iter().any(|part| matches!(part, Part::Name)) {
            naming.names = for_each_cell(source, |cell| Some(source.name(cell)))?;
        }
        Ok(naming)
    }

    /// Whether the labels are running numbers.
    pub fn has_numbers(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Number))
    }

    /// Gives `None` for a cell whose row or column has no name.
    pub fn label(&self, cell: Address, lattice: Option<&Grid>) -> Option<String> {
        let mut label = String::new();
        for piece in self.pieces(cell, lattice) {
            label += piece?;
        }
        Some(label)
    }

    /// Whether a name like `B3` could be taken for one of these labels.
    pub fn has_letters(&self) -> bool {
        let literals = self.parts.iter().filter_map(|part| match part {
            Part::Literal(text) => Some(text),
            _ => None,
        });

        self.rows
            .iter()
            .chain(self.columns.iter())
            .chain(literals)
            .any(|piece| piece.contains(char::is_alphabetic))
    }
}

impl<T> Naming<T> {
    /// The pieces of a cell's label, in order. A row or column that has no name gives `None`.
    pub fn pieces<'a>(
        &'a self,
        cell: Address,
        lattice: Option<&'a Grid>,
    ) -> impl Iterator<Item = Option<&'a T>> + Clone {
        self.parts.iter().map(move |part| match part {
            Part::Row => self.row_name(cell, lattice),
            Part::Column => self.column_name(cell, lattice),
            Part::Number => self.numbers[self.space.index(cell)?].as_ref(),
            Part::Name => self.names[self.space.index(cell)?].as_ref(),
            Part::Literal(literal) => Some(literal),
        })
    }

    pub fn row_name(&self, cell: Address, lattice: Option<&Grid>) -> Option<&T> {
        self.rows.for_cell(cell, lattice)[cell.row as usize - 1].as_ref()
    }

    pub fn column_name(&self, cell: Address, lattice: Option<&Grid>) -> Option<&T> {
        self.columns.for_cell(cell, lattice)[cell.column as usize - 1].as_ref()
    }

    /// For each part of a label, every piece that may stand there.
    pub fn choices(&self) -> impl Iterator<Item = Vec<&T>> {
        self.parts.iter().map(|part| match part {
            Part::Row => self.rows.iter().collect(),
            Part::Column => self.columns.iter().collect(),
            Part::Number => self.numbers.iter().flatten().collect(),
            Part::Name => self.names.iter().flatten().collect(),
            Part::Literal(literal) => vec![literal],
        })
    }

    /// The same naming with each piece converted.
    pub fn try_map<U>(&self, mut convert: impl FnMut(&T) -> Result<U>) -> Result<Naming<U>> {
        let mut parts = Vec::new();
        for part in &self.parts {
            parts.push(match part {
                Part::Row => Part::Row,
                Part::Column => Part::Column,
                Part::Number => Part::Number,
                Part::Name => Part::Name,
                Part::Literal(literal) => Part::Literal(convert(literal)?),
            });
        }

        Ok(Naming {
            parts,
            rows: self.rows.try_map(&mut convert)?,
            columns: self.columns.try_map(&mut convert)?,
            space: self.space,
            numbers: convert_names(&self.numbers, &mut convert)?,
            names: convert_names(&self.names, &mut convert)?,
        })
    }
}

/// The piece of a label at each address of `source` that has a cell.
fn for_each_cell(
    source: &dyn CellSource,
    piece_of: impl Fn(Address) -> Option<String>,
) -> Result<Vec<Option<String>>> {
    limits::OWN_CELLS.check(source.count(), "this board")?;

    let addresses = source.address_space().iter();
    let pieces = addresses.map(|cell| source.has(cell).then(|| piece_of(cell))?);
    Ok(pieces.collect())
}

/// The name of each row, or of each column. One that the labels pass over has `None`.
struct AxisNames<T> {
    usual: Vec<Option<T>>,
    /// The names for the shifted cells of a lattice. It is empty unless the axis has a stagger.
    staggered: Vec<Option<T>>,
}

impl AxisNames<String> {
    fn new(axis: &Axis, preset: &Axis, count: i32) -> Result<AxisNames<String>> {
        let usual = axis.names(preset, count, 0.0)?;
        let staggered = match axis.stagger {
            Some(stagger) => axis.names(preset, count, stagger)?,
            None => Vec::new(),
        };
        Ok(AxisNames { usual, staggered })
    }
}

impl<T> AxisNames<T> {
    /// The list that the name for `cell` comes from.
    fn for_cell(&self, cell: Address, lattice: Option<&Grid>) -> &[Option<T>] {
        if !self.staggered.is_empty() && lattice.is_some_and(|grid| grid.is_shifted(cell)) {
            &self.staggered
        } else {
            &self.usual
        }
    }

    fn iter(&self) -> impl Iterator<Item = &T> {
        self.usual.iter().chain(&self.staggered).flatten()
    }

    fn try_map<U>(&self, convert: &mut impl FnMut(&T) -> Result<U>) -> Result<AxisNames<U>> {
        Ok(AxisNames {
            usual: convert_names(&self.usual, convert)?,
            staggered: convert_names(&self.staggered, convert)?,
        })
    }
}

fn convert_names<T, U>(
    names: &[Option<T>],
    convert: &mut impl FnMut(&T) -> Result<U>,
) -> Result<Vec<Option<U>>> {
    names
        .iter()
        .map(|name| name.as_ref().map(&mut *convert).transpose())
        .collect()
}

fn nothing_to_stagger() -> Diagnostic {
    Diagnostic::error(Code::BadLabels, "no cells are shifted along this axis")
        .hint("stagger is for the rows of flat hexes and the columns of pointy ones")
}
