//! The tree of a layout's values.

use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};

/// A value and where it was written. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub place: Place,
}

/// The kinds of value that a layout has.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(Arc<str>),
    /// A text with data filled in. It may stand for a number or a truth value too.
    Data(Arc<str>),
    Integer(i64),
    Float(f64),
    Bool(bool),
    List(Arc<Vec<Node>>),
    /// A table, with its entries in the order of the file.
    Table(Arc<Vec<Entry>>),
}

/// A key of a table, with its value.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Arc<str>,
    /// Where the key is written.
    pub place: Place,
    pub node: Node,
}

impl Entry {
    /// The error for a key that is none of `known`.
    pub fn unknown(&self, known: &[&str]) -> Diagnostic {
        Diagnostic::error(Code::UnknownKey, format!("unknown key \"{}\"", self.key))
            .at(&self.place)
            .suggest(&self.key, known, "keys here")
    }
}

impl Node {
    pub fn table(entries: Vec<Entry>, place: &Place) -> Node {
        Node {
            value: Value::Table(Arc::new(entries)),
            place: place.clone(),
        }
    }

    /// The entries of a table, and none of anything else.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// The entries of a table, or an error that asks for one.
    pub fn table_entries(&self) -> Result<&[Entry]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.mismatch("a table")),
        }
    }

    /// The table with only the entries that `keep` accepts.
    pub fn retaining(&self, keep: impl Fn(&Entry) -> bool) -> Node {
        let kept = self.entries().iter().filter(|entry| keep(entry));
        Node::table(kept.cloned().collect(), &self.place)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// The value under `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().find(|entry| &*entry.key == key)?;
        Some(&entry.node)
    }

    pub fn as_list(&self) -> Option<&[Node]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Data(text) => Some(text),
            _ => None,
        }
    }

    /// The text, or an error that asks for `wanted`.
    pub fn text(&self, wanted: &str) -> Result<&str> {
        self.as_text().ok_or_else(|| self.mismatch(wanted))
    }

    /// A text, number or truth value as it would be printed.
    pub fn scalar(&self) -> Option<String> {
        match &self.value {
            Value::Text(text) | Value::Data(text) => Some(text.to_string()),
            Value::Integer(number) => Some(number.to_string()),
            Value::Float(number) => Some(self.float_as_written(*number)),
            Value::Bool(truth) => Some(truth.to_string()),
            Value::List(_) | Value::Table(_) => None,
        }
    }

    /// This node's `number` with the digits that were written, so that 1.50 keeps its zero.
    fn float_as_written(&self, number: f64) -> String {
        match self.place.excerpt() {
            Some(excerpt) if excerpt.marked.parse() == Ok(number) => excerpt.marked.to_owned(),
            _ => number.to_string(),
        }
    }

    /// The error for a value that is not `wanted`.
    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        let found = match &self.value {
            Value::Text(text) | Value::Data(text) => format!("\"{text}\""),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
            _ => self.scalar().unwrap_or_default(),
        };

        Diagnostic::error(Code::WrongType, format!("expected {wanted}, found {found}"))
            .at(&self.place)
            .hint(mismatch_hint(&self.value, wanted))
    }
}

/// Guesses why `found` was written in place of `wanted`, and says how to mend that.
fn mismatch_hint(found: &Value, wanted: &str) -> String {
    match found {
        Value::Text(text) => hint_for_text(text, wanted),
        Value::Table(_) if wanted == "a list" => {
            "a list of tables has double brackets: [[…]]".to_owned()
        }
        Value::List(items) if wanted == "a table" => match items.first().map(|item| &item.value) {
            Some(Value::Table(_)) => "a table's header has single brackets: […]".to_owned(),
            _ => {
                "a table has braces, and a name for each value: { name = …, other = … }".to_owned()
            }
        },
        _ => format!("write {wanted} here"),
    }
}

fn hint_for_text(text: &str, wanted: &str) -> String {
    // What is wanted has quotes in its description only if it is a text of some sort.
    let wants_text = wanted.contains('"');
    if is_number_or_truth(text) && !wants_text {
        return "leave out the quotes".to_owned();
    }

    if wanted == "a list" {
        if has_file_ending(text) {
            return format!("for a picture, write [{{ kind = \"image\", file = \"{text}\" }}]");
        }
        return "write its items in brackets, as in [1, 2, 3]".to_owned();
    }

    if text.starts_with('{') {
        return format!(
            "write {wanted} here; columns work in elements, and in a deck's copies and name"
        );
    }
    format!("write {wanted} here")
}

fn is_number_or_truth(text: &str) -> bool {
    text.parse::<f64>().is_ok() || text == "true" || text == "false"
}

fn has_file_ending(text: &str) -> bool {
    text.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic))
}
