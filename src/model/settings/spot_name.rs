//! The name of the spot colour that a die line is drawn in.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::toml::{FromNode, Node, Notation, Reader, normalize, schema};

/// In a PDF, these names print on no plate, on all of them, or on that of one of the four inks.
const RESERVED: &[&str] = &["none", "all", "cyan", "magenta", "yellow", "black"];

/// The longest name, in bytes. It keeps within the 127 that a PDF allows.
const MAX_LENGTH: usize = 100;

/// A name that a spot colour can have.
#[derive(Clone, Debug)]
pub(crate) struct SpotName(pub String);

impl FromNode for SpotName {
    fn from_node(node: &Node, _: &Reader) -> Result<SpotName, Error> {
        let name = node.text("a name such as \"CutContour\"")?.trim();

        if !is_usable(name) {
            return Err(unusable_name(name).into());
        }
        Ok(SpotName(name.to_owned()))
    }

    fn notation() -> Notation {
        Notation::VERBATIM
    }
}

schema!(SpotName, |_| { "type": "string" });

fn is_usable(name: &str) -> bool {
    let word = normalize(name);

    !word.is_empty()
        && !RESERVED.contains(&word.as_str())
        && name.len() <= MAX_LENGTH
        && !name.contains(char::is_control)
}

fn unusable_name(name: &str) -> Diagnostic {
    let message = format!("\"{name}\" cannot be the name of a spot colour");
    Diagnostic::error(Code::BadColor, message)
        .hint("use the name that the cutter or the shop asks for, such as \"CutContour\"")
}
