//! The keys `min` and `max` of a condition.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::template::{Scope, Template};
use crate::input::toml::{FromNode, Node, Notation, Reader, has_templates, schema};

/// A number that a value is held against.
#[derive(Clone)]
pub(super) enum Bound {
    Fixed(f64),
    /// It comes from a variable, a formula or a column.
    Filled(Template),
}

impl Bound {
    /// The names that it uses.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Bound::Fixed(_) => Vec::new(),
            Bound::Filled(template) => template.names().collect(),
        }
    }

    /// The number for one card or cell. A blank is 0, as it is in a sum.
    pub fn number(&self, scope: &dyn Scope) -> Result<f64> {
        let template = match self {
            Bound::Fixed(number) => return Ok(*number),
            Bound::Filled(template) => template,
        };

        let field = template.value(scope)?;
        let number = field.number().or(field.is_blank().then_some(0.0));
        number.ok_or_else(|| {
            let place = field.place.as_ref().unwrap_or(template.place());
            not_a_number(&field.text).at(place)
        })
    }
}

impl FromNode for Bound {
    fn from_node(node: &Node, reader: &Reader) -> Result<Bound, Error> {
        if node.as_text().is_some() && has_templates(node) {
            reader.read(node).map(Bound::Filled)
        } else {
            reader.read(node).map(Bound::Fixed)
        }
    }

    fn notation() -> Notation {
        Template::notation()
    }
}

schema!(Bound, |generator| { "allOf": [generator.subschema_for::<f64>()] });

fn not_a_number(text: &str) -> Diagnostic {
    let message = format!("min and max need a number, and this is \"{text}\"");
    Diagnostic::error(Code::WrongType, message).hint("write plain digits, without a unit")
}
