//! Shrinking text until it fits.

use super::{Fonts, Span, TextBlock, TextStyle};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};

/// Sizes are tried in these steps, so that similar texts come out alike.
const STEP: Length = Length::from_points(0.25);

impl Fonts {
    /// The text at the largest size down to `smallest` at which it fits `room`; or, as the inner error, at
    /// `smallest`.
    pub fn fit(
        &self,
        spans: &[Span],
        style: &TextStyle,
        smallest: Length,
        room: Size,
    ) -> Result<Result<TextBlock, TextBlock>> {
        self.with_shaper(|shaper| {
            let mut shaped = shaper.shape(self, spans, style);
            let size = |steps: u32| (style.size - STEP * f64::from(steps)).max(smallest);
            let mut fits = |steps: u32| shaped.wrap(size(steps), Some(room.width)).fits(room);
            let last = ((style.size - smallest) / STEP).ceil().max(0.0) as u32;
            let (mut too_large, mut found) = (0, if fits(0) { 0 } else { last });
            let is_fitted = found == 0 && last > 0 || fits(found);
            while is_fitted && found > too_large + 1 {
                let middle = too_large.midpoint(found);
                if fits(middle) {
                    found = middle
                } else {
                    too_large = middle
                }
            }
            let block = shaper.place(
                shaped,
                &TextStyle {
                    size: size(found),
                    ..style.clone()
                },
                Some(room.width),
            )?;
            Ok(if is_fitted { Ok(block) } else { Err(block) })
        })
    }
}
