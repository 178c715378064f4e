//! A quick hash of 64-bit words, from which the fingerprint of an area is built.

use kurbo::Point;

use super::codes::color_words;
use crate::base::color::Color;

/// The hash of what does not show in an area.
pub(super) const NOTHING: u64 = 0;

/// The hash that a list of numbers starts from.
const NUMBERS_SEED: u64 = 1;

/// 2⁶⁴ divided by the golden ratio: an odd number, with its bits well spread.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Added before a number is cut to a whole one. With a half, round numbers would lie just on the
/// step, and noise would tip them either way.
pub(super) const ROUNDING_BIAS: f64 = 0.37;

/// `hash` with `word` added to it. The order of words counts.
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word)
        .wrapping_mul(MULTIPLIER)
        .rotate_left(29)
        .wrapping_add(word)
}

/// `hash` with `number` added to a thousandth, which for a coordinate is a micrometre.
pub(super) fn mix_number(hash: u64, number: f64) -> u64 {
    let thousandths = (number * 1000.0 + ROUNDING_BIAS) as i64;
    mix(hash, thousandths as u64)
}

pub(super) fn mix_color(hash: u64, color: Color) -> u64 {
    let words = color_words(color).map(u64::from);
    words.into_iter().fold(hash, mix)
}

pub(super) fn hash_numbers(numbers: &[f64]) -> u64 {
    numbers.iter().copied().fold(NUMBERS_SEED, mix_number)
}

pub(super) fn hash_point(point: Point) -> u64 {
    hash_numbers(&[point.x, point.y])
}
