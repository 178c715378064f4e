//! The key `compute` of a deck: further columns, worked out from the others.

use std::collections::HashMap;

use crate::base::diagnostics::{Code, Diagnostic, Located, Result};
use crate::base::limits;
use crate::input::table::{ComputedColumn, Table, is_about_pages, name_key};
use crate::input::template::{Field, Segment, Template, order_of_use};
use crate::input::toml::{Named, NamedValue};

/// The name of a new column, and the template that gives its value in each row.
type Definition = NamedValue<Template>;

/// Adds a column to `table` for each entry of `compute`.
pub(super) fn add_columns(table: &mut Table, compute: &Named<Template>) -> Result<()> {
    let definitions = &compute.entries;
    for definition in definitions {
        check(definition, table)?;
    }
    if let Some(last) = definitions.last() {
        limits::COMPUTED_CELLS
            .check(definitions.len().saturating_mul(table.len()), "this deck")
            .and_then(|()| limits::COLUMNS.check(definitions.len(), "this compute"))
            .map_err(|error| error.at(&last.name.place))?;
    }

    let mut total_bytes = 0;
    for index in order_of(definitions)? {
        let definition = &definitions[index];
        let values = values_of(definition, table, &mut total_bytes)?;
        table.add(ComputedColumn::new(&definition.name, values));
    }
    Ok(())
}

fn check(definition: &Definition, table: &Table) -> Result<()> {
    let NamedValue { name, value } = definition;
    if table.has_column(name) {
        return Err(name_taken(name));
    }
    value.check_syntax()?;
    if let [Segment::Literal(text)] = value.segments()
        && text.contains(['=', '+', '*', '/', '&'])
    {
        return Err(formula_without_braces(text).at(value.place()));
    }

    let mut names = value.names();
    match names.find(|used| is_about_pages(used) && !table.has_column(used)) {
        Some(used) => Err(known_too_late(used).at(value.place())),
        None => Ok(()),
    }
}

/// The indices of `definitions`, each after those that it uses.
fn order_of(definitions: &[Definition]) -> Result<Vec<usize>> {
    let mut indices = HashMap::new();
    for (index, definition) in definitions.iter().enumerate() {
        if indices.insert(name_key(&definition.name), index).is_some() {
            return Err(name_taken(&definition.name));
        }
    }

    let index_of = |name: &str| indices.get(&name_key(name)).copied();
    let uses: Vec<Vec<usize>> = definitions
        .iter()
        .map(|definition| definition.value.names().filter_map(index_of).collect())
        .collect();

    order_of_use(&uses).map_err(|circle| {
        let error = circle.error(|member| definitions[member].name.value.clone());
        error.at(definitions[circle.members[0]].value.place())
    })
}

/// A misspelt name is an error at once, as it is one whatever the row.
fn values_of(
    definition: &Definition,
    table: &Table,
    total_bytes: &mut usize,
) -> Result<Vec<Result<Field>>> {
    let template = &definition.value;
    let mut values = Vec::with_capacity(table.len());

    for row in 0..table.len() {
        let mut outcome = template.value(&table.row(row));
        match &mut outcome {
            Err(error) if error.kind() == Code::UnknownField => return Err(error.clone()),
            Err(_) => {}
            Ok(field) => {
                field.place.get_or_insert_with(|| template.place().clone());
                *total_bytes += field.text.len();
            }
        }

        limits::COMPUTED_BYTES
            .check(*total_bytes, "this compute")
            .map_err(|error| error.at(template.place()))?;
        values.push(outcome);
    }
    Ok(values)
}

fn name_taken(name: &Located<String>) -> Diagnostic {
    let message = format!("there is a column \"{}\" already", name.value);
    Diagnostic::error(Code::DuplicateKey, message)
        .at(&name.place)
        .hint("give the new column a name of its own")
}

fn formula_without_braces(text: &str) -> Diagnostic {
    let formula = text.trim_start_matches(['=', ' ']);
    Diagnostic::error(Code::BadFormula, "this formula lacks its braces").hint(format!(
        "write \"{{= {formula}}}\"; or for just these words, \"{{= '{text}'}}\""
    ))
}

fn known_too_late(name: &str) -> Diagnostic {
    let message = format!("{name} is not known until the cards are drawn");
    Diagnostic::error(Code::UnknownField, message).hint("use it in an element")
}
