//! The cells of one xlsx sheet, as the file stores them.

use std::borrow::Cow;
use std::num::NonZeroU32;

use super::strings::{StringReader, resolve_escapes};
use crate::base::diagnostics::{Diagnostic, Result};
use crate::geometry::grid::Address;
use crate::input::table::workbook::archive::unreadable;
use crate::input::table::workbook::merged::{MergedRange, Position};
use crate::input::table::workbook::xml::{Attributes, Token};

/// A cell before its number format is applied.
pub(super) struct StoredCell<'a> {
    pub position: Position,
    /// The index of the cell's style.
    pub style: usize,
    pub value: Option<Value<'a>>,
    /// Whether the cell has a formula that must leave a value. One that gives text may leave none.
    pub needs_result: bool,
}

/// What a cell holds. A date is a number with a date's format.
pub(super) enum Value<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    Boolean(bool),
    Error,
}

/// How a cell's `<v>` element is to be read, as its attribute `t` says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueType {
    /// A number; or text, from a program that does not say what it writes.
    Unstated,
    Number,
    /// An index into the shared strings.
    SharedString,
    /// The text is in an `<is>` element instead.
    InlineString,
    /// The text that a formula gave.
    FormulaString,
    Boolean,
    /// A date in the form of ISO 8601, which is printed as it is.
    IsoDate,
    Error,
    Unknown,
}

impl ValueType {
    fn of(cell: Attributes) -> ValueType {
        match cell.get("t").as_deref() {
            None => ValueType::Unstated,
            Some("n") => ValueType::Number,
            Some("s") => ValueType::SharedString,
            Some("inlineStr" | "is") => ValueType::InlineString,
            Some("str") => ValueType::FormulaString,
            Some("b") => ValueType::Boolean,
            Some("d") => ValueType::IsoDate,
            Some("e") => ValueType::Error,
            Some(_) => ValueType::Unknown,
        }
    }
}

/// Builds cells from the tokens of a sheet's part.
pub(super) struct CellReader<'a> {
    shared_strings: &'a [String],
    file_name: &'a str,
    /// The merged ranges, which a sheet lists after its cells.
    pub merged: Vec<MergedRange>,

    /// Whether the tokens come from the list of rows, rather than from what surrounds it.
    is_in_rows: bool,
    /// The latest row and column. A row or cell that does not say where it is comes next.
    latest: Position,

    /// The cell that is being read.
    cell: Option<StoredCell<'a>>,
    value_type: ValueType,
    /// The text since the cell's `<v>` element started.
    value_text: String,
    inline_string: StringReader,
}

impl<'a> CellReader<'a> {
    pub fn new(shared_strings: &'a [String], file_name: &'a str) -> CellReader<'a> {
        CellReader {
            shared_strings,
            file_name,
            merged: Vec::new(),
            is_in_rows: false,
            latest: Position::default(),
            cell: None,
            value_type: ValueType::Unstated,
            value_text: String::new(),
            inline_string: StringReader::default(),
        }
    }

    /// Takes the next token, and gives a cell if that token ends one.
    pub fn visit(&mut self, token: Token) -> Result<Option<StoredCell<'a>>> {
        match token {
            Token::Start("sheetData", _) => self.is_in_rows = true,
            Token::End("sheetData") => self.is_in_rows = false,
            Token::Start("mergeCell", attributes) => {
                if let Some(range) = merged_range(attributes) {
                    self.merged.push(range);
                }
            }
            _ if !self.is_in_rows => {}

            Token::Start("row", attributes) => self.start_row(attributes)?,
            Token::Start("c", attributes) => self.start_cell(attributes)?,
            Token::End("c") => return Ok(self.cell.take()),
            _ => self.visit_inside_cell(token)?,
        }
        Ok(None)
    }

    fn start_row(&mut self, attributes: Attributes) -> Result<()> {
        let row = match attributes.get("r") {
            Some(number) => parse_row(&number).ok_or_else(|| self.bad_position(&number))?,
            None => self.latest.row + 1,
        };

        self.latest = Position { row, column: 0 };
        Ok(())
    }

    fn start_cell(&mut self, attributes: Attributes) -> Result<()> {
        let position = match attributes.get("r") {
            Some(name) => parse_position(&name).ok_or_else(|| self.bad_position(&name))?,
            None => Position {
                row: self.latest.row,
                column: self.latest.column + 1,
            },
        };
        self.latest.column = position.column;

        self.value_type = ValueType::of(attributes);
        self.cell = Some(StoredCell {
            position,
            style: attributes.number("s").unwrap_or(0),
            value: None,
            needs_result: false,
        });
        Ok(())
    }

    fn visit_inside_cell(&mut self, token: Token) -> Result<()> {
        let Some(cell) = &mut self.cell else {
            return Ok(());
        };
        self.inline_string.visit(token);

        match token {
            Token::Start("f", _) => cell.needs_result = self.value_type != ValueType::FormulaString,
            Token::End("is") => cell.value = Some(Value::Text(self.inline_string.finish().into())),

            Token::Start("v", _) => self.value_text.clear(),
            Token::Text(text) => self.value_text.push_str(text),
            Token::End("v") if self.value_type != ValueType::InlineString => {
                let text = &self.value_text;
                cell.value = parse_value(text, self.value_type, self.shared_strings)
                    .map_err(|BadValue| bad_value(self.file_name, cell.position, text))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn bad_position(&self, written: &str) -> Diagnostic {
        unreadable(
            self.file_name,
            format!("\"{written}\" is no place on a sheet"),
        )
    }
}

/// A `<v>` element's text is not of the type that its cell states.
struct BadValue;

/// The value that the `text` of a `<v>` element stands for.
fn parse_value<'a>(
    text: &str,
    value_type: ValueType,
    shared_strings: &'a [String],
) -> Result<Option<Value<'a>>, BadValue> {
    let word = text.trim_ascii();

    let value = match value_type {
        ValueType::FormulaString => Value::Text(resolve_escapes(text).into_owned().into()),
        ValueType::IsoDate => Value::Text(text.to_owned().into()),
        ValueType::Error => Value::Error,
        ValueType::InlineString | ValueType::Unknown => return Err(BadValue),
        _ if word.is_empty() => return Ok(None),

        ValueType::Number => Value::Number(word.parse().map_err(|_| BadValue)?),
        ValueType::Unstated => match word.parse() {
            Ok(number) => Value::Number(number),
            Err(_) => Value::Text(text.to_owned().into()),
        },
        ValueType::SharedString => {
            let index: usize = word.parse().map_err(|_| BadValue)?;
            Value::Text(shared_strings.get(index).ok_or(BadValue)?.into())
        }
        ValueType::Boolean => match &*word.to_ascii_lowercase() {
            "1" | "true" => Value::Boolean(true),
            "0" | "false" => Value::Boolean(false),
            _ => return Err(BadValue),
        },
    };
    Ok(Some(value))
}

/// The range of a `mergeCell` element, which is written like `A1:C2`.
fn merged_range(attributes: Attributes) -> Option<MergedRange> {
    let range = attributes.get("ref")?;
    let (top_left, bottom_right) = range.split_once(':')?;

    Some(MergedRange {
        top_left: parse_position(top_left)?,
        bottom_right: parse_position(bottom_right)?,
    })
}

fn parse_row(number: &str) -> Option<usize> {
    let row: NonZeroU32 = number.parse().ok()?;
    Some(row.get() as usize)
}

/// The position of a cell with a name such as `B7`, in either letter case.
fn parse_position(name: &str) -> Option<Position> {
    let address =
        Address::from_name(name).or_else(|| Address::from_name(&name.to_ascii_uppercase()))?;
    if address.row < 1 {
        return None;
    }

    Some(Position {
        row: address.row as usize,
        column: address.column as usize,
    })
}

fn bad_value(file_name: &str, position: Position, text: &str) -> Diagnostic {
    let Position { row, column } = position;
    let cause = format!("the cell in row {row}, column {column} has the damaged value \"{text}\"");
    unreadable(file_name, cause)
}
