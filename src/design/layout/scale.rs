//! The `[scale]` table, which gives a pixel its size.

use std::ops::RangeInclusive;

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::Length;
use crate::input::toml::{Located, are_alternatives, keys};

/// The values that either key may have.
const ALLOWED: RangeInclusive<f64> = 1e-6..=1e6;

keys! {
    /// The size of `1px`, by one of two keys.
    pub(super) struct Scale {
        /// Millimetres to a pixel.
        mm_per_px: Option<Located<f64>>,
        /// Pixels to an inch.
        dpi: Option<Located<f64>>,
    }
    replaces = replaces_scale;
}

fn replaces_scale(new: &str, old: &str) -> bool {
    are_alternatives(&[&["mm-per-px"], &["dpi"]], new, old)
}

impl Scale {
    /// The size of one pixel.
    pub fn pixel(&self) -> Result<Length> {
        match (&self.mm_per_px, &self.dpi) {
            (Some(mm), None) => Ok(Length::from_mm(in_range(mm)?)),
            (None, Some(dpi)) => Ok(Length::from_inches(1.0) / in_range(dpi)?),
            (Some(_), Some(dpi)) => Err(both_keys(&dpi.place)),
            (None, None) => Err(neither_key()),
        }
    }
}

fn in_range(number: &Located<f64>) -> Result<f64> {
    if ALLOWED.contains(&number.value) {
        return Ok(number.value);
    }

    let message = "the scale must be more than zero, and at most a million";
    Err(Diagnostic::error(Code::OutOfRange, message)
        .at(&number.place)
        .hint("for example: mm-per-px = 1.0 or dpi = 96"))
}

fn both_keys(place: &Place) -> Diagnostic {
    let message = "mm-per-px and dpi both give the size of a pixel";
    Diagnostic::error(Code::ConflictingKeys, message)
        .at(place)
        .hint("keep one of the two")
}

fn neither_key() -> Diagnostic {
    Diagnostic::error(Code::MissingKey, "[scale] is empty").hint("add mm-per-px = 1.0 or dpi = 96")
}
