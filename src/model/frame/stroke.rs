//! How lines are drawn along paths.

use kurbo::{BezPath, StrokeOpts};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::color::Color;
use crate::base::length::Length;
use crate::input::toml::read_with_serde;

/// The mitre limit that SVG has by default.
const DEFAULT_MITER_LIMIT: f64 = 4.0;

/// How many widths from its path a line without mitres can reach. The corners of a square cap lie
/// furthest out, at √2 / 2.
const CAP_REACH: f64 = 0.75;

/// A line centred on its path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: Length,
    /// The lengths of dash, gap, dash, gap and so on. A solid line has none.
    pub dash: Vec<Length>,
    /// How far into the dashes the line starts.
    pub phase: Length,
    pub cap: Cap,
    pub join: Join,
    /// A mitre longer than this many widths is bevelled.
    pub miter_limit: f64,
}

// The shape of a line's ends. A doc comment here would become part of the published schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cap {
    Butt,
    Round,
    Square,
}

// The shape of a line's corners. A doc comment here would become part of the published schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Join {
    Miter,
    Round,
    Bevel,
}

read_with_serde!(Cap, Join);

impl Stroke {
    /// A solid line with flat ends and sharp corners.
    pub fn new(color: Color, width: Length) -> Stroke {
        Stroke {
            color,
            width,
            dash: vec![],
            phase: Length::ZERO,
            cap: Cap::Butt,
            join: Join::Miter,
            miter_limit: DEFAULT_MITER_LIMIT,
        }
    }

    /// The same line in another colour.
    pub fn with_color(&self, color: Color) -> Stroke {
        Stroke {
            color,
            ..self.clone()
        }
    }

    /// The stroke for the same line begun `distance` earlier, with its dashes where they were.
    pub fn starting_earlier(mut self, distance: Length) -> Stroke {
        // A pattern with an odd number of lengths repeats only after two rounds.
        let period = 2.0 * self.dash.iter().map(|length| length.mm()).sum::<f64>();
        if period > 0.0 {
            self.phase = Length::from_mm((self.phase - distance).mm().rem_euclid(period));
        }
        self
    }

    /// How far its ink can lie from the path.
    pub fn reach(&self) -> Length {
        let widths = match self.join {
            // Half of a mitre's length lies outside the path.
            Join::Miter => (self.miter_limit / 2.0).max(CAP_REACH),
            Join::Round | Join::Bevel => CAP_REACH,
        };
        self.width * widths
    }

    /// The area that it inks along `path`.
    pub fn outline(&self, path: &BezPath) -> BezPath {
        let cap = match self.cap {
            Cap::Butt => kurbo::Cap::Butt,
            Cap::Round => kurbo::Cap::Round,
            Cap::Square => kurbo::Cap::Square,
        };
        let join = match self.join {
            Join::Miter => kurbo::Join::Miter,
            Join::Round => kurbo::Join::Round,
            Join::Bevel => kurbo::Join::Bevel,
        };

        let dashes = self.dash.iter().map(|length| length.mm());
        let style = kurbo::Stroke::new(self.width.mm())
            .with_caps(cap)
            .with_join(join)
            .with_miter_limit(self.miter_limit)
            .with_dashes(self.phase.mm(), dashes);

        let tolerance = self.width.mm() / 100.0;
        kurbo::stroke(path.iter(), &style, &StrokeOpts::default(), tolerance)
    }
}
