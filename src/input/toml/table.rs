//! Tables whose keys the layout format fixes.

use super::node::{Entry, Node};
use super::notation::Notation;
use super::reader::{FromNode, MOST_MISTAKES, Reader};
use crate::base::diagnostics::{Code, Diagnostic, Error};

/// Declares a struct that is read from a table, with a key for each field. The doc comments become
/// the descriptions in the JSON Schema.
///
/// ```text
/// keys! {
///     /// A round mark.
///     struct DotKeys {
///         /// Its diameter.
///         size: Option<Positive>,
///     }
/// }
/// ```
///
/// A key may be left out if its type is an `Option` or a `Vec`. Four of serde's attributes work on
/// a field, each in a `#[serde(…)]` of its own: `default`, `rename = "…"`, `skip`, and `flatten` to
/// take in a group of keys that several tables share. After the struct, `replaces = function;` says
/// which keys drop others when tables are merged.
///
/// serde's own derive cannot do this job: it stops at the first mistake, and has no way to hand a
/// value its place or the layout's colours and scale.
macro_rules! keys {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#$attribute:tt)* $field_visibility:vis $field:ident: $type:ty,)*
        }
        $(replaces = $replaces:path;)?
    ) => {
        #[derive(schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        $(#[$meta])*
        $visibility struct $name {
            $($(#$attribute)* $field_visibility $field: $type,)*
        }

        // The block keeps these imports to itself.
        const _: () = {
            use std::sync::LazyLock;

            use $crate::base::diagnostics::Error;
            use $crate::input::toml::node::Node;
            use $crate::input::toml::notation::Notation;
            use $crate::input::toml::reader::{FromNode, Reader};
            use $crate::input::toml::table::{Field, Key, Keys, TableReader, field_kind, key_name};

            impl Keys for $name {
                fn keys() -> &'static [Key] {
                    static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
                        [$(<field_kind!($($attribute)*) as Field<$type>>::keys(
                            key_name!($field $($attribute)*),
                        ),)*]
                        .concat()
                    });
                    &KEYS
                }

                fn take(table: &mut TableReader) -> Option<Self> {
                    // Every field is read before any may fail, so that all mistakes are found.
                    $(let $field = <field_kind!($($attribute)*) as Field<$type>>::take(
                        table,
                        key_name!($field $($attribute)*),
                    );)*
                    match ($($field,)*) {
                        ($(Some($field),)*) => Some(Self { $($field,)* }),
                        _ => None,
                    }
                }
            }

            impl FromNode for $name {
                fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error> {
                    TableReader::read(node, reader)
                }

                fn notation() -> Notation {
                    Notation {
                        under: |key| Self::notation_of(key).unwrap_or(Notation::PLAIN),
                        $(replaces: $replaces,)?
                        ..Notation::PLAIN
                    }
                }
            }
        };
    };
}

/// Looks through a field's attributes for the kind of [`Field`] that it is.
macro_rules! field_kind {
    ([serde(default)] $($rest:tt)*) => { $crate::input::toml::table::Defaulted };
    ([serde(flatten)] $($rest:tt)*) => { $crate::input::toml::table::Flattened };
    ([serde(skip)] $($rest:tt)*) => { $crate::input::toml::table::Skipped };
    ($other:tt $($rest:tt)*) => { field_kind!($($rest)*) };
    () => { $crate::input::toml::table::Ordinary };
}

/// Looks through a field's attributes for the name of its key, which is otherwise the field's own.
macro_rules! key_name {
    ($field:ident [serde(rename = $name:literal)] $($rest:tt)*) => { $name };
    ($field:ident $other:tt $($rest:tt)*) => { key_name!($field $($rest)*) };
    ($field:ident) => { stringify!($field) };
}

pub(crate) use {field_kind, key_name, keys};

/// One key of a table.
#[derive(Clone)]
pub(crate) struct Key {
    pub name: String,
    notation: fn() -> Notation,
}

impl Key {
    /// The notation of the value under this key.
    pub fn notation(&self) -> Notation {
        (self.notation)()
    }
}

/// A struct that [`keys!`] has declared.
pub(crate) trait Keys: Sized {
    /// All its keys, with those of the groups that it takes in.
    fn keys() -> &'static [Key];

    /// Takes its keys from a table that may have others too. Gives `None` after a mistake.
    fn take(table: &mut TableReader) -> Option<Self>;

    /// The notation of the value under `key`, if that is one of its keys.
    fn notation_of(key: &str) -> Option<Notation> {
        let known = Self::keys().iter().find(|known| known.name == key)?;
        Some(known.notation())
    }
}

/// A way in which a field of type `T` comes from a table. `name` may have `_` for the key's `-`.
pub(crate) trait Field<T> {
    fn keys(name: &str) -> Vec<Key>;
    fn take(table: &mut TableReader, name: &'static str) -> Option<T>;
}

/// A field whose type decides whether its key may be left out.
pub(crate) struct Ordinary;

/// A field that has its type's default if its key is left out.
pub(crate) struct Defaulted;

/// A field that is a group of keys, which stand in the same table as the others.
pub(crate) struct Flattened;

/// A field that is no key. It starts at its default, for the code to fill in.
pub(crate) struct Skipped;

impl<T: FromNode> Field<T> for Ordinary {
    fn keys(name: &str) -> Vec<Key> {
        vec![Key {
            name: name.replace('_', "-"),
            notation: T::notation,
        }]
    }

    fn take(table: &mut TableReader, name: &'static str) -> Option<T> {
        table.take_value(name, T::when_left_out)
    }
}

impl<T: FromNode + Default> Field<T> for Defaulted {
    fn keys(name: &str) -> Vec<Key> {
        <Ordinary as Field<T>>::keys(name)
    }

    fn take(table: &mut TableReader, name: &'static str) -> Option<T> {
        table.take_value(name, || Some(T::default()))
    }
}

impl<T: Keys> Field<T> for Flattened {
    fn keys(_: &str) -> Vec<Key> {
        T::keys().to_vec()
    }

    fn take(table: &mut TableReader, _: &'static str) -> Option<T> {
        T::take(table)
    }
}

impl<T: Default> Field<T> for Skipped {
    fn keys(_: &str) -> Vec<Key> {
        Vec::new()
    }

    fn take(_: &mut TableReader, _: &'static str) -> Option<T> {
        Some(T::default())
    }
}

/// One table while it is being read.
pub(crate) struct TableReader<'a> {
    reader: &'a Reader,
    entries: &'a [Entry],
    /// What has become of each entry so far.
    outcomes: Vec<Outcome>,
    /// The first key that must be given and is not.
    missing: Option<&'static str>,
}

#[derive(Clone)]
enum Outcome {
    Unclaimed,
    Read,
    Failed(Error),
}

impl TableReader<'_> {
    /// Reads a whole table. It fails with all its mistakes, in the order of the file.
    pub fn read<T: Keys>(node: &Node, reader: &Reader) -> Result<T, Error> {
        let entries = node.table_entries()?;
        let mut table = TableReader {
            reader,
            entries,
            outcomes: vec![Outcome::Unclaimed; entries.len()],
            missing: None,
        };

        let value = T::take(&mut table);
        let mistakes = table.into_mistakes(T::keys());
        match value {
            Some(value) if mistakes.is_empty() => Ok(value),
            _ => Err(Error::new(mistakes)),
        }
    }

    // Inlined for every key of every table, it would make the release build much slower.
    #[inline(never)]
    fn take_value<T: FromNode>(
        &mut self,
        name: &'static str,
        when_left_out: fn() -> Option<T>,
    ) -> Option<T> {
        let Some(position) = self.given(name, T::notation) else {
            let value = when_left_out();
            if value.is_none() {
                self.missing.get_or_insert(name);
            }
            return value;
        };

        match self.reader.read(&self.entries[position].node) {
            Ok(value) => {
                self.outcomes[position] = Outcome::Read;
                Some(value)
            }
            Err(error) => {
                self.outcomes[position] = Outcome::Failed(error);
                None
            }
        }
    }

    /// The position of the key `name`, unless it is missing or a blank leaves it out.
    fn given(&mut self, name: &str, notation: fn() -> Notation) -> Option<usize> {
        let position = self.position_of(name)?;
        if self
            .reader
            .is_left_out(&self.entries[position].node, notation)
        {
            self.outcomes[position] = Outcome::Read;
            return None;
        }
        Some(position)
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        let spelt = name.chars().map(|c| if c == '_' { '-' } else { c });
        self.entries
            .iter()
            .position(|entry| entry.key.len() == name.len() && entry.key.chars().eq(spelt.clone()))
    }

    fn into_mistakes(self, known: &[Key]) -> Vec<Diagnostic> {
        let mut mistakes = Vec::new();
        for (entry, outcome) in self.entries.iter().zip(self.outcomes) {
            match outcome {
                Outcome::Read => {}
                Outcome::Failed(error) => mistakes.extend(error.into_diagnostics()),
                Outcome::Unclaimed => {
                    let names: Vec<&str> = known.iter().map(|key| key.name.as_str()).collect();
                    mistakes.push(entry.unknown(&names));
                }
            }
            if mistakes.len() >= MOST_MISTAKES {
                mistakes.truncate(MOST_MISTAKES);
                break;
            }
        }

        // A key that seems to be missing may be there, misspelt, among the other mistakes.
        if let Some(name) = self.missing
            && mistakes.is_empty()
        {
            mistakes.push(missing_key(&name.replace('_', "-")));
        }
        mistakes
    }
}

/// The error for a table that lacks a key which must be given.
pub(crate) fn missing_key(key: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingKey, format!("\"{key}\" is missing"))
        .hint(format!("add {key} = …"))
}
