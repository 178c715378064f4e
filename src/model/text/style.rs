//! How a whole text is to be set.

use schemars::JsonSchema;
use serde::Deserialize;

use super::family::Family;
use super::language::{Direction, Language};
use crate::base::color::Color;
use crate::base::length::Length;
use crate::input::toml::read_with_serde;

/// The distance from baseline to baseline, as a multiple of the font size.
const USUAL_LINE_HEIGHT: f64 = 1.2;

// Where lines stand within the width of their text. A doc comment here would go into the schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Align {
    #[default]
    Left,
    Center,
    Right,
    Justify,
}

read_with_serde!(Align);

/// What all spans of a text have in common.
#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub family: Family,
    pub size: Length,
    pub color: Color,
    pub align: Align,
    /// The distance from baseline to baseline, as a multiple of `size`.
    pub line_height: f64,
    /// The room that is added between letters, as a multiple of `size`.
    pub spacing: f64,
    /// The room that is added after each line ending, as a multiple of `size`.
    pub paragraph_spacing: f64,
    pub language: Option<Language>,
    /// Without one, the language decides, or else the first letter of the text.
    pub direction: Option<Direction>,
}

impl TextStyle {
    /// Text in "sans", aligned left, with the usual spacing.
    pub fn new(size: Length, color: Color) -> TextStyle {
        TextStyle {
            family: Family::default(),
            size,
            color,
            align: Align::Left,
            line_height: USUAL_LINE_HEIGHT,
            spacing: 0.0,
            paragraph_spacing: 0.0,
            language: None,
            direction: None,
        }
    }

    /// Whether its direction or its language says that it starts on the right.
    pub fn starts_right(&self) -> bool {
        match self.direction {
            Some(direction) => direction == Direction::Rtl,
            None => self.language.is_some_and(Language::is_right_to_left),
        }
    }
}
