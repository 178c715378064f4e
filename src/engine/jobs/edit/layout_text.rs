//! The text of a layout, in which any value can be reached by its path.

use std::fmt;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use super::lists::{self, ListChange};
use super::tables;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::layout::LayoutKeys;
use crate::input::toml::{FromNode, KeyPath, Notation, PathStep};

/// A layout with all its comments and spaces.
pub(crate) struct LayoutText(DocumentMut);

impl LayoutText {
    pub fn parse(text: &str) -> Result<LayoutText> {
        text.parse().map(LayoutText).map_err(|_| cannot_edit())
    }

    /// Puts `value` at `path`, with any tables that the way there lacks.
    pub fn put(&mut self, path: &KeyPath, value: Value) -> Result<()> {
        if let Some(old) = self.item_mut(path).and_then(Item::as_value_mut) {
            tables::replace(old, value);
            return Ok(());
        }
        let Some((table, PathStep::Key(key))) = path.split_last() else {
            return Err(cannot_edit());
        };
        self.put_instead(&table, key, value, &[])
    }

    /// Gives `key` of a `table` a value. It takes the place and the comments of the `replaced` keys.
    pub fn put_instead(
        &mut self,
        table: &KeyPath,
        key: &str,
        value: Value,
        replaced: &[&str],
    ) -> Result<()> {
        let spelling = self.spelling(&table.key(key));
        let replaced = replaced
            .iter()
            .filter_map(|old| self.spelling(&table.key(old)));
        let replaced: Vec<String> = replaced.collect();

        let key = spelling.as_deref().unwrap_or(key);
        tables::set(self.table_mut(table)?, key, value, &replaced).ok_or_else(cannot_edit)
    }

    /// Takes the key at `path` out of its table, if it is there.
    pub fn remove(&mut self, path: &KeyPath) {
        if let Some(key) = self.spelling(path)
            && let Some((table, _)) = path.split_last()
            && let Some(table) = self.item_mut(&table)
        {
            tables::remove(table, &key);
        }
    }

    /// Gives the key at `to` the value that is at `from`.
    pub fn copy(&mut self, from: &KeyPath, to: &KeyPath) -> Result<()> {
        let item = self.item_mut(from).ok_or_else(cannot_edit)?.clone();
        let mut value = item.into_value().map_err(|_| cannot_edit())?;
        value.decor_mut().clear();
        self.put(to, value)
    }

    /// Changes the list at `path`, which starts empty if there is none.
    pub fn change_list(&mut self, path: &KeyPath, change: ListChange) -> Result<()> {
        if self.item_mut(path).is_none() {
            self.put(path, Array::new().into())?;
        }

        match self.item_mut(path) {
            Some(Item::Value(Value::Array(list))) => lists::change_in_brackets(list, change),
            Some(Item::ArrayOfTables(list)) => {
                let homeless_comments = lists::change_under_headers(list, change);
                let is_empty = list.is_empty();
                let ending = self.0.trailing().as_str().unwrap_or_default();
                self.0.set_trailing(homeless_comments + ending);

                // Without a header there would be no list, and one that is inherited would show.
                if is_empty {
                    self.remove(path);
                    self.put(path, Array::new().into())?;
                }
            }
            _ => return Err(cannot_edit()),
        }
        Ok(())
    }

    /// The table at `path`, which is added if there is none.
    fn table_mut(&mut self, path: &KeyPath) -> Result<&mut Item> {
        if self.item_mut(path).is_none() {
            let Some((outer, PathStep::Key(key))) = path.split_last() else {
                return Err(cannot_edit());
            };
            let is_section = outer.steps().is_empty();
            match self.table_mut(&outer)? {
                Item::Table(outer) => {
                    let mut table = Table::new();
                    table.set_dotted(!is_section);
                    table.set_position(is_section.then_some(isize::MAX));
                    outer.insert(key, table.into());
                }
                outer => tables::set(outer, key, InlineTable::new().into(), &[])
                    .ok_or_else(cannot_edit)?,
            }
        }
        self.item_mut(path).ok_or_else(cannot_edit)
    }

    fn item_mut(&mut self, path: &KeyPath) -> Option<&mut Item> {
        let steps = self.as_written(path)?;
        steps
            .iter()
            .try_fold(self.0.as_item_mut(), |item, step| match step {
                PathStep::Key(key) => item.get_mut(&**key),
                PathStep::Item(position) => item.get_mut(*position),
            })
    }

    /// How the file spells the last key of `path`, if it has that key.
    fn spelling(&self, path: &KeyPath) -> Option<String> {
        match self.as_written(path)?.last()? {
            PathStep::Key(key) => Some(key.to_string()),
            PathStep::Item(_) => None,
        }
    }

    fn as_written(&self, path: &KeyPath) -> Option<Vec<PathStep>> {
        written_steps(self.0.as_item(), path.steps(), LayoutKeys::notation())
    }
}

/// `steps` as the file spells them. It may spell one key in several ways, as in `[Board.a]` and
/// `[board.b]`, so each is tried.
fn written_steps(item: &Item, steps: &[PathStep], notation: Notation) -> Option<Vec<PathStep>> {
    let Some((step, rest)) = steps.split_first() else {
        return Some(Vec::new());
    };
    let (first, others) = match step {
        PathStep::Item(position) => (
            step.clone(),
            written_steps(item.get(*position)?, rest, notation)?,
        ),
        PathStep::Key(key) => item
            .as_table_like()?
            .iter()
            .filter(|(written, _)| notation.spell(written) == *key)
            .find_map(|(written, inner)| {
                let others = written_steps(inner, rest, (notation.under)(key))?;
                Some((PathStep::Key(written.into()), others))
            })?,
    };
    Some([vec![first], others].concat())
}

impl fmt::Display for LayoutText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(crate) fn cannot_edit() -> Diagnostic {
    let message = "the layout is written in a way that cannot be changed automatically";
    Diagnostic::error(Code::UnwritableOutput, message).hint("make the change by hand")
}
