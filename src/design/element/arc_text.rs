//! A line of text along the top or the bottom of an ellipse.

use super::fragment::Fragment;
use super::overflow::{fail_unless_draft, rounded_up, to_make_room};
use super::target::DrawTarget;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, rounded};
use crate::model::text::{ArcEdge, Fitter, Passage};

/// Draws `passage` inside this `edge` of the ellipse in its box, as large as `fitter` and that allow.
pub(super) fn draw_on_arc(
    passage: &mut Passage,
    edge: ArcEdge,
    fitter: &Fitter,
    target: &DrawTarget,
    report: &mut Report,
) -> Result<Fragment> {
    if passage.line_count(fitter.largest, None) > 1 {
        let error = Diagnostic::error(
            Code::Overflow,
            "text on an arc is one line, and this has several",
        );
        return Err(error.hint("give each line a text of its own, in a smaller box"));
    }

    let area = target.area()?;
    let mut needed_and_room = |size| {
        (
            passage.measure(size, None).width,
            passage.room_on_arc(size, area, edge),
        )
    };
    let fitting_size = fitter.largest_that(|size| {
        let (needed, room) = needed_and_room(size);
        needed.fits(room)
    });

    if fitting_size.is_none() {
        let (needed, room) = needed_and_room(fitter.smallest);
        let error = too_long(&target.input.called("text"), fitter.smallest, needed, room);
        fail_unless_draft(error.at(target.input.place()), target.input.context, report)?;
    }
    let frame = passage.place_on_arc(fitting_size.unwrap_or(fitter.smallest), area, edge)?;
    Ok(Fragment::new(frame, area))
}

fn too_long(what: &str, font_size: Length, needed: Length, room: Length) -> Diagnostic {
    let points = rounded(font_size.points(), 2);
    let note = if room > Length::ZERO {
        format!(
            "it needs {} at {points} pt, and there is room for {room} all round",
            rounded_up(needed)
        )
    } else {
        format!("at {points} pt, its box must be two lines high and wide at least")
    };

    Diagnostic::error(Code::Overflow, format!("{what} does not fit on its arc"))
        .note(note)
        .hint(to_make_room("enlarge the box"))
}
