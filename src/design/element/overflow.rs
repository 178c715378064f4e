//! Text and other content that does not fit its box.

use kurbo::Rect;

use super::context::DrawContext;
use super::draft::draft_stroke;
use super::fragment::{Drawn, Fragment};
use super::target::ElementInput;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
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
        let error = self
            .error(what, &format!("the box at {element}"))
            .hint(to_make_room("enlarge the box"));

        if self.block.size.width.fits(Size::from_rect(self.area).width) {
            return error;
        }
        error.hint("hyphenate = true lets a long word break")
    }

    /// The error for a text that takes more lines than its `max_lines`.
    pub fn lines_error(&self, what: &str, line_count: usize, max_lines: usize) -> Diagnostic {
        let points = rounded(self.font_size.points(), 2);
        let width = Size::from_rect(self.area).width;

        Diagnostic::error(Code::Overflow, format!("{what} does not fit"))
            .note(format!(
                "it needs {line_count} lines of {width} at {points} pt, and max-lines is {max_lines}"
            ))
            .hint(to_make_room("widen the box"))
    }

    /// The error for a text in the table that is written at `element`.
    pub fn cell_error(&self, column_number: usize, element: &Place) -> Diagnostic {
        let cell = format!("its cell in column {column_number} of the table at {element}");
        self.error("this text", &cell)
            .hint(to_make_room("widen its column"))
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
        fail_unless_draft(error, context, report)?;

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

/// A row, column or table, which may need more room than its box has.
pub(super) struct Overfull {
    /// The kind of element.
    pub noun: &'static str,
    pub needed: Size,
    pub room: Size,
}

impl Overfull {
    /// Fails if the content does not fit. In a draft, it warns instead, and gives a mark for the box.
    pub fn mark_in_draft(
        &self,
        input: &ElementInput,
        report: &mut Report,
    ) -> Result<Option<Drawn>> {
        if self.needed.fits(self.room) {
            return Ok(None);
        }
        fail_unless_draft(self.error().at(input.place()), input.context, report)?;

        let area = self.room.rect();
        let mark = Fragment::new(Frame::single(Item::stroked(area, draft_stroke())), area);
        Ok(Some(Drawn::once(mark, &input.origin)))
    }

    fn error(&self) -> Diagnostic {
        let error = Diagnostic::error(Code::Overflow, format!("this {} is too full", self.noun));

        if self.needed.height.fits(self.room.height) {
            let (needed, width) = (rounded_up(self.needed.width), self.room.width);
            return error
                .note(format!("it needs {needed}, and its box is {width} wide"))
                .hint("widen the box, or make what is in it narrower");
        }

        let (needed, height) = (rounded_up(self.needed.height), self.room.height);
        error
            .note(format!("it needs {needed}, and its box is {height} high"))
            .hint("shorten its texts, enlarge the box, or let them shrink more with min-font-size")
    }
}

/// The hint for a text that does not fit, with one way to give it more room.
pub(super) fn to_make_room(remedy: &str) -> String {
    format!("shorten the text, {remedy}, or let it shrink more with min-font-size")
}

pub(super) fn fail_unless_draft(
    error: Diagnostic,
    context: DrawContext,
    report: &mut Report,
) -> Result<()> {
    let Some(severity) = context.marked_flaws else {
        return Err(error);
    };
    report.add(error.with_severity(severity));
    Ok(())
}

/// Rounds up to a tenth of a millimetre, so that a box of the length in the message is enough.
pub(super) fn rounded_up(length: Length) -> Length {
    Length::from_mm((length.mm() * 10.0).ceil() / 10.0)
}
