//! The images, dots, text and elements that rules put in cells.

use kurbo::{Affine, Point, Rect, Shape};
use rustc_hash::FxHashMap;

use super::appearance::{Appearance, Appearances};
use super::cell_rule::CellRule;
use super::cells::RuledCells;
use super::facing::Stance;
use super::in_cell::{Overflows, draw_in_cell};
use super::labels::PrintedLabels;
use crate::artwork::ImageChoice;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::element::{DrawContext, Fit, Parts, Surface, centered_text};
use crate::design::select::CellScope;
use crate::geometry::grid::Address;
use crate::input::template::{Template, TextUse};
use crate::input::toml::Located;
use crate::model::cells::Cells;
use crate::model::frame::{Frame, Group, Item, SpatialIndex};

/// The side of the square inside a circle, as a share of its diameter: about 1 / √2.
const SQUARE_IN_CIRCLE: f64 = 0.72;

/// The share of a cell's inner box that text may take, across and down, when it sizes itself.
const TEXT_SHARE: f64 = 0.9;
/// The share of the height that is left to such text in a square cell with a label.
const LABELLED_TEXT_HEIGHT: f64 = 0.62;
/// In other cells, these shares of the width and height put the text's corners on the inner circle.
const ROUND_TEXT_WIDTH: f64 = 0.8;
const ROUND_TEXT_HEIGHT: f64 = 0.6;
/// The share of the height that is left to such text in a region that shows its name too.
const NAMED_TEXT_HEIGHT: f64 = 0.32;

/// The contents of all the cells, in the two layers that they are painted in.
#[derive(Default)]
pub(super) struct Contents {
    /// Images lie under the grid lines.
    pub images: SpatialIndex,
    /// Dots, elements and text lie over the lines and the labels.
    pub marks: SpatialIndex,
}

/// The contents of one cell, with its centre at the origin.
struct CellFrames {
    image: Frame,
    marks: Frame,
    overflows: Overflows,
}

/// What cells must have in common to share one drawing of contents that have no templates.
#[derive(PartialEq, Eq, Hash)]
struct SharingKey {
    appearance_number: usize,
    /// Images are clipped to the cell, so triangles that point up and down need their own.
    shape_number: usize,
    /// The bits of the box's width and height, and of the cosine and sine of its turn.
    stance: [u64; 4],
    fills_box: bool,
}

impl Contents {
    /// Fails if too many cells need a drawing of their own.
    pub fn draw(
        ruled: &RuledCells,
        labels: &PrintedLabels,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<Contents> {
        let RuledCells {
            cells, appearances, ..
        } = ruled;
        warn_of_text_on_labels(labels, appearances, report);

        let is_fixed = fixed_appearances(appearances, context.parts);
        let varies = |cell: &Address| !is_fixed[appearances.number_of(*cell)];
        limits::CELL_APPEARANCES.check(cells.iter().filter(varies).count(), "this board")?;

        let mut contents = Contents::default();
        let mut shared: FxHashMap<SharingKey, CellFrames> = FxHashMap::default();
        for cell in cells.iter() {
            let rule = &appearances.of(cell).rule;
            if !rule.has_contents() {
                continue;
            }

            let has_labels = labels.in_cells.is_some() || labels.has_names_over_text;
            let painter = CellPainter {
                cell,
                cells,
                rule,
                stance: Stance::new(rule.facing, cell, cells),
                has_label: has_labels && rule.shows_label(),
                context,
            };

            let to_cell = |group: Group| {
                let turned = match painter.stance.turn {
                    Some(turn) => group.then(turn),
                    None => group,
                };
                turned.moved(cells.center(cell).to_vec2())
            };
            let appearance_number = appearances.number_of(cell);
            if is_fixed[appearance_number] {
                let key = painter.sharing_key(appearance_number);
                let frames = shared.entry(key).or_insert_with(|| painter.draw(report));
                frames.overflows.report_in(cell, cells, report);
                contents.add(
                    to_cell(frames.image.shared()),
                    to_cell(frames.marks.shared()),
                );
            } else {
                let frames = painter.draw(report);
                frames.overflows.report_in(cell, cells, report);
                contents.add(to_cell(frames.image.group()), to_cell(frames.marks.group()));
            }
        }

        Ok(contents)
    }

    fn add(&mut self, image: Group, marks: Group) {
        self.images.push(image);
        self.marks.push(marks);
    }
}

/// Whether each appearance has the same contents in every cell, in the order of their numbers.
fn fixed_appearances(appearances: &Appearances, parts: &Parts) -> Vec<bool> {
    appearances
        .distinct()
        .iter()
        .map(|appearance| appearance.rule.is_fixed(parts))
        .collect()
}

/// Warns of the first text that shares the middle of a cell with a label.
fn warn_of_text_on_labels(labels: &PrintedLabels, appearances: &Appearances, report: &mut Report) {
    let Some(labels) = &labels.in_cells else {
        return;
    };
    let clashes = |appearance: &&Appearance| {
        appearance.rule.text.is_some() && labels.is_central(&appearance.rule)
    };
    if !appearances.distinct().iter().any(|one| clashes(&one)) {
        return;
    }

    let first_text = appearances
        .iter()
        .filter(clashes)
        .find_map(|appearance| appearance.rule.text.as_ref());

    if let Some(text) = first_text {
        report.add(text_on_label(text.place()));
    }
}

/// Draws the contents of one cell, with its centre at the origin.
struct CellPainter<'a> {
    cell: Address,
    cells: &'a Cells,
    rule: &'a CellRule,
    stance: Stance,
    has_label: bool,
    context: DrawContext<'a>,
}

impl<'a> CellPainter<'a> {
    fn sharing_key(&self, appearance_number: usize) -> SharingKey {
        let Stance { content_box, turn } = self.stance;
        let [cosine, sine, ..] = turn.unwrap_or(Affine::IDENTITY).as_coeffs();
        let Size { width, height } = content_box.size;

        // Off a lattice, only an image depends on more of the cell than its box.
        let needs_shape = self.cells.lattice().is_some() || self.rule.image.is_some();
        SharingKey {
            appearance_number,
            shape_number: if needs_shape {
                self.cells.source().shape_number(self.cell)
            } else {
                0
            },
            stance: [width.mm(), height.mm(), cosine, sine].map(f64::to_bits),
            fills_box: content_box.is_filled,
        }
    }

    fn draw(&self, report: &mut Report) -> CellFrames {
        let surface = match self.stance.turn {
            Some(_) => Surface::space(self.stance.content_box),
            None => Surface::cell(self.cells, self.cell),
        };
        let image = match self.draw_image(surface.area, report) {
            Some(image) => Frame::single(image),
            None => Frame::default(),
        };

        let mut marks: Vec<Item> = Vec::new();
        if let Some(dot) = self.rule.dot.as_ref().and_then(|dot| dot.draw(&surface)) {
            marks.push(dot);
        }

        let mut found = Report::default();
        let elements = self.rule.elements();
        let drawn = draw_in_cell(elements, &surface, &self.scope(), self.context, &mut found);
        marks.extend_from_slice(drawn.items());

        if let Some(text) = self.draw_text(surface.area, &mut found) {
            marks.push(text.into());
        }

        CellFrames {
            image,
            marks: Frame::new(marks),
            overflows: Overflows::set_apart(found, report),
        }
    }

    fn draw_image(&self, inner_box: Rect, report: &mut Report) -> Option<Group> {
        let template = self.rule.image.as_ref()?;
        let file = self.fill_in(template, TextUse::FileName, report)?;

        let blanks = template.blanks(&self.scope());
        if self
            .context
            .is_left_blank(&file, &ImageChoice::WHOLE, blanks, report)
        {
            return None;
        }

        let mut outline = self.cells.outline(self.cell);
        outline.apply_affine(Affine::translate(-self.cells.center(self.cell).to_vec2()));
        if let Some(turn) = self.stance.turn {
            outline.apply_affine(turn.inverse());
        }

        let fit = self.rule.fit.unwrap_or_default();
        let area = if fit == Fit::Contain {
            // What is to be seen whole goes in the square inside the cell's circle.
            let share = if self.fills_box() {
                1.0
            } else {
                SQUARE_IN_CIRCLE
            };
            Rect::from_center_size(Point::ZERO, inner_box.size() * share)
        } else {
            outline.bounding_box()
        };

        let picture = self.context.picture(&file, fit, area, outline, report);
        report.check(picture)
    }

    fn draw_text(&self, inner_box: Rect, report: &mut Report) -> Option<Group> {
        let text = self.fill_in(self.rule.text.as_ref()?, TextUse::PlainWords, report)?;

        let area = self.text_box_scale().transform_rect_bbox(inner_box);
        let mut side = Length::from_mm(inner_box.size().min_side());
        if self.cells.arrangement().is_of_areas() {
            // The largest regions would otherwise have far larger letters than the rest.
            side = side.min(self.cells.typical_inner_size().height);
        }
        let room = side * TEXT_SHARE;

        let font_keys = &self.rule.font_keys;
        let drawn = centered_text(font_keys, self.context, &text, area, room, report);
        report.check(drawn)
    }

    /// Scales the inner box to the box for text. Text that sizes itself keeps inside the cell's
    /// circle, or, in a square cell, clear of the label.
    fn text_box_scale(&self) -> Affine {
        if self.rule.font_keys.size().is_some() {
            Affine::IDENTITY
        } else if self.has_label && self.cells.arrangement().is_of_areas() {
            Affine::scale_non_uniform(ROUND_TEXT_WIDTH, NAMED_TEXT_HEIGHT)
        } else if !self.fills_box() {
            Affine::scale_non_uniform(ROUND_TEXT_WIDTH, ROUND_TEXT_HEIGHT)
        } else if self.has_label {
            Affine::scale_non_uniform(TEXT_SHARE, LABELLED_TEXT_HEIGHT)
        } else {
            Affine::scale(TEXT_SHARE)
        }
    }

    /// Fills in a template for this cell. A blank result gives `None`, as does an error.
    fn fill_in(
        &self,
        template: &Template,
        text_use: TextUse,
        report: &mut Report,
    ) -> Option<Located<String>> {
        let filled = report.check(template.fill(&self.scope(), text_use))?;
        if filled.trim().is_empty() {
            return None;
        }

        Some(Located {
            value: filled.value,
            place: template.place().clone(),
        })
    }

    fn scope(&self) -> CellScope<'a> {
        CellScope {
            cells: self.cells,
            cell: self.cell,
        }
    }

    fn fills_box(&self) -> bool {
        self.stance.content_box.is_filled
    }
}

fn text_on_label(place: &Place) -> Diagnostic {
    Diagnostic::warning(Code::Overflow, "this text lies on its cell's label")
        .at(place)
        .hint("add label = false beside it, or give the labels another position")
}
