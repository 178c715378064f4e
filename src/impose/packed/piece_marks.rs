//! The marks that belong to one piece, wherever it lies.

use super::placed::Placed;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::geometry::plane::turned_onto;
use crate::impose::context::PageContext;
use crate::impose::hairline::hairline;
use crate::impose::line_marks::{BESIDE_CUT, LineMarks, line_is_drawn, with_white_edge};
use crate::model::assembly::HiddenLabel;
use crate::model::frame::{Frame, Item};

/// A text no longer than this fits in the middle of any flap that its box fits in.
const SHORT_TEXT: Length = Length::from_mm(10.0);

/// Whether a piece has a line round it of its own, or relies on the marks of its block.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OwnOutline {
    With,
    Without,
}

/// The marks of one piece, in its own coordinates.
pub(super) fn piece_marks(
    placed: &Placed,
    outline: OwnOutline,
    context: PageContext,
    report: &mut Report,
) -> Result<Frame> {
    let piece = placed.piece;
    let mut items = Vec::new();

    if context.print.draws_cut_marks() {
        if outline == OwnOutline::With && !placed.label.is_some_and(|label| label.is_filled) {
            items.extend(with_white_edge(
                piece.outline.offset_path(BESIDE_CUT),
                hairline(),
            ));
        }
        if !piece.lines.is_empty() {
            let marks = LineMarks::new(&piece.lines, &piece.outline.area(), context.print.marks());
            report.extend(marks.marks_piece.then(|| line_is_drawn(piece)));
            items.extend(marks.into_items());
        }
    }

    for label in piece.assembly.iter().flat_map(|assembly| &assembly.labels) {
        items.extend(glue_label(label, context)?);
    }
    Ok(Frame::new(items))
}

/// As many words as there is room for along the flap.
fn glue_label(
    HiddenLabel {
        letter,
        behind,
        area,
    }: &HiddenLabel,
    context: PageContext,
) -> Result<Option<Item>> {
    let mut room = Size::from_rect(*area);
    let is_upright = room.width < room.height;
    if is_upright {
        room = room.turned();
    }

    for text in [
        format!("Glue {letter} behind {behind}"),
        format!("Glue {letter}"),
        letter.to_string(),
    ] {
        let block = context.fonts.caption(&text)?;

        // A long text must stay clear of the flap's slanting ends.
        let clears_ends =
            block.size.width < SHORT_TEXT || (block.size.width + room.height).fits(room.width);
        if block.size.fits(room) && clears_ends {
            let placement = turned_onto(block.size.rect(), is_upright.into(), area.center());
            return Ok(Some(block.frame.group().then(placement).into()));
        }
    }
    Ok(None)
}
