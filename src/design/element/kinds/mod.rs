//! The kinds of element, each with its own keys, checks and drawing.
//!
//! To add a kind, write a file with a type that is an [`ElementKind`], and list that type in
//! `kinds!` below. The word for the kind, its messages about unknown keys and its part of the JSON
//! Schema all follow from that.

mod board;
mod checks;
mod column;
mod element_kind;
mod ellipse;
mod group;
mod image;
mod line;
mod part;
mod path;
mod polygon;
mod rect;
mod row;
mod table;
mod text;
mod track;

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::element_kind::ElementKind;
use super::child::{Nature, Room};
use super::common::Common;
use super::continuation::WhenFull;
use super::deferred::Deferred;
use super::fragment::Fragment;
use super::holder::Holder;
use super::placement::Placement;
use super::target::{DrawTarget, ElementInput};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::{
    FromNode, Key, Keys, Node, Notation, Reader, missing_key, read_with_serde,
};

use crate::model::frame::LineType;

/// Declares [`Kind`] and [`ElementContent`] from one list, with the methods that do no more than
/// pass a call on to the type of each kind.
macro_rules! kinds {
    ($($name:ident($type:ty),)*) => {
        /// What an element draws.
        #[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub(super) enum Kind {
            $($name,)*
        }

        impl Kind {
            const ALL: &[Kind] = &[$(Kind::$name,)*];

            /// All the keys that an element of this kind takes.
            pub fn keys(self) -> &'static [Key] {
                match self {
                    $(Kind::$name => <$type as ElementKind>::Keys::keys(),)*
                }
            }

            fn keys_schema(self, generator: &mut SchemaGenerator) -> Schema {
                match self {
                    $(Kind::$name => <$type as ElementKind>::Keys::json_schema(generator),)*
                }
            }

            fn read(self, node: &Node, reader: &Reader) -> Result<CheckedElement, Error> {
                match self {
                    $(Kind::$name => read_as(node, reader, ElementContent::$name),)*
                }
            }
        }

        /// What an element draws, with all that its kind needs for that.
        pub(super) enum ElementContent {
            $($name($type),)*
        }

        impl ElementContent {
            pub fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
                match self {
                    $(ElementContent::$name(content) => content.draw(target, report),)*
                }
            }

            pub fn nature(&self) -> Nature {
                match self {
                    $(ElementContent::$name(_) => <$type>::NATURE,)*
                }
            }

            pub fn holder(&self) -> Option<Holder<'_>> {
                match self {
                    $(ElementContent::$name(content) => content.holder(),)*
                }
            }

            pub fn when_full(&self) -> WhenFull {
                match self {
                    $(ElementContent::$name(content) => content.when_full(),)*
                }
            }

            pub fn is_blank(&self, input: &ElementInput, report: &mut Report) -> Result<bool> {
                match self {
                    $(ElementContent::$name(content) => content.is_blank(input, report),)*
                }
            }

            pub fn measure(
                &self,
                input: &ElementInput,
                room: Room,
                report: &mut Report,
            ) -> Result<Option<Size>> {
                match self {
                    $(ElementContent::$name(content) => content.measure(input, room, report),)*
                }
            }

            pub fn least_start(
                &self,
                input: &ElementInput,
                room: Room,
                report: &mut Report,
            ) -> Result<Option<Length>> {
                match self {
                    $(ElementContent::$name(content) => content.least_start(input, room, report),)*
                }
            }
        }
    };
}

kinds! {
    Text(text::TextElement),
    Image(image::ImageElement),
    Rect(rect::RectElement),
    Ellipse(ellipse::EllipseElement),
    Polygon(polygon::PolygonElement),
    Line(line::LineElement),
    Path(path::PathElement),
    Track(track::TrackElement),
    Board(board::BoardElement),
    Group(group::GroupElement),
    Part(part::PartElement),
    Column(column::ColumnElement),
    Row(row::RowElement),
    Table(table::TableElement),
}

read_with_serde!(Kind);

/// The keys that mean nothing on a figure that is cut or folded.
const PAINT_KEYS: [&str; 3] = ["fill", "stroke", "arrow"];

fn no_figure() -> Diagnostic {
    Diagnostic::error(
        Code::MisplacedKey,
        "only a figure can be cut or folded along",
    )
    .hint("give line-type to a rect, an ellipse, a polygon, a line, a path or a track")
}

impl Kind {
    fn is_figure(self) -> bool {
        matches!(
            self,
            Kind::Rect | Kind::Ellipse | Kind::Polygon | Kind::Line | Kind::Path | Kind::Track
        )
    }

    pub fn takes(self, key: &str) -> bool {
        self.keys().iter().any(|known| known.name == key)
    }
}

/// The keys that an `element` takes. There are none if the data chooses its kind.
pub(crate) fn keys_of_kind(element: &Node, reader: &Reader) -> &'static [Key] {
    let kind = element.get("kind").map(|word| reader.read::<Kind>(word));
    kind.and_then(Result::ok).map_or(&[], Kind::keys)
}

/// An element whose keys have been read and checked. At most its text or file is still a template.
pub(super) struct CheckedElement {
    pub common: Common,
    pub placement: Deferred<Placement>,
    pub content: Deferred<ElementContent>,
}

impl FromNode for CheckedElement {
    fn from_node(node: &Node, reader: &Reader) -> Result<CheckedElement, Error> {
        let Some(word) = node.get("kind") else {
            return Err(mistakes_without_kind(node, reader));
        };

        let kind: Kind = reader.read(word)?;
        let element = kind.read(node, reader)?;

        match node.get("line-type") {
            Some(_) if element.common.line_type == LineType::Paint => Ok(element),
            Some(line_type) if !kind.is_figure() => Err(no_figure().at(&line_type.place).into()),
            // Without its paint, a figure is drawn as a plain line, which is all that is needed.
            Some(_) => kind.read(
                &node.retaining(|entry| !PAINT_KEYS.contains(&&*entry.key)),
                reader,
            ),
            None => Ok(element),
        }
    }

    fn notation() -> Notation {
        Notation {
            under: notation_under,
            ..Notation::PLAIN
        }
    }
}

/// Reads an element of the kind `K`. `variant` makes a `K` into an [`ElementContent`].
fn read_as<K: ElementKind>(
    node: &Node,
    reader: &Reader,
    variant: fn(K) -> ElementContent,
) -> Result<CheckedElement, Error> {
    let keys: K::Keys = reader.read(node)?;
    let placement = match K::box_keys(&keys) {
        Some(box_keys) => box_keys.check(),
        None => Ok(Placement::default()),
    };

    Ok(CheckedElement {
        common: Common::new(K::common_keys(&keys)),
        placement: Deferred::new(placement),
        content: Deferred::new(K::check(keys).map(variant)),
    })
}

/// The keys of all kinds, each once. Kinds that share a key give it the same notation.
static KEYS_OF_ANY_KIND: LazyLock<Vec<&Key>> = LazyLock::new(|| {
    let mut keys: Vec<&Key> = Vec::new();
    for key in Kind::ALL.iter().flat_map(|kind| kind.keys()) {
        if !keys.iter().any(|earlier| earlier.name == key.name) {
            keys.push(key);
        }
    }
    keys
});

/// Keys are respelt, merged and filled in before the kind is known, so any kind's key counts.
fn notation_under(name: &str) -> Notation {
    if name == "draw" {
        return CheckedElement::notation();
    }

    match KEYS_OF_ANY_KIND.iter().find(|key| key.name == name) {
        Some(key) => key.notation(),
        None => Notation::PLAIN,
    }
}

/// What is wrong with an element that names no kind. Each key is tried with a kind that takes it,
/// as `kind` may be there, misspelt, among those that none does.
fn mistakes_without_kind(node: &Node, reader: &Reader) -> Error {
    let known: Vec<&str> = KEYS_OF_ANY_KIND.iter().map(|key| &*key.name).collect();
    let mut mistakes = Vec::new();

    for entry in node.entries() {
        let Some(kind) = Kind::ALL.iter().find(|kind| kind.takes(&entry.key)) else {
            mistakes.push(entry.unknown(&known));
            continue;
        };

        let alone = Node::table(vec![entry.clone()], &node.place);
        if let Err(error) = kind.read(&alone, reader) {
            mistakes.extend(error.into_diagnostics());
        }
    }

    if mistakes.is_empty() {
        mistakes.push(missing_key("kind"));
    }
    Error::new(mistakes)
}

/// The schema is one table with the keys of all kinds, as the kind may come from a style or a
/// column. The first kind that has a key describes it.
impl JsonSchema for CheckedElement {
    fn schema_name() -> Cow<'static, str> {
        "Element".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let kind_key = json_schema!({
            "description": "What to draw.",
            "allOf": [generator.subschema_for::<Kind>()],
        });
        let mut properties = Map::new();
        properties.insert("kind".to_owned(), kind_key.to_value());

        for kind in Kind::ALL {
            let Some(Value::Object(keys)) = kind.keys_schema(generator).remove("properties") else {
                continue;
            };
            for (name, schema) in keys {
                match properties.get_mut(&name) {
                    Some(earlier) => widen(earlier, schema),
                    None => _ = properties.insert(name, schema),
                }
            }
        }

        json_schema!({
            "type": "object",
            "properties": properties,
            "required": ["kind"],
            "additionalProperties": false,
            "description":
                "Something drawn on a board, cell or card. Its kind decides which keys it takes.",
        })
    }
}

/// Lets the `schema` of a key accept the values of `other` too, if those are different.
fn widen(schema: &mut Value, mut other: Value) {
    let take_description = |schema: &mut Value| schema.as_object_mut()?.remove("description");

    let mut own = schema.clone();
    let description = take_description(&mut own);
    take_description(&mut other);

    if own != other {
        *schema = json!({ "description": description, "anyOf": [own, other] });
    }
}
