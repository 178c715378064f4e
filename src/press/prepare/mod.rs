//! A frame made ready for a press: in its inks, within its ink limit, and flat if it must be.

mod flatten;
mod inks;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::{Affine, Rect, Shape as _};

pub(crate) use self::inks::Inks;
use crate::base::color::{Color, Ink};
use crate::model::fingerprint;
use crate::model::frame::{Frame, Item, Paint, Shape, Stroke, TextRun};

/// Black shapes smaller than this, in mm², are line art and get black ink alone.
const LINE_ART_MM2: f64 = 100.0;

pub(crate) struct Prepress {
    pub inks: Arc<Inks>,
    pub rich_black: Option<Color>,
    pub flattens: bool,
    pub outlines_text: bool,
    /// Every copy of a card is the same page.
    pub done: Mutex<HashMap<u128, Frame>>,
}

impl Prepress {
    /// `area` is the part of `frame` that is printed.
    pub fn prepare(&self, frame: &Frame, area: Rect) -> Frame {
        let done = || self.done.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prepared) = done().get(&fingerprint::of_frame(&frame)) {
            return prepared.clone();
        }
        let separated = frame.mapped(Affine::IDENTITY, &mut |item, transform| {
            self.separate(item, transform)
        });
        let mut prepared = self.overprinted(&separated, area);
        if self.flattens {
            prepared = flatten::flatten(&prepared, area);
        }
        done().insert(fingerprint::of_frame(&frame), prepared.clone());
        prepared
    }

    fn separate(&self, item: &Item, transform: Affine) -> Item {
        match item {
            Item::Text(run) => Item::Text(TextRun {
                color: self.inks.line(run.color),
                ..run.clone()
            }),
            Item::Shape(shape) => {
                let fill = shape.fill.as_ref().map(|fill| match fill {
                    Paint::Solid(color) if color.ink == Color::BLACK.ink => {
                        let is_large = shape.figure.path.area().abs()
                            * transform.determinant().abs()
                            > LINE_ART_MM2;
                        let rich = || Color {
                            alpha: color.alpha,
                            ..self.inks.area(self.rich_black.unwrap_or(*color))
                        };
                        Paint::Solid(if is_large {
                            rich()
                        } else {
                            self.inks.line(*color)
                        })
                    }
                    Paint::Solid(color) => Paint::Solid(self.inks.area(*color)),
                    Paint::Gradient(gradient) => self.inks.gradient(gradient),
                });
                let stroke = shape.stroke.as_ref().map(|stroke| Stroke {
                    color: self.inks.line(stroke.color),
                    ..stroke.clone()
                });
                Item::Shape(Shape {
                    figure: shape.figure.clone(),
                    fill,
                    stroke,
                })
            }
            Item::Picture(bitmap) => Item::Picture(Arc::new(self.inks.bitmap(bitmap))),
            Item::Group(_) => item.clone(),
        }
    }

    /// Black text and lines overprint, so that a plate out of register opens no white gap round them; but not
    /// where that would pass the ink limit.
    fn overprinted(&self, frame: &Frame, area: Rect) -> Frame {
        let ground = OnceLock::new();
        frame.mapped(Affine::IDENTITY, &mut |item, transform| {
            let over = |color: Color| {
                let has_room = || {
                    let bounds = transform.transform_rect_bbox(item.bounds().unwrap_or_default());
                    ground
                        .get_or_init(|| flatten::Ground::new(frame, area))
                        .most_color(bounds)
                        + 100.0
                        <= self.inks.limit
                };
                Color {
                    overprint: color.overprint
                        || color.ink == Ink::Cmyk([0.0, 0.0, 0.0, 1.0])
                            && color.alpha >= 1.0
                            && has_room(),
                    ..color
                }
            };
            match item {
                Item::Text(run) if self.outlines_text => {
                    Item::filled(run.outline(), over(run.color))
                }
                Item::Text(run) => Item::Text(TextRun {
                    color: over(run.color),
                    ..run.clone()
                }),
                Item::Shape(shape) => {
                    let stroke = shape.stroke.as_ref().map(|stroke| Stroke {
                        color: over(stroke.color),
                        ..stroke.clone()
                    });
                    Item::Shape(Shape {
                        stroke,
                        ..shape.clone()
                    })
                }
                other => other.clone(),
            }
        })
    }
}
