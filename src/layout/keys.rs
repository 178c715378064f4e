//! The top level of a layout file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::color::Color;
use crate::component::{BoardKeys, DeckKeys};
use crate::diag::{Diagnostic, Report, Result};
use crate::files::Files;
use crate::length::Length;
use crate::profile::{Print, Shop};
use crate::read::{At, Named, Node, OneOrMany};
use crate::text::{FontFiles, Fonts};

/// The newest `format` that this version reads.
pub(super) const FORMAT: i64 = 1;

/// A Punchboard layout: a game's boards, cards and tokens, and how to print them.
// Most parts stay nodes here, as they are read one by one, each with what came before.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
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
    #[schemars(with = "Option<Scale>")]
    _scale: Option<Node>,
    /// Your own names for colours.
    #[serde(rename = "colors")]
    #[schemars(with = "Option<BTreeMap<String, Color>>")]
    _colors: Option<BTreeMap<String, Node>>,
    /// Sets of keys that rules and elements can take by name.
    #[serde(rename = "style")]
    _style: Option<BTreeMap<String, BTreeMap<String, Node>>>,
    /// Pictures for :name: in text with markup.
    #[serde(rename = "icons")]
    _icons: Option<BTreeMap<String, String>>,
    /// Your own fonts: a name, and a TTF or OTF file.
    pub fonts: Option<Named<FontFiles>>,
    /// The font of text that names none.
    pub font: Option<At<String>>,
    /// Fonts to try, in order, for characters that a text's own font lacks.
    pub fallback_fonts: Option<OneOrMany<At<String>>>,
    /// How to print.
    #[serde(rename = "print")]
    #[schemars(with = "Option<Print>")]
    _print: Option<Node>,
    /// Your own shops, by name.
    #[serde(rename = "shop")]
    #[schemars(with = "Option<BTreeMap<String, Shop>>")]
    _shop: Option<BTreeMap<String, Node>>,
    /// Decks of cards, by name.
    #[serde(rename = "deck")]
    #[schemars(with = "Option<BTreeMap<String, DeckKeys>>")]
    _deck: Option<BTreeMap<String, Node>>,
    /// Counters and tiles, by name.
    #[serde(rename = "tokens")]
    #[schemars(with = "Option<BTreeMap<String, DeckKeys>>")]
    _tokens: Option<BTreeMap<String, Node>>,
    /// Boards, by name.
    #[serde(rename = "board")]
    #[schemars(with = "Option<BTreeMap<String, BoardKeys>>")]
    _board: Option<BTreeMap<String, Node>>,
}

impl LayoutKeys {
    pub(super) fn load_fonts(&self, files: &Files, report: &mut Report) -> Fonts {
        let mut fonts = Fonts::bundled();
        for (name, paths) in self.fonts.iter().flat_map(|all| &all.0) {
            report.check(fonts.add(name, paths, files));
        }
        let mut family = |name| report.check(fonts.family(name));
        let default = self.font.as_ref().and_then(&mut family).unwrap_or_default();
        fonts.fallback = self.fallback_fonts.iter().flat_map(|all| &all.0).filter_map(family).collect();
        fonts.default = default;
        fonts
    }
}

/// The size of `1px`, by one of two keys.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Scale {
    /// Millimetres to a pixel.
    mm_per_px: Option<At<f64>>,
    /// Pixels to an inch.
    dpi: Option<At<f64>>,
}

impl Scale {
    pub fn pixel(&self) -> Result<Length> {
        let (given, pixel) = match (&self.mm_per_px, &self.dpi) {
            (Some(mm), None) => (mm, Length::from_mm(mm.value)),
            (None, Some(dpi)) => (dpi, Length::from_inches(1.0) / dpi.value),
            (Some(_), Some(dpi)) => {
                return Err(Diagnostic::error(
                    "conflicting-keys",
                    "mm-per-px and dpi both give the size of a pixel",
                )
                .at(&dpi.place)
                .hint("keep one of the two"));
            }
            (None, None) => {
                return Err(Diagnostic::error("missing-key", "[scale] is empty")
                    .hint("add mm-per-px = 1.0 or dpi = 96"));
            }
        };
        if !(1e-6..=1e6).contains(&given.value) {
            return Err(Diagnostic::error(
                "out-of-range",
                "the scale must be more than zero, and at most a million",
            )
            .at(&given.place)
            .hint("for example: mm-per-px = 1.0 or dpi = 96"));
        }
        Ok(pixel)
    }
}
