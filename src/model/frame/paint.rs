//! What shapes are filled with.

use std::sync::Arc;

use kurbo::{Affine, Point};

use crate::base::color::Color;

/// The fill of a shape.
#[derive(Clone)]
pub(crate) enum Paint {
    Solid(Color),
    Gradient(Arc<Gradient>),
}

impl Paint {
    /// Whether it may show. A gradient counts as visible whatever its colours.
    pub fn is_visible(&self) -> bool {
        match self {
            Paint::Solid(color) => color.is_visible(),
            Paint::Gradient(_) => true,
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Paint {
        Paint::Solid(color)
    }
}

/// Colours that blend into each other. Past its ends, a gradient keeps its first and last colour.
#[derive(Clone)]
pub(crate) struct Gradient {
    pub ramp: Ramp,
    /// The transform from the ramp's coordinates to the shape's.
    pub transform: Affine,
    /// There are two or more, and their offsets rise from 0 to 1.
    pub stops: Vec<Stop>,
}

/// The colour of a gradient at one point of its ramp.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    /// How far along the ramp it lies, from 0 to 1.
    pub offset: f32,
    pub color: Color,
}

/// The course of a gradient from its first colour to its last.
#[derive(Clone, Copy)]
pub(crate) enum Ramp {
    Linear {
        from: Point,
        to: Point,
    },
    /// It runs outward from `focus` to the circle of `radius` about `center`.
    Radial {
        focus: Point,
        center: Point,
        radius: f64,
    },
}

/// The part of a gradient between one stop and the next.
#[derive(Clone, Copy)]
pub(crate) struct GradientSpan {
    pub start: Stop,
    pub end: Stop,
}

impl Gradient {
    /// A gradient as paint, with stops added at 0 and 1 where they are missing.
    /// Without any stops, it paints nothing.
    pub fn paint(ramp: Ramp, transform: Affine, mut stops: Vec<Stop>) -> Paint {
        if stops.is_empty() {
            return Paint::Solid(Color::NONE);
        }

        let first = stops[0];
        if first.offset > 0.0 {
            stops.insert(
                0,
                Stop {
                    offset: 0.0,
                    ..first
                },
            );
        }

        let last = stops[stops.len() - 1];
        if last.offset < 1.0 {
            stops.push(Stop {
                offset: 1.0,
                ..last
            });
        }

        Paint::Gradient(Arc::new(Gradient {
            ramp,
            transform,
            stops,
        }))
    }

    /// The colour of each stop.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.stops.iter().map(|stop| stop.color)
    }

    pub fn spans(&self) -> impl Iterator<Item = GradientSpan> {
        self.stops.windows(2).map(|pair| GradientSpan {
            start: pair[0],
            end: pair[1],
        })
    }

    pub fn is_opaque(&self) -> bool {
        self.colors().all(|color| color.alpha >= 1.0)
    }
}
