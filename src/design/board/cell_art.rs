//! Painting a board's cells and all that goes with them, in the order that the format fixes.

use kurbo::Rect;

use super::appearance::Appearances;
use super::cells::RuledCells;
use super::contents::Contents;
use super::cover::covered_room;
use super::edges::draw_edges;
use super::fills::draw_fills;
use super::keys::BoardKeys;
use super::labels::{LabelPrinter, PrintedLabels};
use super::lines::GridLines;
use super::links::draw_links;
use super::off_board::report_off_board;
use super::paths::draw_paths;
use super::tints::Tints;
use super::vertices::draw_vertices;
use crate::base::diagnostics::{Place, Report};
use crate::base::length::Length;
use crate::design::element::DrawContext;
use crate::geometry::grid::{Address, Grid, RectSide};
use crate::geometry::plane::{grown, shrunk};
use crate::model::cells::Arrangement;
use crate::model::frame::{Frame, Item, SpatialIndex};

/// A clip or a background reaches this far beyond the area that is being painted, so that its own
/// edge never shows there.
pub(super) const OVERSHOOT: Length = Length::from_mm(1.0);

/// The drawing of a board's cells. Fills, lines and labels are made for each area that is asked
/// for, so that a page of a huge board costs only what is on it.
pub(super) struct CellArt {
    ruled: RuledCells,
    tints: Tints,
    lines: GridLines,
    /// The links between places, which lie under those.
    underlay: SpatialIndex,
    /// Edges, other links, paths and vertices.
    features: SpatialIndex,
    labels: PrintedLabels,
    contents: Contents,
    /// How far a cell's lines reach beyond it.
    reach: Length,
    /// What is kept, where half cells are cut off inside a border.
    clip: Option<Rect>,
}

impl CellArt {
    /// `place` is where the board is written, and `over` what its own elements draw over the cells.
    pub fn new(
        ruled: &RuledCells,
        over: &SpatialIndex,
        keys: &BoardKeys,
        place: &Place,
        context: DrawContext,
        report: &mut Report,
    ) -> CellArt {
        let cells = &ruled.cells;

        let mut features = SpatialIndex::default();
        let hidden = draw_edges(&keys.edges, cells, &mut features, report);
        let mut underlay = SpatialIndex::default();
        let link_layer = match cells.arrangement() {
            Arrangement::Places => &mut underlay,
            _ => &mut features,
        };
        let mut taken = draw_links(&ruled.links, cells, context.fonts, link_layer, report);
        if cells.arrangement() == Arrangement::Places {
            taken.extend(covered_room(over, cells));
        }
        draw_paths(&keys.paths, cells, &mut features, report);
        draw_vertices(&keys.vertices, cells, context, &mut features, report);

        let printer = LabelPrinter {
            given: keys.labels.as_ref(),
            place,
            cells,
            appearances: &ruled.appearances,
            context,
        };
        let labels = printer.print(taken, report);
        let labels = report.check(labels).unwrap_or_default();

        let contents =
            Contents::draw(ruled, &labels, context, report).map_err(|error| error.at(place));
        let contents = report.check(contents).unwrap_or_default();

        let lines = GridLines {
            stroke: keys.stroke.stroke.clone(),
            style: keys.lines,
            hidden,
        };
        let tints = keys
            .fill
            .as_ref()
            .and_then(|fill| report.check(Tints::new(fill, cells, &ruled.appearances)));

        CellArt {
            ruled: ruled.clone(),
            tints: tints.unwrap_or_default(),
            lines,
            underlay,
            features,
            labels,
            contents,
            reach: reach_of_lines(keys, &ruled.appearances),
            clip: cells.lattice().and_then(half_cell_clip),
        }
    }

    /// Adds what shows in `area`.
    pub fn draw(&self, area: Rect, items: &mut Vec<Item>) {
        let mut layers = self.draw_layers(area);
        match self.clip {
            Some(kept) => {
                let clip = kept.intersect(grown(area, OVERSHOOT));
                items.push(Frame::new(layers).group().clipped(clip).into());
            }
            None => items.append(&mut layers),
        }

        items.extend(self.labels.placed.within(area).cloned());
    }

    fn draw_layers(&self, area: Rect) -> Vec<Item> {
        let source = self.ruled.cells.source();
        let visible = source.cells_in(grown(area, self.reach));

        let mut items: Vec<Item> = self.underlay.within(area).cloned().collect();
        items.extend(draw_fills(&visible, &self.ruled, &self.tints));
        items.extend(self.contents.images.within(area).cloned());
        self.lines.draw(&visible, &self.ruled, &mut items);
        items.extend(self.features.within(area).cloned());
        self.draw_labels(&visible, area, &mut items);
        items.extend(self.contents.marks.within(area).cloned());
        items
    }

    fn draw_labels(&self, visible: &[Address], area: Rect, items: &mut Vec<Item>) {
        let Some(labels) = &self.labels.in_cells else {
            return;
        };

        for &cell in visible {
            let rule = &self.ruled.appearances.of(cell).rule;
            if rule.shows_label() {
                labels.draw(cell, rule, &self.ruled.cells, area, items);
            }
        }
    }

    pub fn report_marks_off_board(&self, report: &mut Report) {
        for layer in [&self.features, &self.contents.marks] {
            report_off_board(layer, &self.ruled.cells, report);
        }
    }

    /// Whether a cell, or anything that is drawn beside the cells, is in `area`.
    pub fn occupies(&self, area: Rect) -> bool {
        self.ruled.cells.source().reaches_into(area)
            || has_items_inside(&self.features, area)
            || has_items_inside(&self.contents.marks, area)
            || has_items_inside(&self.labels.placed, area)
    }
}

/// Whether an item of `layer` reaches into `area`, and does not just touch its edge.
pub(super) fn has_items_inside(layer: &SpatialIndex, area: Rect) -> bool {
    let inside = shrunk(area, Length::TOLERANCE);
    layer.within(inside).next().is_some()
}

/// How far the widest stroke reaches, and the gap, which lines between centres cross.
fn reach_of_lines(keys: &BoardKeys, appearances: &Appearances) -> Length {
    let widest = appearances
        .distinct()
        .iter()
        .filter_map(|appearance| appearance.rule.stroke.as_ref())
        .chain([&keys.stroke])
        .filter_map(|setting| setting.stroke.as_ref())
        .map(|stroke| stroke.reach())
        .fold(Length::ZERO, Length::max);

    widest + keys.gap.length()
}

/// The box that cuts off half cells. Where the cells fill the board, its own edge does that.
fn half_cell_clip(grid: &Grid) -> Option<Rect> {
    /// On a side that is not cut, the clip stays this far from the board, beyond any bleed.
    const CLEARANCE: Length = Length::from_mm(100.0);

    let board = grid.size().rect();
    let mut field = grid.field();
    let cut_sides = &grid.spec().cuts;
    if cut_sides.is_empty() || field == board {
        return None;
    }

    let mut kept = grown(board, CLEARANCE);
    for &side in cut_sides {
        if cuts_a_cell(grid, side) {
            *side.coordinate(&mut kept) = *side.coordinate(&mut field);
        }
    }
    Some(kept)
}

/// Whether a cell reaches beyond one `side` of the field. A map may have none there, and a clip
/// would then only halve the lines of the cells that end at it.
fn cuts_a_cell(grid: &Grid, side: RectSide) -> bool {
    let cut = side.of(grid.field());
    let along_cut = grown(Rect::from_points(cut.p0, cut.p1), Length::TOLERANCE);

    grid.cells_in(along_cut)
        .flat_map(|cell| grid.corners(cell))
        .any(|corner| (corner - cut.p0).dot(side.outward()) > Length::TOLERANCE.mm())
}
