//! Text that does not fit its box.

use kurbo::Rect;

use super::context::DrawContext;
use super::draft::draft_stroke;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Severity};
use crate::base::length::{Length, Size, rounded};
use crate::model::frame::{Frame, Item};
use crate::model::text::TextBlock;

/// A text that is too large for `area`, even at the smallest size allowed.
pub(super) struct Overflow<'a> {
    /// The text, set at `font_size`.
    pub block: &'a TextBlock,
    pub font_size: Length,
    pub area: Rect,
}

impl Overflow<'_> {
    /// The error for a text element, which is written at `element`. `what` names its text.
    pub fn element_error(&self, what: &str, element: &Place) -> Diagnostic {
        self.error(what, &format!("the box at {element}"))
            .hint("shorten the text, enlarge the box or lower min-font-size")
    }

    /// The error for the text of a cell or a space, whose box the layout does not give.
    pub fn label_error(&self, text: &str) -> Diagnostic {
        self.error(&format!("\"{text}\""), "the room for it")
            .hint("shorten the text, or lower font-size")
    }

    /// Fails with `error`. In a draft, it warns instead, and gives the text running out of a marked
    /// box.
    pub fn draw_in_draft(
        &self,
        error: Diagnostic,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<Frame> {
        if !context.is_draft {
            return Err(error);
        }
        report.add(error.with_severity(Severity::Warning));

        let text = self.block.frame.group().moved(self.area.origin().to_vec2());
        let mark = Item::stroked(self.area, draft_stroke());
        Ok(Frame::new(vec![text.into(), mark]))
    }

    fn error(&self, what: &str, room_name: &str) -> Diagnostic {
        let needed = self.block.size;
        let room = Size::from_rect(self.area);
        let points = rounded(self.font_size.points(), 2);

        let note = if needed.height.fits(room.height) {
            let width = rounded_up(needed.width);
            format!(
                "it needs {width} at {points} pt, and {room_name} is {} wide",
                room.width
            )
        } else {
            let height = rounded_up(needed.height);
            format!(
                "it needs {height} at {points} pt, and {room_name} is {} high",
                room.height
            )
        };
        Diagnostic::error(Code::Overflow, format!("{what} does not fit")).note(note)
    }
}

/// Rounds up to a tenth of a millimetre, so that a box of the length in the message is enough.
fn rounded_up(length: Length) -> Length {
    Length::from_mm((length.mm() * 10.0).ceil() / 10.0)
}
