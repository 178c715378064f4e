//! The keys of colours and gradients.

use kurbo::{Affine, Vec2};

use super::hash::{hash, numbers_key, points_key};
use crate::base::color::{Color, Ink};
use crate::model::frame::{Gradient, Paint, Ramp};

/// `transform` places the shape that is painted.
pub(super) fn paint_key(paint: &Paint, transform: Affine) -> u64 {
    match paint {
        Paint::Solid(color) => color_key(*color),
        Paint::Gradient(gradient) => gradient_key(gradient, transform),
    }
}

pub(super) fn color_key(color: Color) -> u64 {
    let [space, first, second, third, fourth] = match color.ink {
        Ink::Rgb([red, green, blue]) => [0.0, red, green, blue, 0.0],
        Ink::Cmyk([cyan, magenta, yellow, black]) => [1.0, cyan, magenta, yellow, black],
        Ink::Registration => [2.0, 0.0, 0.0, 0.0, 0.0],
        Ink::Die => [3.0, 0.0, 0.0, 0.0, 0.0],
    };
    let overprint = f32::from(u8::from(color.overprint));

    let numbers = [space, first, second, third, fourth, color.alpha, overprint];
    numbers_key(&numbers.map(f64::from))
}

fn gradient_key(gradient: &Gradient, transform: Affine) -> u64 {
    let to_piece = transform * gradient.transform;

    // The further points tell how the transform slants or squeezes the bands of colour.
    let mut key = match gradient.ramp {
        Ramp::Linear { from, to } => {
            let beside = from + (to - from).turn_90();
            points_key(&[from, to, beside].map(|point| to_piece * point))
        }
        Ramp::Radial {
            focus,
            center,
            radius,
        } => {
            let right = center + Vec2::new(radius, 0.0);
            let below = center + Vec2::new(0.0, radius);
            points_key(&[focus, center, right, below].map(|point| to_piece * point))
        }
    };

    for stop in &gradient.stops {
        key = hash(key, numbers_key(&[stop.offset.into()]));
        key = hash(key, color_key(stop.color));
    }
    key
}
