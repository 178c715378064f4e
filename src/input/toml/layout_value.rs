//! Variables and formulas in a value that is the same throughout the layout, such as a board's size.

use std::sync::Arc;

use super::node::{Node, Value};
use super::notation::{Blank, Notation};
use crate::base::diagnostics::{Error, Result};
use crate::input::template::{Field, NoFields, Template, Variables, variable_name};

/// A value that has variables or formulas in it.
pub(super) struct LayoutValue<'a> {
    template: Template,
    blank: Blank,
    variables: &'a Variables,
}

impl<'a> LayoutValue<'a> {
    /// Gives `None` if `node`, whose type has this `notation`, is to be read as it is written.
    pub fn of(
        node: &Node,
        notation: fn() -> Notation,
        variables: &'a Arc<Variables>,
    ) -> Option<LayoutValue<'a>> {
        let text = match &node.value {
            Value::Text(text) if text.contains('{') && !notation().keeps_braces => text,
            _ => return None,
        };

        let template = Template::parse(text, &node.place, variables);
        let lacks_prefix = template.names().any(|name| variables.has(name));
        let is_meant = template.uses_layout() || lacks_prefix || starts_like_one(text);
        is_meant.then(|| LayoutValue {
            template,
            blank: notation().blank,
            variables,
        })
    }

    /// Whether it comes out blank, and its key then counts as not given.
    pub fn leaves_key_out(&self) -> bool {
        let is_blank = || self.field().is_ok_and(|field| field.is_blank());
        matches!(self.blank, Blank::LeftOut) && is_blank()
    }

    /// The node as it would be written without variables.
    pub fn filled(&self) -> Result<Node> {
        let field = self.field()?;
        let value = match self.blank {
            Blank::Means(stand_in) if field.is_blank() => Value::Data(stand_in.into()),
            _ => typed(&field),
        };

        Ok(Node {
            value,
            place: self.template.place().clone(),
        })
    }

    /// Adds what the variables hold to an `error` in the filled node.
    pub fn explain(&self, mut error: Error) -> Error {
        let names = self.template.names().filter_map(variable_name);
        let mut notes: Vec<String> = names
            .filter_map(|name| self.variables.description(name))
            .collect();
        notes.dedup();

        for note in notes {
            error = error.note(&note);
        }
        error
    }

    fn field(&self) -> Result<Field> {
        self.template.value(&NoFields)
    }
}

/// Whether `text` is meant to have a variable or a formula, even if its brace is never closed.
fn starts_like_one(text: &str) -> bool {
    text.starts_with("{vars.") || text.starts_with("{=")
}

/// A number or a truth value stays one.
fn typed(field: &Field) -> Value {
    let text = field.text.as_str();

    if field.stored.is_some() {
        if let Ok(truth) = text.parse() {
            return Value::Bool(truth);
        }
        if let Ok(whole) = text.parse() {
            return Value::Integer(whole);
        }
        if let Ok(number) = text.parse() {
            return Value::Float(number);
        }
    }
    Value::Data(text.into())
}
