//! The value of a name, and how conditions and formulas read it.

use crate::base::diagnostics::Place;
use crate::base::length::parse_count;
use crate::input::spelling::parse_bool;

/// What a name stands for.
#[derive(Clone, Default)]
pub(crate) struct Field {
    pub text: String,
    /// Where the text is written, if it comes from a table of data.
    pub place: Option<Place>,
    /// The number behind the text, such as 9 for a workbook's "$9", or all the decimals of a
    /// formula's result. True is 1.
    pub stored: Option<f64>,
}

impl Field {
    /// A field that is nothing but its text.
    pub fn new(text: impl Into<String>) -> Field {
        Field {
            text: text.into(),
            ..Field::default()
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn number(&self) -> Option<f64> {
        self.stored.or_else(|| parse_count(self.text.trim()))
    }

    pub fn truth(&self) -> Option<bool> {
        // A workbook stores true as 1, whatever word it shows.
        parse_bool(&self.text).or_else(|| parse_bool(&self.stored?.to_string()))
    }

    /// Letter case is ignored, and 2 is 2.0.
    pub fn equals(&self, wanted: &str) -> bool {
        if self.text.trim().to_lowercase() == wanted.trim().to_lowercase() {
            return true;
        }

        let number = self.decimal();
        number.is_some() && number == parse_decimal(wanted)
    }

    /// Its number, unless that is written as a fraction.
    pub(super) fn decimal(&self) -> Option<f64> {
        self.stored.or_else(|| parse_decimal(&self.text))
    }
}

/// Reads a number that is no fraction, because a creature's 2/2 is not its 1/1.
fn parse_decimal(text: &str) -> Option<f64> {
    if text.contains('/') {
        return None;
    }
    parse_count(text.trim())
}
