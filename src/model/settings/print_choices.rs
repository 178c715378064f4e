//! The words that the keys of `[print]` choose between.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::length::Size;
use crate::input::toml::read_with_serde;

// Which way the paper is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Orientation {
    // The paper lies the way that needs fewer sheets.
    #[default]
    Auto,
    Portrait,
    Landscape,
    // Some bands of a board's sheets may lie one way, and some the other.
    Mixed,
}

impl Orientation {
    /// The ways that upright `paper` may lie, the preferred one first.
    pub fn choices(self, paper: Size) -> Vec<Size> {
        match self {
            Orientation::Auto | Orientation::Mixed => vec![paper, paper.turned()],
            Orientation::Portrait => vec![paper],
            Orientation::Landscape => vec![paper.turned()],
        }
    }
}

// Where the sheets of a tiled board meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Seams {
    #[default]
    Straight,
    // Seams follow the cells' edges, so that every cell lies whole on one sheet.
    Cells,
}

// What shows where to cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Marks {
    // Short lines stand in the margin, in line with the cuts.
    #[default]
    Crop,
    // Every corner of every piece gets a small cross.
    Crosses,
    // Every cut is drawn in full.
    Outlines,
    // Nothing but the artwork is printed, not even captions.
    None,
}

// Which sides of a sheet of cards get the marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MarksOn {
    // Both margins are marked, but only the fronts of the pieces are drawn on.
    #[default]
    Auto,
    Fronts,
    Backs,
    Both,
}

// How backs get behind their fronts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Backs {
    // The printer flips each sheet on its long edge.
    #[default]
    LongEdge,
    // The printer flips each sheet on its short edge.
    ShortEdge,
    // Fronts and backs share a page, which is folded down its middle and glued.
    Fold,
    // All the fronts are printed first, and the stack is fed again for the backs.
    Separate,
    None,
}

// How much ink the artwork takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum InkUse {
    #[default]
    Full,
    // The artwork is printed as a pale draft.
    Low,
}

// How often a cutting machine follows a line that two pieces share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SharedCuts {
    // Each piece is a closed figure.
    #[default]
    Twice,
    Once,
}

read_with_serde!(
    SharedCuts,
    Orientation,
    Seams,
    Marks,
    MarksOn,
    Backs,
    InkUse
);
