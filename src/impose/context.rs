//! What every kind of page is laid out with.

use crate::base::diagnostics::{Code, Diagnostic, Place, Report};
use crate::input::toml::Located;
use crate::model::piece::Piece;
use crate::model::settings::PrintSettings;
use crate::model::text::Fonts;

/// The print settings, and what the words on a page need.
#[derive(Clone, Copy)]
pub(super) struct PageContext<'a> {
    pub print: &'a PrintSettings,
    pub fonts: &'a Fonts,
    /// The game's title, if it has one.
    pub title: Option<&'a Located<String>>,
}

impl PageContext<'_> {
    /// The game's title, if it has one that can be printed.
    pub fn printable_title(&self, report: &mut Report) -> Option<String> {
        let title = self.title?;
        self.printable(title, "title", Some(&title.place), report)
    }

    /// The name of the piece's component. If that cannot be printed, its kind stands in.
    pub fn printable_name(&self, piece: &Piece, report: &mut Report) -> String {
        self.printable(&piece.component, "name", Some(&piece.place), report)
            .unwrap_or_else(|| piece.kind.noun().to_owned())
    }

    /// The caption of the piece's component, if it has one that can be printed.
    pub fn printable_caption(&self, piece: &Piece, report: &mut Report) -> Option<String> {
        let caption = piece.caption.as_ref()?;
        self.printable(&caption.text, "caption", Some(&caption.place), report)
    }

    /// A user's `text` as one line. If the fonts lack some of it, it is left out with a note that
    /// calls it a `noun`: words beside the artwork are not worth stopping a build for.
    pub fn printable(
        &self,
        text: &str,
        noun: &str,
        place: Option<&Place>,
        report: &mut Report,
    ) -> Option<String> {
        let line = text.replace(char::is_control, " ");
        let Err(cause) = self.fonts.caption(&line) else {
            return Some(line);
        };

        let message = format!("the {noun} \"{line}\" is left off the pages");
        let note = Diagnostic::advice(Code::MissingCharacter, message)
            .note(cause.message().to_owned())
            .hint("add a font that has it under [fonts]");
        report.add(match place {
            Some(place) => note.at(place),
            None => note,
        });
        None
    }
}
