//! Rounding numbers, and hashing them.
//!
//! A *key* packs a few rounded numbers into one word, which is quick. A *hash* has its bits well
//! stirred, so that hashes can be added up where their order does not matter.

use kurbo::{Affine, Point, Rect};

/// The hash of what does not show.
pub(super) const NOTHING: u64 = 0;

/// Places are told apart to a hundredth of a millimetre, which is finer than a printer's dot.
const STEPS_PER_MM: f64 = 100.0;

/// Other numbers are told apart more finely, as an error in a dash or a scale adds up.
const STEPS_PER_UNIT: f64 = 100_000.0;

/// Added before a number is rounded to whole steps. Round numbers, halves included, then lie far
/// from the edge of a step, where noise would tip them either way.
const ROUNDING_BIAS: f64 = 0.118_034;

/// 1.5 × 2⁵². A float of this size has no bits left for a fraction, so adding it rounds a number,
/// and does so much more quickly than a cast.
const WHOLE_NUMBERS_ONLY: f64 = 6_755_399_441_055_744.0;

/// 2⁶⁴ divided by the golden ratio: an odd number, with its bits well spread.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The hash of two words, in this order.
pub(super) fn hash(first: u64, second: u64) -> u64 {
    stir(stir(first ^ MULTIPLIER).wrapping_add(second))
}

/// Multiplies, and folds the upper half of the product onto the lower.
fn stir(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MULTIPLIER);
    (product >> 64) as u64 ^ product as u64
}

/// The key of all that `key` stands for, followed by `word`.
pub(super) fn append(key: u64, word: u64) -> u64 {
    key.wrapping_mul(MULTIPLIER).wrapping_add(word)
}

/// The key of a place, or of a length across and one down, in millimetres.
pub(super) fn point_key(point: Point) -> u64 {
    append(steps(point.x * STEPS_PER_MM), steps(point.y * STEPS_PER_MM))
}

/// The key of several places. Their number counts too.
pub(super) fn points_key(points: &[Point]) -> u64 {
    let mut key = 1;
    for &point in points {
        key = hash(key, point_key(point));
    }
    key
}

/// The key of where `transform` puts `rect`, and which way round.
pub(super) fn placement_key(rect: Rect, transform: Affine) -> u64 {
    points_key(&[
        transform * Point::new(rect.x0, rect.y0),
        transform * Point::new(rect.x1, rect.y0),
        transform * Point::new(rect.x0, rect.y1),
    ])
}

/// The key of some numbers that are not places. Their number counts too.
pub(super) fn numbers_key(numbers: &[f64]) -> u64 {
    let mut key = 1;
    for number in numbers {
        key = append(key, steps(number * STEPS_PER_UNIT));
    }
    key
}

fn steps(number: f64) -> u64 {
    (number + ROUNDING_BIAS + WHOLE_NUMBERS_ONLY).to_bits()
}
