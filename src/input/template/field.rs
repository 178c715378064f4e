//! The value of a name, and how conditions and formulas read it.

use std::sync::Arc;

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
    /// What is printed in its place, in the language that the layout is built in.
    pub translation: Option<Arc<Translation>>,
}

/// A field in another language.
pub(crate) struct Translation {
    /// The words. Where they are not translated yet, they are the original ones.
    pub field: Field,
    /// The blank cells and variables that should have had such words.
    pub gaps: Vec<Gap>,
}

/// A cell or a variable that is not translated yet.
#[derive(Clone)]
pub(crate) struct Gap {
    /// The name of its column, or its own, such as `rules_de`.
    pub name: String,
    pub place: Place,
}

impl Field {
    /// A field that is nothing but its text.
    pub fn new(text: impl Into<String>) -> Field {
        Field {
            text: text.into(),
            ..Field::default()
        }
    }

    /// What is printed of it as words.
    pub fn printed(&self) -> &Field {
        self.translation
            .as_ref()
            .map_or(self, |translation| &translation.field)
    }

    /// The same with a `translation`, that has been worked out from those of `sources`.
    pub fn translated<'a>(
        self,
        translation: Field,
        sources: impl Iterator<Item = &'a Field>,
    ) -> Field {
        let translations = sources.filter_map(|source| source.translation.as_ref());
        let translation = Translation {
            field: translation,
            gaps: translations
                .flat_map(|one| one.gaps.iter().cloned())
                .collect(),
        };
        Field {
            translation: Some(Arc::new(translation)),
            ..self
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
