//! The names of a table's columns, and how they are matched.

use std::sync::Arc;

const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// A name as it is matched: letter case and spacing do not count.
pub(crate) fn name_key(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|c: char| c.is_whitespace() || c == ZERO_WIDTH_SPACE)
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ").to_lowercase()
}

/// The columns of a table, from left to right. A file may leave a name blank, or give it twice.
#[derive(Default)]
pub(super) struct Columns {
    names: Vec<Arc<str>>,
    keys: Vec<String>,
}

impl Columns {
    /// Adds a column at the right.
    pub fn push(&mut self, name: &str) {
        self.names.push(name.into());
        self.keys.push(name_key(name));
    }

    /// The names as they are written.
    pub fn names(&self) -> &[Arc<str>] {
        &self.names
    }

    /// The [`name_key`] of each name.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    pub fn has(&self, name: &str) -> bool {
        self.keys.contains(&name_key(name))
    }

    /// The indices of the columns whose names have this `key`.
    pub fn matching(&self, key: &str) -> impl Iterator<Item = usize> {
        (0..self.keys.len()).filter(move |&index| self.keys[index] == key)
    }
}
