//! The edges of hexes, squares and triangles.

use super::hidden::EdgeEnds;
use super::rule::{EdgeRule, not_neighbors};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::board::directions::{Directions, edge_directions, find_corner};
use crate::design::select::{Addresses, select_cells};
use crate::geometry::grid::{Grid, LatticePoint, walk};
use crate::geometry::plane::polyline;
use crate::input::toml::Located;
use crate::model::cells::Cells;
use crate::model::frame::{Cap, Item, Join, SpatialIndex, Stroke};

/// A long line is drawn in stretches of this many edges, so that a sheet holds only its own part.
const EDGES_PER_STRETCH: usize = 24;

/// The edges that `rule` chooses. An edge may be in the list twice.
pub(super) fn select_edges(rule: &EdgeRule, cells: &Cells, grid: &Grid) -> Result<Vec<EdgeEnds>> {
    let chooses_cells = rule.chooses_cells()?;
    if rule.stroke.stroke.is_none() && !grid.is_joined() {
        return Err(no_edge_to_take_away());
    }

    let mut edges = Vec::new();
    for pair in rule.between.as_deref().unwrap_or_default() {
        edges.push(edge_between(pair, cells, grid)?);
    }
    if let Some(corners) = &rule.through {
        edges.extend(edges_through(corners, cells, grid)?);
    }
    if chooses_cells {
        add_edges_of_cells(rule, cells, grid, &mut edges)?;
    }
    Ok(edges)
}

/// Adds the edges that `at`, `where`, `sides` and `outline` choose.
fn add_edges_of_cells(
    rule: &EdgeRule,
    cells: &Cells,
    grid: &Grid,
    edges: &mut Vec<EdgeEnds>,
) -> Result<()> {
    let sides = Directions::new(rule.sides.as_ref());
    sides.check(&edge_directions(grid), "edge")?;
    let selected = select_cells(cells, rule.at.as_ref(), rule.conditions.as_ref())?;

    for edge in selected.iter().flat_map(|&cell| grid.edges(cell)) {
        let is_inside_outline = rule.outline && selected.binary_search(&edge.beyond).is_ok();
        if !is_inside_outline && sides.includes(grid.facing(&edge)) {
            edges.push([edge.from, edge.to]);
        }
    }
    Ok(())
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

/// Draws one line through `corners`. A line that ends on its first corner is a ring.
pub(super) fn draw_line(
    corners: &[LatticePoint],
    stroke: &Stroke,
    grid: &Grid,
    layer: &mut SpatialIndex,
) {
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

fn no_edge_to_take_away() -> Diagnostic {
    let message = "cells that stand apart share no edge to take away";
    Diagnostic::error(Code::MisplacedKey, message)
        .hint("give the cells stroke = \"none\" in a cell rule")
}

fn corners_not_joined() -> Diagnostic {
    Diagnostic::error(Code::BadAddress, "no edges join two of these corners")
        .hint("start a second rule across the gap")
}
