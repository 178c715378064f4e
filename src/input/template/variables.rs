//! The layout's variables, as templates, formulas and conditions see them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::field::Field;
use super::scope::Scope;
use super::translator::{Translator, with_translation};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, nearest};
use crate::base::length::Length;

const PREFIX: &str = "vars.";

/// The `hex` of `vars.hex`, if `name` is that of a variable.
pub(crate) fn variable_name(name: &str) -> Option<&str> {
    let (start, rest) = name.split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(rest)
}

/// All that `[vars]` holds. An entry of a table has a name such as `rarity.common`.
///
/// As variables use each other, all are declared first. Each is then given its value, after those
/// that it uses.
#[derive(Default)]
pub(crate) struct Variables {
    by_name: BTreeMap<String, Variable>,
    /// The size of `1px` in a formula, if `[scale]` gives one.
    pub pixel: Option<Length>,
    pub translator: Translator,
}

enum Variable {
    Single {
        place: Place,
        /// A variable that is at fault gives the same error wherever it is used.
        value: OnceLock<Result<Field>>,
    },
    Table {
        keys: Vec<String>,
    },
}

impl Variables {
    pub fn new(pixel: Option<Length>, translator: Translator) -> Variables {
        Variables {
            by_name: BTreeMap::new(),
            pixel,
            translator,
        }
    }

    pub fn declare_single(&mut self, name: &str, place: &Place) {
        let variable = Variable::Single {
            place: place.clone(),
            value: OnceLock::new(),
        };
        self.by_name.insert(name.to_owned(), variable);
    }

    pub fn declare_table(&mut self, name: &str, keys: Vec<String>) {
        self.by_name
            .insert(name.to_owned(), Variable::Table { keys });
    }

    /// Gives a declared variable its value.
    pub fn define(&self, name: &str, outcome: Result<Field>) {
        if let Some(Variable::Single { value, .. }) = self.by_name.get(name) {
            value.get_or_init(|| outcome);
        }
    }

    /// What `name` stands for in `scope`: a column, or else a variable or whatever `scope` adds.
    pub fn field(&self, name: &str, scope: &dyn Scope) -> Result<Field> {
        match variable_name(name) {
            Some(variable) if !scope.has_column(name) => self.value(variable),
            _ => {
                let original = scope
                    .field(name)
                    .map_err(|error| self.with_hint_of_prefix(error, name))?;
                let columns = self
                    .translator
                    .column_names(name)
                    .filter(|column| scope.has_column(column));
                with_translation(
                    original,
                    columns.map(|column| (column.clone(), scope.field(&column))),
                )
            }
        }
    }

    /// Says what the variable called `name` holds, for a message about one of its uses.
    pub fn description(&self, name: &str) -> Option<String> {
        let Variable::Single { place, value } = self.by_name.get(name)? else {
            return None;
        };
        let field = value.get()?.as_ref().ok()?;
        Some(format!(
            "{PREFIX}{name} is \"{}\", from {place}",
            field.text
        ))
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The names of all variables, as a formula gives them.
    pub(super) fn full_names(&self) -> impl Iterator<Item = String> {
        self.by_name.keys().map(|name| format!("{PREFIX}{name}"))
    }

    /// The keys of the variable called `name`, if it is a table.
    pub(super) fn keys_of(&self, name: &str) -> Option<&[String]> {
        match self.by_name.get(name)? {
            Variable::Table { keys } => Some(keys),
            Variable::Single { .. } => None,
        }
    }

    pub(super) fn value(&self, name: &str) -> Result<Field> {
        match self.by_name.get(name) {
            Some(Variable::Single { value, .. }) => {
                let outcome = value.get().expect("a variable is defined before its uses");
                let names = self.translator.variable_names(name);
                with_translation(
                    outcome.clone()?,
                    names.filter_map(|twin| {
                        self.translation_in(&twin)
                            .or_else(|| self.missing_entry(&twin, name))
                    }),
                )
            }
            Some(Variable::Table { keys }) => Err(is_a_table(name, keys)),
            None => Err(self.unknown(name)),
        }
    }

    /// A blank for `twin`, if it is missing from a table that translates the one of `original`.
    fn missing_entry(&self, twin: &str, original: &str) -> Option<(String, Result<Field>)> {
        let (table, entry) = twin.rsplit_once('.')?;
        let is_twin_table = original.ends_with(entry) && self.keys_of(table).is_some();
        let Variable::Single { place, .. } = self.by_name.get(original)? else {
            return None;
        };

        let blank = Field {
            place: Some(place.clone()),
            ..Field::default()
        };
        (is_twin_table && !self.has(twin)).then(|| (format!("{PREFIX}{twin}"), Ok(blank)))
    }

    /// The full name and the value of the variable called `name`, if that is known by now. It is not
    /// while a translation that uses its original is being worked out.
    fn translation_in(&self, name: &str) -> Option<(String, Result<Field>)> {
        let Variable::Single { place, value } = self.by_name.get(name)? else {
            return None;
        };
        let placed = value.get()?.clone().map(|field| Field {
            place: Some(place.clone()),
            ..field
        });
        Some((format!("{PREFIX}{name}"), placed))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let message = format!("there is no variable \"{name}\"");
        let hint = match nearest(name, self.by_name.keys().map(String::as_str)) {
            Some(similar) => format!("did you mean {{{PREFIX}{similar}}}?"),
            None => format!("give it a value under [vars]: {name} = \"…\""),
        };
        Diagnostic::error(Code::UnknownField, message).hint(hint)
    }

    fn with_hint_of_prefix(&self, error: Diagnostic, name: &str) -> Diagnostic {
        if error.kind() != Code::UnknownField || !self.has(name) {
            return error;
        }
        error
            .without_hints()
            .hint(format!("the variable is written {{{PREFIX}{name}}}"))
    }
}

fn is_a_table(name: &str, keys: &[String]) -> Diagnostic {
    let key = keys.first().map_or("KEY", String::as_str);
    let message = format!("{PREFIX}{name} is a table, where one value is needed");
    Diagnostic::error(Code::WrongType, message).hint(format!(
        "name an entry, as in {{{PREFIX}{name}.{key}}}, or let LOOKUP(column, {PREFIX}{name}) choose one"
    ))
}
