//! Reading `[vars]`.

use std::collections::HashMap;
use std::sync::Arc;

use super::node::{Entry, Node, Value};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::template::{
    Field, Scope, Template, Translator, Variables, order_of_use, variable_name,
};

/// One variable, or one table of them, as the layout has it.
struct Written<'a> {
    /// Its path from `[vars]`, such as `rarity.common`.
    name: String,
    entry: &'a Entry,
}

/// Works out the variables in `entries`. One that is at fault is reported, and its uses then give
/// the same error.
pub(crate) fn read_variables(
    entries: &[Entry],
    pixel: Option<Length>,
    language: Option<&str>,
    report: &mut Report,
) -> Arc<Variables> {
    let mut all = Vec::new();
    collect(entries, "", &mut all);

    let variables = Arc::new(declare(&all, pixel, language));
    if let Err(error) = define(&all, &variables, report) {
        for variable in &all {
            variables.define(&variable.name, Err(error.clone()));
        }
        report.add(error);
    }
    variables
}

/// Adds `entries`, and all that is inside those that are tables.
fn collect<'a>(entries: &'a [Entry], prefix: &str, all: &mut Vec<Written<'a>>) {
    for entry in entries {
        let name = format!("{prefix}{}", entry.key);
        let inner_prefix = format!("{name}.");
        all.push(Written { name, entry });
        collect(entry.node.entries(), &inner_prefix, all);
    }
}

fn declare(all: &[Written], pixel: Option<Length>, language: Option<&str>) -> Variables {
    let mut variables = Variables::new(pixel, Translator::new(language));

    for Written { name, entry } in all {
        if entry.node.is_table() {
            let keys = entry.node.entries().iter().map(|one| one.key.to_string());
            variables.declare_table(name, keys.collect());
        } else {
            variables.declare_single(name, &entry.node.place);
        }
    }
    variables
}

/// Gives each variable its value. It fails for a fault that stops them all.
fn define(all: &[Written], variables: &Arc<Variables>, report: &mut Report) -> Result<()> {
    if let Some(last) = all.last() {
        limits::VARIABLES
            .check(all.len(), "this layout")
            .map_err(|error| error.at(&last.entry.place))?;
    }

    let mut total_bytes = 0;
    for index in order_of(all, variables)? {
        let Written { name, entry } = &all[index];
        if entry.node.is_table() {
            continue;
        }

        let outcome = value_of(&entry.node, variables);
        match &outcome {
            Ok(field) => total_bytes += field.text.len(),
            Err(error) => report.add(error.clone()),
        }
        limits::COMPUTED_BYTES
            .check(total_bytes, "[vars]")
            .map_err(|error| error.at(&entry.place))?;
        variables.define(name, outcome);
    }
    Ok(())
}

/// The indices of `all`, each after those that it uses. A table uses its entries.
fn order_of(all: &[Written], variables: &Arc<Variables>) -> Result<Vec<usize>> {
    let mut indices = HashMap::new();
    for (index, variable) in all.iter().enumerate() {
        if let Some(earlier) = indices.insert(variable.name.as_str(), index) {
            return Err(named_twice(variable, &all[earlier]));
        }
    }

    let mut uses = Vec::with_capacity(all.len());
    for variable in all {
        let names = names_used_by(variable, variables);
        let translations = names
            .iter()
            .flat_map(|name| variables.translator.variable_names(name));
        let translations: Vec<String> =
            translations.filter(|name| *name != variable.name).collect();
        let known = names
            .iter()
            .chain(&translations)
            .filter_map(|name| indices.get(name.as_str()));
        uses.push(known.copied().collect());
    }

    order_of_use(&uses).map_err(|circle| {
        let error = circle.error(|member| format!("vars.{}", all[member].name));
        error.at(&all[circle.members[0]].entry.node.place)
    })
}

fn names_used_by(variable: &Written, variables: &Arc<Variables>) -> Vec<String> {
    let node = &variable.entry.node;

    if let Some(text) = node.as_text() {
        let template = Template::parse(text, &node.place, variables);
        let names = template.names().filter_map(variable_name);
        return names.map(str::to_owned).collect();
    }

    let full_name = |inner: &Entry| format!("{}.{}", variable.name, inner.key);
    node.entries().iter().map(full_name).collect()
}

fn value_of(node: &Node, variables: &Arc<Variables>) -> Result<Field> {
    let stored = match &node.value {
        Value::Text(text) | Value::Data(text) => {
            return Template::parse(text, &node.place, variables).value(&OnlyVariables);
        }
        Value::Integer(number) => *number as f64,
        Value::Float(number) if number.is_finite() => *number,
        Value::Bool(truth) => f64::from(*truth),
        Value::Float(_) => return Err(node.mismatch("a number")),
        Value::List(_) | Value::Table(_) => return Err(is_a_list().at(&node.place)),
    };

    Ok(Field {
        stored: Some(stored),
        ..Field::new(node.scalar().unwrap_or_default())
    })
}

/// The scope of a variable's own template, in which there is no card.
struct OnlyVariables;

impl Scope for OnlyVariables {
    fn field(&self, name: &str) -> Result<Field> {
        let message = format!("a variable can use only other variables, and \"{name}\" is none");
        Err(Diagnostic::error(Code::UnknownField, message)
            .note("a value that differs from card to card belongs in the deck's compute")
            .hint("write {{ and }} for plain braces"))
    }
}

fn is_a_list() -> Diagnostic {
    Diagnostic::error(Code::WrongType, "a variable cannot be a list")
        .hint("give each item a variable of its own; for a repeat, write one text: \"red, green\"")
}

fn named_twice(later: &Written, earlier: &Written) -> Diagnostic {
    let message = format!("two variables are called \"{}\"", later.name);
    Diagnostic::error(Code::DuplicateKey, message)
        .at(&later.entry.place)
        .note(format!("the other is at {}", earlier.entry.place))
        .hint("rename one")
}
