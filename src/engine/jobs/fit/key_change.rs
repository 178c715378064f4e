//! A new value for one key of the board that is fitted.

use std::fmt;

/// A key of `[board.NAME]` and its new value.
pub(crate) struct KeyChange {
    pub key: &'static str,
    /// The value as `--set` takes it, in which a length needs no quotes.
    pub value: String,
}

impl KeyChange {
    pub(super) fn millimetres(key: &'static str, mm: f64) -> KeyChange {
        KeyChange {
            key,
            value: format!("{mm}mm"),
        }
    }

    pub(super) fn count(key: &'static str, count: u32) -> KeyChange {
        KeyChange {
            key,
            value: count.to_string(),
        }
    }
}

/// Shows the change as a line of a layout file.
impl fmt::Display for KeyChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.value.ends_with("mm") {
            write!(f, "{} = \"{}\"", self.key, self.value)
        } else {
            write!(f, "{} = {}", self.key, self.value)
        }
    }
}
