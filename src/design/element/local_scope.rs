//! The names that parts and repeats add to those of a card or cell.

use std::rc::Rc;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::template::{Field, Scope};
use crate::input::toml::normalize;

const PARAMETER_PREFIX: &str = "with.";
const REPEAT_NUMBER: &str = "repeat.number";
const REPEAT_VALUE: &str = "repeat.value";

/// Whether `name` is like `with.fill`.
pub(super) fn is_parameter(name: &str) -> bool {
    name.starts_with(PARAMETER_PREFIX)
}

/// The parameter in a name like `with.fill`.
pub(super) fn parameter_of(name: &str) -> Option<&str> {
    name.strip_prefix(PARAMETER_PREFIX)
}

/// Whether `name` is one of those that a repeat gives.
pub(super) fn is_of_repeat(name: &str) -> bool {
    matches!(normalize(name).as_str(), REPEAT_NUMBER | REPEAT_VALUE)
}

/// The value of one of a part's parameters, in one use of the part.
pub(super) struct Argument {
    pub name: String,
    pub value: Field,
}

/// One of the copies that a repeat makes.
pub(super) struct Repetition {
    /// Its position among them, from 1.
    pub number: usize,
    /// Its item of the list in `each`, if there is a list.
    pub value: Option<Field>,
}

/// A card or cell as one element sees it, with the innermost part and repeat that it is in.
#[derive(Clone)]
pub(super) struct LocalScope<'a> {
    outer: &'a dyn Scope,
    arguments: Option<Rc<[Argument]>>,
    repetition: Option<Rc<Repetition>>,
}

impl<'a> LocalScope<'a> {
    /// The scope of an element that is in no part and no repeat.
    pub fn new(outer: &'a dyn Scope) -> LocalScope<'a> {
        LocalScope {
            outer,
            arguments: None,
            repetition: None,
        }
    }

    pub fn in_repetition(&self, repetition: Repetition) -> LocalScope<'a> {
        LocalScope {
            repetition: Some(Rc::new(repetition)),
            ..self.clone()
        }
    }

    /// A part sees the card or cell and its own parameters, so it draws the same wherever it is
    /// placed.
    pub fn in_part(&self, arguments: Vec<Argument>) -> LocalScope<'a> {
        LocalScope {
            outer: self.outer,
            arguments: Some(arguments.into()),
            repetition: None,
        }
    }

    fn argument(&self, parameter: &str) -> Result<Field> {
        let Some(arguments) = &self.arguments else {
            return Err(outside_part(parameter));
        };

        match arguments.iter().find(|known| known.name == parameter) {
            Some(argument) => Ok(argument.value.clone()),
            None => Err(unknown_parameter(parameter, arguments)),
        }
    }

    fn field_of_repeat(&self, name: &str) -> Result<Field> {
        let Some(repetition) = &self.repetition else {
            return Err(outside_repeat(name, self.arguments.is_some()));
        };

        if normalize(name) == REPEAT_NUMBER {
            return Ok(Field::new(repetition.number.to_string()));
        }
        repetition.value.clone().ok_or_else(repeat_has_no_values)
    }
}

impl Scope for LocalScope<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let may_be_local = name.contains('.') && !self.outer.has_column(name);
        if !may_be_local {
            return self.outer.field(name);
        }

        if let Some(parameter) = name.strip_prefix(PARAMETER_PREFIX) {
            self.argument(parameter)
        } else if is_of_repeat(name) {
            self.field_of_repeat(name)
        } else {
            self.outer.field(name)
        }
    }

    fn has_column(&self, name: &str) -> bool {
        self.outer.has_column(name)
    }

    fn names(&self) -> Vec<String> {
        let mut names = self.outer.names();
        for argument in self.arguments.iter().flat_map(|arguments| arguments.iter()) {
            names.push(format!("{PARAMETER_PREFIX}{}", argument.name));
        }
        if self.repetition.is_some() {
            names.extend([REPEAT_NUMBER, REPEAT_VALUE].map(String::from));
        }
        names
    }

    fn subject(&self) -> Option<String> {
        self.outer.subject()
    }
}

fn outside_part(parameter: &str) -> Diagnostic {
    let message = format!("{{with.{parameter}}} stands for nothing outside a part");
    Diagnostic::error(Code::UnknownField, message).hint("use it in the draw list of a [part.NAME]")
}

fn unknown_parameter(parameter: &str, arguments: &[Argument]) -> Diagnostic {
    let known: Vec<&String> = arguments.iter().map(|argument| &argument.name).collect();
    let message = format!("this part has no parameter \"{parameter}\"");
    let error = Diagnostic::error(Code::UnknownField, message);

    if known.is_empty() {
        return error.hint(format!("give the part with = {{ {parameter} = \"…\" }}"));
    }
    error.suggest(parameter, &known, "parameters")
}

fn outside_repeat(name: &str, is_in_part: bool) -> Diagnostic {
    let hint = if is_in_part {
        format!("hand it to the part as a parameter: with = {{ value = \"{{{name}}}\" }}")
    } else {
        "give this element, or a group round it, a repeat".to_owned()
    };

    let message = format!("{{{name}}} stands for nothing outside a repeat");
    Diagnostic::error(Code::UnknownField, message).hint(hint)
}

fn repeat_has_no_values() -> Diagnostic {
    Diagnostic::error(Code::UnknownField, "this repeat has no {repeat.value}")
        .hint("give it each in place of count, or use {repeat.number}")
}
