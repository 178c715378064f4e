//! An element as the layout has it, before any data is filled in.

use std::borrow::Cow;
use std::sync::Arc;

use super::keys::{ElementKeys, Kind, Layer};
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::design::select::{Addresses, Condition};
use crate::input::template::{NodeTemplate, Scope};
use crate::input::toml::Notation;
use crate::input::toml::merge;
use crate::input::toml::{Entry, FromNode, Located, Node, OneOrMany, Reader, normalize, schema};

/// An element as written. One with templates is read again for each card or cell.
#[derive(Clone)]
pub(crate) struct Element {
    node: Node,
    template: NodeTemplate,
    /// Its keys, if no more than its text or file has a template.
    plain: Option<Arc<ElementKeys>>,
    has_templates: bool,
    pub when: Option<Condition>,
    pub layer: Option<Located<Layer>>,
    pub at: Option<Located<Addresses>>,
}

/// `node` over the keys of the styles that it names.
pub(crate) fn styled(node: &Node, notation: Notation, reader: &Reader) -> Result<Node, Error> {
    let Some(names) = node.get("style").filter(|names| !is_template(names)) else {
        return Ok(node.clone());
    };
    let OneOrMany::<Located<String>>(names) = reader.read(names)?;
    names.iter().rev().try_fold(node.clone(), |node, name| {
        let style = reader.styles.get(name.trim()).ok_or_else(|| {
            Diagnostic::error(
                Code::UnknownName,
                format!("there is no [style.{}]", name.value),
            )
            .at(&name.place)
            .suggest(name, &reader.styles.keys().collect::<Vec<_>>(), "styles")
        })?;
        if let Some(inner) = style.get("style") {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                "a style cannot take keys from another",
            )
            .at(&inner.place)
            .hint("name both where they are used, as in style = [\"plain\", \"title\"]")
            .into());
        }
        Ok(Node {
            place: node.place.clone(),
            ..merge(style, &node, notation)
        })
    })
}

/// Whether the key decides if and where the element is drawn.
fn is_read_first(entry: &Entry) -> bool {
    matches!(&*entry.key, "when" | "layer" | "at")
}

fn is_template(node: &Node) -> bool {
    !NodeTemplate::parse(node, Notation::PLAIN).is_plain()
}

fn check_keys(node: &Node, reader: &Reader) -> Result<(), Error> {
    let Some(kind) = node.get("kind").filter(|kind| !is_template(kind)) else {
        return Ok(());
    };
    let known = reader.read::<Kind>(kind)?.keys();
    let Some(stray) = node
        .entries()
        .iter()
        .find(|entry| !known.contains(&&*entry.key))
    else {
        return Ok(());
    };
    Err(stray
        .unknown(&known)
        .note(format!(
            "this element's kind is \"{}\"",
            normalize(kind.as_text().unwrap_or_default())
        ))
        .into())
}

impl FromNode for Element {
    fn from_node(node: &Node, reader: &Reader) -> Result<Element, Error> {
        if !node.is_table() {
            return Err(node
                .mismatch("a table such as { kind = \"text\", text = \"Hello\" }")
                .into());
        }
        let node = styled(node, ElementKeys::notation(), reader)?;
        check_keys(&node, reader)?;
        let mut element = Element {
            when: node.get("when").map(|when| reader.read(when)).transpose()?,
            layer: node
                .get("layer")
                .map(|layer| reader.read(layer))
                .transpose()?,
            at: node.get("at").map(|at| reader.read(at)).transpose()?,
            plain: None,
            has_templates: false,
            template: NodeTemplate::parse(
                &node.retaining(|entry| !is_read_first(entry)),
                ElementKeys::notation(),
            ),
            node: node.retaining(|entry| !is_read_first(entry)),
        };
        // What needs no data is checked now, even if the element is never drawn.
        let plain = element.node.retaining(|entry| !is_template(&entry.node));
        let mut templated = element
            .node
            .entries()
            .iter()
            .filter(|entry| plain.get(&entry.key).is_none())
            .peekable();
        element.has_templates = templated.peek().is_some();
        if templated
            .all(|entry| matches!(&*entry.key, "text" | "file") && entry.node.as_text().is_some())
        {
            element.plain = Some(Arc::new(reader.read(&element.node)?));
        } else if plain.get("kind").is_some() {
            reader.read::<ElementKeys>(&plain)?;
        }
        Ok(element)
    }

    fn notation() -> Notation {
        ElementKeys::notation()
    }
}
schema!(Element, |generator| { "allOf": [generator.subschema_for::<ElementKeys>()] });

impl Element {
    /// The columns or facts that its templates and its condition use.
    pub fn names(&self) -> Vec<&str> {
        let mut names = self.template.names();
        names.extend(self.when.iter().flat_map(Condition::names));
        names
    }

    pub fn place(&self) -> &Place {
        &self.node.place
    }

    /// Whether it is an image or a rectangle that fills the piece, or an image under a board's cells.
    pub fn is_backdrop(&self) -> bool {
        let kind = self
            .node
            .get("kind")
            .and_then(Node::as_text)
            .map(normalize)
            .unwrap_or_default();
        let has_box = self.at.is_some()
            || [
                "x", "y", "right", "bottom", "width", "height", "size", "stroke",
            ]
            .iter()
            .any(|key| self.node.get(key).is_some());
        kind == "image" && self.layer.as_deref() == Some(&Layer::Under)
            || (kind == "image" || kind == "rect") && !has_box
    }

    /// Whether it looks the same on every card or cell that it is drawn on.
    pub fn is_fixed(&self) -> bool {
        !self.has_templates && self.when.is_none()
    }

    /// Its keys with the templates filled in, or `None` if its condition does not hold.
    pub(super) fn keys(
        &self,
        reader: &Reader,
        scope: &dyn Scope,
    ) -> Result<Option<Cow<'_, ElementKeys>>, Error> {
        if !self
            .when
            .as_ref()
            .map_or(Ok(true), |when| when.holds(scope))?
        {
            return Ok(None);
        }
        if let Some(keys) = &self.plain {
            return Ok(Some(Cow::Borrowed(&**keys)));
        }
        let mut node = self.template.fill(scope)?;
        if ["style", "kind"]
            .iter()
            .any(|key| self.node.get(key).is_some_and(is_template))
        {
            node = NodeTemplate::parse(
                &styled(&node, ElementKeys::notation(), reader)?,
                ElementKeys::notation(),
            )
            .fill(scope)?;
            check_keys(&node, reader)?;
            if let Some(early) = node.entries().iter().find(|entry| is_read_first(entry)) {
                let message = format!(
                    "\"{}\" cannot come from a style that a column chooses",
                    early.key
                );
                return Err(Diagnostic::error(Code::MisplacedKey, message)
                    .at(&early.place)
                    .hint("move it to the element")
                    .into());
            }
        }
        Ok(Some(Cow::Owned(reader.read(&node)?)))
    }
}
