//! A layout file in which the keys of boards are being changed.

use toml_edit::Value;

use super::home::Home;
use super::layout_text::{LayoutText, cannot_edit};
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::design::board::BoardKeys;
use crate::design::layout::{Layout, LoadOptions, component_tables};
use crate::engine::origin::Origin;
use crate::engine::output::files::EditedFile;
use crate::input::encoding::{decode_text, encode_like};
use crate::input::toml::{FromNode, KeyPath, Node};

/// A layout's file, with the changes that have been made so far.
pub(crate) struct Editor {
    origin: Origin,
    /// The file as it was read.
    original: Vec<u8>,
    /// Its values before any change.
    written: Node,
    pub text: LayoutText,
}

impl Editor {
    /// Opens the file of `origin`, from which `layout` was loaded.
    pub fn open(origin: Origin, layout: &Layout) -> Result<Editor> {
        let original = origin.read()?.into_owned();
        let text = decode_text(&original, &origin.path.to_string_lossy())?.text;

        Ok(Editor {
            origin,
            original,
            written: layout.written.clone(),
            text: LayoutText::parse(&text)?,
        })
    }

    /// Sets a key as `--set` would: `value` is read as TOML if it can be, and else as a text. If the
    /// key is just a variable, that gets the value. It fails rather than overwrite a formula.
    pub fn set(&mut self, board: &str, key: &str, value: &str) -> Result<()> {
        let value: Value = value.parse().unwrap_or_else(|_| value.into());
        let mut tables = component_tables(&self.written).into_iter();
        let table = tables
            .find(|table| *table.name == *board)
            .ok_or_else(cannot_edit)?;
        let home_of = |key: &str| {
            let text = table.keys.get(key).and_then(Node::as_text);
            Home::of_text(text.unwrap_or_default(), &self.written)
        };

        match home_of(key) {
            Home::Formula => Err(has_formula(key)),
            Home::Variable(name) => self.text.put(&KeyPath::of_variable(&name), value),
            Home::Key => {
                // These keys say in another way what `key` says.
                let own_keys = table
                    .path
                    .find(&self.written)
                    .map_or(&[][..], Node::entries);
                let alternatives: Vec<&str> = own_keys
                    .iter()
                    .map(|entry| &*entry.key)
                    .filter(|other| (BoardKeys::notation().replaces)(key, other))
                    .collect();
                if let Some(other) = alternatives
                    .iter()
                    .find(|other| home_of(other) == Home::Formula)
                {
                    return Err(has_formula(other));
                }
                self.text
                    .put_instead(&table.path, key, value, &alternatives)
            }
        }
    }

    /// The layout as it would be once saved.
    pub fn load(&self, options: &LoadOptions) -> Result<Layout, Error> {
        self.origin.load_text(&self.text.to_string(), options)
    }

    /// The file with the changes made, in its own encoding and with its own line ends.
    pub fn finish(self) -> Result<EditedFile> {
        self.origin.check_is_editable()?;
        Ok(EditedFile {
            edited: encode_like(&self.original, &self.text.to_string()),
            original: self.original,
            path: self.origin.path,
        })
    }
}

fn has_formula(key: &str) -> Diagnostic {
    let message = format!("{key} is worked out by a formula, which is never overwritten");
    Diagnostic::error(Code::UnwritableOutput, message)
        .hint("change the formula, or a variable that it uses, by hand")
}
