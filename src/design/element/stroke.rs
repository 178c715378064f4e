//! Strokes as a layout writes them.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::base::length::Length;
use crate::input::toml::{
    Blank, FromNode, Node, Notation, OneOrMany, Positive, Reader, keys, normalize, read_with_serde,
    schema,
};
use crate::model::frame::{Cap, Join, Stroke};

const DEFAULT_WIDTH: Length = Length::from_mm(0.3);

/// A pattern of dashes that repeats within less than this would print as a tint.
const SHORTEST_PATTERN: Length = Length::from_mm(0.1);

/// A stroke, or `"none"`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StrokeSetting {
    /// The stroke to draw, which is `None` for `"none"` and for an invisible colour.
    pub stroke: Option<Stroke>,
    given: GivenShapes,
}

/// The shapes of a stroke's ends and corners, where the layout gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct GivenShapes {
    cap: Option<Cap>,
    join: Option<Join>,
}

impl StrokeSetting {
    /// The stroke for a river, wall or road. By default that has round corners, and round ends
    /// unless it is dashed.
    pub fn round_by_default(&self) -> Option<Stroke> {
        let stroke = self.stroke.clone()?;

        let default_cap = if stroke.dash.is_empty() {
            Cap::Round
        } else {
            stroke.cap
        };
        Some(Stroke {
            cap: self.given.cap.unwrap_or(default_cap),
            join: self.given.join.unwrap_or(Join::Round),
            ..stroke
        })
    }

    fn from_keys(keys: StrokeKeys) -> StrokeSetting {
        let given = GivenShapes {
            cap: keys.cap,
            join: keys.join,
        };
        let color = keys.color.map_or(Color::BLACK, |StrokeColor(color)| color);
        if !color.is_visible() {
            return StrokeSetting {
                stroke: None,
                given,
            };
        }

        let width = keys.width.map_or(DEFAULT_WIDTH, Positive::length);
        let dash = keys.dash.unwrap_or(Dash::Named(DashName::Solid));
        let stroke = Stroke {
            cap: given.cap.unwrap_or(dash.default_cap()),
            join: given.join.unwrap_or(Join::Miter),
            dash: dash.into_lengths(width),
            ..Stroke::new(color, width)
        };
        StrokeSetting {
            stroke: Some(stroke),
            given,
        }
    }
}

impl Default for StrokeSetting {
    fn default() -> StrokeSetting {
        let stroke = Stroke::new(Color::BLACK, DEFAULT_WIDTH);
        StrokeSetting {
            stroke: Some(stroke),
            given: GivenShapes::default(),
        }
    }
}

impl FromNode for StrokeSetting {
    fn from_node(node: &Node, reader: &Reader) -> Result<StrokeSetting, Error> {
        let keys = if node.is_table() {
            reader.read(node)?
        } else {
            StrokeKeys {
                color: Some(reader.read(node)?),
                ..StrokeKeys::default()
            }
        };
        Ok(StrokeSetting::from_keys(keys))
    }

    fn notation() -> Notation {
        Notation {
            shorthand: stroke_shorthand,
            blank: Blank::Means("none"),
            ..StrokeKeys::notation()
        }
    }
}

schema!(StrokeSetting, |generator| {
    "anyOf": [generator.subschema_for::<Color>(), generator.subschema_for::<StrokeKeys>()]
});

/// A lone colour is short for a table with that colour. "none" is not, or else a width that is laid
/// over it would still draw nothing.
fn stroke_shorthand(text: &str) -> Option<&'static str> {
    if normalize(text) == "none" {
        None
    } else {
        Some("color")
    }
}

keys! {
    /// A line, centred on its path.
    #[derive(Default)]
    #[schemars(rename = "Stroke")]
    struct StrokeKeys {
        /// Black by default.
        color: Option<StrokeColor>,
        /// 0.3 mm by default.
        width: Option<Positive>,
        /// The lengths of dashes and gaps in turn, or "dashed" or "dotted".
        dash: Option<Dash>,
        /// The shape of the line's ends.
        cap: Option<Cap>,
        /// The shape of its corners.
        join: Option<Join>,
    }
}

/// The colour of a stroke. A blank leaves no stroke, rather than a black one.
struct StrokeColor(Color);

impl FromNode for StrokeColor {
    fn from_node(node: &Node, reader: &Reader) -> Result<StrokeColor, Error> {
        reader.read(node).map(StrokeColor)
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Means("none"),
            ..Notation::PLAIN
        }
    }
}

schema!(StrokeColor, |_| { "type": "string" });

/// A pattern of dashes and gaps.
enum Dash {
    Named(DashName),
    Lengths(Vec<Length>),
}

/// The patterns that have a name.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum DashName {
    Solid,
    Dashed,
    Dotted,
}

read_with_serde!(DashName);

impl Dash {
    fn default_cap(&self) -> Cap {
        match self {
            // A dot is a dash of next to no length, with round ends.
            Dash::Named(DashName::Dotted) => Cap::Round,
            _ => Cap::Butt,
        }
    }

    /// The lengths of dashes and gaps in turn. Named patterns grow with the line's `width`, and
    /// have a fixed part so that they show on a hairline too.
    fn into_lengths(self, width: Length) -> Vec<Length> {
        let gap = width * 2.0 + DEFAULT_WIDTH;
        match self {
            Dash::Lengths(lengths) => lengths,
            Dash::Named(DashName::Solid) => Vec::new(),
            Dash::Named(DashName::Dashed) => vec![width * 3.0 + DEFAULT_WIDTH, gap],
            Dash::Named(DashName::Dotted) => vec![Length::TOLERANCE, gap],
        }
    }
}

impl FromNode for Dash {
    fn from_node(node: &Node, reader: &Reader) -> Result<Dash, Error> {
        if let Some(text) = node.as_text()
            && text.starts_with(char::is_alphabetic)
        {
            return reader.read(node).map(Dash::Named);
        }

        let OneOrMany::<Positive>(lengths) = reader.read(node)?;
        let lengths: Vec<Length> = lengths.into_iter().map(Positive::length).collect();

        let pattern: f64 = lengths.iter().map(|length| length.mm()).sum();
        if !lengths.is_empty() && pattern < SHORTEST_PATTERN.mm() {
            let error = Diagnostic::error(Code::OutOfRange, "these dashes are too fine to print");
            return Err(error.hint("use 0.1 mm or more").into());
        }
        Ok(Dash::Lengths(lengths))
    }
}

schema!(Dash, |generator| { "allOf": [generator.subschema_for::<OneOrMany<Positive>>()] });
