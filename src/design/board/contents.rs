//! The images, dots, text and elements that rules put in cells.

use kurbo::{BezPath, Point, Rect, Shape};
use rustc_hash::FxHashMap;

use super::cells::{CellRule, Looks};
use super::labels::Stamps;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::element::{DrawContext, Element, Fit, Surface};
use crate::geometry::grid::{Address, Grid, RectSide};
use crate::input::template::Template;
use crate::input::toml::Located;
use crate::input::toml::TextUse;
use crate::model::cells::Cells;
use crate::model::frame::{Frame, Item, SpatialIndex};

impl Looks {
    /// The cells' images, and then their dots, text and elements.
    pub fn contents(
        &self,
        atlas: &Cells,
        place: &Place,
        labels: Option<&Stamps>,
        context: DrawContext,
        report: &mut Report,
    ) -> [SpatialIndex; 2] {
        let (grid, mut layers) = (
            &atlas.grid,
            [SpatialIndex::default(), SpatialIndex::default()],
        );
        // Triangles that point up and down need images of their own.
        let mut drawn: FxHashMap<(usize, bool), [Frame; 2]> = FxHashMap::default();
        let labelled = self
            .of_cell
            .iter()
            .map(|&look| &self.all[look as usize].rule)
            .filter(|rule| rule.label != Some(false));
        if labels.is_some_and(|labels| labels.are_central(grid))
            && let Some(text) = labelled.filter_map(|rule| rule.text.as_ref()).next()
        {
            report.add(
                Diagnostic::warning(Code::Overflow, "this text lies on its cell's label")
                    .at(text.place())
                    .hint("add label = false beside it, or give the labels another position"),
            );
        }
        let is_fixed: Vec<bool> = self.all.iter().map(|look| look.rule.is_fixed()).collect();
        let different = grid
            .cells()
            .filter(|&cell| !is_fixed[self.number(grid, cell)])
            .count();
        if report
            .check(
                limits::LOOKS
                    .check(different, "this board")
                    .map_err(|error| error.at(place)),
            )
            .is_none()
        {
            return layers;
        }
        for cell in grid.cells() {
            let (rule, is_fixed) = (&self.of(grid, cell).rule, is_fixed[self.number(grid, cell)]);
            if rule.image.is_none()
                && rule.text.is_none()
                && rule.dot.is_none()
                && rule.draw.is_none()
            {
                continue;
            }
            let has_label = labels.is_some() && rule.label != Some(false);
            let frames = if is_fixed {
                let key = (
                    self.number(grid, cell),
                    grid.has_edge_facing(cell, RectSide::Bottom),
                );
                drawn
                    .entry(key)
                    .or_insert_with(|| rule.frames(atlas, cell, has_label, context, report))
                    .clone()
            } else {
                rule.frames(atlas, cell, has_label, context, report)
            };
            for (layer, frame) in layers.iter_mut().zip(frames) {
                layer.push(
                    if is_fixed {
                        frame.shared()
                    } else {
                        frame.group()
                    }
                    .moved(grid.center(cell).to_vec2()),
                );
            }
        }
        layers
    }
}

/// A cell as elements see it.
pub(super) fn surface(grid: &Grid) -> Surface {
    Surface::cell(grid.spec().tiling.inscribed(grid.spec().cell))
}

/// Fails for keys that place an element on the board as a whole.
pub(crate) fn check_in_cell(element: &Element) -> Result<()> {
    super::geometry::refuse(&element.at, "at", "is for the board's own draw list")?;
    super::geometry::refuse(&element.layer, "layer", "is for the board's own draw list")
}

impl CellRule {
    /// Whether its contents are the same in every cell.
    fn is_fixed(&self) -> bool {
        [&self.text, &self.image]
            .into_iter()
            .flatten()
            .all(Template::is_plain)
            && self.draw.iter().flatten().all(Element::is_fixed)
    }

    /// Its image and its other contents, with the cell's centre at the origin.
    fn frames(
        &self,
        atlas: &Cells,
        cell: Address,
        has_label: bool,
        context: DrawContext,
        report: &mut Report,
    ) -> [Frame; 2] {
        let (grid, scope, surface) = (&atlas.grid, atlas.scope(cell), surface(&atlas.grid));
        let filled = |key: &Option<Template>, role, report: &mut Report| {
            let key = key.as_ref()?;
            let field = report.check(key.fill(&scope, role))?;
            (!field.value.trim().is_empty()).then(|| Located {
                value: field.value,
                place: key.place().clone(),
            })
        };
        let image = filled(&self.image, TextUse::FileName, report).and_then(|file| {
            let mut outline = BezPath::new();
            grid.trace(cell, &mut outline);
            outline.apply_affine(kurbo::Affine::translate(-grid.center(cell).to_vec2()));
            let fit = self.fit.unwrap_or_default();
            // What is to be seen whole goes in the square inside the cell's circle.
            let whole = Rect::from_center_size(
                Point::ZERO,
                surface.area.size() * if grid.spec().fills_box() { 1.0 } else { 0.72 },
            );
            let area = if fit == Fit::Contain {
                whole
            } else {
                outline.bounding_box()
            };
            let picture = context.picture(&file, fit, area, outline, report);
            report.check(picture)
        });
        let mut items: Vec<Item> = self
            .dot
            .iter()
            .filter_map(|dot| dot.item(&surface))
            .collect();
        let elements = self.draw.as_deref().unwrap_or_default();
        elements
            .iter()
            .for_each(|element| _ = report.check(check_in_cell(element)));
        items.extend(
            context
                .draw_all(elements, &surface, &scope, report)
                .items()
                .iter()
                .cloned(),
        );
        if let Some(text) = filled(&self.text, TextUse::Other, report) {
            let lettering = &self.font_keys;
            let size = lettering.size();
            // Text that sizes itself keeps inside the cell's circle, or in a square off its label.
            let (across, down) = match grid.spec().fills_box() {
                _ if size.is_some() => (1.0, 1.0),
                true => (0.9, if has_label { 0.62 } else { 0.9 }),
                false => (0.8, 0.6),
            };
            let area =
                kurbo::Affine::scale_non_uniform(across, down).transform_rect_bbox(surface.area);
            let text = lettering.centered(
                context,
                &text,
                area,
                Length::from_mm(surface.area.size().min_side() * 0.9),
                report,
            );
            items.extend(report.check(text).map(Item::from));
        }
        [
            image.into_iter().map(Item::from).collect(),
            Frame::new(items),
        ]
    }
}
