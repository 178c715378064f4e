//! A frame with its leaves changed, and the pale look of a draft.

use kurbo::{Affine, Shape as _};

use super::{Frame, Group, Item, Paint, Shape, Stroke, TextRun};
use crate::base::color::{Color, Ink};
use crate::base::length::Length;

impl Frame {
    /// Every shape, text and picture as `change` makes it, which is also told the transform down to it.
    pub fn mapped(
        &self,
        transform: Affine,
        change: &mut impl FnMut(&Item, Affine) -> Item,
    ) -> Frame {
        let item = |item: &Item| match item {
            Item::Group(group) => Group {
                frame: group.frame.mapped(transform * group.transform, change),
                original: None,
                ..group.clone()
            }
            .into(),
            leaf => change(leaf, transform),
        };
        self.items().iter().map(item).collect()
    }

    /// With as little ink as leaves lines and text readable.
    pub fn pale(&self) -> Frame {
        // Dots, pips and arrowheads mean something, and cost little.
        const SMALL_MM2: f64 = 60.0;
        self.mapped(Affine::IDENTITY, &mut |item, transform| match item {
            Item::Shape(shape) => {
                let area = shape.figure.path.area().abs() * transform.determinant().abs();
                let tint = |color| paler(color, if area < SMALL_MM2 { 0.45 } else { 0.12 });
                let fill = shape.fill.as_ref().map(|fill| fill.recolored(tint));
                let stroke = shape.stroke.as_ref().map(|stroke| {
                    let color = darker(stroke.color, 0.6);
                    Stroke {
                        color: if stroke.width > Length::from_mm(1.0) {
                            paler(color, 0.45)
                        } else {
                            color
                        },
                        ..stroke.clone()
                    }
                });
                Item::Shape(Shape {
                    figure: shape.figure.clone(),
                    fill,
                    stroke,
                })
            }
            Item::Text(run) => Item::Text(TextRun {
                color: darker(run.color, 0.3),
                ..run.clone()
            }),
            other => Group {
                opacity: 0.25,
                ..Frame::single(other.clone()).group()
            }
            .into(),
        })
    }
}

impl Item {
    /// A shape or text in other colours.
    pub fn recolored(&self, change: impl Fn(Color) -> Color) -> Item {
        match self {
            Item::Shape(shape) => Item::Shape(Shape {
                figure: shape.figure.clone(),
                fill: shape.fill.as_ref().map(|fill| fill.recolored(&change)),
                stroke: shape.stroke.as_ref().map(|stroke| Stroke {
                    color: change(stroke.color),
                    ..stroke.clone()
                }),
            }),
            Item::Text(run) => Item::Text(TextRun {
                color: change(run.color),
                ..run.clone()
            }),
            other => other.clone(),
        }
    }
}

impl Paint {
    pub fn recolored(&self, change: impl Fn(Color) -> Color) -> Paint {
        match self {
            Paint::Solid(color) => Paint::Solid(change(*color)),
            Paint::Gradient(gradient) => super::Gradient::paint(
                gradient.ramp,
                gradient.transform,
                gradient
                    .stops
                    .iter()
                    .map(|&(at, color)| (at, change(color)))
                    .collect(),
            ),
        }
    }
}

/// With `share` of its ink.
fn paler(color: Color, share: f32) -> Color {
    Color {
        ink: Ink::Rgb(color.rgb().map(|level| 1.0 - (1.0 - level) * share)),
        ..color
    }
}

/// No lighter than `most`, so that what stood out on a dark ground still shows on a pale one.
fn darker(color: Color, most: f32) -> Color {
    let [r, g, b] = color.rgb();
    let lightness = 0.3 * r + 0.59 * g + 0.11 * b;
    if lightness <= most {
        color
    } else {
        Color {
            ink: Ink::Rgb([r, g, b].map(|level| level * most / lightness)),
            ..color
        }
    }
}
