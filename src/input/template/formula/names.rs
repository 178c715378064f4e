//! What the names in a formula stand for, and what was meant by one that stands for nothing.

use super::span::Span;
use super::tokens::is_of_word;
use super::value::{Operand, Value};
use crate::base::diagnostics::{Code, Diagnostic, Result, listed, nearest};
use crate::input::template::scope::Scope;
use crate::input::template::variables::{Variables, variable_name};

/// A message lists the keys of a table only if they are no more than this.
const MOST_LISTED: usize = 20;

/// The value of `name`, which is written at `span`.
pub(super) fn value_of(
    name: &str,
    span: &Span,
    variables: &Variables,
    scope: &dyn Scope,
) -> Result<Value> {
    if let Some(table) = variable_name(name)
        && variables.keys_of(table).is_some()
        && !scope.has_column(name)
    {
        return Ok(Value::Table(table.to_owned()));
    }

    variables
        .field(name, scope)
        .map(Value::Text)
        .map_err(|error| {
            // An error that has a place already is about the name's value, and not about the name.
            if error.kind() != Code::UnknownField || error.place().is_some() {
                return error.at(&span.place());
            }
            with_hint(error, name, span, variables, scope).at(&span.place())
        })
}

/// The entry of `table` whose key is `key`, if there is one.
pub(super) fn entry(
    key: &Operand,
    table: &Operand,
    variables: &Variables,
) -> Result<Option<Value>> {
    let (name, keys) = keys_of(table, variables)?;
    let wanted = key.field()?;

    let is_exact = |key: &&String| **key == wanted.text;
    let found = keys.iter().find(is_exact);
    let Some(key) = found.or_else(|| keys.iter().find(|key| wanted.equals(key))) else {
        return Ok(None);
    };

    let entry = format!("{name}.{key}");
    if variables.keys_of(&entry).is_some() {
        return Ok(Some(Value::Table(entry)));
    }
    Ok(Some(Value::Text(variables.value(&entry)?)))
}

/// The error for a `key` that `table` lacks.
pub(super) fn no_entry(key: &Operand, table: &Operand, variables: &Variables) -> Diagnostic {
    let (name, keys) = keys_of(table, variables).unwrap_or_default();
    let mut error = key.error_about(&format!("is not in vars.{name}"));

    let given = key.text().unwrap_or_default();
    if let Some(similar) = nearest(&given, keys.iter().map(String::as_str)) {
        error = error.hint(format!("did you mean \"{similar}\"?"));
    } else if (1..=MOST_LISTED).contains(&keys.len()) {
        error = error.hint(format!("its keys are {}", listed(keys, "and")));
    }
    error.hint("add it to the table, or give LOOKUP a third value for all that is not there")
}

/// The name and the keys of the table that `table` gives.
fn keys_of<'a>(table: &'a Operand, variables: &'a Variables) -> Result<(&'a str, &'a [String])> {
    match &table.value {
        Value::Table(name) => Ok((name, variables.keys_of(name).unwrap_or_default())),
        _ => Err(table
            .error_about("is no table")
            .hint("under [vars], write one such as colors = { common = \"gray\", rare = \"gold\" }")
            .hint("the key comes first: LOOKUP(rarity, vars.colors)")),
    }
}

/// The hints of `error` are for a name in braces. This gives it one for a name in a formula.
fn with_hint(
    error: Diagnostic,
    name: &str,
    span: &Span,
    variables: &Variables,
    scope: &dyn Scope,
) -> Diagnostic {
    let mut known = scope.names();
    known.extend(variables.full_names());

    let hyphenated = span.widened(|character| character == '-' || is_of_word(character));
    let hyphenated = hyphenated.text();
    let is_hyphenated = |known: &String| known.eq_ignore_ascii_case(hyphenated);

    let hint = if hyphenated.contains('-') && known.iter().any(is_hyphenated) {
        format!("here a hyphen is a minus, so write the name in brackets: [{hyphenated}]")
    } else if let Some(similar) = nearest(name, known.iter().map(String::as_str)) {
        format!("did you mean {}?", as_written(similar))
    } else if name.contains('.') {
        return error;
    } else {
        format!("if it is meant as a text, put it in quotes: '{name}'")
    };
    error.without_hints().hint(hint)
}

/// `name` as it must be written in a formula.
fn as_written(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) && name.chars().all(is_of_word) {
        name.to_owned()
    } else {
        format!("[{name}]")
    }
}
