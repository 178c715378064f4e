//! The `[part.NAME]` tables of a layout: lists of elements that can be placed by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::local_scope::{Argument, is_parameter};
use super::needs::Needs;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::template::{Field, Scope, TextUse};
use crate::input::toml::{FromNode, Located, Named, Node, NodeTemplate, Notation, Reader, schema};

/// All the parts of a layout. `E` is what they hold; this module need not know how it is drawn.
pub(crate) struct PartTable<E: ?Sized> {
    by_name: BTreeMap<String, Part<E>>,
}

/// One `[part.NAME]`.
pub(super) struct Part<E: ?Sized> {
    /// Its parameters, with their defaults.
    pub parameters: Parameters,
    pub elements: Vec<Arc<E>>,
    /// What its elements and defaults depend on, without the parts that they place.
    pub needs: Needs,
}

impl<E: ?Sized> PartTable<E> {
    pub(super) fn new(by_name: BTreeMap<String, Part<E>>) -> PartTable<E> {
        PartTable { by_name }
    }

    pub(super) fn find(&self, name: &Located<String>) -> Result<&Part<E>> {
        match self.by_name.get(name.trim()) {
            Some(part) => Ok(part),
            None => Err(unknown_part(name, self.by_name.keys().collect())),
        }
    }

    /// `needs`, and those of every part that it leads to.
    pub(super) fn with_those_of_parts(&self, needs: &Needs) -> Needs {
        let mut all = needs.clone();
        let mut added = BTreeSet::new();

        loop {
            let mut parts = self.by_name.iter();
            let next = parts.find(|(name, _)| all.may_place(name) && !added.contains(name));
            let Some((name, part)) = next else {
                return all;
            };

            all.add(&part.needs.clone().binding(is_parameter));
            added.insert(name);
        }
    }
}

impl<E: ?Sized> Default for PartTable<E> {
    fn default() -> PartTable<E> {
        PartTable::new(BTreeMap::new())
    }
}

impl<E: ?Sized> Part<E> {
    /// The value of each parameter: the `given` one, or else its default as `scope` fills it in.
    pub fn arguments(&self, given: &Parameters, scope: &dyn Scope) -> Result<Vec<Argument>> {
        let declared = &self.parameters.list;
        if let Some(stray) = given
            .list
            .iter()
            .find(|one| !self.parameters.has(&one.name))
        {
            return Err(unknown_parameter(&stray.name, declared));
        }

        let mut arguments = Vec::with_capacity(declared.len());
        for default in declared {
            let chosen = given.find(&default.name).unwrap_or(default);
            arguments.push(chosen.argument(scope)?);
        }
        Ok(arguments)
    }
}

/// The key `with`: a value for each of some names.
#[derive(Default)]
pub(super) struct Parameters {
    list: Vec<Parameter>,
}

struct Parameter {
    name: Located<String>,
    value: NodeTemplate,
}

impl Parameters {
    /// The names that the values' templates use.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().flat_map(|one| one.value.names())
    }

    fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn find(&self, name: &str) -> Option<&Parameter> {
        self.list.iter().find(|one| one.name.value == name)
    }
}

impl Parameter {
    fn argument(&self, scope: &dyn Scope) -> Result<Argument> {
        let filled = self.value.fill(scope)?;
        let value = Field {
            text: filled.scalar().unwrap_or_default(),
            place: Some(filled.place),
            translation: self.value.translation(scope)?,
            ..Field::default()
        };

        Ok(Argument {
            name: self.name.value.clone(),
            value,
        })
    }
}

impl FromNode for Parameters {
    fn from_node(node: &Node, reader: &Reader) -> Result<Parameters, Error> {
        let named: Named<Node> = reader.read(node)?;

        let mut list = Vec::new();
        for entry in named.entries {
            if entry.value.scalar().is_none() {
                return Err(entry.value.mismatch("a text or a number").into());
            }
            list.push(Parameter {
                name: entry.name,
                value: NodeTemplate::parse(&entry.value, Notation::PLAIN, reader),
            });
        }
        Ok(Parameters { list })
    }

    fn notation() -> Notation {
        Notation {
            under: |_| Notation {
                text_use: TextUse::Argument,
                ..Notation::free()
            },
            ..Notation::free()
        }
    }
}

schema!(Parameters, |_| {
    "type": "object",
    "additionalProperties": { "type": ["string", "number", "boolean"] },
});

fn unknown_part(name: &Located<String>, known: Vec<&String>) -> Diagnostic {
    let message = format!("there is no [part.{}]", name.value);
    Diagnostic::error(Code::UnknownName, message)
        .at(&name.place)
        .suggest(name, &known, "parts")
}

fn unknown_parameter(name: &Located<String>, declared: &[Parameter]) -> Diagnostic {
    let message = format!("the part has no parameter \"{}\"", name.value);
    let error = Diagnostic::error(Code::UnknownKey, message).at(&name.place);

    if declared.is_empty() {
        return error.hint("list it, with its default, in the with of the [part.NAME] table");
    }
    let known: Vec<&String> = declared.iter().map(|one| &one.name.value).collect();
    error.suggest(name, &known, "parameters")
}
