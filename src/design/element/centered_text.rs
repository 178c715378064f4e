//! Text that sizes itself, in the middle of a cell or of a track's space.

use kurbo::Rect;

use super::context::DrawContext;
use super::font_keys::FontKeys;
use super::overflow::Overflow;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::Located;
use crate::model::frame::{ElementOrigin, Group};
use crate::model::text::{Align, Fitted};

/// The font size of text that sizes itself, as a share of the width of its space.
const SHARE_OF_SPACE: f64 = 0.36;

/// Text that sizes itself shrinks as far as this to fit.
const SMALLEST_AUTOMATIC_SIZE: Length = Length::from_points(3.0);

/// Sets `text` in the middle of `area`. Unless a size is given, it is as large as suits a space
/// of `space_width`, and shrinks to fit.
pub(crate) fn centered_text(
    font_keys: &FontKeys,
    context: DrawContext,
    text: &Located<String>,
    area: Rect,
    space_width: Length,
    report: &mut Report,
) -> Result<Group> {
    let default_size = space_width * SHARE_OF_SPACE;
    let mut style = font_keys.style(context.fonts, default_size)?;
    style.align = Align::Center;
    font_keys.warn_of_missing_style(context.fonts, &style, &text.place, report);

    let smallest_automatic = default_size.min(SMALLEST_AUTOMATIC_SIZE);
    let smallest = font_keys.size().unwrap_or(smallest_automatic);
    let fitted = context
        .fonts
        .shrink_to_fit(
            &[font_keys.span(text)],
            &style,
            smallest,
            Size::from_rect(area),
        )
        .map_err(|error| error.at(&text.place))?;

    match fitted {
        Fitted::Fits(block) => {
            let top = area.center().y - block.size.height.mm() / 2.0;
            Ok(Group {
                origin: Some(ElementOrigin::at(&text.place)),
                ..block.frame.group().moved((area.x0, top))
            })
        }
        Fitted::Overflows(block) => {
            let overflow = Overflow {
                block: &block,
                font_size: smallest,
                area,
            };
            let error = overflow.label_error(text).at(&text.place);
            Ok(overflow.draw_in_draft(error, context, report)?.group())
        }
    }
}
