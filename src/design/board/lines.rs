//! The grid's own lines, each stroked once.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use kurbo::BezPath;

use super::appearance::{Appearance, Appearances};
use super::cells::RuledCells;
use super::edges::{EdgeEnds, HiddenEdges};
use super::keys::Lines;
use crate::geometry::grid::{Address, Grid};
use crate::geometry::plane::chained;
use crate::model::cells::Cells;
use crate::model::frame::{Cap, Item, Join, Stroke};

/// How a board's grid lines are drawn.
pub(super) struct GridLines {
    /// The board's own stroke, for the cells that no rule gives one.
    pub stroke: Option<Stroke>,
    pub style: Lines,
    pub hidden: HiddenEdges,
}

impl GridLines {
    /// Adds the lines of the `visible` cells, which are in reading order.
    pub fn draw(&self, visible: &[Address], ruled: &RuledCells, items: &mut Vec<Item>) {
        if self.style == Lines::Centers
            && let Some(stroke) = &self.stroke
        {
            let stroke = Stroke {
                cap: Cap::Round,
                ..stroke.clone()
            };
            items.push(Item::stroked(
                self.center_lines(visible, &ruled.cells),
                stroke,
            ));
        }

        self.draw_outlines(visible, ruled, items);
    }

    /// A line from the centre of each cell to those of its neighbours.
    fn center_lines(&self, visible: &[Address], cells: &Cells) -> BezPath {
        let mut path = BezPath::new();
        let mut adjacent = Vec::new();

        for &cell in visible {
            match cells.lattice() {
                Some(grid) => {
                    let shown = grid.edges(cell).filter(|edge| !self.hidden.contains(edge));
                    adjacent.extend(shown.map(|edge| edge.beyond));
                }
                None => {
                    let mut borders = cells.source().borders(cell);
                    borders.retain(|border| self.hidden.contains_border(border));
                    cells.source().add_adjacent(cell, &mut adjacent);
                    adjacent.retain(|&other| borders.iter().all(|hidden| hidden.beyond != other));
                }
            }

            for other in adjacent.drain(..) {
                // The neighbour draws the line, if it is visible too and comes first.
                let is_drawn_already = other < cell && visible.binary_search(&other).is_ok();
                if !is_drawn_already && cells.has(other) {
                    path.move_to(cells.center(cell.min(other)));
                    path.line_to(cells.center(cell.max(other)));
                }
            }
        }

        path
    }

    /// Strokes the cells' outlines, with the strokes of later rules on top.
    fn draw_outlines(&self, visible: &[Address], ruled: &RuledCells, items: &mut Vec<Item>) {
        let source = ruled.cells.source();
        let joined_lattice = source.lattice().filter(|grid| grid.is_joined());
        let mut by_rank: BTreeMap<usize, Batch> = BTreeMap::new();

        for &cell in visible {
            let appearance = ruled.appearances.of(cell);
            let Some(stroke) = self.outline_stroke(appearance) else {
                continue;
            };

            let batch = by_rank
                .entry(appearance.stroke_rank)
                .or_insert_with(|| Batch::new(stroke));
            match source.lattice() {
                Some(grid) if grid.is_joined() => {
                    batch.add_edges(cell, grid, &ruled.appearances, &self.hidden);
                }
                Some(_) => source.trace(cell, &mut batch.outlines),
                None => batch.add_borders(cell, ruled, &self.hidden),
            }
        }

        for mut batch in by_rank.into_values() {
            if let Some(grid) = joined_lattice {
                batch.outlines.extend(grid.chain(&batch.outer_edges));
            }
            if source.lattice().is_none() {
                batch.join_borders();
            }
            batch.draw(items);
        }
    }

    fn outline_stroke<'a>(&'a self, appearance: &'a Appearance) -> Option<&'a Stroke> {
        match (&appearance.rule.stroke, self.style) {
            (Some(setting), _) => setting.stroke.as_ref(),
            (None, Lines::Edges) => self.stroke.as_ref(),
            (None, Lines::Centers) => None,
        }
    }
}

/// All that is drawn with one stroke.
struct Batch {
    stroke: Stroke,
    /// The edges between two cells of this stroke. They end where other lines meet them.
    inner_lines: BezPath,
    /// The edges round a region of such cells, to be chained so that their corners are sharp.
    outer_edges: Vec<EdgeEnds>,
    /// The same, where the cells lie on no lattice.
    outer_borders: Vec<BezPath>,
    /// The outlines of regions, or of whole cells that stand apart.
    outlines: BezPath,
}

impl Batch {
    fn new(stroke: &Stroke) -> Batch {
        Batch {
            stroke: stroke.clone(),
            inner_lines: BezPath::new(),
            outer_edges: Vec::new(),
            outer_borders: Vec::new(),
            outlines: BezPath::new(),
        }
    }

    /// Adds the edges that fall to `cell`. A shared edge falls to the cell whose stroke has the
    /// higher rank, or else to the one that comes first.
    fn add_edges(
        &mut self,
        cell: Address,
        grid: &Grid,
        appearances: &Appearances,
        hidden: &HiddenEdges,
    ) {
        let rank = appearances.of(cell).stroke_rank;
        let mut line_end = None;

        for edge in grid.edges(cell) {
            if hidden.contains(&edge) {
                continue;
            }

            let against_neighbor = if grid.has(edge.beyond) {
                rank.cmp(&appearances.of(edge.beyond).stroke_rank)
            } else {
                Ordering::Greater
            };
            match against_neighbor {
                Ordering::Greater => self.outer_edges.push([edge.from, edge.to]),
                Ordering::Equal if cell < edge.beyond => {
                    if line_end != Some(edge.from) {
                        self.inner_lines.move_to(grid.position(edge.from));
                    }
                    self.inner_lines.line_to(grid.position(edge.to));
                    line_end = Some(edge.to);
                }
                Ordering::Equal | Ordering::Less => {}
            }
        }
    }

    /// Like [`add_edges`](Self::add_edges), for a cell that lies on no lattice.
    fn add_borders(&mut self, cell: Address, ruled: &RuledCells, hidden: &HiddenEdges) {
        let rank_of = |cell| {
            ruled
                .cells
                .has(cell)
                .then(|| ruled.appearances.of(cell).stroke_rank)
        };

        for border in ruled.cells.source().borders(cell) {
            match rank_of(cell).cmp(&rank_of(border.beyond)) {
                _ if hidden.contains_border(&border) => {}
                Ordering::Greater => self.outer_borders.push(border.clockwise()),
                Ordering::Equal if cell < border.beyond => {
                    self.inner_lines.extend(border.line.iter())
                }
                Ordering::Equal | Ordering::Less => {}
            }
        }
    }

    /// Solid borders are chained, and have round ends to close the notch where they meet at any
    /// angle. Dashed ones stay apart, so that their dashes lie alike on every sheet.
    fn join_borders(&mut self) {
        if self.stroke.dash.is_empty() {
            self.outlines.extend(chained(&self.outer_borders));
            self.stroke.cap = Cap::Round;
        } else {
            self.outlines.extend(self.outer_borders.iter().flatten());
        }
    }

    fn draw(self, items: &mut Vec<Item>) {
        // The point of a sharp corner could stick out beyond the lines that meet there.
        let inner_stroke = Stroke {
            join: Join::Round,
            ..self.stroke.clone()
        };

        items.push(Item::stroked(self.inner_lines, inner_stroke));
        items.push(Item::stroked(self.outlines, self.stroke));
    }
}
