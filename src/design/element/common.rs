//! The keys that every kind of element has.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use super::deferred::Deferred;
use super::extent::Share;
use super::repeat::{RepeatKeys, Repeats};
use crate::base::diagnostics::{Error, Result};
use crate::design::select::{Addresses, Condition};
use crate::input::toml::{
    FromNode, Located, Node, OneOrMany, Reader, Unread, keys, read_with_serde, schema,
};

use crate::model::frame::LineType;

const USEFUL_GROWTH: RangeInclusive<f64> = 0.001..=1000.0;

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
        repeat: Option<OneOrMany<Located<RepeatKeys>>>,
        /// In a row or column, takes the room that is left: true, or so many shares of it.
        grow: Option<Located<Growth>>,
        /// Keeps it out of what --since compares, as for a version number.
        stamp: Option<bool>,
        /// "cut" makes a figure a hole or a slit, and "fold" a fold, in the place of paint.
        line_type: Option<LineType>,
        /// On a board, "under" puts it below the cells.
        #[serde(rename = "layer")]
        _layer: Option<Unread<Layer>>,
        /// On a board, the cells to draw it in.
        #[serde(rename = "at")]
        _at: Option<Unread<Addresses>>,
    }
}

impl CommonKeys {
    pub fn repeats(&self) -> Result<Repeats> {
        Repeats::check(self.repeat.as_deref().unwrap_or_default())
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
    pub is_stamp: bool,
    pub line_type: LineType,
    /// How far it is turned clockwise.
    pub degrees: f64,
    pub repeats: Deferred<Repeats>,
    /// Its share of the room that is left in a row or column, if it grows.
    pub growth: Option<Located<Growth>>,
}

impl Common {
    pub fn new(keys: &CommonKeys) -> Common {
        Common {
            opacity: keys.opacity.map_or(1.0, |share| share.fraction() as f32),
            is_stamp: keys.stamp == Some(true),
            line_type: keys.line_type.unwrap_or_default(),
            degrees: keys.rotate.unwrap_or(0.0),
            repeats: Deferred::new(keys.repeats()),
            growth: keys.grow.clone().filter(|growth| growth.0 > 0.0),
        }
    }
}

/// The key `grow`: how many shares of the room that is left an element takes. `true` is one.
#[derive(Clone, Copy)]
pub(super) struct Growth(pub f64);

impl FromNode for Growth {
    fn from_node(node: &Node, reader: &Reader) -> Result<Growth, Error> {
        if let Ok(grows) = reader.read::<bool>(node) {
            return Ok(Growth(f64::from(grows)));
        }

        match reader.read(node) {
            Ok(shares) if shares == 0.0 || USEFUL_GROWTH.contains(&shares) => Ok(Growth(shares)),
            _ => Err(node.mismatch("true, or a number from 0.001 to 1000").into()),
        }
    }
}

schema!(Growth, |_| { "type": ["boolean", "number", "string"] });
