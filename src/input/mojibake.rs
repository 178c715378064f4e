//! Garbled letters, which show that text read as Windows-1252 was saved in another code page.
//!
//! They decide only whether to warn of a wrong print, and never how a file is read.

/// Signs that Western text does put between letters.
const SIGNS_INSIDE_WORDS: &str = "’‘“”„–—…·´×°\u{a0}\u{ad}";
/// What some accented small letters of the Mac's and DOS's code pages turn into.
const MAC_AND_DOS_ACCENTS: &str = "ŽŠŸƒˆ";
/// What the Turkish letters ı, ş, İ and Ş turn into, and the € of Latin-9.
const TURKISH_AND_LATIN_9: &str = "ýþÝÞ¤";

/// The offset of the first character that is out of place in a Western European language.
pub(super) fn find(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, mut before) = characters.next()?;
    let (mut offset, mut character) = characters.next()?;

    for (next_offset, after) in characters {
        if is_out_of_place(before, character, after) {
            return Some(offset);
        }
        before = character;
        character = after;
        offset = next_offset;
    }
    None
}

fn is_out_of_place(before: char, character: char, after: char) -> bool {
    if character.is_ascii() {
        return false;
    }

    // The bytes that Windows-1252 leaves unused are read as control characters.
    let is_unused = character.is_control();

    // Cyrillic, Greek and Asian code pages give runs of accented letters.
    let is_run_of_accents = is_accented(before) && is_accented(character) && is_accented(after);

    // Mac, DOS and UTF-8 text gives symbols inside words.
    let is_symbol = !character.is_alphabetic() && !SIGNS_INSIDE_WORDS.contains(character);
    let is_inside_word = before.is_alphabetic() && (after.is_alphabetic() || !before.is_ascii());

    is_unused
        || is_run_of_accents
        || (is_symbol && is_inside_word)
        || (MAC_AND_DOS_ACCENTS.contains(character) && before.is_lowercase())
        || TURKISH_AND_LATIN_9.contains(character)
}

fn is_accented(character: char) -> bool {
    !character.is_ascii() && character.is_alphabetic()
}
