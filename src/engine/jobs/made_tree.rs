//! The values of a layout that a command makes for itself. They stand in no file.

use std::sync::Arc;

use crate::base::diagnostics::{Place, Source};
use crate::base::length::Length;
use crate::input::toml::{Entry, Node, Value};

pub(super) fn node(value: Value) -> Node {
    Node {
        value,
        place: Place::Nowhere,
    }
}

pub(super) fn text(text: &str) -> Node {
    node(Value::Text(text.into()))
}

pub(super) fn length(length: Length) -> Node {
    text(&format!("{:.6}mm", length.mm()))
}

pub(super) fn table<'a>(keys: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    let entries = keys.into_iter().map(|(key, node)| Entry {
        key: key.into(),
        place: Place::Nowhere,
        node,
    });
    Node::table(entries.collect(), &Place::Nowhere)
}

pub(super) fn list(items: impl IntoIterator<Item = Node>) -> Node {
    node(Value::List(Arc::new(items.into_iter().collect())))
}

/// A text whose braces are just braces.
pub(super) fn literal(text: &str) -> Node {
    node(Value::Data(text.into()))
}

/// The value of the flag `--name`, which a message about it points at.
pub(super) fn flag_value(name: &str, value: &str) -> Node {
    let argument = format!("--{name} {value}");
    let whole = 0..argument.len();
    Node {
        place: Place::text(&Source::argument(argument), whole),
        ..literal(value)
    }
}
