//! The key `markup`.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::toml::{FromNode, Node, Reader, schema};

/// Which marks a text has.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Markup {
    #[default]
    None,
    /// Bold, italic and icons.
    Simple,
    /// Also lists and styles.
    Rich,
}

impl FromNode for Markup {
    fn from_node(node: &Node, reader: &Reader) -> Result<Markup, Error> {
        match (node.as_text().map(str::trim), reader.read(node)) {
            (_, Ok(true)) => Ok(Markup::Simple),
            (_, Ok(false)) => Ok(Markup::None),
            (Some(word), _) if word.eq_ignore_ascii_case("rich") => Ok(Markup::Rich),
            (Some(word), _) => {
                let error =
                    Diagnostic::error(Code::WrongType, format!("\"{word}\" is no kind of markup"));
                Err(error.hint("write true, false or \"rich\"").into())
            }
            (None, Err(error)) => Err(error),
        }
    }
}

schema!(Markup, |_| { "anyOf": [{ "type": "boolean" }, { "type": "string", "examples": ["rich"] }] });
