//! Rules for edges, vertices and paths.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::cells::{Dot, DotKeys, matches_nothing};
use super::contents;
use super::keys::Styled;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::design::element::{Arrow, DrawContext, Element, StrokeSetting, route};
use crate::design::select::{Addresses, Name, Where};
use crate::geometry::grid::{Address, Compass, LatticePoint, link};
use crate::geometry::plane::polyline;
use crate::input::template::NoFields;
use crate::input::toml::keys;
use crate::input::toml::{FromNode, Located, Node, OneOrMany, Reader, schema};
use crate::model::cells::Cells;
use crate::model::frame::{Cap, Frame, Item, Join, SpatialIndex};

impl FromNode for Compass {
    fn from_node(node: &Node, _: &Reader) -> Result<Compass, Error> {
        Ok(compass(node.text("a direction such as \"ne\"")?)?)
    }
}
schema!(Compass, |_| { "type": "string", "examples": ["n", "ne", "e", "se", "s", "sw", "w", "nw"] });

fn compass(word: &str) -> Result<Compass> {
    Compass::parse(word).ok_or_else(|| {
        Diagnostic::error(Code::UnknownWord, format!("\"{word}\" is not a direction"))
            .hint("use n, ne, e, se, s, sw, w or nw")
    })
}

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

keys! {
    /// Marks some of the cells' corners.
    #[derive(Clone)]
    pub(super) struct VertexRule {
        /// Cells by label, range or [row, column].
        at: Option<Addresses>,
        /// Cells by what they are.
        #[serde(rename = "where")]
        conditions: Option<Where>,
        /// The names of [style.NAME] tables to take keys from.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Only the corners that lie these ways from their cell's centre.
        corners: Option<OneOrMany<Located<Compass>>>,
        /// true, a diameter, or a table.
        dot: Option<Dot>,
        /// Elements, placed as in a cell centred on the vertex.
        draw: Option<Vec<Element>>,
    }
}

keys! {
    /// A line through the centres of cells.
    #[derive(Clone)]
    pub(super) struct PathRule {
        /// The cells, in order.
        through: Located<Addresses>,
        /// The names of [style.NAME] tables to take keys from.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// The line.
        #[serde(default)]
        stroke: StrokeSetting,
        /// A curve, rather than straight stretches.
        #[serde(default)]
        smooth: bool,
        /// Joins the last cell to the first.
        #[serde(default)]
        closed: bool,
        /// Where to put arrowheads.
        #[serde(default)]
        arrow: Arrow,
    }
}

/// The same for both directions of an edge.
pub(super) fn undirected([a, b]: [LatticePoint; 2]) -> [LatticePoint; 2] {
    [a.min(b), a.max(b)]
}

/// Fails if one of `wanted` is not among the directions that `of` gives for this grid's cells.
fn check_directions(
    wanted: &Option<OneOrMany<Located<Compass>>>,
    what: &str,
    of: impl Fn(Address) -> Vec<Compass>,
) -> Result<()> {
    let mut known = of(Address::new(1, 1));
    known.extend(
        of(Address::new(1, 2))
            .into_iter()
            .filter(|way| !of(Address::new(1, 1)).contains(way)),
    );
    let Some(stray) = wanted
        .iter()
        .flat_map(|all| &all.0)
        .find(|way| !known.contains(way))
    else {
        return Ok(());
    };
    Err(no_direction(stray.value, what, &known).at(&stray.place))
}

fn no_direction(stray: Compass, what: &str, known: &[Compass]) -> Diagnostic {
    Diagnostic::error(
        Code::BadAddress,
        format!("there is no {what} to the \"{}\" here", stray.name()),
    )
    .hint(format!(
        "use {}",
        crate::base::diagnostics::listed(known.iter().map(|way| way.name()), "or")
    ))
}

fn is_among(wanted: &Option<OneOrMany<Located<Compass>>>, way: Compass) -> bool {
    wanted
        .as_ref()
        .is_none_or(|all| all.0.iter().any(|wanted| wanted.value == way))
}

impl EdgeRule {
    fn edges(&self, atlas: &Cells) -> Result<Vec<[LatticePoint; 2]>> {
        let grid = &atlas.grid;
        let (has_cells, is_listed) = (
            self.at.is_some() || self.conditions.is_some(),
            self.between.is_some() || self.through.is_some(),
        );
        if is_listed && !has_cells && (self.sides.is_some() || self.outline) {
            return Err(Diagnostic::error(
                Code::ConflictingKeys,
                "sides and outline do not apply to between or through",
            )
            .hint("add at or where for them, or make two rules"));
        }
        if self.stroke.0.is_none() && !grid.is_joined() {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                "cells that stand apart share no edge to take away",
            )
            .hint("give the cells stroke = \"none\" in a cell rule"));
        }
        let mut edges = Vec::new();
        for pair in self.between.iter().flatten() {
            let shared = match atlas.at(pair)?[..] {
                [a, b] => grid.edges(a).find(|edge| edge.beyond == b),
                _ => None,
            };
            let edge = shared.ok_or_else(|| {
                Diagnostic::error(
                    Code::BadAddress,
                    "these are not two cells that share an edge",
                )
                .at(&pair.place)
                .hint("write pairs of neighbours, as in between = [[\"A1\", \"B1\"]]")
            })?;
            edges.push([edge.from, edge.to]);
        }
        let corners = self
            .through
            .iter()
            .flatten()
            .map(|name| corner(atlas, name).map_err(|error| error.at(&name.place)));
        for pair in corners.collect::<Result<Vec<LatticePoint>>>()?.windows(2) {
            edges.extend(grid.walk(pair[0], pair[1]).ok_or_else(|| {
                Diagnostic::error(Code::BadAddress, "no edges join two of these corners")
                    .hint("start a second rule across the gap")
            })?);
        }
        if has_cells || !is_listed {
            check_directions(&self.sides, "edge", |cell| {
                grid.edges(cell).map(|edge| grid.facing(&edge)).collect()
            })?;
            let cells = atlas.select(self.at.as_ref(), self.conditions.as_ref())?;
            let all = cells.iter().flat_map(|&cell| grid.edges(cell));
            let wanted = all.filter(|e| {
                is_among(&self.sides, grid.facing(e))
                    && !(self.outline && cells.binary_search(&e.beyond).is_ok())
            });
            edges.extend(wanted.map(|edge| [edge.from, edge.to]));
        }
        Ok(edges)
    }
}

/// From `"C3 ne"`.
fn corner(atlas: &Cells, name: &Located<String>) -> Result<LatticePoint> {
    let unclear = || {
        Diagnostic::error(
            Code::BadAddress,
            format!("\"{}\" is not a corner", name.value),
        )
        .hint("write a cell and a direction, as in \"C3 ne\"")
    };
    let (label, way) = name.trim().rsplit_once(' ').ok_or_else(unclear)?;
    let (cells, way) = (
        atlas.at(&Addresses(vec![(
            Name::Label(label.to_owned()),
            name.place.clone(),
        )]))?,
        compass(way)?,
    );
    let [cell] = cells[..] else {
        return Err(unclear());
    };
    let known: Vec<Compass> = atlas.grid.vertices(cell).map(|(way, _)| way).collect();
    atlas
        .grid
        .vertices(cell)
        .find(|(own, _)| *own == way)
        .map(|(_, key)| key)
        .ok_or_else(|| no_direction(way, "corner", &known))
}

/// Draws the edges, each as its last rule says. Gives back those whose grid line is taken away.
pub(super) fn edges(
    rules: &[Located<Styled<EdgeRule>>],
    atlas: &Cells,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> FxHashSet<[LatticePoint; 2]> {
    let mut chosen: BTreeMap<[LatticePoint; 2], (usize, [LatticePoint; 2])> = BTreeMap::new();
    for (index, rule) in rules.iter().enumerate() {
        match report.check(rule.0.edges(atlas).map_err(|error| error.at(&rule.place))) {
            Some(edges) if edges.is_empty() => report.add(matches_nothing("edge", &rule.place)),
            edges => chosen.extend(
                edges
                    .into_iter()
                    .flatten()
                    .map(|edge| (undirected(edge), (index, edge))),
            ),
        }
    }
    let mut by_rule = vec![Vec::new(); rules.len()];
    chosen
        .values()
        .for_each(|&(index, edge)| by_rule[index].push(edge));
    let mut hidden = FxHashSet::default();
    for (rule, edges) in rules.iter().zip(by_rule) {
        let stroke = rule.0.stroke.softened();
        if stroke.as_ref().is_none_or(|stroke| !stroke.dash.is_empty()) {
            hidden.extend(edges.iter().copied().map(undirected));
        }
        for (stroke, line) in stroke
            .iter()
            .flat_map(|stroke| link(&edges).into_iter().map(move |line| (stroke, line)))
        {
            // In stretches, so that a sheet holds only its own part. Dashes, corners and see-through lines would show the joins.
            let is_round = (stroke.cap, stroke.join) == (Cap::Round, Join::Round);
            let stretch = if is_round && stroke.dash.is_empty() && stroke.color.alpha >= 1.0 {
                24
            } else {
                line.len()
            };
            let is_ring = stretch >= line.len() && line.first() == line.last();
            for start in (0..line.len() - 1).step_by(stretch) {
                let corners = line[start..line.len().min(start + stretch + 1)]
                    .iter()
                    .map(|&key| atlas.grid.position(key));
                layer.push(Item::stroked(polyline(corners, is_ring), stroke.clone()));
            }
        }
    }
    hidden
}

pub(super) fn paths(
    rules: &[Located<Styled<PathRule>>],
    atlas: &Cells,
    layer: &mut SpatialIndex,
    report: &mut Report,
) {
    for Styled(rule) in rules.iter().map(|rule| &rule.value) {
        let Some(cells) = report.check(atlas.route(&rule.through)) else {
            continue;
        };
        if cells.len() < 2 {
            report.add(
                Diagnostic::error(Code::ShortList, "a path needs two cells or more")
                    .at(&rule.through.place)
                    .hint("add another"),
            );
        }
        let points: Vec<_> = cells
            .into_iter()
            .map(|cell| atlas.grid.center(cell))
            .collect();
        let items = rule
            .stroke
            .softened()
            .into_iter()
            .flat_map(|stroke| route(&points, rule.smooth, rule.closed, rule.arrow, stroke));
        items.for_each(|item| layer.push(item));
    }
}

pub(super) fn vertices(
    rules: &[Located<Styled<VertexRule>>],
    atlas: &Cells,
    context: DrawContext,
    layer: &mut SpatialIndex,
    report: &mut Report,
) {
    let (grid, surface) = (&atlas.grid, contents::surface(&atlas.grid));
    let mut chosen: BTreeMap<LatticePoint, Frame> = BTreeMap::new();
    for Located {
        value: Styled(rule),
        place,
    } in rules
    {
        let checked = check_directions(&rule.corners, "corner", |cell| {
            grid.vertices(cell).map(|(way, _)| way).collect()
        });
        let cells = checked.and_then(|()| atlas.select(rule.at.as_ref(), rule.conditions.as_ref()));
        let Some(cells) = report.check(cells) else {
            continue;
        };
        let dot = rule
            .dot
            .clone()
            .unwrap_or(Dot(rule.draw.is_none().then(DotKeys::default)));
        let elements = rule.draw.as_deref().unwrap_or_default();
        elements
            .iter()
            .for_each(|element| _ = report.check(contents::check_in_cell(element)));
        let drawn = context.draw_all(elements, &surface, &NoFields, report);
        let frame: Frame = dot
            .item(&surface)
            .into_iter()
            .chain(drawn.items().iter().cloned())
            .collect();
        let mut keys = cells
            .iter()
            .flat_map(|&cell| grid.vertices(cell))
            .filter(|(way, _)| is_among(&rule.corners, *way))
            .peekable();
        if keys.peek().is_none() {
            report.add(matches_nothing("vertex", place));
        }
        chosen.extend(keys.map(|(_, key)| (key, frame.clone())));
    }
    chosen
        .into_iter()
        .for_each(|(key, frame)| layer.push(frame.shared().moved(grid.position(key).to_vec2())));
}
