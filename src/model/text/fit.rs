//! Shrinking text until it fits.

use super::block::TextBlock;
use super::shaped::ShapedText;
use crate::base::length::{Length, Size};

/// Sizes are tried in these steps, so that similar texts come out alike.
const STEP: Length = Length::from_points(0.25);

/// Texts that shrink together do so in steps of one hundredth of their size.
const SCALE_STEPS: u32 = 100;

/// At this scale, every text is at the smallest size that it allows.
pub(crate) const SMALLEST_SCALE: f64 = 0.0;

/// What came of shrinking a text.
pub(crate) enum Fitted {
    /// The text at the largest size at which it fits.
    Fits(TextBlock),
    /// The text at the smallest size allowed, at which it is still too large.
    Overflows(TextBlock),
}

/// The room that a text may take. What is `None` has no limit.
#[derive(Clone, Copy, Default)]
pub(crate) struct TextRoom {
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub max_lines: Option<usize>,
}

impl TextRoom {
    /// A box, which may hold any number of lines.
    pub fn within(size: Size) -> TextRoom {
        TextRoom {
            width: Some(size.width),
            height: Some(size.height),
            max_lines: None,
        }
    }
}

/// The search for the font size at which a text fits its room.
pub(crate) struct Fitter {
    pub largest: Length,
    pub smallest: Length,
    pub room: TextRoom,
}

impl Fitter {
    /// The largest size at which `shaped` fits, if there is one.
    pub(super) fn font_size(&self, shaped: &mut ShapedText) -> Option<Length> {
        self.largest_that(|size| self.fits(shaped, size))
    }

    /// The largest size at which a text `fits` some room of its own, if there is one.
    pub fn largest_that(&self, mut fits: impl FnMut(Length) -> bool) -> Option<Length> {
        let steps = fewest_steps(self.max_steps(), |steps| fits(self.size_after(steps)))?;
        Some(self.size_after(steps))
    }

    /// How many steps lead down to the smallest size. The last may be a short one.
    fn max_steps(&self) -> u32 {
        ((self.largest - self.smallest) / STEP).ceil().max(0.0) as u32
    }

    fn size_after(&self, steps: u32) -> Length {
        (self.largest - STEP * f64::from(steps)).max(self.smallest)
    }

    fn fits(&self, shaped: &mut ShapedText, size: Length) -> bool {
        let room = self.room;
        let needed = shaped.wrap(size, room.width);

        room.width.is_none_or(|width| needed.width.fits(width))
            && room.height.is_none_or(|height| needed.height.fits(height))
            && room.max_lines.is_none_or(|max| shaped.line_count() <= max)
    }
}

/// The largest factor, up to 1, for the size of several texts at which they all `fit`.
pub(crate) fn largest_scale(mut fit: impl FnMut(f64) -> bool) -> Option<f64> {
    let scale_after = |steps| f64::from(SCALE_STEPS - steps) / f64::from(SCALE_STEPS);
    fewest_steps(SCALE_STEPS, |steps| fit(scale_after(steps))).map(scale_after)
}

/// By how many steps, up to `max_steps`, something must shrink until it `fits`. Gives `None` if no
/// number of them is enough.
fn fewest_steps(max_steps: u32, mut fits: impl FnMut(u32) -> bool) -> Option<u32> {
    if fits(0) {
        return Some(0);
    }

    let mut enough = max_steps;
    if !fits(enough) {
        return None;
    }

    let mut too_few = 0;
    while enough > too_few + 1 {
        let middle = u32::midpoint(too_few, enough);
        if fits(middle) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }

    Some(enough)
}
