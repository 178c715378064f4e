//! The keys that every kind of element has.

use kurbo::{Affine, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

use super::deferred::Deferred;
use super::extent::Share;
use super::repeat::{Repeat, RepeatKeys, rotation};
use super::surface::Surface;
use crate::base::diagnostics::Result;
use crate::design::select::{Addresses, Condition};
use crate::input::toml::{OneOrMany, Unread, keys, read_with_serde};

keys! {
    /// The keys that every kind of element has. The unread ones have done their work by the time
    /// that the others are read.
    pub(super) struct CommonKeys {
        #[serde(rename = "kind")]
        _kind: Option<Unread<String>>,
        /// The names of [style.NAME] tables to take keys from.
        // The styles are applied before these keys are read. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Draws it only where these columns have these values.
        #[serde(rename = "when")]
        _when: Option<Unread<Condition>>,
        /// Degrees clockwise about the box's middle.
        rotate: Option<f64>,
        /// From 0 to 1, or a percentage.
        opacity: Option<Share>,
        /// Copies in a row, or a list of such for a grid.
        repeat: Option<OneOrMany<RepeatKeys>>,
        /// On a board, "under" puts it below the cells.
        #[serde(rename = "layer")]
        _layer: Option<Unread<Layer>>,
        /// On a board, the cells to draw it in.
        #[serde(rename = "at")]
        _at: Option<Unread<Addresses>>,
    }
}

/// Whether an element lies under or over a board's cells.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layer {
    Under,
    #[default]
    Over,
}

read_with_serde!(Layer);

/// What is done to an element of any kind once it has been drawn.
pub(super) struct Common {
    pub opacity: f32,
    degrees: f64,
    repeats: Deferred<Vec<Repeat>>,
}

impl Common {
    pub fn new(keys: &CommonKeys) -> Common {
        let repeats = match &keys.repeat {
            Some(OneOrMany(list)) => Repeat::check_all(list),
            None => Ok(Vec::new()),
        };

        Common {
            opacity: keys.opacity.map_or(1.0, |share| share.fraction() as f32),
            degrees: keys.rotate.unwrap_or(0.0),
            repeats: Deferred::new(repeats),
        }
    }

    /// The transform of each copy of an element whose box is `area`.
    pub fn copies(&self, area: Rect, surface: &Surface) -> Result<Vec<Affine>> {
        let mut copies = vec![rotation(self.degrees, area.center())];
        for repeat in self.repeats.get()? {
            copies = repeat.apply(&copies, surface);
        }
        Ok(copies)
    }
}
