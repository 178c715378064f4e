//! The keys of `[board.NAME]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::cells::CellRule;
use super::features::{EdgeRule, PathRule, VertexRule};
use super::labels::Labels;
use crate::color::Color;
use crate::diag::Result;
use crate::element::{Element, Pen, styled};
use crate::grid::{Parity, Side};
use crate::read::{
    At, Context, Count, FromNode, Named, Node, NonNegative, OneOrMany, Pair, Positive, Signed, Value,
    from_node,
};
use serde::de::DeserializeOwned;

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
    /// With height, the size of a board without a grid, or of one that a grid is laid over.
    pub(super) width: Option<At<Positive>>,
    /// With width, the board's size.
    pub(super) height: Option<At<Positive>>,
    /// On a board of a given size, where the grid's top left corner lies.
    pub(super) offset: Option<At<Pair<Signed>>>,
    /// For a folding board, its panels across and down.
    pub(super) panels: Option<At<[Count; 2]>>,
    /// The colour under the whole board.
    pub(super) background: Option<Color>,
    /// The cells' colour, or a list in which no two neighbours match.
    pub(super) fill: Option<At<OneOrMany<Color>>>,
    /// The grid lines.
    #[serde(default)]
    pub(super) stroke: Pen,
    /// Whether the grid lines are the cells' edges, or join their centres as in Go.
    #[serde(default)]
    pub(super) lines: Lines,
    /// Space between neighbours. The cells keep their size.
    #[serde(default)]
    pub(super) gap: NonNegative,
    /// "circle" draws the largest circle in each cell in its place.
    pub(super) cell_shape: Option<CellShape>,
    /// Cuts sides square through their outermost cells: true, or a list of sides.
    pub(super) half_cells: Option<At<HalfCells>>,
    /// What cells are called: "A1", "0101", "1,1", "half-steps", or a table.
    pub(super) labels: Option<Labels>,
    /// One character for each cell and one line for each row; . is no cell.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub(super) map: Option<Node>,
    /// A text file that holds the map.
    pub(super) map_file: Option<At<String>>,
    /// For each character of the map, the keys of a cell rule.
    pub(super) legend: Option<Named<Styled<CellRule>>>,
    /// Rules for cells.
    #[serde(default)]
    pub(super) cells: Vec<At<Styled<CellRule>>>,
    /// Rules for edges.
    #[serde(default)]
    pub(super) edges: Vec<At<Styled<EdgeRule>>>,
    /// Rules for vertices.
    #[serde(default)]
    pub(super) vertices: Vec<At<Styled<VertexRule>>>,
    /// Lines through cells.
    #[serde(default)]
    pub(super) paths: Vec<At<Styled<PathRule>>>,
    /// Elements.
    #[serde(default)]
    pub(super) draw: Vec<Element>,
}

/// A rule, over the keys of the styles that it names.
#[derive(Clone)]
pub(super) struct Styled<T>(pub T);

impl<T: DeserializeOwned> FromNode for Styled<T> {
    fn from_node(node: &Node, context: &Context) -> Result<Styled<T>> {
        context.decode(&styled(node, context)?).map(Styled)
    }
}
from_node!(Styled<T>, |g| { "allOf": [g.subschema_for::<T>()] });

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Lines {
    #[default]
    Edges,
    Centers,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CellShape {
    Polygon,
    Circle,
}

#[derive(Clone)]
pub(super) struct HalfCells(pub Vec<Side>);

impl FromNode for HalfCells {
    fn from_node(node: &Node, context: &Context) -> Result<HalfCells> {
        Ok(HalfCells(match node.value {
            Value::Bool(all) => Side::ALL.into_iter().filter(|_| all).collect(),
            _ => context.decode::<OneOrMany<Side>>(node)?.0,
        }))
    }
}
from_node!(HalfCells, |g| { "anyOf": [{ "type": "boolean" }, g.subschema_for::<OneOrMany<Side>>()] });

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum GridKind {
    Hex,
    Triangle,
    Square,
    None,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Top {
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
