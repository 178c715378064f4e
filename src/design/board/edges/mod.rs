//! Rules for edges, such as walls and rivers.

mod borders;
mod hidden;
mod lattice;
mod rule;

use std::collections::BTreeMap;

pub(super) use hidden::{EdgeEnds, HiddenEdges};
pub(super) use rule::EdgeRule;

use self::borders::select_borders;
use self::hidden::undirected;
use self::lattice::{draw_line, select_edges};
use super::faults::matches_nothing;
use super::styled::Styled;
use crate::base::diagnostics::{Report, Result};
use crate::geometry::grid::{Grid, link};
use crate::geometry::plane::chained;
use crate::input::toml::Located;
use crate::model::cells::Cells;
use crate::model::frame::{Item, SpatialIndex};

type Rules = [Located<Styled<EdgeRule>>];

/// Draws the edges into `layer`, each as its last rule says.
pub(super) fn draw_edges(
    rules: &Rules,
    cells: &Cells,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> HiddenEdges {
    match cells.lattice() {
        Some(grid) => draw_on_lattice(rules, cells, grid, layer, report),
        None => draw_borders(rules, cells, layer, report),
    }
}

fn draw_on_lattice(
    rules: &Rules,
    cells: &Cells,
    grid: &Grid,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> HiddenEdges {
    let mut hidden = HiddenEdges::default();
    let chosen = by_rule(
        rules,
        |rule| select_edges(rule, cells, grid),
        undirected,
        report,
    );

    for (rule, edges) in rules.iter().zip(chosen) {
        if rule.hides_grid_line() {
            hidden.ends.extend(edges.iter().copied().map(undirected));
        }
        if let Some(stroke) = rule.stroke.round_by_default() {
            for line in link(&edges) {
                draw_line(&line, &stroke, grid, layer);
            }
        }
    }
    hidden
}

fn draw_borders(
    rules: &Rules,
    cells: &Cells,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> HiddenEdges {
    let mut hidden = HiddenEdges::default();
    let chosen = by_rule(
        rules,
        |rule| select_borders(rule, cells),
        |border| border.number,
        report,
    );

    for (rule, borders) in rules.iter().zip(chosen) {
        if rule.hides_grid_line() {
            hidden
                .borders
                .extend(borders.iter().map(|border| border.number));
        }
        if let Some(stroke) = rule.stroke.round_by_default() {
            let lines: Vec<_> = borders.iter().map(|border| border.clockwise()).collect();
            for line in chained(&lines).subpaths() {
                layer.push(Item::stroked(line, stroke.clone()));
            }
        }
    }
    hidden
}

/// The edges that each rule draws: those that `select` gives for it, and for no later rule. Two are
/// the same if they have one `identity`.
fn by_rule<Edge: Copy, Identity: Ord>(
    rules: &Rules,
    select: impl Fn(&EdgeRule) -> Result<Vec<Edge>>,
    identity: impl Fn(Edge) -> Identity,
    report: &mut Report,
) -> Vec<Vec<Edge>> {
    let mut last_choices = BTreeMap::new();
    for (rule_index, rule) in rules.iter().enumerate() {
        match select(rule) {
            Err(error) => report.add(error.at(&rule.place)),
            Ok(edges) if edges.is_empty() => report.add(matches_nothing("edge", &rule.place)),
            Ok(edges) => {
                for edge in edges {
                    last_choices.insert(identity(edge), (rule_index, edge));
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
