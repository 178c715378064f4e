//! The top level of a layout file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::color::Color;
use crate::component::BoardKeys;
use crate::diag::{Diagnostic, Result};
use crate::length::Length;
use crate::profile::Print;
use crate::read::{At, Node};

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
    /// How to print.
    #[serde(rename = "print")]
    #[schemars(with = "Option<Print>")]
    _print: Option<Node>,
    /// Boards, by name.
    #[serde(rename = "board")]
    #[schemars(with = "Option<BTreeMap<String, BoardKeys>>")]
    _board: Option<BTreeMap<String, Node>>,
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
                    "two-sizes",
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
