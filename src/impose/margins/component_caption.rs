//! A component's own `caption`, in a margin.

use super::placement::{Along, Margins};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::geometry::grid::RectSide::{self, Bottom, Left, Right, Top};
use crate::model::piece::Piece;
use crate::model::text::{Fonts, TextBlock};

/// The sides that it may stand on, with the best first.
const SIDES: &[RectSide] = &[Top, Bottom, Left, Right];

/// Where one line is too long for the room between the marks, up to so many are tried.
const MAX_LINES: u32 = 3;
/// Lines break between words, so each is allowed this much more than its even share.
const LINE_SLACK: Length = Length::from_mm(6.0);

/// A caption that is set in several widths, of which a margin takes the widest that fits.
pub(crate) struct ComponentCaption {
    settings: Vec<TextBlock>,
}

impl ComponentCaption {
    pub fn new(fonts: &Fonts, text: &str) -> Result<ComponentCaption> {
        let one_line = fonts.caption(text)?;
        let length = one_line.size.width;

        let mut settings = vec![one_line];
        for lines in 2..=MAX_LINES {
            let width = length / f64::from(lines) + LINE_SLACK;
            settings.push(fonts.wrapped_caption(text, width)?);
        }
        Ok(ComponentCaption { settings })
    }

    /// Returns whether there was room.
    pub fn place(&self, margins: &mut Margins) -> bool {
        let mut settings = self.settings.iter();
        settings.any(|block| margins.place(block, SIDES, Along::Start))
    }

    /// The note for a caption of `piece` that a sheet has no room for.
    pub fn no_room(piece: &Piece) -> Diagnostic {
        let component = &piece.component;
        let place = match &piece.caption {
            Some(caption) => &caption.place,
            None => &piece.place,
        };

        let message = format!("a margin has no room for the caption of \"{component}\"");
        Diagnostic::advice(Code::SmallMargin, message)
            .at(place)
            .hint("shorten the caption, or use a larger margin")
    }
}
