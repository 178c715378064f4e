//! How shapes are filled and stroked.

use std::sync::Arc;

use kurbo::{Affine, Point};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::color::Color;
use crate::base::length::Length;
use crate::input::toml::read_with_serde;

#[derive(Clone)]
pub(crate) enum Paint {
    Solid(Color),
    Gradient(Arc<Gradient>),
}

impl Paint {
    pub fn is_visible(&self) -> bool {
        !matches!(self, Paint::Solid(color) if !color.is_visible())
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Paint {
        Paint::Solid(color)
    }
}

/// Past its ends, a gradient keeps its first and last colour.
#[derive(Clone)]
pub(crate) struct Gradient {
    pub ramp: Ramp,
    /// From the ramp's coordinates to the shape's.
    pub transform: Affine,
    /// Two or more, in order, from 0 to 1.
    pub stops: Vec<(f32, Color)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Ramp {
    Linear {
        from: Point,
        to: Point,
    },
    Radial {
        focus: Point,
        center: Point,
        radius: f64,
    },
}

impl Gradient {
    /// Adds stops at 0 and 1 where they are missing.
    pub fn paint(ramp: Ramp, transform: Affine, mut stops: Vec<(f32, Color)>) -> Paint {
        let (Some(&first), Some(&last)) = (stops.first(), stops.last()) else {
            return Color::NONE.into();
        };
        if first.0 > 0.0 {
            stops.insert(0, (0.0, first.1));
        }
        if last.0 < 1.0 {
            stops.push((1.0, last.1));
        }
        Paint::Gradient(Arc::new(Gradient {
            ramp,
            transform,
            stops,
        }))
    }

    pub fn is_opaque(&self) -> bool {
        self.stops.iter().all(|(_, color)| color.alpha >= 1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cap {
    Butt,
    Round,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Join {
    Miter,
    Round,
    Bevel,
}

/// A line centred on its path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: Length,
    /// Dash, gap, dash, gap…; empty for a solid line.
    pub dash: Vec<Length>,
    /// How far into the dashes the line starts.
    pub phase: Length,
    pub cap: Cap,
    pub join: Join,
    /// A mitre longer than this many widths is bevelled.
    pub miter_limit: f64,
}

impl Stroke {
    pub fn new(color: Color, width: Length) -> Stroke {
        Stroke {
            color,
            width,
            dash: vec![],
            phase: Length::ZERO,
            cap: Cap::Butt,
            join: Join::Miter,
            miter_limit: 4.0,
        }
    }

    /// How far its ink can lie from the path.
    pub fn reach(&self) -> Length {
        self.width
            * if self.join == Join::Miter {
                (self.miter_limit / 2.0).max(0.75)
            } else {
                0.75
            }
    }

    /// The area that it inks along `path`.
    pub fn outline(&self, path: &kurbo::BezPath) -> kurbo::BezPath {
        let cap = [kurbo::Cap::Butt, kurbo::Cap::Round, kurbo::Cap::Square][self.cap as usize];
        let join = [kurbo::Join::Miter, kurbo::Join::Round, kurbo::Join::Bevel][self.join as usize];
        let style = kurbo::Stroke::new(self.width.mm())
            .with_caps(cap)
            .with_join(join)
            .with_miter_limit(self.miter_limit);
        let style = style.with_dashes(self.phase.mm(), self.dash.iter().map(|length| length.mm()));
        kurbo::stroke(
            path.iter(),
            &style,
            &kurbo::StrokeOpts::default(),
            self.width.mm() / 100.0,
        )
    }
}

read_with_serde!(Cap, Join);
