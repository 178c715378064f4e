//! The images, dots, text and elements that rules put in cells.

use kurbo::{BezPath, Point, Rect, Shape};
use rustc_hash::FxHashMap;

use super::cells::{CellRule, Looks};
use super::labels::Stamps;
use crate::diag::{Diagnostic, Place, Report, Result};
use crate::element::{Element, Fit, Lettering, Studio, Surface};
use crate::frame::{Frame, Item, Scatter};
use crate::grid::{Address, Grid, Side};
use crate::length::Length;
use crate::limits;
use crate::read::At;
use crate::select::Atlas;
use crate::template::{self, Role};

impl Looks {
    /// The cells' images, and then their dots, text and elements.
    pub fn contents(
        &self,
        atlas: &Atlas,
        place: &Place,
        labels: Option<&Stamps>,
        studio: Studio,
        report: &mut Report,
    ) -> [Scatter; 2] {
        let (grid, mut layers) = (&atlas.grid, [Scatter::default(), Scatter::default()]);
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
                Diagnostic::warning("overflow", "this text lies on its cell's label")
                    .at(&text.place)
                    .hint("add label = false beside it, or give the labels another position"),
            );
        }
        let is_fixed: Vec<bool> = self.all.iter().map(|look| look.rule.is_fixed()).collect();
        let different = grid.cells().filter(|&cell| !is_fixed[self.number(grid, cell)]).count();
        if report
            .check(limits::LOOKS.check(different, "this board").map_err(|error| error.at(place)))
            .is_none()
        {
            return layers;
        }
        for cell in grid.cells() {
            let (rule, is_fixed) = (&self.of(grid, cell).rule, is_fixed[self.number(grid, cell)]);
            if rule.image.is_none() && rule.text.is_none() && rule.dot.is_none() && rule.draw.is_none() {
                continue;
            }
            let has_label = labels.is_some() && rule.label != Some(false);
            let frames = if is_fixed {
                let key = (self.number(grid, cell), grid.has_level(cell, Side::Bottom));
                drawn
                    .entry(key)
                    .or_insert_with(|| rule.frames(atlas, cell, has_label, studio, report))
                    .clone()
            } else {
                rule.frames(atlas, cell, has_label, studio, report)
            };
            for (layer, frame) in layers.iter_mut().zip(frames) {
                layer.push(
                    if is_fixed { frame.shared() } else { frame.group() }.moved(grid.center(cell).to_vec2()),
                );
            }
        }
        layers
    }
}

/// A cell as elements see it.
pub(super) fn surface(grid: &Grid) -> Surface {
    Surface::cell(grid.plan().tiling.inscribed(grid.plan().cell))
}

/// Fails for keys that place an element on the board as a whole.
pub(crate) fn check_in_cell(element: &Element) -> Result<()> {
    super::geometry::refuse(&element.at, "at", "is for the board's own draw list")?;
    super::geometry::refuse(&element.layer, "layer", "is for the board's own draw list")
}

impl CellRule {
    /// Whether its contents are the same in every cell.
    fn is_fixed(&self) -> bool {
        [&self.text, &self.image].into_iter().flatten().all(|text| !text.contains('{'))
            && self.draw.iter().flatten().all(Element::is_fixed)
    }

    /// Its image and its other contents, with the cell's centre at the origin.
    fn frames(
        &self,
        atlas: &Atlas,
        cell: Address,
        has_label: bool,
        studio: Studio,
        report: &mut Report,
    ) -> [Frame; 2] {
        let (grid, scope, surface) = (&atlas.grid, atlas.scope(cell), surface(&atlas.grid));
        let filled = |key: &Option<At<String>>, role, report: &mut Report| {
            let key = key.as_ref()?;
            let field =
                report.check(template::fill(key, &scope, role).map_err(|error| error.at(&key.place)))?;
            (!field.text.trim().is_empty()).then(|| At { value: field.text, place: key.place.clone() })
        };
        let image = filled(&self.image, Role::File, report).and_then(|file| {
            let mut outline = BezPath::new();
            grid.trace(cell, &mut outline);
            outline.apply_affine(kurbo::Affine::translate(-grid.center(cell).to_vec2()));
            let fit = self.fit.unwrap_or_default();
            // What is to be seen whole goes in the square inside the cell's circle.
            let whole = Rect::from_center_size(
                Point::ZERO,
                surface.area.size() * if grid.plan().fills_box() { 1.0 } else { 0.72 },
            );
            let area = if fit == Fit::Contain { whole } else { outline.bounding_box() };
            let picture = studio.picture(&file, fit, area, outline, report);
            report.check(picture)
        });
        let mut items: Vec<Item> = self.dot.iter().filter_map(|dot| dot.item(&surface)).collect();
        let elements = self.draw.as_deref().unwrap_or_default();
        elements.iter().for_each(|element| _ = report.check(check_in_cell(element)));
        items.extend(studio.draw_all(elements, &surface, &scope, report).items().iter().cloned());
        if let Some(text) = filled(&self.text, Role::Other, report) {
            let size = self.font_size.map(|size| size.0);
            let lettering = Lettering {
                font: self.font.clone(),
                size,
                color: self.color,
                bold: self.bold,
                italic: self.italic,
            };
            // Text that sizes itself keeps inside the cell's circle, or in a square off its label.
            let (across, down) = match grid.plan().fills_box() {
                _ if size.is_some() => (1.0, 1.0),
                true => (0.9, if has_label { 0.62 } else { 0.9 }),
                false => (0.8, 0.6),
            };
            let area = kurbo::Affine::scale_non_uniform(across, down).transform_rect_bbox(surface.area);
            let text = lettering.centered(
                studio,
                &text,
                area,
                Length::from_mm(surface.area.size().min_side() * 0.9),
                report,
            );
            items.extend(report.check(text).map(Item::from));
        }
        [image.into_iter().map(Item::from).collect(), Frame::new(items)]
    }
}
