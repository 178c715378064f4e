//! The top level of a layout file.

use std::collections::BTreeMap;

use crate::base::color::Color;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::design::board::BoardKeys;
use crate::design::board::cell_rule_notation;
use crate::design::deck::DeckKeys;
use crate::design::element::Element;
use crate::input::disk::DiskWorld;
use crate::input::toml::keys;
use crate::input::toml::{FromNode, Notation, Reader, Unread, are_alternatives, schema};
use crate::input::toml::{Located, Named, Node, OneOrMany};
use crate::model::settings::{PrintSettings, Shop};
use crate::model::text::{FontFiles, Fonts};

/// The newest `format` that this version reads.
pub(super) const FORMAT: i64 = 1;

keys! {
    /// A Punchboard layout: a game's boards, cards and tokens, and how to print them.
    // Most parts stay nodes here, as they are read one by one, each with what came before.
    #[schemars(rename = "Layout")]
    pub(crate) struct LayoutKeys {
        /// The version of the layout format; 1 if left out.
        #[serde(rename = "format")]
        _format: Option<i32>,
        /// The game's name, for the PDF and the sheets' margins.
        pub title: Option<String>,
        /// Free space for your own notes.
        #[serde(rename = "metadata")]
        _metadata: Option<Node>,
        /// The size of a pixel.
        #[serde(rename = "scale")]
        _scale: Option<Unread<Scale>>,
        /// Your own names for colours.
        #[serde(rename = "colors")]
        _colors: Option<BTreeMap<String, Unread<Color>>>,
        /// Sets of keys that rules and elements can take by name.
        #[serde(rename = "style")]
        _style: Option<BTreeMap<String, Style>>,
        /// Pictures for :name: in text with markup.
        #[serde(rename = "icons")]
        _icons: Option<BTreeMap<String, String>>,
        /// Your own fonts: a name, and a TTF or OTF file.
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
        /// Decks of cards, by name.
        #[serde(rename = "deck")]
        _deck: Option<BTreeMap<String, Unread<DeckKeys>>>,
        /// Counters and tiles, by name.
        #[serde(rename = "tokens")]
        _tokens: Option<BTreeMap<String, Unread<DeckKeys>>>,
        /// Boards, by name.
        #[serde(rename = "board")]
        _board: Option<BTreeMap<String, Unread<BoardKeys>>>,
    }
}

impl LayoutKeys {
    pub(super) fn load_fonts(&self, files: &DiskWorld, report: &mut Report) -> Fonts {
        let mut fonts = Fonts::bundled();
        for (name, paths) in self.fonts.iter().flat_map(|all| &all.0) {
            report.check(fonts.add(name, paths, files));
        }
        let mut family = |name| report.check(fonts.family(name));
        let default = self.font.as_ref().and_then(&mut family).unwrap_or_default();
        fonts.fallback = self
            .fallback_fonts
            .iter()
            .flat_map(|all| &all.0)
            .filter_map(family)
            .collect();
        fonts.default = default;
        fonts
    }
}

keys! {
    /// The size of `1px`, by one of two keys.
    pub(super) struct Scale {
        /// Millimetres to a pixel.
        mm_per_px: Option<Located<f64>>,
        /// Pixels to an inch.
        dpi: Option<Located<f64>>,
    }
    replaces = replaces_scale;
}

fn replaces_scale(new: &str, old: &str) -> bool {
    are_alternatives(&[&["mm-per-px"], &["dpi"]], new, old)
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
            under: |key| {
                cell_rule_notation(key).unwrap_or_else(|| (Element::notation().under)(key))
            },
            ..Notation::PLAIN
        }
    }
}

schema!(Style, |generator| { "allOf": [generator.subschema_for::<BTreeMap<String, Node>>()] });

impl Scale {
    pub fn pixel(&self) -> Result<Length> {
        let (given, pixel) = match (&self.mm_per_px, &self.dpi) {
            (Some(mm), None) => (mm, Length::from_mm(mm.value)),
            (None, Some(dpi)) => (dpi, Length::from_inches(1.0) / dpi.value),
            (Some(_), Some(dpi)) => {
                return Err(Diagnostic::error(
                    Code::ConflictingKeys,
                    "mm-per-px and dpi both give the size of a pixel",
                )
                .at(&dpi.place)
                .hint("keep one of the two"));
            }
            (None, None) => {
                return Err(Diagnostic::error(Code::MissingKey, "[scale] is empty")
                    .hint("add mm-per-px = 1.0 or dpi = 96"));
            }
        };
        if !(1e-6..=1e6).contains(&given.value) {
            return Err(Diagnostic::error(
                Code::OutOfRange,
                "the scale must be more than zero, and at most a million",
            )
            .at(&given.place)
            .hint("for example: mm-per-px = 1.0 or dpi = 96"));
        }
        Ok(pixel)
    }
}
