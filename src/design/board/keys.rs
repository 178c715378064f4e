//! The keys of `[board.NAME]`.
//!
//! The words that keys take have plain comments, since doc comments would go into the JSON Schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::data::DataKeys;
use super::edges::EdgeRule;
use super::labels::Labels;
use super::links::LinkKeys;
use super::merge::Merge;
use super::paths::PathRule;
use super::styled::Styled;
use super::vertices::VertexRule;
use super::written_rule::WrittenRule;
use crate::base::color::Color;
use crate::base::diagnostics::{Error, Result};
use crate::design::element::{Element, StrokeSetting};
use crate::geometry::grid::{Parity, RectSide};
use crate::input::toml::{
    Count, FromNode, Located, Named, NamedValue, Node, NonNegative, OneOrMany, Pair, Positive,
    Reader, Signed, Value, are_alternatives, keys, read_with_serde, schema,
};
use crate::model::cells::Corner;

keys! {
    /// A board: a grid of cells, or artwork alone.
    #[derive(Clone)]
    #[schemars(rename = "Board")]
    pub(crate) struct BoardKeys {
        /// The name of another board, whose keys this one starts from.
        #[serde(rename = "extends")]
        _extends: Option<String>,
        /// A line of plain text for the margins of its sheets.
        pub(super) caption: Option<Located<String>>,
        /// The kind of cell, or the way that spaces are laid out.
        pub(super) grid: Option<Located<GridKind>>,
        /// Whether hexes have a corner or an edge at the top.
        pub(super) top: Option<Located<Top>>,
        /// The length of a cell's edge.
        pub(super) side: Option<Located<Positive>>,
        /// A hex's size from edge to opposite edge.
        pub(super) across_flats: Option<Located<Positive>>,
        /// A hex's size from corner to opposite corner.
        pub(super) across_corners: Option<Located<Positive>>,
        /// With cell-height, the box of a stretched cell. On a track, a space's length along it.
        pub(super) cell_width: Option<Located<Positive>>,
        /// With cell-width, the box of a stretched cell; alone, the height of a regular triangle.
        /// On a track, a space's size across it. On a polar board, the depth of a ring, or a list.
        #[serde(rename = "cell-height")]
        pub(super) cell_heights: Option<Located<OneOrMany<Positive>>>,
        /// "even-px" rounds the size across a hex's flats to an even number of pixels.
        pub(super) snap: Option<Located<Snap>>,
        /// The outline that the cells form, or the way that a track runs.
        pub(super) shape: Option<Located<Shape>>,
        /// For a rectangle, rhombus or perimeter.
        pub(super) rows: Option<Located<Count>>,
        /// For a rectangle, rhombus or perimeter.
        pub(super) columns: Option<Located<Count>>,
        /// The cells along one side of a hexagon or triangle.
        pub(super) per_side: Option<Located<Count>>,
        /// Which rows of pointy hexes are pushed right, or which columns of flat ones down.
        pub(super) shift: Option<Located<Parity>>,
        /// How many spaces a ring, spiral or line has.
        pub(super) count: Option<Located<Count>>,
        /// The number of a track's first space.
        pub(super) start: Option<Located<i32>>,
        /// The corner where a perimeter starts.
        pub(super) from: Option<Located<Corner>>,
        /// The points that a line runs through, each across and down.
        pub(super) points: Option<Located<Vec<[Signed; 2]>>>,
        /// Whether a line is a curve through its points.
        pub(super) smooth: Option<bool>,
        /// Where the first space or sector starts, in degrees clockwise from the top.
        pub(super) start_angle: Option<f64>,
        /// The sectors in each ring of a polar board, from the centre.
        pub(super) rings: Option<Located<Vec<Count>>>,
        /// The diameter that is left empty in a polar board or a spiral.
        pub(super) hole: Option<NonNegative>,
        /// Each place by its name, across and down from the board's top left corner.
        pub(super) places: Option<Located<Named<[Signed; 2]>>>,
        /// The diameter of a place.
        pub(super) size: Option<Located<Positive>>,
        /// Enlarges a board of places or a line: its width, height and positions, but not its cells.
        pub(super) zoom: Option<Located<f64>>,
        /// An SVG file, in which each closed shape that has a name is a region.
        pub(super) regions_file: Option<Located<String>>,
        /// Blank space around the cells, part of the board's size.
        #[serde(default)]
        pub(super) border: NonNegative,
        /// With height, the size of a board without a grid, or of one that a grid is laid over.
        pub(super) width: Option<Located<Positive>>,
        /// With width, the board's size.
        pub(super) height: Option<Located<Positive>>,
        /// Something that a shop sells, such as "game-crafter:quad-fold board", which gives the width and height.
        pub(super) product: Option<String>,
        /// On a board of a given size, where the grid's top left corner lies.
        pub(super) offset: Option<Located<Pair<Signed>>>,
        /// For a folding board, its panels across and down.
        pub(super) panels: Option<Located<[Count; 2]>>,
        /// The name of the board that is printed on its back.
        pub(super) back: Option<Located<String>>,
        /// How many are printed.
        pub(super) copies: Option<Located<Count>>,
        /// false for a board that is only placed, extended or a back. It is not inherited.
        pub(super) print: Option<bool>,
        /// "outline" cuts it round its cells and border.
        pub(super) cut: Option<Located<BoardCut>>,
        /// The colour under the whole board.
        pub(super) background: Option<Color>,
        /// The cells' colour, or a list in which no two neighbours match.
        pub(super) fill: Option<Located<OneOrMany<Color>>>,
        /// The grid lines.
        #[serde(default)]
        pub(super) stroke: StrokeSetting,
        /// Whether the grid lines are the cells' edges, or join their centres as in Go.
        #[serde(default)]
        pub(super) lines: Lines,
        /// Space between neighbours. The cells keep their size.
        #[serde(default)]
        pub(super) gap: NonNegative,
        /// "circle" draws the largest circle in each cell in its place.
        pub(super) cell_shape: Option<CellShape>,
        /// Cuts sides square through their outermost cells: true, or a list of sides.
        pub(super) half_cells: Option<Located<HalfCells>>,
        /// What cells are called: "A1", "0101", "1,1", "half-steps", or a table.
        pub(super) labels: Option<Labels>,
        /// One character for each cell and one line for each row; . is no cell.
        #[schemars(with = "Option<OneOrMany<String>>")]
        pub(super) map: Option<Node>,
        /// A text file that holds the map.
        pub(super) map_file: Option<Located<String>>,
        /// Makes one region of touching cells that have the same character in the map.
        pub(super) merge: Option<Located<Merge>>,
        /// For each character of the map, the keys of a cell rule.
        pub(super) legend: Option<Named<WrittenRule>>,
        #[serde(flatten)]
        pub(super) data_keys: DataKeys,
        #[serde(flatten)]
        pub(super) link_keys: LinkKeys,
        /// Rules for cells.
        #[serde(default)]
        pub(super) cells: Vec<Located<WrittenRule>>,
        /// Rules for edges.
        #[serde(default)]
        pub(super) edges: Vec<Located<Styled<EdgeRule>>>,
        /// Rules for vertices.
        #[serde(default)]
        pub(super) vertices: Vec<Located<Styled<VertexRule>>>,
        /// Lines through cells.
        #[serde(default)]
        pub(super) paths: Vec<Located<Styled<PathRule>>>,
        /// Elements.
        #[serde(default)]
        pub(super) draw: Vec<Element>,
    }
    replaces = replaces;
}

impl BoardKeys {
    /// `cell-height`, on a board where it is no list.
    pub(super) fn cell_height(&self) -> Option<Located<Positive>> {
        let heights = self.cell_heights.as_ref()?;
        Some(Located {
            value: *heights.first()?,
            place: heights.place.clone(),
        })
    }

    pub(super) fn zoom(&self) -> f64 {
        self.zoom.as_ref().map_or(1.0, |zoom| zoom.value)
    }

    /// The entries of the legend, in the order of the file.
    pub(super) fn legend(&self) -> &[NamedValue<WrittenRule>] {
        self.legend.as_ref().map_or(&[], |legend| &legend.entries)
    }
}

/// Whether giving the key `new` drops an inherited key `old`, which says the same in another way.
fn replaces(new: &str, old: &str) -> bool {
    const CELL_SIZES: &[&[&str]] = &[
        &["side"],
        &["across-flats"],
        &["across-corners"],
        &["cell-width", "cell-height"],
    ];
    const MAPS: &[&[&str]] = &[&["map"], &["map-file"]];
    const SIZES: &[&[&str]] = &[&["width", "height"], &["product"]];

    [CELL_SIZES, MAPS, SIZES]
        .iter()
        .any(|ways| are_alternatives(ways, new, old))
}

// The kind of cell that a board has, if it has any.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum GridKind {
    Hex,
    Triangle,
    Square,
    Track,
    Polar,
    Places,
    Regions,
    None,
}

// Whether a hex has a corner or an edge at the top.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Top {
    Pointy,
    Flat,
}

// How the size of a hex is rounded.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Snap {
    None,
    EvenPx,
}

// The outline that the cells of a lattice form together, or the way that a track runs.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Shape {
    Rectangle,
    Rhombus,
    Hexagon,
    Triangle,
    Perimeter,
    Ring,
    Spiral,
    Line,
}

// The line that a board is cut along.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum BoardCut {
    Rectangle,
    Outline,
}

// Whether the grid lines run round the cells, or from centre to centre.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Lines {
    #[default]
    Edges,
    Centers,
}

// Whether a cell is drawn as its polygon, or as the largest circle in that.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CellShape {
    Polygon,
    Circle,
}

read_with_serde!(GridKind, Top, Snap, Shape, BoardCut, Lines, CellShape);

/// The sides of a board that are cut through their outermost cells.
#[derive(Clone)]
pub(super) struct HalfCells {
    pub sides: Vec<RectSide>,
}

impl FromNode for HalfCells {
    fn from_node(node: &Node, reader: &Reader) -> Result<HalfCells, Error> {
        let sides = match node.value {
            Value::Bool(true) => RectSide::ALL.to_vec(),
            Value::Bool(false) => Vec::new(),
            _ => reader.read::<OneOrMany<RectSide>>(node)?.into_vec(),
        };
        Ok(HalfCells { sides })
    }
}

schema!(HalfCells, |generator| {
    "anyOf": [{ "type": "boolean" }, generator.subschema_for::<OneOrMany<RectSide>>()]
});
