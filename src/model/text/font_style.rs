//! The four styles that a font can come in, and its weights.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::toml::{FromNode, Node, Reader, schema};
use crate::model::asset::{Font, Variation};

/// How heavy letters are, from 1 to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Weight(pub u16);

impl Weight {
    pub const REGULAR: Weight = Weight(400);
    pub const BOLD: Weight = Weight(700);
    /// From this weight on, a font that is not variable gives its bold face.
    pub const LEAST_BOLD: Weight = Weight(600);

    /// Whether `font` is variable, and reaches this weight.
    pub(super) fn is_one_of(self, font: &Font) -> bool {
        font.weights()
            .is_some_and(|weights| weights.contains(&self.0.into()))
    }

    /// Whether `font` is variable, and falls short of this weight by no more than one step.
    pub(super) fn is_near_to_those_of(self, font: &Font) -> bool {
        const STEP: f32 = 100.0;
        font.weights()
            .is_some_and(|weights| weights.end() + STEP >= self.0.into())
    }
}

impl FromNode for Weight {
    fn from_node(node: &Node, reader: &Reader) -> Result<Weight, Error> {
        let hint = "100 is thin, 400 regular, 700 bold and 900 black";
        match reader.read::<i32>(node).map_err(|error| error.hint(hint))? {
            weight @ 1..=1000 => Ok(Weight(weight as u16)),
            _ => Err(
                Diagnostic::error(Code::OutOfRange, "a weight is from 1 to 1000")
                    .hint(hint)
                    .into(),
            ),
        }
    }
}

schema!(Weight, |generator| { "allOf": [generator.subschema_for::<i32>()] });

/// Which face of a family is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FontStyle {
    Regular,
    Bold,
    Italic,
    BoldItalic,
}

impl FontStyle {
    /// The style's key in an entry of `[fonts]`.
    pub fn key(self) -> &'static str {
        match self {
            FontStyle::Regular => "regular",
            FontStyle::Bold => "bold",
            FontStyle::Italic => "italic",
            FontStyle::BoldItalic => "bold-italic",
        }
    }

    /// What it asks of a variable font whose other text has this `weight`.
    pub fn variation(self, weight: Weight) -> Variation {
        let is_bold = matches!(self, FontStyle::Bold | FontStyle::BoldItalic);
        let weight = if is_bold && weight < Weight::LEAST_BOLD {
            Weight::BOLD
        } else {
            weight
        };

        Variation {
            weight: weight.0,
            is_italic: matches!(self, FontStyle::Italic | FontStyle::BoldItalic),
        }
    }

    /// This style, and then those that may stand in for it, with the nearest first.
    pub fn with_substitutes(self) -> &'static [FontStyle] {
        use FontStyle::{Bold, BoldItalic, Italic, Regular};

        match self {
            Regular => &[Regular],
            Bold => &[Bold, Regular],
            Italic => &[Italic, Regular],
            BoldItalic => &[BoldItalic, Bold, Italic, Regular],
        }
    }
}

/// One face for each style that a family has. Every family has a regular one.
#[derive(Clone)]
pub(super) struct ByStyle<Face> {
    pub regular: Face,
    pub bold: Option<Face>,
    pub italic: Option<Face>,
    pub bold_italic: Option<Face>,
}

impl<Face> ByStyle<Face> {
    pub fn get(&self, style: FontStyle) -> Option<&Face> {
        match style {
            FontStyle::Regular => Some(&self.regular),
            FontStyle::Bold => self.bold.as_ref(),
            FontStyle::Italic => self.italic.as_ref(),
            FontStyle::BoldItalic => self.bold_italic.as_ref(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Face> {
        let styles = [
            FontStyle::Regular,
            FontStyle::Bold,
            FontStyle::Italic,
            FontStyle::BoldItalic,
        ];
        styles.into_iter().filter_map(|style| self.get(style))
    }
}
