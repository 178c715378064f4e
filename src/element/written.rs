//! An element as the layout has it, before any data is filled in.

use std::borrow::Cow;
use std::sync::Arc;

use super::keys::{Keys, Kind, Layer};
use crate::diag::{Diagnostic, Place, Result};
use crate::read::{At, Context, Entry, FromNode, Node, OneOrMany, fold, from_node};
use crate::select::{Addresses, Condition};
use crate::template::{self, Role, Scope};

/// An element as written. One with templates is read again for each card or cell.
#[derive(Clone)]
pub(crate) struct Element {
    node: Node,
    /// Its keys, if no more than its text or file has a template.
    plain: Option<Arc<Keys>>,
    has_templates: bool,
    pub when: Option<Condition>,
    pub layer: Option<At<Layer>>,
    pub at: Option<At<Addresses>>,
}

/// `node` over the keys of the styles that it names.
pub(crate) fn styled(node: &Node, context: &Context) -> Result<Node> {
    let Some(names) = node.get("style").filter(|names| !template::is_template(names)) else {
        return Ok(node.clone());
    };
    let OneOrMany::<At<String>>(names) = context.decode(names)?;
    names.iter().rev().try_fold(node.clone(), |node, name| {
        let style = context.styles.get(name.trim()).ok_or_else(|| {
            Diagnostic::error("unknown-name", format!("there is no [style.{}]", name.value))
                .at(&name.place)
                .suggest(name, &context.styles.keys().collect::<Vec<_>>(), "styles")
        })?;
        if let Some(inner) = style.get("style") {
            return Err(Diagnostic::error("misplaced-key", "a style cannot take keys from another")
                .at(&inner.place)
                .hint("name both where they are used, as in style = [\"plain\", \"title\"]"));
        }
        Ok(node.over(style))
    })
}

/// Whether the key decides if and where the element is drawn.
fn is_read_first(entry: &Entry) -> bool {
    matches!(&*entry.key, "when" | "layer" | "at")
}

fn check_keys(node: &Node, context: &Context) -> Result<()> {
    let Some(kind) = node.get("kind").filter(|kind| !template::is_template(kind)) else { return Ok(()) };
    let known = context.decode::<Kind>(kind)?.keys();
    let Some(stray) = node.entries().iter().find(|entry| !known.contains(&&*entry.key)) else {
        return Ok(());
    };
    Err(stray
        .unknown(&known)
        .note(format!("this element's kind is \"{}\"", fold(kind.as_text().unwrap_or_default()))))
}

impl FromNode for Element {
    fn from_node(node: &Node, context: &Context) -> Result<Element> {
        if !node.is_table() {
            return Err(node.mismatch("a table such as { kind = \"text\", text = \"Hello\" }"));
        }
        let node = styled(node, context)?;
        check_keys(&node, context)?;
        let mut element = Element {
            when: node.get("when").map(|when| context.decode(when)).transpose()?,
            layer: node.get("layer").map(|layer| context.decode(layer)).transpose()?,
            at: node.get("at").map(|at| context.decode(at)).transpose()?,
            plain: None,
            has_templates: false,
            node: node.retaining(|entry| !is_read_first(entry)),
        };
        // What needs no data is checked now, even if the element is never drawn.
        let plain = element.node.retaining(|entry| !template::is_template(&entry.node));
        let mut templated =
            element.node.entries().iter().filter(|entry| plain.get(&entry.key).is_none()).peekable();
        element.has_templates = templated.peek().is_some();
        if templated.all(|entry| matches!(&*entry.key, "text" | "file") && entry.node.as_text().is_some()) {
            element.plain = Some(Arc::new(context.decode(&element.node)?));
        } else if plain.get("kind").is_some() {
            context.decode::<Keys>(&plain)?;
        }
        Ok(element)
    }
}
from_node!(Element, |g| { "allOf": [g.subschema_for::<Keys>()] });

impl Element {
    pub fn place(&self) -> &Place {
        &self.node.place
    }

    /// Whether it is an image or a rectangle that fills the piece, or an image under a board's cells.
    pub fn is_backdrop(&self) -> bool {
        let kind = self.node.get("kind").and_then(Node::as_text).map(fold).unwrap_or_default();
        let has_box = self.at.is_some()
            || ["x", "y", "right", "bottom", "width", "height", "size", "stroke"]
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
    pub(super) fn keys(&self, context: &Context, scope: &dyn Scope) -> Result<Option<Cow<'_, Keys>>> {
        if !self.when.as_ref().map_or(Ok(true), |when| when.holds(scope))? {
            return Ok(None);
        }
        if let Some(keys) = &self.plain {
            let mut keys = Cow::Borrowed(&**keys);
            // The usual case, which needs no second reading of all the keys.
            if self.has_templates {
                let Keys { text, file, .. } = keys.to_mut();
                for (key, role) in [(text, Role::Text), (file, Role::File)]
                    .into_iter()
                    .filter_map(|(key, role)| Some((key.as_mut()?, role)))
                {
                    let field = template::fill(key, scope, role).map_err(|error| error.at(&key.place))?;
                    (key.value, key.place) = (field.text, field.place.unwrap_or_else(|| key.place.clone()));
                }
            }
            return Ok(Some(keys));
        }
        let mut node = template::expand(&self.node, scope)?;
        if ["style", "kind"].iter().any(|key| self.node.get(key).is_some_and(template::is_template)) {
            node = template::expand(&styled(&node, context)?, scope)?;
            check_keys(&node, context)?;
            if let Some(early) = node.entries().iter().find(|entry| is_read_first(entry)) {
                let message = format!("\"{}\" cannot come from a style that a column chooses", early.key);
                return Err(Diagnostic::error("misplaced-key", message)
                    .at(&early.place)
                    .hint("move it to the element"));
            }
        }
        Ok(Some(Cow::Owned(context.decode(&node)?)))
    }
}
