//! Strokes and fills as a layout writes them.

use kurbo::{Affine, Point, Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::color::Color;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, parse_number};
use crate::geometry::plane::rect_to_rect;
use crate::input::toml::Notation;
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{Blank, normalize};
use crate::input::toml::{FromNode, Located, Node, OneOrMany, Positive, Reader, schema};
use crate::model::frame::{Cap, Gradient, Join, Paint, Ramp, Stroke};

const DEFAULT_WIDTH: Length = Length::from_mm(0.3);

/// A stroke, or `"none"`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StrokeSetting(pub Option<Stroke>, Corners);

/// The shapes of a stroke's ends and corners, where the layout gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Corners(Option<Cap>, Option<Join>);

impl StrokeSetting {
    /// For rivers, walls and roads: by default with round corners, and round ends unless dashed.
    pub fn softened(&self) -> Option<Stroke> {
        let (stroke, Corners(cap, join)) = (self.0.clone()?, self.1);
        let usual = if stroke.dash.is_empty() {
            Cap::Round
        } else {
            stroke.cap
        };
        Some(Stroke {
            cap: cap.unwrap_or(usual),
            join: join.unwrap_or(Join::Round),
            ..stroke
        })
    }
}

impl Default for StrokeSetting {
    fn default() -> StrokeSetting {
        StrokeSetting(
            Some(Stroke::new(Color::BLACK, DEFAULT_WIDTH)),
            Corners::default(),
        )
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

impl FromNode for StrokeSetting {
    fn from_node(node: &Node, reader: &Reader) -> Result<StrokeSetting, Error> {
        let keys: StrokeKeys = if node.is_table() {
            reader.read(node)?
        } else {
            StrokeKeys {
                color: Some(reader.read(node)?),
                ..StrokeKeys::default()
            }
        };
        let mut stroke = Stroke::new(
            keys.color.map_or(Color::BLACK, |color| color.0),
            keys.width.map_or(DEFAULT_WIDTH, |w| w.0),
        );
        let (width, mut cap) = (stroke.width, Cap::Butt);
        match keys.dash {
            Some(Dash::Lengths(lengths)) => stroke.dash = lengths,
            Some(Dash::Named(Dashing::Dashed)) => {
                stroke.dash = vec![width * 3.0 + DEFAULT_WIDTH, width * 2.0 + DEFAULT_WIDTH]
            }
            Some(Dash::Named(Dashing::Dotted)) => {
                (stroke.dash, cap) = (
                    vec![Length::TOLERANCE, width * 2.0 + DEFAULT_WIDTH],
                    Cap::Round,
                )
            }
            Some(Dash::Named(Dashing::Solid)) | None => {}
        }
        (stroke.cap, stroke.join) = (keys.cap.unwrap_or(cap), keys.join.unwrap_or(Join::Miter));
        Ok(StrokeSetting(
            stroke.color.is_visible().then_some(stroke),
            Corners(keys.cap, keys.join),
        ))
    }

    fn notation() -> Notation {
        Notation {
            shorthand: |text| (normalize(text) != "none").then_some("color"),
            blank: Blank::Means("none"),
            ..StrokeKeys::notation()
        }
    }
}
schema!(StrokeSetting, |generator| { "anyOf": [generator.subschema_for::<Color>(), generator.subschema_for::<StrokeKeys>()] });

enum Dash {
    Named(Dashing),
    Lengths(Vec<Length>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Dashing {
    Solid,
    Dashed,
    Dotted,
}

read_with_serde!(Dashing);

impl FromNode for Dash {
    fn from_node(node: &Node, reader: &Reader) -> Result<Dash, Error> {
        if node
            .as_text()
            .is_some_and(|text| text.starts_with(char::is_alphabetic))
        {
            return reader.read(node).map(Dash::Named);
        }
        let OneOrMany::<Positive>(lengths) = reader.read(node)?;
        if !lengths.is_empty() && lengths.iter().map(|length| length.0.mm()).sum::<f64>() < 0.1 {
            return Err(
                Diagnostic::error(Code::OutOfRange, "these dashes are too fine to print")
                    .hint("use 0.1 mm or more")
                    .into(),
            );
        }
        Ok(Dash::Lengths(
            lengths.iter().map(|length| length.0).collect(),
        ))
    }
}
schema!(Dash, |generator| { "allOf": [generator.subschema_for::<OneOrMany<Positive>>()] });

/// From 0 to 1, which may be written as a percentage.
#[derive(Clone, Copy)]
pub(super) struct Share(pub f64);

impl FromNode for Share {
    fn from_node(node: &Node, reader: &Reader) -> Result<Share, Error> {
        let percent = node
            .as_text()
            .and_then(|text| parse_number(text.trim().strip_suffix('%')?.trim()));
        match percent.map_or_else(|| reader.read(node), |percent| Ok(percent / 100.0))? {
            share @ 0.0..=1.0 => Ok(Share(share)),
            _ => Err(
                Diagnostic::error(Code::OutOfRange, "this must be from 0 to 1")
                    .hint("write 0.5 or \"50%\" for half")
                    .into(),
            ),
        }
    }
}
schema!(Share, |_| { "type": ["number", "string"] });

#[derive(Clone)]
pub(super) enum Fill {
    Solid(Color),
    Gradient(GradientKeys),
}

keys! {
    /// Colours that blend into each other across the element's box.
    #[derive(Clone)]
    #[schemars(rename = "Gradient")]
    pub(super) struct GradientKeys {
        /// In a line, or outward from a point.
        gradient: Blend,
        /// Two or more.
        colors: Located<Vec<Color>>,
        /// Where each colour lies, from 0 to 1; evenly by default.
        stops: Option<Located<Vec<Share>>>,
        /// The way that a linear one runs: 0 is to the right, and 90, the default, down.
        angle: Option<f64>,
        /// Where a radial one starts, as shares of the box.
        center: Option<[Share; 2]>,
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Blend {
    Linear,
    Radial,
}

read_with_serde!(Blend);

impl FromNode for Fill {
    fn from_node(node: &Node, reader: &Reader) -> Result<Fill, Error> {
        if !node.is_table() {
            return reader.read(node).map(Fill::Solid);
        }
        let keys: GradientKeys = reader.read(node)?;
        if keys.colors.len() < 2 {
            return Err(
                Diagnostic::error(Code::ShortList, "a gradient needs two colours")
                    .at(&keys.colors.place)
                    .hint("add another")
                    .into(),
            );
        }
        let stray = match keys.gradient {
            Blend::Linear => node.get("center").map(|node| (node, "center", "radial")),
            Blend::Radial => node.get("angle").map(|node| (node, "angle", "linear")),
        };
        if let Some((node, key, kind)) = stray {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                format!("\"{key}\" is for a {kind} gradient"),
            )
            .at(&node.place)
            .hint(format!("remove {key}"))
            .into());
        }
        match &keys.stops {
            Some(stops)
                if stops.len() != keys.colors.len() || !stops.is_sorted_by_key(|stop| stop.0) =>
            {
                Err(
                    Diagnostic::error(Code::BadGradient, "the stops do not match the colours")
                        .at(&stops.place)
                        .hint("give one stop for each colour, in rising order")
                        .into(),
                )
            }
            _ => Ok(Fill::Gradient(keys)),
        }
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Means("none"),
            ..GradientKeys::notation()
        }
    }
}
schema!(Fill, |generator| { "anyOf": [generator.subschema_for::<Color>(), generator.subschema_for::<GradientKeys>()] });

impl Fill {
    pub fn paint(&self, area: Rect) -> Paint {
        let keys = match self {
            Fill::Solid(color) => return Paint::Solid(*color),
            Fill::Gradient(keys) => keys,
        };
        let colors = &keys.colors.value;
        let stop = |(index, &color): (usize, &Color)| {
            let at = keys
                .stops
                .as_ref()
                .map_or(index as f64 / (colors.len() - 1) as f64, |stops| {
                    stops[index].0
                });
            // Fading to "none" keeps the neighbour's hue, and does not pass through black.
            let neighbor = colors[..index]
                .iter()
                .rev()
                .chain(&colors[index..])
                .find(|other| other.is_visible());
            (
                at as f32,
                if color.is_visible() {
                    color
                } else {
                    Color {
                        alpha: 0.0,
                        ..*neighbor.unwrap_or(&color)
                    }
                },
            )
        };
        let area = area.inset(Length::TOLERANCE.mm());
        let (ramp, transform) = match keys.gradient {
            Blend::Linear => {
                let way = Vec2::from_angle(keys.angle.unwrap_or(90.0).to_radians());
                let reach = way * (way.x.abs() * area.width() + way.y.abs() * area.height()) / 2.0;
                (
                    Ramp::Linear {
                        from: area.center() - reach,
                        to: area.center() + reach,
                    },
                    Affine::IDENTITY,
                )
            }
            Blend::Radial => {
                let center = keys.center.map_or(Point::new(50.0, 50.0), |[x, y]| {
                    Point::new(x.0 * 100.0, y.0 * 100.0)
                });
                let radius = 50.0 + (center.x - 50.0).abs().max((center.y - 50.0).abs());
                (
                    Ramp::Radial {
                        focus: center,
                        center,
                        radius,
                    },
                    rect_to_rect(Rect::new(0.0, 0.0, 100.0, 100.0), area),
                )
            }
        };
        Gradient::paint(
            ramp,
            transform,
            colors.iter().enumerate().map(stop).collect(),
        )
    }
}
