//! Shrinking text until it fits.

use super::block::{TextBlock, place_lines};
use super::shaped::ShapedText;
use super::style::TextStyle;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::model::asset::Font;

/// Sizes are tried in these steps, so that similar texts come out alike.
const STEP: Length = Length::from_points(0.25);

/// What came of shrinking a text.
pub(crate) enum Fitted {
    /// The text at the largest size at which it fits.
    Fits(TextBlock),
    /// The text at the smallest size allowed, at which it is still too large.
    Overflows(TextBlock),
}

/// The search for the font size at which a text fits its room.
pub(super) struct Fitter<'a> {
    /// The style that the text asks for. Its size is the largest that is tried.
    pub style: &'a TextStyle,
    pub smallest: Length,
    pub room: Size,
}

impl Fitter<'_> {
    /// Places `shaped` as large as it fits. `fonts` are those that it was shaped with.
    pub fn fit(&self, shaped: &mut ShapedText, fonts: &[Font]) -> Result<Fitted> {
        match self.fewest_steps(shaped) {
            Some(steps) => self.place(shaped, fonts, steps).map(Fitted::Fits),
            None => self
                .place(shaped, fonts, self.max_steps())
                .map(Fitted::Overflows),
        }
    }

    /// By how many steps the text must shrink, or `None` if no number of them is enough.
    fn fewest_steps(&self, shaped: &mut ShapedText) -> Option<u32> {
        if self.fits(shaped, 0) {
            return Some(0);
        }

        let mut enough = self.max_steps();
        if !self.fits(shaped, enough) {
            return None;
        }

        let mut too_few = 0;
        while enough > too_few + 1 {
            let middle = u32::midpoint(too_few, enough);
            if self.fits(shaped, middle) {
                enough = middle;
            } else {
                too_few = middle;
            }
        }

        Some(enough)
    }

    /// How many steps lead down to the smallest size. The last may be a short one.
    fn max_steps(&self) -> u32 {
        ((self.style.size - self.smallest) / STEP).ceil().max(0.0) as u32
    }

    fn size_after(&self, steps: u32) -> Length {
        (self.style.size - STEP * f64::from(steps)).max(self.smallest)
    }

    fn fits(&self, shaped: &mut ShapedText, steps: u32) -> bool {
        let needed = shaped.wrap(self.size_after(steps), Some(self.room.width));
        needed.fits(self.room)
    }

    fn place(&self, shaped: &mut ShapedText, fonts: &[Font], steps: u32) -> Result<TextBlock> {
        let style = TextStyle {
            size: self.size_after(steps),
            ..self.style.clone()
        };
        place_lines(shaped, fonts, &style, Some(self.room.width))
    }
}
