//! Changes to one TOML table that keep the way its author wrote it.

use toml_edit::{Decor, InlineTable, Item, RawString, TableLike, Value};

/// Puts `new` in the place of `old`, whose comments and kind of quotes stay.
pub(super) fn replace(old: &mut Value, new: Value) {
    let mut new = in_quotes_of(old, &new).unwrap_or(new);
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// `new` in single quotes, if `old` has those and they can hold it.
fn in_quotes_of(old: &Value, new: &Value) -> Option<Value> {
    let (Value::String(old), Some(text)) = (old, new.as_str()) else {
        return None;
    };
    if !old.display_repr().starts_with('\'') || text.contains('\'') {
        return None;
    }
    format!("'{text}'").parse().ok()
}

/// Gives `key` a value, and removes the `replaced` keys, whose comments pass to it. Gives `None` if
/// `table` is none.
pub(super) fn set(
    table: &mut Item,
    key: &str,
    mut value: Value,
    replaced: &[String],
) -> Option<()> {
    keeping_end(table, |table| {
        let first = replaced.first().map(String::as_str);
        let above = first
            .and_then(|first| table.key(first))
            .map(|key| key.leaf_decor().clone());
        let beside = first
            .and_then(|first| table.get(first)?.as_value())
            .map(|old| old.decor().clone());
        let indent = last_indent(table);
        for old in replaced {
            table.remove(old);
        }

        if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
            return replace(old, value);
        }
        *value.decor_mut() = beside.unwrap_or_default();
        table.insert(key, Item::Value(value));
        if let Some(decor) = above.or(indent)
            && let Some(mut new_key) = table.key_mut(key)
        {
            *new_key.leaf_decor_mut() = decor;
        }
    })
}

pub(super) fn remove(table: &mut Item, key: &str) {
    keeping_end(table, |table| _ = table.remove(key));
}

/// The spaces round a key that is to stand as the table's last one does.
fn last_indent(table: &dyn TableLike) -> Option<Decor> {
    let (last, _) = table.iter().filter(|(_, item)| item.is_value()).last()?;
    let before = text_of(table.key(last)?.leaf_decor().prefix());
    let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
    (!indent.is_empty()).then(|| Decor::new(indent, " "))
}

/// Makes a `change` to `table`. The space before a closing brace belongs to the last value, and is
/// handed to the one that is last afterwards.
fn keeping_end(table: &mut Item, change: impl FnOnce(&mut dyn TableLike)) -> Option<()> {
    let Some(inline) = table.as_inline_table_mut() else {
        change(table.as_table_like_mut()?);
        return Some(());
    };

    let end = last_value(inline).map(|last| {
        let end = last.decor().suffix().cloned();
        last.decor_mut().set_suffix("");
        end
    });
    change(inline);
    if let (Some(Some(end)), Some(last)) = (end, last_value(inline)) {
        last.decor_mut().set_suffix(end);
    }
    Some(())
}

fn last_value(table: &mut InlineTable) -> Option<&mut Value> {
    let (_, last) = table.iter_mut().last()?;
    if last.as_inline_table().is_some_and(InlineTable::is_dotted) {
        return last_value(last.as_inline_table_mut()?);
    }
    Some(last)
}

/// The spaces and comments in `raw`.
pub(super) fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
