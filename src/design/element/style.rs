//! The key `style`: taking keys from `[style.NAME]` tables.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::toml::{Located, Node, Notation, OneOrMany, Reader, has_templates, merge};

/// Lays `node` over the keys of the styles that it names. A later style wins over an earlier one.
///
/// Names that are templates are left for a second call, after they have been filled in.
pub(crate) fn styled(node: &Node, notation: Notation, reader: &Reader) -> Result<Node, Error> {
    let names: OneOrMany<Located<String>> = match node.get("style") {
        Some(names) if !has_templates(names) => reader.read(names)?,
        _ => return Ok(node.clone()),
    };

    let mut merged = node.clone();
    for name in names.iter().rev() {
        let style = find_style(name, reader)?;
        merged.value = merge(style, &merged, notation).value;
    }
    Ok(merged)
}

fn find_style<'a>(name: &Located<String>, reader: &'a Reader) -> Result<&'a Node> {
    let Some(style) = reader.styles.get(name.trim()) else {
        return Err(unknown_style(name, reader));
    };

    if let Some(inner) = style.get("style") {
        return Err(style_within_style().at(&inner.place));
    }
    Ok(style)
}

fn unknown_style(name: &Located<String>, reader: &Reader) -> Diagnostic {
    let known: Vec<&String> = reader.styles.keys().collect();
    let message = format!("there is no [style.{}]", name.value);
    Diagnostic::error(Code::UnknownName, message)
        .at(&name.place)
        .suggest(name, &known, "styles")
}

fn style_within_style() -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, "a style cannot take keys from another")
        .hint("name both where they are used, as in style = [\"plain\", \"title\"]")
}
