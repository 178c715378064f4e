//! The keys of `[board.NAME]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::color::Color;
use crate::element::Pen;
use crate::grid::Parity;
use crate::read::{At, Count, NonNegative, OneOrMany, Positive};

/// A board: a grid of cells, or artwork alone.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(rename = "Board")]
pub(crate) struct BoardKeys {
    /// The name of another board, whose keys this one starts from.
    #[serde(rename = "extends")]
    _extends: Option<String>,
    /// The kind of cell.
    pub(super) grid: Option<At<GridKind>>,
    /// Whether hexes have a corner or an edge at the top.
    pub(super) top: Option<At<Top>>,
    /// The length of a cell's edge.
    pub(super) side: Option<At<Positive>>,
    /// A hex's size from edge to opposite edge.
    pub(super) across_flats: Option<At<Positive>>,
    /// A hex's size from corner to opposite corner.
    pub(super) across_corners: Option<At<Positive>>,
    /// With cell-height, the box of a stretched cell.
    pub(super) cell_width: Option<At<Positive>>,
    /// With cell-width, the box of a stretched cell; alone, the height of a regular triangle.
    pub(super) cell_height: Option<At<Positive>>,
    /// "even-px" rounds the size across a hex's flats to an even number of pixels.
    pub(super) snap: Option<At<Snap>>,
    /// The outline that the cells form.
    pub(super) shape: Option<At<Shape>>,
    /// For a rectangle or rhombus.
    pub(super) rows: Option<At<Count>>,
    /// For a rectangle or rhombus.
    pub(super) columns: Option<At<Count>>,
    /// The cells along one side of a hexagon or triangle.
    pub(super) per_side: Option<At<Count>>,
    /// Which rows of pointy hexes are pushed right, or which columns of flat ones down.
    pub(super) shift: Option<At<Parity>>,
    /// Blank space around the cells, part of the board's size.
    #[serde(default)]
    pub(super) border: NonNegative,
    /// The colour under the whole board.
    pub(super) background: Option<Color>,
    /// The cells' colour, or a list in which no two neighbours match.
    pub(super) fill: Option<At<OneOrMany<Color>>>,
    /// The grid lines.
    #[serde(default)]
    pub(super) stroke: Pen,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum GridKind {
    Hex,
    Triangle,
    Square,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Top {
    Pointy,
    Flat,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Snap {
    None,
    EvenPx,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Shape {
    Rectangle,
    Rhombus,
    Hexagon,
    Triangle,
}
