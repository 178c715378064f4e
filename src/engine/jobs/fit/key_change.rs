//! New values for the keys of the board that is fitted.

use std::fmt;

use kurbo::Vec2;

use crate::base::diagnostics::Result;
use crate::base::length::rounded;
use crate::engine::jobs::edit::in_unit_of;
use crate::input::toml::Reader;

/// A key of `[board.NAME]` and its new value.
#[derive(Clone)]
pub(crate) struct KeyChange {
    pub key: &'static str,
    /// The variable that gets the value, if the key is just that.
    pub variable: Option<String>,
    /// The value as `--set` takes it, in which a length is in millimetres and needs no quotes.
    pub value: String,
    /// The value as it is to stand in the layout.
    pub toml: String,
    pub(super) is_length: bool,
}

impl KeyChange {
    pub(super) fn millimetres(key: &'static str, mm: f64) -> KeyChange {
        KeyChange {
            key,
            variable: None,
            value: format!("{mm}mm"),
            toml: format!("\"{mm}mm\""),
            is_length: true,
        }
    }

    /// A change to a number or a list, which `--set` takes just as a layout writes it.
    pub(super) fn plain(key: &'static str, value: impl fmt::Display) -> KeyChange {
        KeyChange {
            key,
            variable: None,
            value: value.to_string(),
            toml: value.to_string(),
            is_length: false,
        }
    }

    /// A change of `offset`, whose parts are in millimetres.
    pub(super) fn offset(offset: Vec2) -> KeyChange {
        let [left, top] = [offset.x, offset.y].map(|mm| rounded(mm, 2));
        KeyChange::plain("offset", format!(r#"["{left}mm", "{top}mm"]"#))
    }

    /// Has the length written in the unit of the `earlier` one.
    pub(super) fn keep_unit_of(&mut self, earlier: &str, reader: &Reader) -> Result<()> {
        let length = in_unit_of(reader.length(&self.value)?, earlier, reader)?;
        self.toml = format!("\"{length}\"");
        Ok(())
    }
}

/// Shows the change as a line of a layout file.
impl fmt::Display for KeyChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.variable {
            Some(name) => write!(f, "vars.{name} = {}", self.toml),
            None => write!(f, "{} = {}", self.key, self.toml),
        }
    }
}

/// The rows and columns of a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Dimensions {
    pub rows: u32,
    pub columns: u32,
}

impl Dimensions {
    /// No board is tried with fewer rows or columns.
    pub const SMALLEST: Dimensions = Dimensions {
        rows: 2,
        columns: 2,
    };

    pub fn cell_count(self) -> u32 {
        self.rows * self.columns
    }

    pub fn changes(self) -> Vec<KeyChange> {
        vec![
            KeyChange::plain("rows", self.rows),
            KeyChange::plain("columns", self.columns),
        ]
    }
}
