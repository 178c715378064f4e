//! Values that hold other values: options, lists, and tables of the user's own names.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Deref;

use super::node::{Node, Value};
use super::notation::Notation;
use super::reader::{FromNode, Reader};
use super::schema::schema;
use crate::base::diagnostics::{Code, Diagnostic, Error, Located};

impl<T: FromNode> FromNode for Option<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        reader.read(node).map(Some)
    }

    fn when_left_out() -> Option<Self> {
        Some(None)
    }

    fn notation() -> Notation {
        T::notation()
    }
}

impl<T: FromNode> FromNode for Box<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        reader.read(node).map(Box::new)
    }

    fn notation() -> Notation {
        T::notation()
    }
}

impl<T: FromNode> FromNode for Located<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        Ok(Located {
            value: reader.read(node)?,
            place: node.place.clone(),
        })
    }

    fn notation() -> Notation {
        T::notation()
    }
}

schema!(Located<T>, |generator| { "allOf": [generator.subschema_for::<T>()] });

impl<T: FromNode> FromNode for Vec<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        let items = node.as_list().ok_or_else(|| node.mismatch("a list"))?;
        reader.read_each(items)
    }

    fn when_left_out() -> Option<Self> {
        Some(Vec::new())
    }

    fn notation() -> Notation {
        T::notation()
    }
}

impl<T: FromNode, const N: usize> FromNode for [T; N] {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        let wrong_length = || node.mismatch(&format!("a list of {N} values")).into();
        match node.as_list() {
            Some(items) if items.len() == N => {
                let values = reader.read_each(items)?;
                values.try_into().map_err(|_| wrong_length())
            }
            _ => Err(wrong_length()),
        }
    }

    fn notation() -> Notation {
        T::notation()
    }
}

/// A list, or one item without the brackets.
#[derive(Clone, Debug)]
pub(crate) struct OneOrMany<T>(pub Vec<T>);

impl<T> OneOrMany<T> {
    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: FromNode> FromNode for OneOrMany<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        let items = node.as_list().unwrap_or(std::slice::from_ref(node));
        reader.read_each(items).map(OneOrMany)
    }

    fn notation() -> Notation {
        T::notation()
    }
}

schema!(OneOrMany<T>, |generator| {
    "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]
});

/// A table whose keys the user chose, in the order of the file.
#[derive(Clone, Debug)]
pub(crate) struct Named<T> {
    pub entries: Vec<NamedValue<T>>,
}

/// One entry of a [`Named`] table.
#[derive(Clone, Debug)]
pub(crate) struct NamedValue<T> {
    pub name: Located<String>,
    pub value: T,
}

impl<T: FromNode> FromNode for Named<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        let entries = node.table_entries()?;
        let values = reader.read_each(entries.iter().map(|entry| &entry.node))?;

        let names = entries.iter().map(|entry| Located {
            value: entry.key.to_string(),
            place: entry.place.clone(),
        });
        let entries = names
            .zip(values)
            .map(|(name, value)| NamedValue { name, value })
            .collect();
        Ok(Named { entries })
    }

    fn notation() -> Notation {
        Notation {
            has_user_keys: true,
            under: |_| T::notation(),
            ..Notation::PLAIN
        }
    }
}

schema!(Named<T>, |generator| {
    "type": "object",
    "additionalProperties": generator.subschema_for::<T>()
});

/// A table whose keys the user chose, where their order does not matter.
impl<T: FromNode> FromNode for BTreeMap<String, T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        let Named { entries } = reader.read(node)?;
        let pairs = entries
            .into_iter()
            .map(|entry| (entry.name.value, entry.value));
        Ok(pairs.collect())
    }

    fn notation() -> Notation {
        Named::<T>::notation()
    }
}

/// Two values, across and down: a list, or on the command line `1.5mm,-0.5mm`.
#[derive(Clone, Debug)]
pub(crate) struct Pair<T>(pub [T; 2]);

impl<T: FromNode> FromNode for Pair<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
        let Some(text) = node.as_text() else {
            return reader.read(node).map(Pair);
        };

        let text = text.trim().trim_start_matches('[').trim_end_matches(']');
        let Some(comma) = separating_comma(text) else {
            let message = format!("expected two lengths, across and down, found \"{text}\"");
            let error = Diagnostic::error(Code::WrongType, message)
                .hint("give each its unit, even 0, and put a comma between them");
            return Err(error.into());
        };

        let read_part = |part: &str| {
            reader.read(&Node {
                value: Value::Data(part.trim().into()),
                place: node.place.clone(),
            })
        };
        let across = read_part(&text[..comma])?;
        let down = read_part(&text[comma + 1..])?;
        Ok(Pair([across, down]))
    }
}

schema!(Pair<T>, |generator| {
    "anyOf": [generator.subschema_for::<[T; 2]>(), { "type": "string" }]
});

/// Finds the comma between two lengths, as opposed to a decimal comma within one.
fn separating_comma(text: &str) -> Option<usize> {
    let is_digit = |c: char| c.is_ascii_digit();

    for (position, _) in text.match_indices(',') {
        let follows_unit = !text[..position].trim_end().ends_with(is_digit);
        if follows_unit {
            return Some(position);
        }
    }

    // A bare 0 needs no unit, but "0,5mm" is one length.
    let rest = text.strip_prefix("0,")?;
    if rest.trim() == "0" || !rest.starts_with(is_digit) {
        text.find(',')
    } else {
        None
    }
}

/// Stands for a `T` that is read in a later step. It has the notation and the schema of a `T`.
pub(crate) struct Unread<T>(PhantomData<T>);

impl<T: FromNode> FromNode for Unread<T> {
    fn from_node(_: &Node, _: &Reader) -> Result<Self, Error> {
        Ok(Unread(PhantomData))
    }

    fn notation() -> Notation {
        Notation {
            keeps_braces: true,
            ..T::notation()
        }
    }
}

impl<T: schemars::JsonSchema> schemars::JsonSchema for Unread<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<T>()
    }
}
