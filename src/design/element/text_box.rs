//! A block of text in its box.

use kurbo::Rect;

use super::fit::Valign;
use super::fragment::Fragment;
use crate::base::length::Length;
use crate::model::frame::{Frame, Item};
use crate::model::text::TextBlock;

/// Puts a block of text that fits into its box.
pub(super) fn place_block(block: &TextBlock, area: Rect, valign: Valign) -> Fragment {
    let above = (area.height() - block.size.height.mm()) * valign.share_above();
    let group = block.frame.group().moved((area.x0, area.y0 + above));

    let baseline = Length::from_mm(above) + first_baseline(block);
    Fragment::new(Frame::single(group), area).with_baseline(baseline)
}

/// How far the baseline of a block's first letters is below its top. A block without any letters
/// stands on its foot, as a picture does.
pub(super) fn first_baseline(block: &TextBlock) -> Length {
    for item in block.frame.items() {
        if let Item::Text(run) = item {
            return Length::from_mm(run.at.y);
        }
    }
    block.size.height
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::color::Color;
    use crate::model::text::{Fonts, Span, TextStyle};

    /// The baseline of `words` in a box 40 mm high, where each line takes 6 mm.
    fn baseline(words: &str, valign: Valign) -> f64 {
        let style = TextStyle::new(Length::from_mm(5.0), Color::BLACK);
        let spans = [Span::plain(words)];
        let block = Fonts::bundled().set(&spans, &style, None).unwrap();

        let fragment = place_block(&block, Rect::new(10.0, 20.0, 60.0, 60.0), valign);
        fragment.baseline.unwrap().mm()
    }

    #[test]
    fn the_baseline_is_that_of_the_first_line() {
        let of_one_line = baseline("One", Valign::Top);

        assert!((3.0..6.0).contains(&of_one_line));
        assert_eq!(baseline("One\nTwo", Valign::Top), of_one_line);
    }

    #[test]
    fn the_baseline_moves_down_the_box_with_the_text() {
        let moved = baseline("One\nTwo", Valign::Bottom) - baseline("One\nTwo", Valign::Top);

        assert!((moved - 28.0).abs() < 1e-9);
    }
}
