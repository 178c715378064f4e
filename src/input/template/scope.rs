//! The names that a template may use.

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};

/// What a name stands for.
#[derive(Clone, Default)]
pub(crate) struct Field {
    pub text: String,
    /// Where the text is written, if it comes from a table of data.
    pub place: Option<Place>,
    /// The number behind a workbook's text, such as 9 for "$9". True is 1.
    pub stored: Option<f64>,
}

/// A card or a cell, as templates and conditions see it.
pub(crate) trait Scope {
    fn field(&self, name: &str) -> Result<Field>;

    /// Whether the card has a column called `name`. It wins over any other meaning of that name.
    fn has_column(&self, _name: &str) -> bool {
        false
    }

    /// What messages call the thing that is being drawn, such as `card "Imp"`.
    fn subject(&self) -> Option<String> {
        None
    }
}

/// The scope outside cards and cells, where no name stands for anything.
pub(crate) struct NoFields;

impl Scope for NoFields {
    fn field(&self, name: &str) -> Result<Field> {
        let message = format!("{{{name}}} stands for nothing here");
        Err(Diagnostic::error(Code::UnknownField, message)
            .hint("names in braces work on cards and in cells; write {{ and }} for plain braces"))
    }
}
