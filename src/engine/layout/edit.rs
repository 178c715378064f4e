//! Changing a layout file, and keeping its comments and formatting.

use std::path::PathBuf;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::{Layout, Options, Origin};
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::limits;
use crate::design::board::BoardKeys;
use crate::engine::save::Outputs;
use crate::input::disk;
use crate::input::encoding;
use crate::input::toml::{FromNode, normalize};
use crate::input::world::World;

pub(crate) struct Editor {
    origin: Origin,
    /// The file as it was read.
    bytes: Vec<u8>,
    document: DocumentMut,
}

/// The table's own spelling of one of our keys.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(own, _)| own)
        .find(|own| *own == key || normalize(own) == key)
        .unwrap_or(key)
        .to_owned()
}

fn unusual() -> Diagnostic {
    Diagnostic::error(
        Code::UnwritableOutput,
        "the layout is written in a way that cannot be changed automatically",
    )
    .hint("make the change by hand")
}

impl Editor {
    pub fn open(origin: Origin) -> Result<Editor> {
        let bytes = origin
            .files
            .read_path(&origin.path, &limits::LAYOUT_BYTES)?
            .into_owned();
        let document = encoding::decode(&bytes, &origin.path.to_string_lossy())?
            .0
            .parse()
            .map_err(|_| unusual())?;
        Ok(Editor {
            origin,
            bytes,
            document,
        })
    }

    fn table(&mut self, key: &str, name: Option<&str>) -> Result<&mut dyn TableLike> {
        let root = self.document.as_table_mut();
        let own = root
            .iter()
            .find(|(own, item)| {
                normalize(own) == key && name.is_none_or(|name| item.get(name).is_some())
            })
            .map(|(own, _)| own.to_owned());
        let item = root
            .entry(own.as_deref().unwrap_or(key))
            .or_insert(Item::Table(Table::new()));
        let item = match name {
            Some(name) => item.get_mut(name).ok_or_else(unusual)?,
            None => item,
        };
        item.as_table_like_mut().ok_or_else(unusual)
    }

    /// Sets a key of `[board.NAME]`, or of `[print]` if there is no name, as `--set` would.
    pub fn set(&mut self, board: Option<&str>, key: &str, value: &str) -> Result<()> {
        let table = self.table(if board.is_some() { "board" } else { "print" }, board)?;
        let rivals: Vec<String> = table
            .iter()
            .map(|(own, _)| own.to_owned())
            .filter(|own| (BoardKeys::notation().replaces)(key, &normalize(own)))
            .collect();
        // The first one's comments pass to the key that takes its place.
        let above = rivals
            .first()
            .and_then(|rival| Some(table.key(rival)?.leaf_decor().clone()));
        let beside = rivals
            .first()
            .and_then(|rival| Some(table.get(rival)?.as_value()?.decor().clone()));
        rivals.iter().for_each(|rival| _ = table.remove(rival));
        let (key, mut value) = (
            spelling(table, key),
            value.parse::<Value>().unwrap_or_else(|_| value.into()),
        );
        match table.get_mut(&key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => {
                *value.decor_mut() = beside.unwrap_or_default();
                table.insert(&key, Item::Value(value));
                table
                    .key_mut(&key)
                    .zip(above)
                    .into_iter()
                    .for_each(|(mut key, above)| *key.leaf_decor_mut() = above);
            }
        }
        Ok(())
    }

    /// Adds the cell rule `{ at = […], key = value }` after the board's others.
    pub fn add_rule(&mut self, board: &str, at: Array, key: &str, value: &str) -> Result<()> {
        // A list of its own replaces the one that a board inherits, so it starts as a copy of that.
        let (mut owner, mut inherited) = (board.to_owned(), None);
        for _ in 0..limits::NESTING.max {
            let table = self.table("board", Some(&owner))?;
            inherited = table.get(&spelling(table, "cells")).cloned();
            match table
                .get(&spelling(table, "extends"))
                .and_then(Item::as_str)
                .filter(|_| inherited.is_none())
            {
                Some(parent) => owner = parent.to_owned(),
                None => break,
            }
        }
        let is_inline = self.document.iter().any(|(own, all)| {
            normalize(own) == "board" && all.get(board).is_some_and(Item::is_inline_table)
        });
        let table = self.table("board", Some(board))?;
        let empty = if is_inline {
            Item::Value(Array::new().into())
        } else {
            ArrayOfTables::new().into()
        };
        let start = inherited
            .and_then(|rules| rules.into_value().ok())
            .map_or(empty, Item::Value);
        let rule = InlineTable::from_iter([("at", Value::from(at)), (key, value.into())]);
        match table.entry(&spelling(table, "cells")).or_insert(start) {
            Item::ArrayOfTables(rules) => rules.push(rule.into_table()),
            Item::Value(Value::Array(rules)) => {
                let last = rules
                    .iter()
                    .last()
                    .and_then(|last| last.decor().prefix()?.as_str())
                    .unwrap_or_default();
                let indent = last
                    .rfind('\n')
                    .map_or(if rules.is_empty() { "" } else { " " }, |at| &last[at..])
                    .to_owned();
                rules.push_formatted(Value::from(rule).decorated(indent, ""));
            }
            _ => return Err(unusual()),
        }
        Ok(())
    }

    /// The layout as it would be once saved.
    pub fn load(&self, options: &Options) -> Result<Layout, Error> {
        Origin {
            text: Some(self.document.to_string()),
            ..self.origin.clone()
        }
        .load(options)
    }

    /// Replaces the file, unless it has changed since it was read, in its own encoding and line ends.
    pub fn save(&self) -> Result<PathBuf> {
        let path = &self.origin.path;
        if self.origin.files.is_built_in() {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            return Err(Diagnostic::error(
                Code::UnwritableOutput,
                "a built-in layout cannot be changed",
            )
            .hint(format!("`punchboard init {stem}` gives you a copy")));
        }
        let mut outputs = Outputs::new(&[]);
        outputs.add(
            path,
            &encoding::encode_like(&self.bytes, &self.document.to_string()),
        )?;
        if disk::read(path, &limits::LAYOUT_BYTES)? != self.bytes {
            return Err(Diagnostic::error(
                Code::EditedMeanwhile,
                format!(
                    "{} was changed meanwhile, and is left as it is",
                    path.display()
                ),
            )
            .hint("try again"));
        }
        outputs.commit().map(|_| path.clone())
    }
}
