//! The names that a template may use.

use super::field::Field;
use crate::base::diagnostics::{Code, Diagnostic, Result};

/// A card or a cell, as templates and conditions see it.
pub(crate) trait Scope {
    fn field(&self, name: &str) -> Result<Field>;

    /// Whether the card has a column called `name`. It wins over any other meaning of that name.
    fn has_column(&self, _name: &str) -> bool {
        false
    }

    /// The names to offer for one that a formula has misspelt.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// What messages call the thing that is being drawn, such as `card "Imp"`.
    fn subject(&self) -> Option<String> {
        None
    }
}

/// The scope outside cards and cells, where only the layout's variables stand for anything.
pub(crate) struct NoFields;

impl Scope for NoFields {
    fn field(&self, name: &str) -> Result<Field> {
        let message = format!("{{{name}}} stands for nothing here");
        Err(Diagnostic::error(Code::UnknownField, message)
            .hint("names in braces work on cards and in cells; write {{ and }} for plain braces"))
    }
}
