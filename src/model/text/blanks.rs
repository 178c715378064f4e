//! Characters that print nothing: those that are meant to, and those that a font fails.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::model::asset::Font;
use crate::model::frame::{Glyph, Glyphs};

/// Symbols that are blank by design: the empty Braille cell, the stand-in for an object, and the
/// note without a head.
const BLANK_SYMBOLS: [char; 3] = ['\u{2800}', '\u{fffc}', '\u{1d159}'];

/// Whether `character` only steers the setting of its neighbours, as a soft hyphen does.
pub(super) fn is_ignorable(character: char) -> bool {
    !character.is_ascii()
        && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// Fails if a character that should be seen has a glyph that draws nothing.
///
/// Not every blank glyph is a fault. Some fonts blank the first letter of "->", and draw the whole
/// arrow with the second.
pub(super) fn check_for_blanks(glyphs: &Glyphs, has_picture: impl Fn(u16) -> bool) -> Result<()> {
    let font = &glyphs.font;

    for cluster in Glyph::clusters(&glyphs.list) {
        for glyph in cluster
            .iter()
            .filter(|glyph| !font.has_ink(glyph.id) && !has_picture(glyph.id))
        {
            check_blank_glyph(font, glyph.id, cluster[0].letters.as_str())?;
        }
    }
    Ok(())
}

/// `glyph` draws nothing, and is one of those that stand for `letters`.
fn check_blank_glyph(font: &Font, glyph: u16, letters: &str) -> Result<()> {
    for letter in letters.chars().filter(|&letter| is_visible(letter)) {
        let is_lost_picture = font.has_color() && font.glyph(' ') != Some(glyph);
        if is_lost_picture || font.glyph(letter) == Some(glyph) {
            return Err(left_blank(font, letters));
        }
    }
    Ok(())
}

fn is_visible(character: char) -> bool {
    if character.is_whitespace() || character.is_control() || is_ignorable(character) {
        return false;
    }

    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    category != GeneralCategory::Format && !BLANK_SYMBOLS.contains(&character)
}

fn left_blank(font: &Font, letters: &str) -> Diagnostic {
    let message = format!(
        "the font {} draws nothing for {}",
        font.name(),
        described(letters)
    );

    Diagnostic::error(Code::MissingCharacter, message)
        .hint("use another font for this text, or type a space if a gap is meant")
}

/// The error for `letters`, which make up one character, when no font has a glyph for them.
pub(crate) fn missing_character(letters: &str) -> Diagnostic {
    let message = format!("no font has {}", described(letters));
    let hint = if letters.chars().all(char::is_control) {
        "delete it: it is an invisible code, such as pasted text can bring along"
    } else {
        "add a font that has it under [fonts], and name it in font or in fallback-fonts"
    };

    Diagnostic::error(Code::MissingCharacter, message).hint(hint)
}

/// Names a character by its numbers too, as the terminal may be unable to show it.
fn described(letters: &str) -> String {
    let code_points: Vec<String> = letters
        .chars()
        .map(|letter| format!("U+{:04X}", u32::from(letter)))
        .collect();

    format!("the character \"{letters}\" ({})", code_points.join(" "))
}
