//! The error for a key that is spelled correctly, but means nothing where it stands.

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::input::toml::Located;

/// Fails if `key` is given. The message is its `name`, followed by `reason`.
pub(super) fn refuse_if_given<T>(key: &Option<Located<T>>, name: &str, reason: &str) -> Result<()> {
    match key {
        Some(key) => Err(misplaced_key(name, reason, &key.place)),
        None => Ok(()),
    }
}

pub(super) fn misplaced_key(name: &str, reason: &str, place: &Place) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, format!("\"{name}\" {reason}"))
        .at(place)
        .hint(format!("remove {name}"))
}
