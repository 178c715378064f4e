//! The grid's own lines, each stroked once.

use std::collections::BTreeMap;

use kurbo::BezPath;
use rustc_hash::FxHashSet;

use super::cells::Looks;
use super::features::undirected;
use super::keys::Lines;
use crate::geometry::grid::{Address, Grid, LatticePoint};
use crate::model::frame::{Cap, Item, Join, Stroke};

pub(super) struct GridLines {
    pub stroke: Option<Stroke>,
    pub style: Lines,
    /// Edges that rules have taken away.
    pub hidden: FxHashSet<[LatticePoint; 2]>,
}

/// All that is drawn with one stroke.
struct Batch<'a> {
    stroke: &'a Stroke,
    /// Lines that end where others meet them.
    inner: BezPath,
    /// Edges round a region, to be chained so that their corners are sharp.
    outer: Vec<[LatticePoint; 2]>,
    /// Whole cells that stand apart.
    closed: BezPath,
}

impl GridLines {
    pub fn draw(&self, grid: &Grid, looks: &Looks, cells: &[Address], items: &mut Vec<Item>) {
        let mut batches: BTreeMap<usize, Batch> = BTreeMap::new();
        if let (Lines::Centers, Some(stroke)) = (self.style, &self.stroke) {
            items.push(Item::stroked(
                self.links(grid, cells),
                Stroke {
                    cap: Cap::Round,
                    ..stroke.clone()
                },
            ));
        }
        let usual = self.stroke.as_ref().filter(|_| self.style == Lines::Edges);
        for &cell in cells {
            let look = looks.of(grid, cell);
            let Some(stroke) = look
                .rule
                .stroke
                .as_ref()
                .map_or(usual, |pen| pen.0.as_ref())
            else {
                continue;
            };
            let start = || Batch {
                stroke,
                inner: BezPath::new(),
                outer: vec![],
                closed: BezPath::new(),
            };
            let batch = batches.entry(look.stroke_rank).or_insert_with(start);
            if !grid.is_joined() {
                grid.trace(cell, &mut batch.closed);
                continue;
            }
            let mut pen = None;
            for edge in grid
                .edges(cell)
                .filter(|edge| !self.is_hidden([edge.from, edge.to]))
            {
                let beyond = grid
                    .has(edge.beyond)
                    .then(|| looks.of(grid, edge.beyond).stroke_rank);
                if beyond < Some(look.stroke_rank) {
                    batch.outer.push([edge.from, edge.to]);
                } else if beyond == Some(look.stroke_rank) && cell < edge.beyond {
                    if pen.replace(edge.to) != Some(edge.from) {
                        batch.inner.move_to(grid.position(edge.from));
                    }
                    batch.inner.line_to(grid.position(edge.to));
                }
            }
        }
        for Batch {
            stroke,
            inner,
            outer,
            mut closed,
        } in batches.into_values()
        {
            closed.extend(grid.chain(&outer));
            items.push(Item::stroked(
                inner,
                Stroke {
                    join: Join::Round,
                    ..stroke.clone()
                },
            ));
            items.push(Item::stroked(closed, stroke.clone()));
        }
    }

    fn is_hidden(&self, edge: [LatticePoint; 2]) -> bool {
        !self.hidden.is_empty() && self.hidden.contains(&undirected(edge))
    }

    /// From each centre to those of its neighbours.
    fn links(&self, grid: &Grid, cells: &[Address]) -> BezPath {
        let mut path = BezPath::new();
        for edge in cells.iter().flat_map(|&cell| grid.edges(cell)) {
            // The neighbour draws it, if it is on this page and comes first.
            let is_ours = edge.cell < edge.beyond || cells.binary_search(&edge.beyond).is_err();
            if is_ours && grid.has(edge.beyond) && !self.is_hidden([edge.from, edge.to]) {
                path.move_to(grid.center(edge.cell.min(edge.beyond)));
                path.line_to(grid.center(edge.cell.max(edge.beyond)));
            }
        }
        path
    }
}
