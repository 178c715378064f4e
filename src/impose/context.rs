//! What every kind of page is laid out with.

use crate::model::settings::PrintSettings;
use crate::model::text::Fonts;

/// A name that is checked character by character is cut off after so many.
const MAX_CHECKED_CHARACTERS: usize = 200;

/// The print settings, and what the words on a page need.
#[derive(Clone, Copy)]
pub(super) struct PageContext<'a> {
    pub print: &'a PrintSettings,
    pub fonts: &'a Fonts,
    /// The game's title, if it has one.
    pub title: Option<&'a str>,
}

impl PageContext<'_> {
    /// A user's `name` for something, made safe for a caption. A character that no font has is
    /// shown by its number, so that it stops no build.
    pub fn printable(&self, name: &str) -> String {
        if name.chars().all(|c| c.is_ascii_graphic() || c == ' ') {
            return name.to_owned();
        }

        let mut printable = String::new();
        for character in name.chars().take(MAX_CHECKED_CHARACTERS) {
            let has_glyph = self.fonts.caption(&character.to_string()).is_ok();
            if has_glyph && !character.is_control() {
                printable.push(character);
            } else {
                printable += &format!("[U+{:04X}]", u32::from(character));
            }
        }
        printable
    }
}
