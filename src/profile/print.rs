//! The `[print]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Paper;
use crate::diag::{Place, Result};
use crate::length::{Length, Size};
use crate::read::{At, Context, FromNode, Node, NonNegative, fold, from_node};

/// How to print, never what.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Print {
    /// A name such as "A4" or "Letter", a width and a height, or "fit" for one page for each piece.
    paper: Option<At<Paper>>,
    /// Which way the paper is turned.
    #[serde(default)]
    pub orientation: Orientation,
    /// From the paper's edge to the outermost cut line or glue strip, or "auto".
    margin: Option<At<Margin>>,
    /// The width of the glue strip on a tiled board.
    overlap: Option<At<NonNegative>>,
    /// What shows where to cut.
    #[serde(default)]
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Orientation {
    #[default]
    Auto,
    Portrait,
    Landscape,
}

impl Orientation {
    /// The ways that upright `paper` may lie, the preferred one first.
    pub fn choices(self, paper: Size) -> Vec<Size> {
        match self {
            Orientation::Auto => vec![paper, paper.turned()],
            Orientation::Portrait => vec![paper],
            Orientation::Landscape => vec![paper.turned()],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Marks {
    #[default]
    Crop,
    None,
}

/// `None` is "auto".
#[derive(Clone, Copy, Debug)]
struct Margin(Option<Length>);

impl FromNode for Margin {
    fn from_node(node: &Node, context: &Context) -> Result<Margin> {
        if node.as_text().is_some_and(|text| fold(text) == "auto") {
            return Ok(Margin(None));
        }
        Ok(Margin(Some(NonNegative::from_node(node, context)?.0)))
    }
}
from_node!(Margin, |g| { "allOf": [g.subschema_for::<NonNegative>()] });

impl Print {
    pub fn paper(&self) -> Paper {
        self.paper.as_deref().copied().unwrap_or_default()
    }

    pub fn board_margin(&self) -> Length {
        self.margin.as_ref().and_then(|margin| margin.0).unwrap_or(Length::from_mm(10.0))
    }

    pub fn overlap(&self) -> Length {
        self.overlap.as_ref().map_or(Length::from_mm(10.0), |overlap| overlap.0)
    }

    /// The setting to blame when the margins leave too little room.
    pub fn margin_place(&self) -> Option<&Place> {
        self.margin.as_ref().map(|at| &at.place).or(self.paper.as_ref().map(|at| &at.place))
    }

    /// The setting to blame when the glue strips leave too little room.
    pub fn overlap_place(&self) -> Option<&Place> {
        self.overlap.as_ref().map(|at| &at.place).or(self.margin_place())
    }
}
