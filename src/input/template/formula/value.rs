//! What the parts of a formula give, and how each kind of value is read as another.

use super::quantity::{LARGEST, NOISE, Quantity};
use super::span::Span;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Measure};
use crate::base::limits;
use crate::input::template::field::Field;

/// A text is cut to this many characters in a message.
const LONGEST_QUOTATION: usize = 40;

/// The kinds of value.
#[derive(Clone)]
pub(super) enum Value {
    Quantity(Quantity),
    Truth(bool),
    /// A text, a cell or a variable. What it is read as depends on how it is used.
    Text(Field),
    /// The name of a table in `[vars]`.
    Table(String),
}

impl Value {
    pub fn text(text: impl Into<String>) -> Value {
        Value::Text(Field::new(text))
    }

    pub fn number(amount: f64) -> Value {
        Value::Quantity(Quantity::number(amount))
    }
}

/// A value, and the part of the formula that gave it.
pub(super) struct Operand {
    pub value: Value,
    pub span: Span,
    /// The size of `1px`, if the layout has one.
    pixel: Option<Length>,
}

impl Operand {
    /// Fails if the value is too large to go on with.
    pub fn new(value: Value, span: Span, pixel: Option<Length>) -> Result<Operand> {
        match &value {
            Value::Quantity(quantity) => check_amount(*quantity, &span)?,
            Value::Text(field) => check_text_length(field.text.len(), &span)?,
            Value::Truth(_) | Value::Table(_) => {}
        }
        Ok(Operand { value, span, pixel })
    }

    /// The value, if it is a text that has a translation.
    pub fn translated_text(&self) -> Option<&Field> {
        match &self.value {
            Value::Text(field) if field.translation.is_some() => Some(field),
            _ => None,
        }
    }

    /// The same with its translation as its value, if it has one.
    pub fn printed(&self) -> Result<Operand> {
        let value = match self.translated_text() {
            Some(field) => Value::Text(field.printed().clone()),
            None => self.value.clone(),
        };
        Operand::new(value, self.span.clone(), self.pixel)
    }

    /// The value as a number or a length. A blank is 0, and true is 1.
    pub fn quantity(&self) -> Result<Quantity> {
        self.quantity_if_any()?.ok_or_else(|| self.not_a_number())
    }

    /// Like [`quantity`](Self::quantity), but gives `None` for a text that is neither.
    pub fn quantity_if_any(&self) -> Result<Option<Quantity>> {
        let field = match &self.value {
            Value::Quantity(quantity) => return Ok(Some(*quantity)),
            Value::Truth(truth) => return Ok(Some(Quantity::number(f64::from(*truth)))),
            Value::Table(_) => return Err(self.is_a_table()),
            Value::Text(field) => field,
        };

        if let Some(number) = field.number().or(field.is_blank().then_some(0.0)) {
            return Ok(Some(Quantity::number(number)));
        }
        match Measure::parse(&field.text) {
            Ok(Measure::Percent(_)) | Err(_) => Ok(None),
            Ok(measure) => length_of(measure, self.pixel, &self.span).map(Some),
        }
    }

    /// This value and `other`, which must both be numbers or both be lengths.
    pub fn alike(&self, other: &Operand) -> Result<[Quantity; 2]> {
        let (first, second) = (self.quantity()?, other.quantity()?);

        first.alike(second).ok_or_else(|| {
            let message = format!(
                "{} is {}, but {} is {}",
                self.span.text(),
                first.noun(),
                other.span.text(),
                second.noun()
            );
            let error = self.span.to(&other.span).error(message);
            error.hint("give both a unit, as in 2mm or cost * 1mm")
        })
    }

    /// The value as a number that has no unit.
    pub fn number(&self) -> Result<f64> {
        let quantity = self.quantity()?;
        if quantity.power == 0 {
            return Ok(quantity.amount);
        }

        let message = format!(
            "{} is {}, where a plain number is needed",
            self.span.text(),
            quantity.noun()
        );
        let error = self.span.error(message);
        Err(error.hint("for its number of millimetres, divide it by 1mm"))
    }

    /// The value as a whole number of either sign.
    pub fn whole_number(&self) -> Result<i64> {
        let number = self.number()?;
        if (number - number.round()).abs() >= NOISE {
            let error = self.error_about("is no whole number");
            return Err(error.hint("round it with ROUND or FLOOR"));
        }
        Ok(number.round() as i64)
    }

    /// The value as a whole number from 0.
    pub fn count(&self) -> Result<usize> {
        usize::try_from(self.whole_number()?).map_err(|_| {
            let error = self.error_about("is less than 0");
            error.hint("keep it from going below with MAX(0, …)")
        })
    }

    /// The value as the answer to a test. A blank and 0 are false, and any other number is true.
    pub fn truth(&self) -> Result<bool> {
        if let Value::Text(field) = &self.value
            && let Some(truth) = field.truth()
        {
            return Ok(truth);
        }

        match self.quantity_if_any()? {
            Some(quantity) => Ok(!quantity.is_zero()),
            None => Err(self.error_about("is neither true nor false").hint(format!(
                "to ask whether there is a text, write {} <> ''",
                self.span.text()
            ))),
        }
    }

    /// The value as it is printed.
    pub fn text(&self) -> Result<String> {
        match &self.value {
            Value::Text(field) => Ok(field.text.clone()),
            Value::Truth(truth) => Ok(truth.to_string()),
            Value::Quantity(quantity) => Ok(quantity.digits() + self.unit(*quantity)?),
            Value::Table(_) => Err(self.is_a_table()),
        }
    }

    /// The unit that this value's `quantity` is printed with.
    pub fn unit(&self, quantity: Quantity) -> Result<&'static str> {
        quantity.unit().ok_or_else(|| {
            let message = format!("{} is {}", self.span.text(), quantity.noun());
            let error = self.span.error(message);
            error.hint("give the unit only once, as in 3 * 4mm, and write 1/8in without spaces")
        })
    }

    /// The value as a cell would hold it.
    pub fn field(&self) -> Result<Field> {
        let stored = match self.value {
            Value::Text(ref field) => return Ok(field.clone()),
            Value::Quantity(Quantity { amount, power: 0 }) => Some(amount),
            Value::Truth(truth) => Some(f64::from(truth)),
            Value::Quantity(_) | Value::Table(_) => None,
        };

        Ok(Field {
            stored,
            ..Field::new(self.text()?)
        })
    }

    /// An error that says what the value is and where it comes from. `fault` is like "is no number".
    pub fn error_about(&self, fault: &str) -> Diagnostic {
        let written = self.span.text();
        let text = self.text().unwrap_or_default();
        let shown = shortened(&text);

        let is_written_out = written.trim_matches(['\'', '"']) == text;
        let message = if is_written_out && !written.starts_with(char::is_alphabetic) {
            format!("{written} {fault}")
        } else {
            format!("{written} is \"{shown}\", which {fault}")
        };

        let error = self.span.error(message);
        match &self.value {
            Value::Text(Field {
                place: Some(place), ..
            }) => error.note(format!("that value is at {place}")),
            _ => error,
        }
    }

    pub fn not_a_number(&self) -> Diagnostic {
        let error = self.error_about("is no number");
        let text = self.text().unwrap_or_default();

        if text.contains(|character: char| character.is_ascii_digit()) {
            error.hint("write plain digits, without a thousands separator or other signs")
        } else {
            error.hint("test for such values first, as in IF(cost = 'X', 0, cost); & joins texts")
        }
    }

    fn is_a_table(&self) -> Diagnostic {
        let table = self.span.text();
        let message = format!("{table} is a table, where one value is needed");
        let error = self.span.error(message);
        error.hint(format!("choose an entry with LOOKUP(column, {table})"))
    }
}

/// The length that is written at `span`.
pub(super) fn length_of(measure: Measure, pixel: Option<Length>, span: &Span) -> Result<Quantity> {
    let length = measure.length(pixel);
    length
        .map(Quantity::length)
        .map_err(|error| error.at(&span.place()))
}

/// Fails if the text that `span` gives would be too long with `length` bytes.
pub(super) fn check_text_length(length: usize, span: &Span) -> Result<()> {
    limits::TEXT_LENGTH
        .check(length, "this result")
        .map_err(|error| error.at(&span.place()))
}

fn check_amount(quantity: Quantity, span: &Span) -> Result<()> {
    if quantity.amount.abs() <= LARGEST {
        return Ok(());
    }

    let message = "this result is past the limit of 15 digits for a number";
    Err(Diagnostic::error(Code::Limit, message)
        .at(&span.place())
        .hint("check the values that it is worked out from"))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTATION) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
