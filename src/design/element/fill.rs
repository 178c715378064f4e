//! Fills as a layout writes them: a colour or a gradient.

use kurbo::{Affine, Point, Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::extent::Share;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::Length;
use crate::geometry::plane::{grown, rect_to_rect};
use crate::input::toml::{
    Blank, FromNode, Located, Node, Notation, Reader, keys, read_with_serde, schema,
};
use crate::model::frame::{Gradient, Paint, Ramp, Stop};

/// A linear gradient runs down unless it has an angle.
const DEFAULT_DEGREES: f64 = 90.0;

/// A radial gradient is laid out in a square of this side, which is then stretched over the box.
const RADIAL_SIDE: f64 = 100.0;

/// What the inside of a figure is painted with.
#[derive(Clone)]
pub(crate) enum Fill {
    Solid(Color),
    Gradient(GradientKeys),
}

impl Fill {
    /// The paint for a figure whose box is `area`.
    pub fn paint(&self, area: Rect) -> Paint {
        match self {
            Fill::Solid(color) => Paint::Solid(*color),
            Fill::Gradient(gradient) => gradient.paint(area),
        }
    }
}

impl FromNode for Fill {
    fn from_node(node: &Node, reader: &Reader) -> Result<Fill, Error> {
        if !node.is_table() {
            return reader.read(node).map(Fill::Solid);
        }

        let gradient: GradientKeys = reader.read(node)?;
        gradient.check(node)?;
        Ok(Fill::Gradient(gradient))
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Means("none"),
            ..GradientKeys::notation()
        }
    }
}

schema!(Fill, |generator| {
    "anyOf": [generator.subschema_for::<Color>(), generator.subschema_for::<GradientKeys>()]
});

keys! {
    /// Colours that blend into each other across the element's box.
    #[derive(Clone)]
    #[schemars(rename = "Gradient")]
    pub(crate) struct GradientKeys {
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

/// The shapes that a gradient can have.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Blend {
    Linear,
    Radial,
}

read_with_serde!(Blend);

impl GradientKeys {
    /// `table` is the node that these keys were read from.
    fn check(&self, table: &Node) -> Result<()> {
        if self.colors.len() < 2 {
            let error = Diagnostic::error(Code::ShortList, "a gradient needs two colours");
            return Err(error.at(&self.colors.place).hint("add another"));
        }

        match self.gradient {
            Blend::Linear => refuse_key(table, "center", "radial")?,
            Blend::Radial => refuse_key(table, "angle", "linear")?,
        }

        if let Some(stops) = &self.stops {
            let is_rising = stops.is_sorted_by_key(|stop| stop.fraction());
            if stops.len() != self.colors.len() || !is_rising {
                return Err(stops_do_not_match().at(&stops.place));
            }
        }
        Ok(())
    }

    fn paint(&self, area: Rect) -> Paint {
        // A hair larger, so that even the box of a level line has a height.
        let area = grown(area, Length::TOLERANCE);
        let stops = (0..self.colors.len())
            .map(|index| Stop {
                offset: self.stop_position(index) as f32,
                color: self.stop_color(index),
            })
            .collect();

        match self.gradient {
            Blend::Linear => Gradient::paint(self.linear_ramp(area), Affine::IDENTITY, stops),
            Blend::Radial => {
                let square = Rect::new(0.0, 0.0, RADIAL_SIDE, RADIAL_SIDE);
                Gradient::paint(self.radial_ramp(), rect_to_rect(square, area), stops)
            }
        }
    }

    /// A line through the middle of `area`, so long that its ends are level with two corners.
    fn linear_ramp(&self, area: Rect) -> Ramp {
        let direction = Vec2::from_angle(self.angle.unwrap_or(DEFAULT_DEGREES).to_radians());
        let length = direction.x.abs() * area.width() + direction.y.abs() * area.height();
        let half = direction * length / 2.0;

        Ramp::Linear {
            from: area.center() - half,
            to: area.center() + half,
        }
    }

    /// A circle that reaches the side of the square which is farthest from its centre.
    fn radial_ramp(&self) -> Ramp {
        let half = RADIAL_SIDE / 2.0;
        let center = match self.center {
            Some([Share(x), Share(y)]) => Point::new(x * RADIAL_SIDE, y * RADIAL_SIDE),
            None => Point::new(half, half),
        };
        let off_center = f64::max((center.x - half).abs(), (center.y - half).abs());

        Ramp::Radial {
            focus: center,
            center,
            radius: half + off_center,
        }
    }

    fn stop_position(&self, index: usize) -> f64 {
        match &self.stops {
            Some(stops) => stops[index].fraction(),
            None => index as f64 / (self.colors.len() - 1) as f64,
        }
    }

    fn stop_color(&self, index: usize) -> Color {
        let color = self.colors[index];
        if color.is_visible() {
            return color;
        }

        // Fading to "none" keeps the neighbour's hue, and does not pass through black.
        let (before, after) = self.colors.split_at(index);
        let mut neighbors = before.iter().rev().chain(after);
        let neighbor = neighbors.find(|other| other.is_visible());
        Color {
            alpha: 0.0,
            ..*neighbor.unwrap_or(&color)
        }
    }
}

/// Fails if `table` has `key`, which belongs to a gradient of the shape `other_blend`.
fn refuse_key(table: &Node, key: &str, other_blend: &str) -> Result<()> {
    let Some(value) = table.get(key) else {
        return Ok(());
    };

    let message = format!("\"{key}\" is for a {other_blend} gradient");
    Err(Diagnostic::error(Code::MisplacedKey, message)
        .at(&value.place)
        .hint(format!("remove {key}")))
}

fn stops_do_not_match() -> Diagnostic {
    Diagnostic::error(Code::BadGradient, "the stops do not match the colours")
        .hint("give one stop for each colour, in rising order")
}
