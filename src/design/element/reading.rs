//! When and how the keys of an element are read, which depends on which of them have templates.

use std::sync::Arc;

use super::kinds::{CheckedElement, Kind};
use super::style::styled;
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::input::template::{Scope, TextUse};
use crate::input::toml::{Entry, FromNode, Node, NodeTemplate, Reader, has_templates, normalize};

/// How far an element's keys have been read with the layout.
#[derive(Clone)]
pub(super) enum Reading {
    /// They are all read, since only the text or the file can have a template.
    Done(Arc<CheckedElement>),
    /// They are filled in and read for each card or cell.
    AfterFilling,
    /// The data also chooses the style or the kind, so styles too are applied each time.
    AfterStyling,
}

impl Reading {
    /// Reads as much of an element as can be read without data.
    pub fn begin(node: &Node, reader: &Reader) -> Result<Reading, Error> {
        if !node.entries().iter().any(needs_data) {
            return Ok(Reading::Done(Arc::new(reader.read(node)?)));
        }

        // The keys that have no template are checked now, even if the element is never drawn.
        let plain = node.retaining(|entry| !has_templates(&entry.node));
        if plain.get("kind").is_some() {
            reader.read::<CheckedElement>(&plain)?;
        }

        let is_template = |key: &str| node.get(key).is_some_and(has_templates);
        if is_template("style") || is_template("kind") {
            Ok(Reading::AfterStyling)
        } else {
            Ok(Reading::AfterFilling)
        }
    }

    /// The element that `template` gives for one card or cell.
    pub fn finish(
        &self,
        template: &NodeTemplate,
        scope: &dyn Scope,
        reader: &Reader,
    ) -> Result<Arc<CheckedElement>, Error> {
        let filled = match self {
            Reading::Done(element) => return Ok(element.clone()),
            Reading::AfterFilling => template.fill(scope)?,
            Reading::AfterStyling => fill_and_style(template, scope, reader)?,
        };
        reader.read(&filled).map(Arc::new)
    }
}

/// The element's kind, once it is known to take all the keys. `None` if it is not there or is a
/// template.
pub(super) fn checked_kind(node: &Node, reader: &Reader) -> Result<Option<Kind>, Error> {
    let word = match node.get("kind") {
        Some(word) if !has_templates(word) => word,
        _ => return Ok(None),
    };
    let kind: Kind = reader.read(word)?;

    match node.entries().iter().find(|entry| !kind.takes(&entry.key)) {
        Some(stray) => Err(unknown_key(stray, kind, word).into()),
        None => Ok(Some(kind)),
    }
}

/// Whether the key decides if and where the element is drawn.
pub(super) fn is_read_first(entry: &Entry) -> bool {
    matches!(&*entry.key, "when" | "layer" | "at")
}

/// Fails if a style has given `styled` a `draw` list that the `written` element lacks. Its elements
/// could take the same style, without end.
pub(super) fn refuse_draw_from_style(styled: &Node, written: &Node) -> Result<(), Error> {
    match styled.get("draw") {
        Some(list) if written.get("draw").is_none() => Err(draw_in_style().at(&list.place).into()),
        _ => Ok(()),
    }
}

/// Fills in the element's templates, and then those of the styles that the data has chosen.
fn fill_and_style(
    template: &NodeTemplate,
    scope: &dyn Scope,
    reader: &Reader,
) -> Result<Node, Error> {
    let notation = CheckedElement::notation();
    let written = template.fill(scope)?;
    let merged = styled(&written, notation, reader)?;

    // Only the merge tells which of a style's templates are used, so they are parsed here.
    let filled = NodeTemplate::parse(&merged, notation, reader).fill(scope)?;
    checked_kind(&filled, reader)?;
    refuse_draw_from_style(&filled, &written)?;

    if let Some(entry) = filled.entries().iter().find(|entry| is_read_first(entry)) {
        return Err(chosen_too_late(entry).into());
    }
    Ok(filled)
}

/// Whether a key cannot be read until it is filled in. Words and the name of a file can: they are
/// read as templates, and filled in when the element is drawn.
fn needs_data(entry: &Entry) -> bool {
    let notation = (CheckedElement::notation().under)(&entry.key);
    let is_read_as_template = notation.text_use != TextUse::Other && entry.node.as_text().is_some();
    has_templates(&entry.node) && !is_read_as_template
}

/// `word` is the value of the key `kind`.
fn unknown_key(stray: &Entry, kind: Kind, word: &Node) -> Diagnostic {
    let known: Vec<&str> = kind.keys().iter().map(|key| key.name.as_str()).collect();
    let word = normalize(word.as_text().unwrap_or_default());
    stray
        .unknown(&known)
        .note(format!("this element's kind is \"{word}\""))
}

fn chosen_too_late(entry: &Entry) -> Diagnostic {
    let key = &entry.key;
    let message = format!("\"{key}\" cannot come from a style that a column chooses");
    Diagnostic::error(Code::MisplacedKey, message)
        .at(&entry.place)
        .hint("move it to the element")
}

fn draw_in_style() -> Diagnostic {
    Diagnostic::error(
        Code::MisplacedKey,
        "an element cannot take draw from a style",
    )
    .hint("put the list in a [part.NAME], and place that with kind = \"part\"")
}
