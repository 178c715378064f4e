//! Rules for edges, such as walls and rivers. Only cells on a lattice share edges.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::directions::{Directions, edge_directions, find_corner};
use super::faults::{matches_nothing, needs_lattice};
use super::styled::Styled;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::design::element::StrokeSetting;
use crate::design::select::{Addresses, Where, select_cells};
use crate::geometry::grid::{Compass, Edge, Grid, LatticePoint, link, walk};
use crate::geometry::plane::polyline;
use crate::input::toml::{Located, OneOrMany, keys};
use crate::model::cells::Cells;
use crate::model::frame::{Cap, Item, Join, SpatialIndex, Stroke};

/// A long line is drawn in stretches of this many edges, so that a sheet holds only its own part.
const EDGES_PER_STRETCH: usize = 24;

/// The vertices that an edge runs from and to.
pub(super) type EdgeEnds = [LatticePoint; 2];

keys! {
    /// Draws some of the cells' edges.
    #[derive(Clone)]
    pub(super) struct EdgeRule {
        /// Cells by label, range or [row, column].
        at: Option<Addresses>,
        /// Cells by what they are.
        #[serde(rename = "where")]
        conditions: Option<Where>,
        /// The names of [style.NAME] tables to take keys from.
        // `Styled` applies the styles. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Only the edges that face these ways.
        sides: Option<OneOrMany<Located<Compass>>>,
        /// Only the edges round the chosen cells as a whole.
        #[serde(default)]
        outline: bool,
        /// Pairs of neighbours, for the edge between each.
        between: Option<Vec<Located<Addresses>>>,
        /// Corners such as "C3 ne", joined along the edges by the shortest way.
        through: Option<Vec<Located<String>>>,
        /// "none" takes the grid line away.
        stroke: StrokeSetting,
    }
}

impl EdgeRule {
    /// The edges that it chooses. An edge may be in the list twice.
    fn select(&self, cells: &Cells, grid: &Grid) -> Result<Vec<EdgeEnds>> {
        let chooses_cells = self.at.is_some() || self.conditions.is_some();
        let lists_edges = self.between.is_some() || self.through.is_some();
        let is_only_a_list = lists_edges && !chooses_cells;

        if is_only_a_list && (self.sides.is_some() || self.outline) {
            return Err(sides_without_cells());
        }
        if self.stroke.stroke.is_none() && !grid.is_joined() {
            return Err(no_edge_to_take_away());
        }

        let mut edges = Vec::new();
        for pair in self.between.as_deref().unwrap_or_default() {
            edges.push(edge_between(pair, cells, grid)?);
        }
        if let Some(corners) = &self.through {
            edges.extend(edges_through(corners, cells, grid)?);
        }
        if !is_only_a_list {
            self.add_edges_of_cells(cells, grid, &mut edges)?;
        }
        Ok(edges)
    }

    /// Adds the edges that `at`, `where`, `sides` and `outline` choose.
    fn add_edges_of_cells(
        &self,
        cells: &Cells,
        grid: &Grid,
        edges: &mut Vec<EdgeEnds>,
    ) -> Result<()> {
        let sides = Directions::new(self.sides.as_ref());
        sides.check(&edge_directions(grid), "edge")?;
        let selected = select_cells(cells, self.at.as_ref(), self.conditions.as_ref())?;

        for edge in selected.iter().flat_map(|&cell| grid.edges(cell)) {
            let is_inside_outline = self.outline && selected.binary_search(&edge.beyond).is_ok();
            if !is_inside_outline && sides.includes(grid.facing(&edge)) {
                edges.push([edge.from, edge.to]);
            }
        }
        Ok(())
    }
}

/// The edge that a pair of neighbours share.
fn edge_between(pair: &Located<Addresses>, cells: &Cells, grid: &Grid) -> Result<EdgeEnds> {
    if let [first, second] = pair.resolve(cells)?[..]
        && let Some(edge) = grid.edges(first).find(|edge| edge.beyond == second)
    {
        return Ok([edge.from, edge.to]);
    }
    Err(not_neighbors(&pair.place))
}

/// The edges along the shortest way from each of the named corners to the next.
fn edges_through(names: &[Located<String>], cells: &Cells, grid: &Grid) -> Result<Vec<EdgeEnds>> {
    let mut corners = Vec::new();
    for name in names {
        corners.push(find_corner(name, cells, grid).map_err(|error| error.at(&name.place))?);
    }

    let mut edges = Vec::new();
    for leg in corners.windows(2) {
        edges.extend(walk(grid, leg[0], leg[1]).ok_or_else(corners_not_joined)?);
    }
    Ok(edges)
}

/// The edges whose grid line a rule has taken away.
#[derive(Default)]
pub(super) struct HiddenEdges {
    ends: FxHashSet<EdgeEnds>,
}

impl HiddenEdges {
    pub fn contains(&self, edge: &Edge) -> bool {
        // Most boards hide none, and this is asked for every edge of every cell.
        !self.ends.is_empty() && self.ends.contains(&undirected([edge.from, edge.to]))
    }
}

/// The ends of an edge in an order that is the same for both its directions.
fn undirected([from, to]: EdgeEnds) -> EdgeEnds {
    [from.min(to), from.max(to)]
}

/// Draws the edges into `layer`, each as its last rule says.
pub(super) fn draw_edges(
    rules: &[Located<Styled<EdgeRule>>],
    cells: &Cells,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> HiddenEdges {
    let mut hidden = HiddenEdges::default();
    let Some(grid) = cells.lattice() else {
        report.extend(rules.iter().map(|rule| needs_lattice("edges", &rule.place)));
        return hidden;
    };

    for (rule, edges) in rules.iter().zip(edges_by_rule(rules, cells, grid, report)) {
        let stroke = rule.stroke.round_by_default();

        // A solid line covers the grid line, but that would show between dashes.
        if stroke.as_ref().is_none_or(|stroke| !stroke.dash.is_empty()) {
            hidden.ends.extend(edges.iter().copied().map(undirected));
        }

        if let Some(stroke) = stroke {
            for line in link(&edges) {
                draw_line(&line, &stroke, grid, layer);
            }
        }
    }

    hidden
}

/// The edges that each rule draws: those that it chooses, and no later rule does.
fn edges_by_rule(
    rules: &[Located<Styled<EdgeRule>>],
    cells: &Cells,
    grid: &Grid,
    report: &mut Report,
) -> Vec<Vec<EdgeEnds>> {
    let mut last_choices = BTreeMap::new();
    for (rule_index, rule) in rules.iter().enumerate() {
        match rule.select(cells, grid) {
            Err(error) => report.add(error.at(&rule.place)),
            Ok(edges) if edges.is_empty() => report.add(matches_nothing("edge", &rule.place)),
            Ok(edges) => {
                for edge in edges {
                    last_choices.insert(undirected(edge), (rule_index, edge));
                }
            }
        }
    }

    let mut by_rule = vec![Vec::new(); rules.len()];
    for (rule_index, edge) in last_choices.into_values() {
        by_rule[rule_index].push(edge);
    }
    by_rule
}

/// Draws one line through `corners`. A line that ends on its first corner is a ring.
fn draw_line(corners: &[LatticePoint], stroke: &Stroke, grid: &Grid, layer: &mut SpatialIndex) {
    let stretch_length = if can_be_split(stroke) {
        EDGES_PER_STRETCH
    } else {
        corners.len()
    };
    let is_whole_ring = stretch_length >= corners.len() && corners.first() == corners.last();

    for start in (0..corners.len() - 1).step_by(stretch_length) {
        let end = corners.len().min(start + stretch_length + 1);
        let points = corners[start..end]
            .iter()
            .map(|&corner| grid.position(corner));
        layer.push(Item::stroked(
            polyline(points, is_whole_ring),
            stroke.clone(),
        ));
    }
}

/// Dashes, sharp corners and see-through lines would show where two stretches meet.
fn can_be_split(stroke: &Stroke) -> bool {
    let is_round = stroke.cap == Cap::Round && stroke.join == Join::Round;
    is_round && stroke.dash.is_empty() && stroke.color.alpha >= 1.0
}

fn sides_without_cells() -> Diagnostic {
    let message = "sides and outline do not apply to between or through";
    Diagnostic::error(Code::ConflictingKeys, message)
        .hint("add at or where for them, or make two rules")
}

fn no_edge_to_take_away() -> Diagnostic {
    let message = "cells that stand apart share no edge to take away";
    Diagnostic::error(Code::MisplacedKey, message)
        .hint("give the cells stroke = \"none\" in a cell rule")
}

fn not_neighbors(place: &Place) -> Diagnostic {
    let message = "these are not two cells that share an edge";
    Diagnostic::error(Code::BadAddress, message)
        .at(place)
        .hint("write pairs of neighbours, as in between = [[\"A1\", \"B1\"]]")
}

fn corners_not_joined() -> Diagnostic {
    Diagnostic::error(Code::BadAddress, "no edges join two of these corners")
        .hint("start a second rule across the gap")
}
