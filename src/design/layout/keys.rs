//! The keys at the top level of a layout file.

use std::collections::BTreeMap;

use super::scale::Scale;
use crate::base::color::Color;
use crate::base::diagnostics::{Error, Result};
use crate::design::board::{BoardKeys, cell_rule_notation};
use crate::design::carton::CartonKeys;
use crate::design::deck::DeckKeys;
use crate::design::element::{Element, IconKeys, PartKeys};
use crate::input::toml::{
    FromNode, Located, Named, Node, Notation, OneOrMany, Reader, Unread, keys, schema,
};
use crate::model::settings::{PrintSettings, Shop, StockKeys};
use crate::model::text::{FontFiles, Language};

keys! {
    /// A Punchboard layout: a game's boards, cards and tokens, and how to print them.
    // Most parts stay nodes here, as they are read one by one, each with what came before.
    #[schemars(rename = "Layout")]
    pub(crate) struct LayoutKeys {
        /// The version of the layout format; 1 if left out.
        #[serde(rename = "format")]
        _format: Option<i32>,
        /// The game's name, for the PDF and the sheets' margins.
        pub title: Option<Located<String>>,
        /// Free space for your own notes.
        #[serde(rename = "metadata")]
        _metadata: Option<Node>,
        /// Your own values, which any length, number, colour or template takes as {vars.NAME}.
        #[serde(rename = "vars")]
        _vars: Option<BTreeMap<String, Node>>,
        /// The size of a pixel.
        #[serde(rename = "scale")]
        _scale: Option<Unread<Scale>>,
        /// Your own names for colours.
        #[serde(rename = "colors")]
        _colors: Option<BTreeMap<String, Unread<Color>>>,
        /// Sets of keys that rules and elements can take by name.
        #[serde(rename = "style")]
        _style: Option<BTreeMap<String, Style>>,
        /// Lists of elements that can be placed by name.
        #[serde(rename = "part")]
        _part: Option<BTreeMap<String, Unread<PartKeys>>>,
        /// Pictures for :name: in text with markup.
        #[serde(rename = "icons")]
        _icons: Option<BTreeMap<String, Unread<IconKeys>>>,
        /// Words or phrases, each with the style or colour that it has in text with markup.
        #[serde(rename = "keywords")]
        _keywords: Option<BTreeMap<String, String>>,
        /// The code of the game's language, such as "de". A column such as rules_de then stands in for rules.
        pub language: Option<Language>,
        /// Your own fonts: a name, and a TTF, OTF or TTC file.
        pub fonts: Option<Named<FontFiles>>,
        /// The font of text that names none.
        pub font: Option<Located<String>>,
        /// Fonts to try, in order, for characters that a text's own font lacks.
        pub fallback_fonts: Option<OneOrMany<Located<String>>>,
        /// How to print.
        #[serde(rename = "print")]
        _print: Option<Unread<PrintSettings>>,
        /// Your own shops, by name.
        #[serde(rename = "shop")]
        _shop: Option<BTreeMap<String, Unread<Shop>>>,
        /// Your own sheets of pre-cut labels or cards, by name.
        #[serde(rename = "stock")]
        _stock: Option<BTreeMap<String, Unread<StockKeys>>>,
        /// Decks of cards, by name.
        #[serde(rename = "deck")]
        _deck: Option<BTreeMap<String, Unread<DeckKeys>>>,
        /// Counters and tiles, by name.
        #[serde(rename = "tokens")]
        _tokens: Option<BTreeMap<String, Unread<DeckKeys>>>,
        /// Boxes, by name.
        #[serde(rename = "box")]
        _box: Option<BTreeMap<String, Unread<CartonKeys>>>,
        /// Boards, by name.
        #[serde(rename = "board")]
        _board: Option<BTreeMap<String, Unread<BoardKeys>>>,
    }
}

/// A `[style.NAME]` table. Its keys are read by each element or rule that takes them.
struct Style;

impl FromNode for Style {
    fn from_node(node: &Node, _: &Reader) -> Result<Style, Error> {
        node.table_entries()?;
        Ok(Style)
    }

    fn notation() -> Notation {
        Notation {
            under: style_key_notation,
            ..Notation::PLAIN
        }
    }
}

schema!(Style, |generator| { "allOf": [generator.subschema_for::<BTreeMap<String, Node>>()] });

/// A style may hold any key of a cell rule or of an element.
fn style_key_notation(key: &str) -> Notation {
    match cell_rule_notation(key) {
        Some(notation) => notation,
        None => (Element::notation().under)(key),
    }
}
