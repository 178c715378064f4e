//! A layout file that is open for changes.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::home::Home;
use super::tables;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::limits;
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::origin::Origin;
use crate::engine::output::files::EditedFile;
use crate::input::encoding::{decode_text, encode_like};
use crate::input::toml::normalize;

/// The text of a layout, with the changes that have been made so far.
pub(crate) struct Editor {
    origin: Origin,
    /// The file as it was read.
    original: Vec<u8>,
    document: DocumentMut,
}

/// A table of the layout whose keys can be set.
#[derive(Clone, Copy)]
pub(crate) enum EditedTable<'a> {
    Print,
    /// The `[board.NAME]` of this name.
    Board(&'a str),
}

impl Editor {
    pub fn open(origin: Origin) -> Result<Editor> {
        let original = origin.read()?.into_owned();
        let text = decode_text(&original, &origin.path.to_string_lossy())?.text;
        let document = text.parse().map_err(|_| cannot_edit())?;

        Ok(Editor {
            origin,
            original,
            document,
        })
    }

    /// Sets a key as `--set` would: `value` is read as TOML if it can be, and else as a text. If the
    /// key is just a variable, that gets the value. It fails rather than overwrite a formula.
    pub fn set(&mut self, table: EditedTable, key: &str, value: &str) -> Result<()> {
        let value: Value = value.parse().unwrap_or_else(|_| value.into());

        match self.home_of(table, key)? {
            Home::Formula => return Err(has_formula(key)),
            Home::Variable(name) => {
                tables::replace(self.variable_mut(&name).ok_or_else(cannot_edit)?, value);
            }
            Home::Key => {
                for other in tables::alternatives(self.table(table)?, key) {
                    if self.home_of(table, &other)? == Home::Formula {
                        return Err(has_formula(&other));
                    }
                }
                tables::set(self.table(table)?, key, value);
            }
        }
        Ok(())
    }

    /// Adds a cell rule after the board's others.
    pub fn add_cell_rule(&mut self, board: &str, rule: InlineTable) -> Result<()> {
        // A list of its own replaces the one that a board inherits, so it starts as a copy of that.
        let inherited = self.own_or_inherited(board, "cells")?;
        let first_rules = match inherited.map(Item::into_value) {
            Some(Ok(rules)) => Item::Value(rules),
            _ if self.is_inline(board) => Item::Value(Array::new().into()),
            _ => ArrayOfTables::new().into(),
        };

        let table = self.board_table(board)?;
        let key = tables::spelling(table, "cells");
        match table.entry(&key).or_insert(first_rules) {
            Item::ArrayOfTables(rules) => rules.push(rule.into_table()),
            Item::Value(Value::Array(rules)) => tables::push_in_same_style(rules, rule),
            _ => return Err(cannot_edit()),
        }
        Ok(())
    }

    /// The layout as it would be once saved.
    pub fn load(&self, options: &LoadOptions) -> Result<Layout, Error> {
        self.origin.load_text(&self.document.to_string(), options)
    }

    /// The file with the changes made, in its own encoding and with its own line ends.
    pub fn finish(self) -> Result<EditedFile> {
        if self.origin.is_built_in() {
            return Err(built_in_is_fixed(&self.origin));
        }

        Ok(EditedFile {
            edited: encode_like(&self.original, &self.document.to_string()),
            original: self.original,
            path: self.origin.path,
        })
    }

    fn home_of(&mut self, table: EditedTable, key: &str) -> Result<Home> {
        let item = match table {
            EditedTable::Print => tables::get(self.print_table()?, key).cloned(),
            EditedTable::Board(name) => self.own_or_inherited(name, key)?,
        };

        let text = item.as_ref().and_then(Item::as_str).unwrap_or_default();
        Ok(Home::of_text(text, |name| {
            let variable = self.variable(name)?;
            Some(variable.as_str().unwrap_or_default().to_owned())
        }))
    }

    fn variable(&self, name: &str) -> Option<&Item> {
        let variables = tables::get(self.document.as_table(), "vars")?;
        name.split('.').try_fold(variables, Item::get)
    }

    fn variable_mut(&mut self, name: &str) -> Option<&mut Value> {
        let variables = self.section("vars", |_| true);
        let variable = name.split('.').try_fold(variables, Item::get_mut)?;
        variable.as_value_mut()
    }

    fn table(&mut self, table: EditedTable) -> Result<&mut dyn TableLike> {
        match table {
            EditedTable::Print => self.print_table(),
            EditedTable::Board(name) => self.board_table(name),
        }
    }

    /// The `[print]` table, which is added if there is none.
    fn print_table(&mut self) -> Result<&mut dyn TableLike> {
        let section = self.section("print", |_| true);
        section.as_table_like_mut().ok_or_else(cannot_edit)
    }

    fn board_table(&mut self, name: &str) -> Result<&mut dyn TableLike> {
        let boards = self.section("board", |boards| boards.get(name).is_some());
        let board = boards.get_mut(name).and_then(Item::as_table_like_mut);
        board.ok_or_else(cannot_edit)
    }

    /// The top-level table `key`. A file may spell it in several ways, as in `[Board.a]` and
    /// `[board.b]`, and this is the first that `is_wanted`. Without any, a new one is added.
    fn section(&mut self, key: &str, is_wanted: impl Fn(&Item) -> bool) -> &mut Item {
        let root = self.document.as_table_mut();
        let found = root
            .iter()
            .find(|(written, item)| normalize(written) == key && is_wanted(item));

        let written = found.map_or(key, |(written, _)| written).to_owned();
        root.entry(&written).or_insert(Item::Table(Table::new()))
    }

    /// The value of a board's `key`: its own, or else that of the nearest board that it extends.
    fn own_or_inherited(&mut self, board: &str, key: &str) -> Result<Option<Item>> {
        let mut name = board.to_owned();

        // The limit ends a chain that goes in a circle.
        for _ in 0..limits::NESTING.max {
            let table = self.board_table(&name)?;
            if let Some(value) = tables::get(table, key) {
                return Ok(Some(value.clone()));
            }
            if !tables::alternatives(table, key).is_empty() {
                break;
            }

            match tables::get(table, "extends").and_then(Item::as_str) {
                Some(parent) => name = parent.to_owned(),
                None => break,
            }
        }

        Ok(None)
    }

    /// Whether the board is written in braces, where `[[board.NAME.cells]]` cannot follow it.
    fn is_inline(&self, board: &str) -> bool {
        self.document
            .iter()
            .filter(|(written, _)| normalize(written) == "board")
            .filter_map(|(_, boards)| boards.get(board))
            .any(Item::is_inline_table)
    }
}

fn cannot_edit() -> Diagnostic {
    let message = "the layout is written in a way that cannot be changed automatically";
    Diagnostic::error(Code::UnwritableOutput, message).hint("make the change by hand")
}

fn has_formula(key: &str) -> Diagnostic {
    let message = format!("{key} is worked out by a formula, which is never overwritten");
    Diagnostic::error(Code::UnwritableOutput, message)
        .hint("change the formula, or a variable that it uses, by hand")
}

fn built_in_is_fixed(origin: &Origin) -> Diagnostic {
    let name = origin.path.file_stem().unwrap_or_default().display();
    let message = "a built-in layout cannot be changed";
    Diagnostic::error(Code::UnwritableOutput, message)
        .hint(format!("`punchboard init {name}` gives you a copy"))
}
