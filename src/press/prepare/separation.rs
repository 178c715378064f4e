//! Shapes, texts and pictures in the inks of a press.

use std::sync::Arc;

use kurbo::Affine;

use super::inks::Inks;
use crate::base::color::Color;
use crate::model::frame::{Item, Paint, Shape};

/// Black shapes no larger than this are line art, and get black ink alone.
const LINE_ART_MM2: f64 = 100.0;

pub(super) struct Separator {
    pub inks: Arc<Inks>,
    /// The colour for large black areas, if the shop names one.
    pub rich_black: Option<Color>,
}

impl Separator {
    /// `leaf` in inks. Where it is placed, its area is multiplied by `enlargement`.
    pub fn separate(&self, leaf: &Item, enlargement: f32) -> Item {
        match leaf {
            Item::Shape(shape) => Item::Shape(self.separate_shape(shape, enlargement)),
            Item::Text(run) => Item::Text(run.with_color(self.inks.line_color(run.color))),
            Item::Picture(bitmap) => Item::Picture(Arc::new(self.inks.bitmap(bitmap))),
            Item::Group(_) => leaf.clone(),
        }
    }

    fn separate_shape(&self, shape: &Shape, enlargement: f32) -> Shape {
        let fill = shape.fill.as_ref().map(|fill| match fill {
            Paint::Solid(color) if color.ink == Color::BLACK.ink => {
                let area_mm2 = shape.figure.placed_area(Affine::IDENTITY) * f64::from(enlargement);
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
}
