//! Changes to one TOML table that keep the way its author wrote it.

use toml_edit::{Array, Decor, InlineTable, Item, TableLike, Value};

use crate::design::board::BoardKeys;
use crate::input::toml::{FromNode, normalize};

/// The table's own spelling of one of our keys, or ours if it lacks the key.
pub(super) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut written_keys = table.iter().map(|(written, _)| written);
    let found = written_keys.find(|written| *written == key || normalize(written) == key);
    found.unwrap_or(key).to_owned()
}

/// The value of one of our keys, however the table spells it.
pub(super) fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// Puts `new` in the place of `old`, whose comments stay.
pub(super) fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// The table's keys that say in another way what `key` says.
pub(super) fn alternatives(table: &dyn TableLike, key: &str) -> Vec<String> {
    let replaces = BoardKeys::notation().replaces;
    table
        .iter()
        .map(|(written, _)| written.to_owned())
        .filter(|written| replaces(key, &normalize(written)))
        .collect()
}

/// Gives `key` a value, and removes the keys that say the same thing in another way.
pub(super) fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let comments = remove_alternatives(table, key);
    let key = spelling(table, key);

    if let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) {
        replace(old, value);
        return;
    }

    *value.decor_mut() = comments.beside;
    table.insert(&key, Item::Value(value));
    if let Some(above) = comments.above
        && let Some(mut new_key) = table.key_mut(&key)
    {
        *new_key.leaf_decor_mut() = above;
    }
}

/// The comments and spaces round one line of a table.
#[derive(Default)]
struct Comments {
    /// What belongs to the key, which takes in the lines above it.
    above: Option<Decor>,
    /// What belongs to the value, which takes in the rest of its line.
    beside: Decor,
}

impl Comments {
    fn of(table: &dyn TableLike, key: &str) -> Comments {
        let value = table.get(key).and_then(Item::as_value);
        Comments {
            above: table.key(key).map(|key| key.leaf_decor().clone()),
            beside: value.map(Value::decor).cloned().unwrap_or_default(),
        }
    }
}

/// Removes the keys that `key` replaces. Gives the comments of the first, which pass to `key`.
fn remove_alternatives(table: &mut dyn TableLike, key: &str) -> Comments {
    let alternatives = alternatives(table, key);
    let comments = match alternatives.first() {
        Some(first) => Comments::of(table, first),
        None => Comments::default(),
    };
    for alternative in &alternatives {
        table.remove(alternative);
    }
    comments
}

/// Adds `table` to `list`. It gets a line of its own if the item before it has one.
pub(super) fn push_in_same_style(list: &mut Array, table: InlineTable) {
    let indent = match list.iter().last() {
        Some(last) => line_break_before(last).unwrap_or(" ").to_owned(),
        None => String::new(),
    };
    list.push_formatted(Value::from(table).decorated(indent, ""));
}

/// The line break and the indent before `item`, if it starts a line.
fn line_break_before(item: &Value) -> Option<&str> {
    let prefix = item.decor().prefix()?.as_str()?;
    Some(&prefix[prefix.rfind('\n')?..])
}
