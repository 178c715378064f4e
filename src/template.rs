//! `{name}` in a value, replaced by what a card or cell has under that name.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diag::{Diagnostic, Place, Result};
use crate::read::{Entry, Node, Value};

/// What a name stands for, and where that was written if it is data.
#[derive(Default)]
pub(crate) struct Field {
    pub text: String,
    pub place: Option<Place>,
    /// The number behind a workbook's text, such as 9 for "$9". True is 1.
    pub stored: Option<f64>,
}

/// What a template is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A typed `\n` in the data is a line break, and `\\` a backslash.
    Text,
    /// It names no file if blanks leave only a folder or an ending.
    File,
    Other,
}

/// The names that templates may use.
pub(crate) trait Scope {
    fn field(&self, name: &str) -> Result<Field>;

    /// What is being drawn, for messages: `card "Imp"`.
    fn subject(&self) -> Option<String>;
}

/// Outside cards and cells there are no names.
pub(crate) struct Nothing;

impl Scope for Nothing {
    fn field(&self, name: &str) -> Result<Field> {
        Err(Diagnostic::error("unknown-field", format!("{{{name}}} stands for nothing here"))
            .hint("names in braces work on cards and in cells; write {{ and }} for plain braces"))
    }

    fn subject(&self) -> Option<String> {
        None
    }
}

pub(crate) fn is_template(node: &Node) -> bool {
    match &node.value {
        Value::Text(text) => text.contains(['{', '}']),
        Value::List(items) => items.iter().any(is_template),
        Value::Table(entries) => entries.iter().any(|entry| is_template(&entry.node)),
        _ => false,
    }
}

/// The names that the templates and conditions in `node` use, with those of the `styles` that it names.
pub(crate) fn names(node: &Node, styles: &BTreeMap<String, Node>) -> Vec<String> {
    let of_entry = |entry: &Entry| match &*entry.key {
        "when" | "filter" => entry.node.entries().iter().map(|test| test.key.to_string()).collect(),
        "style" if !is_template(&entry.node) => {
            let named = entry.node.as_list().unwrap_or(std::slice::from_ref(&entry.node)).iter();
            let used = named.filter_map(|name| styles.get(name.as_text()?.trim()));
            used.flat_map(|style| names(style, &BTreeMap::new())).collect()
        }
        _ => names(&entry.node, styles),
    };
    let mut all: Vec<String> = match &node.value {
        Value::Text(text) => text
            .replace("{{", "")
            .split('{')
            .skip(1)
            .filter_map(|part| Some(part.split_once('}')?.0.to_owned()))
            .collect(),
        Value::List(items) => items.iter().flat_map(|item| names(item, styles)).collect(),
        _ => node.entries().iter().flat_map(of_entry).collect(),
    };
    all.sort();
    all.dedup();
    all
}

/// `node` with every template filled in. What was filled in is never expanded again.
pub(crate) fn expand(node: &Node, scope: &dyn Scope) -> Result<Node> {
    expand_under("", node, scope)
}

fn expand_under(key: &str, node: &Node, scope: &dyn Scope) -> Result<Node> {
    let value = match &node.value {
        _ if !is_template(node) => return Ok(node.clone()),
        Value::Text(template) => {
            let role = match key {
                "text" => Role::Text,
                "file" => Role::File,
                _ => Role::Other,
            };
            let Field { text, place, .. } =
                fill(template, scope, role).map_err(|error| error.at(&node.place))?;
            return Ok(Node {
                value: Value::Data(text.into()),
                place: place.unwrap_or_else(|| node.place.clone()),
            });
        }
        Value::List(items) => Value::List(Arc::new(
            items
                .iter()
                .map(|item| expand_under(if item.is_table() { key } else { "" }, item, scope))
                .collect::<Result<_>>()?,
        )),
        _ => {
            let mut entries = Vec::with_capacity(node.entries().len());
            for entry in node.entries() {
                let mut node = expand_under(&entry.key, &entry.node, scope)?;
                // A blank cell leaves the key at its default, which for paint is none.
                if matches!(&node.value, Value::Data(text) if text.trim().is_empty()) {
                    match &*entry.key {
                        "fill" | "stroke" => node.value = Value::Data("none".into()),
                        "color" if key == "stroke" => node.value = Value::Data("none".into()),
                        "count" if key == "repeat" => node.value = Value::Integer(0),
                        "text" | "file" => {}
                        _ => continue,
                    }
                }
                entries.push(Entry { node, ..entry.clone() });
            }
            Value::Table(Arc::new(entries))
        }
    };
    Ok(Node { value, place: node.place.clone() })
}

/// The place is that of the longest field.
pub(crate) fn fill(template: &str, scope: &dyn Scope, role: Role) -> Result<Field> {
    let (mut filled, mut longest, mut rest) = (Field::default(), 0, template);
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        filled.text += &rest[..at];
        if brace == "}" || after.starts_with('{') {
            filled.text += brace;
            rest = after.strip_prefix(brace).unwrap_or(after);
            continue;
        }
        let (name, after) =
            after.split_once('}').filter(|(name, _)| !name.contains('{')).ok_or_else(|| {
                Diagnostic::error("bad-template", "a { is opened and not closed")
                    .hint("close it with }, or write {{ for a plain brace")
            })?;
        let field = scope.field(name.trim())?;
        if role == Role::Text && field.text.contains('\\') {
            filled.text += &field
                .text
                .split("\\\\")
                .map(|part| part.replace("\\n", "\n"))
                .collect::<Vec<_>>()
                .join("\\");
        } else {
            filled.text += &field.text;
        }
        crate::limits::TEXT_LENGTH.check(filled.text.len(), "this text")?;
        if field.place.is_some() && (filled.place.is_none() || field.text.len() > longest) {
            (filled.place, longest) = (field.place, field.text.len());
        }
        rest = after;
    }
    filled.text += rest;
    let name = filled.text.rsplit(['/', '\\']).next().unwrap_or_default();
    if role == Role::File
        && rest != template
        && name.rsplit_once('.').map_or(name, |(stem, _)| stem).is_empty()
    {
        filled.text.clear();
    }
    Ok(filled)
}
