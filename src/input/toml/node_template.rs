//! A value of any shape with templates in it, such as an element whose colour comes from a column.

use std::sync::Arc;

use super::node::{Entry, Node, Value};
use super::notation::{Blank, Notation};
use super::reader::Reader;
use crate::base::diagnostics::{Located, Place, Result};
use crate::input::template::{Scope, Template, TextUse, Translation, has_braces};

/// A node whose templates have been parsed. Filling it in gives a node that is ready to be read.
#[derive(Clone)]
pub(crate) enum NodeTemplate {
    /// A value with no template anywhere in it.
    Plain(Node),
    Text(Template, TextUse),
    /// The name of a file stays a template, as whatever opens the file must know of blanks in it.
    FileName(Template, Node),
    /// So does a part's argument that may be translated, as the part needs it in both languages.
    Argument(Template, Node),
    List(Vec<NodeTemplate>, Place),
    Table(Vec<EntryTemplate>, Place),
}

/// One key of a table that has templates.
#[derive(Clone)]
pub(crate) struct EntryTemplate {
    key: Arc<str>,
    key_place: Place,
    value: NodeTemplate,
    blank: Blank,
}

/// Whether there is a template anywhere in `node`. What data has filled in is none.
pub(crate) fn has_templates(node: &Node) -> bool {
    match &node.value {
        Value::Text(text) => has_braces(text),
        Value::List(items) => items.iter().any(has_templates),
        Value::Table(entries) => entries.iter().any(|entry| has_templates(&entry.node)),
        Value::Data(_) | Value::Integer(_) | Value::Float(_) | Value::Bool(_) => false,
    }
}

impl NodeTemplate {
    /// `notation` is that of the type which the filled node will be read as.
    pub fn parse(node: &Node, notation: Notation, reader: &Reader) -> NodeTemplate {
        if !has_templates(node) {
            return NodeTemplate::Plain(node.clone());
        }

        let template = |text| Template::parse(text, &node.place, &reader.variables);
        match &node.value {
            Value::Text(text) if notation.text_use == TextUse::FileName => {
                NodeTemplate::FileName(template(text), node.clone())
            }
            Value::Text(text)
                if notation.text_use == TextUse::Argument
                    && reader.variables.translator.has_language() =>
            {
                NodeTemplate::Argument(template(text), node.clone())
            }
            Value::Text(text) => NodeTemplate::Text(template(text), notation.text_use),
            Value::List(items) => {
                let items = items
                    .iter()
                    .map(|item| NodeTemplate::parse(item, notation, reader));
                NodeTemplate::List(items.collect(), node.place.clone())
            }
            Value::Table(entries) => {
                let entries = entries
                    .iter()
                    .map(|entry| EntryTemplate::parse(entry, notation, reader));
                NodeTemplate::Table(entries.collect(), node.place.clone())
            }
            _ => NodeTemplate::Plain(node.clone()),
        }
    }

    /// The names that its templates use.
    pub fn names(&self) -> Vec<&str> {
        match self {
            NodeTemplate::Plain(_) => Vec::new(),
            NodeTemplate::Text(template, _)
            | NodeTemplate::FileName(template, _)
            | NodeTemplate::Argument(template, _) => template.names().collect(),
            NodeTemplate::List(items, _) => items.iter().flat_map(NodeTemplate::names).collect(),
            NodeTemplate::Table(entries, _) => entries
                .iter()
                .flat_map(|entry| entry.value.names())
                .collect(),
        }
    }

    /// What it gives in the layout's language, if it is a text that has a translation.
    pub fn translation(&self, scope: &dyn Scope) -> Result<Option<Arc<Translation>>> {
        match self {
            NodeTemplate::Text(template, _) if template.may_be_translated() => {
                Ok(template.value(scope)?.translation)
            }
            _ => Ok(None),
        }
    }

    /// The node with every name replaced by what `scope` has under it.
    pub fn fill(&self, scope: &dyn Scope) -> Result<Node> {
        match self {
            NodeTemplate::Plain(node) => Ok(node.clone()),
            NodeTemplate::FileName(template, node) => {
                template.fill(scope, TextUse::FileName)?;
                Ok(node.clone())
            }
            NodeTemplate::Argument(template, node) => {
                let filled = template.fill(scope, TextUse::Argument)?;
                let is_blank = filled.value.trim().is_empty();
                Ok(if is_blank { data(filled) } else { node.clone() })
            }
            NodeTemplate::Text(template, text_use) => template.fill(scope, *text_use).map(data),
            NodeTemplate::List(items, place) => {
                let items = items.iter().map(|item| item.fill(scope));
                Ok(Node {
                    value: Value::List(Arc::new(items.collect::<Result<_>>()?)),
                    place: place.clone(),
                })
            }
            NodeTemplate::Table(entries, place) => {
                let mut filled = Vec::with_capacity(entries.len());
                for entry in entries {
                    if let Some(entry) = entry.fill(scope)? {
                        filled.push(entry);
                    }
                }
                Ok(Node::table(filled, place))
            }
        }
    }
}

fn data(filled: Located<String>) -> Node {
    Node {
        value: Value::Data(filled.value.into()),
        place: filled.place,
    }
}

impl EntryTemplate {
    fn parse(entry: &Entry, table_notation: Notation, reader: &Reader) -> EntryTemplate {
        let notation = (table_notation.under)(&entry.key);
        EntryTemplate {
            key: entry.key.clone(),
            key_place: entry.place.clone(),
            value: NodeTemplate::parse(&entry.node, notation, reader),
            blank: notation.blank,
        }
    }

    /// Gives `None` if a blank leaves the key out.
    fn fill(&self, scope: &dyn Scope) -> Result<Option<Entry>> {
        let mut node = self.value.fill(scope)?;

        if let Value::Data(text) = &node.value
            && text.trim().is_empty()
        {
            match self.blank {
                Blank::LeftOut => return Ok(None),
                Blank::Kept => {}
                Blank::Means(stand_in) => node.value = Value::Data(stand_in.into()),
            }
        }

        Ok(Some(Entry {
            key: self.key.clone(),
            place: self.key_place.clone(),
            node,
        }))
    }
}
