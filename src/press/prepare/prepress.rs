//! The steps from a page's frame to one that a press can print.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kurbo::{Affine, Rect};

use super::flatten::flatten;
use super::inks::Inks;
use super::overprint::Overprinter;
use crate::base::color::Color;
use crate::model::fingerprint;
use crate::model::frame::{Frame, Item, Paint, Shape, map_leaves};

/// Black shapes no larger than this are line art, and get black ink alone.
const LINE_ART_MM2: f64 = 100.0;

/// What one shop needs done to its pages.
pub(crate) struct Prepress {
    pub inks: Arc<Inks>,
    /// The colour for large black areas, if the shop names one.
    pub rich_black: Option<Color>,
    /// Whether transparency is replaced by opaque pictures.
    pub flattens: bool,
    /// Whether text is replaced by the shapes of its letters.
    pub outlines_text: bool,
    /// The results so far, by the fingerprint of the frame: every copy of a card is the same page.
    pub done: Mutex<HashMap<u128, Frame>>,
}

impl Prepress {
    /// `frame` as the press takes it. `area` is the part of it that is printed.
    pub fn prepare(&self, frame: &Frame, area: Rect) -> Frame {
        let fingerprint = fingerprint::of_frame(frame);
        if let Some(prepared) = self.results().get(&fingerprint) {
            return prepared.clone();
        }

        let separated = map_leaves(frame, &|item, transform| self.separate(item, transform));

        let overprinter = Overprinter::new(&separated, area, self.inks.limit);
        let mut prepared = map_leaves(&separated, &|item, transform| {
            self.outlined_if_needed(overprinter.apply(item, transform))
        });

        if self.flattens {
            prepared = flatten(&prepared, area);
        }

        self.results().insert(fingerprint, prepared.clone());
        prepared
    }

    fn results(&self) -> MutexGuard<'_, HashMap<u128, Frame>> {
        self.done.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A leaf in the press's inks.
    fn separate(&self, item: &Item, transform: Affine) -> Item {
        match item {
            Item::Shape(shape) => Item::Shape(self.separate_shape(shape, transform)),
            Item::Text(run) => Item::Text(run.with_color(self.inks.line_color(run.color))),
            Item::Picture(bitmap) => Item::Picture(Arc::new(self.inks.bitmap(bitmap))),
            Item::Group(_) => item.clone(),
        }
    }

    fn separate_shape(&self, shape: &Shape, transform: Affine) -> Shape {
        let fill = shape.fill.as_ref().map(|fill| match fill {
            Paint::Solid(color) if color.ink == Color::BLACK.ink => {
                let area_mm2 = shape.figure.placed_area(transform);
                Paint::Solid(self.black_fill(*color, area_mm2))
            }
            Paint::Solid(color) => Paint::Solid(self.inks.fill_color(*color)),
            Paint::Gradient(gradient) => self.inks.gradient(gradient),
        });

        let stroke = shape.stroke.as_ref();
        Shape {
            figure: shape.figure.clone(),
            fill,
            stroke: stroke.map(|stroke| stroke.with_color(self.inks.line_color(stroke.color))),
            is_lettering: shape.is_lettering,
        }
    }

    /// The inks for a black shape. Over a large area, black ink alone would look grey.
    fn black_fill(&self, black: Color, area_mm2: f64) -> Color {
        if area_mm2 > LINE_ART_MM2 {
            Color {
                alpha: black.alpha,
                ..self.inks.fill_color(self.rich_black.unwrap_or(black))
            }
        } else {
            self.inks.line_color(black)
        }
    }

    fn outlined_if_needed(&self, item: Item) -> Item {
        match item {
            Item::Text(run) if self.outlines_text => Item::filled(run.outline(), run.color),
            other => other,
        }
    }
}
