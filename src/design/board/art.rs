//! Painting any part of a board, in the order that the format fixes.

use std::sync::Arc;

use kurbo::{BezPath, Rect};
use rustc_hash::FxHashMap;

use super::cells::Looks;
use super::labels::Stamps;
use super::lines::GridLines;
use super::{Board, contents, features};
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::element::{DrawContext, Layer, Surface};
use crate::geometry::grid::Address;
use crate::geometry::plane::share_area;
use crate::input::template::NoFields;
use crate::model::cells::Cells;
use crate::model::frame::{Frame, Item, SpatialIndex};
use crate::model::piece::FaceArt;

pub(super) struct BoardArt {
    /// The colour, and how far it reaches.
    background: Option<(Color, Rect)>,
    under: SpatialIndex,
    cells: Option<CellArt>,
    over: SpatialIndex,
}

struct CellArt {
    atlas: Arc<Cells>,
    looks: Arc<Looks>,
    fills: Vec<Color>,
    images: SpatialIndex,
    lines: GridLines,
    /// Edges, paths and vertices.
    features: SpatialIndex,
    labels: Option<Stamps>,
    contents: SpatialIndex,
    /// How far a cell's lines reach beyond it.
    reach: Length,
    /// Where half cells are cut off inside a border.
    cut: Option<Rect>,
}

impl BoardArt {
    pub fn new(
        board: &Board,
        context: DrawContext,
        bleed: Length,
        report: &mut Report,
    ) -> BoardArt {
        let (mut under, mut over) = (SpatialIndex::default(), SpatialIndex::default());
        let cells = board
            .cells
            .as_ref()
            .map(|(atlas, looks)| CellArt::new(board, atlas, looks, context, &mut over, report));
        // Without a grid, the artwork is the board, and not its background.
        let is_bare = context.saves_ink && cells.is_some();
        for element in board
            .keys
            .draw
            .iter()
            .filter(|element| !(is_bare && element.is_backdrop()))
        {
            let layer = if element.layer.as_deref() == Some(&Layer::Under) {
                &mut under
            } else {
                &mut over
            };
            let mut put = |items: Vec<Item>, report: &mut Report| {
                let ink = items
                    .iter()
                    .filter_map(Item::bounds)
                    .reduce(|a, b| a.union(b));
                if ink.is_some_and(|ink| !share_area(ink, board.size.rect())) {
                    report.add(
                        Diagnostic::warning(Code::OffPiece, "this element lies outside the board")
                            .at(element.place())
                            .hint(format!(
                                "the board is {}; move the element onto it",
                                board.size
                            )),
                    );
                }
                items.into_iter().for_each(|item| layer.push(item));
            };
            match (&element.at, board.cells()) {
                (None, _) => put(
                    context.draw(
                        element,
                        &Surface::piece(board.size, bleed),
                        &NoFields,
                        report,
                    ),
                    report,
                ),
                (Some(at), Some(atlas)) => {
                    let cells = atlas.at(at).and_then(|cells| {
                        limits::LOOKS
                            .check(cells.len(), "this element")
                            .map_err(|error| error.at(&at.place))?;
                        Ok(cells)
                    });
                    for cell in report.check(cells).into_iter().flatten() {
                        let items = context.draw(
                            element,
                            &contents::surface(&atlas.grid),
                            &atlas.scope(cell),
                            report,
                        );
                        put(
                            vec![
                                Frame::new(items)
                                    .group()
                                    .moved(atlas.grid.center(cell).to_vec2())
                                    .into(),
                            ],
                            report,
                        );
                    }
                }
                (Some(_), None) => {
                    _ = report.check(super::geometry::refuse(&element.at, "at", "needs a grid"))
                }
            }
        }
        let background = board.keys.background.filter(|color| color.is_visible());
        let background = background.map(|color| if is_bare { Color::NONE } else { color });
        BoardArt {
            background: background.map(|color| {
                (
                    color,
                    board.size.grown(bleed).rect() - kurbo::Vec2::splat(bleed.mm()),
                )
            }),
            under,
            cells,
            over,
        }
    }
}

impl FaceArt for BoardArt {
    fn frame(&self, area: Rect) -> Frame {
        let mut items: Vec<Item> = self
            .background
            .iter()
            .map(|&(color, all)| Item::filled(all.intersect(area.inset(1.0)), color))
            .collect();
        items.extend(self.under.within(area).cloned());
        if let Some(cells) = &self.cells {
            cells.draw(area, &mut items);
        }
        items.extend(self.over.within(area).cloned());
        Frame::new(items)
    }

    fn occupies(&self, area: Rect) -> bool {
        let inside = area.inset(-Length::TOLERANCE.mm());
        let has_cells = |art: &CellArt| {
            art.atlas
                .grid
                .cells_in(area)
                .any(|cell| art.atlas.grid.reaches(cell, area))
                || [&art.features, &art.contents]
                    .iter()
                    .any(|layer| layer.within(inside).next().is_some())
        };
        self.background.is_some()
            || self.cells.as_ref().is_none_or(has_cells)
            || [&self.under, &self.over]
                .iter()
                .any(|layer| layer.within(inside).next().is_some())
    }
}

impl CellArt {
    fn new(
        board: &Board,
        atlas: &Arc<Cells>,
        looks: &Arc<Looks>,
        context: DrawContext,
        border: &mut SpatialIndex,
        report: &mut Report,
    ) -> CellArt {
        let (keys, grid) = (&board.keys, &atlas.grid);
        let mut features = SpatialIndex::default();
        let hidden = features::edges(&keys.edges, atlas, &mut features, report);
        features::paths(&keys.paths, atlas, &mut features, report);
        features::vertices(&keys.vertices, atlas, context, &mut features, report);
        let labels =
            keys.labels
                .as_ref()
                .zip(atlas.naming.as_ref())
                .and_then(|(labels, naming)| {
                    let stamps = labels.prepare(naming, grid, context, border, report);
                    report.check(stamps)?
                });
        let [images, contents] =
            looks.contents(atlas, &board.place, labels.as_ref(), context, report);
        let strokes = looks
            .all
            .iter()
            .filter_map(|look| look.rule.stroke.as_ref())
            .chain([&keys.stroke]);
        CellArt {
            atlas: atlas.clone(),
            looks: looks.clone(),
            fills: keys
                .fill
                .as_ref()
                .map(|fill| fill.0.clone())
                .unwrap_or_default(),
            images,
            lines: GridLines {
                stroke: keys.stroke.0.clone(),
                style: keys.lines,
                hidden,
            },
            features,
            labels,
            contents,
            reach: strokes
                .filter_map(|pen| pen.0.as_ref())
                .map(|stroke| stroke.reach())
                .fold(Length::ZERO, Length::max)
                + grid.spec().gap,
            cut: (!grid.spec().cuts.is_empty() && grid.field() != grid.size().rect()).then(|| {
                let mut kept = grid.size().rect().inset(100.0);
                for side in &grid.spec().cuts {
                    *side.coordinate(&mut kept) = *side.coordinate(&mut grid.field());
                }
                kept
            }),
        }
    }

    fn draw(&self, area: Rect, all: &mut Vec<Item>) {
        let grid = &self.atlas.grid;
        let cells: Vec<Address> = grid.cells_in(area.inset(self.reach.mm())).collect();
        let mut items = self.fills(&cells);
        items.extend(self.images.within(area).cloned());
        self.lines.draw(grid, &self.looks, &cells, &mut items);
        items.extend(self.features.within(area).cloned());
        if let Some(labels) = &self.labels {
            let labelled = cells
                .iter()
                .filter(|&&cell| self.looks.of(grid, cell).rule.label != Some(false));
            labelled.for_each(|&cell| labels.stamp(grid, cell, area, &mut items));
        }
        items.extend(self.contents.within(area).cloned());
        match self.cut {
            Some(kept) => all.push(
                Frame::new(items)
                    .group()
                    .clipped(kept.intersect(area.inset(1.0)))
                    .into(),
            ),
            None => all.append(&mut items),
        }
    }

    /// One shape for each colour, so that no seam shows between cells of that colour.
    fn fills(&self, cells: &[Address]) -> Vec<Item> {
        let grid = &self.atlas.grid;
        let mut shapes: Vec<(Color, BezPath)> = Vec::new();
        let mut positions: FxHashMap<[u32; 6], usize> = FxHashMap::default();
        for &cell in cells {
            let usual =
                || (!self.fills.is_empty()).then(|| self.fills[grid.tint(cell, self.fills.len())]);
            let Some(color) = self
                .looks
                .of(grid, cell)
                .rule
                .fill
                .or_else(usual)
                .filter(|color| color.is_visible())
            else {
                continue;
            };
            let position = *positions.entry(color.bits()).or_insert_with(|| {
                shapes.push((color, BezPath::new()));
                shapes.len() - 1
            });
            grid.trace(cell, &mut shapes[position].1);
        }
        shapes.sort_by_key(|(color, _)| color.bits());
        shapes
            .into_iter()
            .map(|(color, path)| Item::filled(path, color))
            .collect()
    }
}
