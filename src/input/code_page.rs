//! Whether a text that was read as Windows-1252 was saved in another code page.
//!
//! A statistical detector is no help here. It is made for prose, so it takes a Western table with
//! prices such as `€€` for another script, and passes a short one in Czech or Russian.

/// The signs that Western text does put between letters.
const SIGNS_INSIDE_WORDS: &str = "’‘“”„–—…·´×°\u{a0}\u{ad}";

/// What some accented small letters of the Mac's and DOS's code pages turn into.
const MAC_AND_DOS_ACCENTS: &str = "ŽŠŸƒˆ";

/// What the Turkish letters ı, ş, İ and Ş turn into, and the € of Latin-9.
const TURKISH_AND_LATIN_9: &str = "ýþÝÞ¤";

/// The offset of the first character that is probably not what its author typed, in a `text` that
/// was read as Windows-1252.
pub(super) fn find_garbled_letter(text: &str) -> Option<usize> {
    let characters: Vec<(usize, char)> = text.char_indices().collect();

    for &[(_, before), (offset, character), (_, after)] in characters.array_windows() {
        if !character.is_ascii() && is_out_of_place(before, character, after) {
            return Some(offset);
        }
    }
    None
}

/// Whether no Western language has `character` between these two.
fn is_out_of_place(before: char, character: char, after: char) -> bool {
    // The bytes that Windows-1252 leaves unused are read as control characters.
    if character.is_control() || TURKISH_AND_LATIN_9.contains(character) {
        return true;
    }
    if MAC_AND_DOS_ACCENTS.contains(character) && before.is_lowercase() {
        return true;
    }

    // A word in another script turns into a run of accented letters.
    if is_accented(before) && is_accented(character) && is_accented(after) {
        return true;
    }

    let is_symbol = !character.is_alphabetic() && !SIGNS_INSIDE_WORDS.contains(character);
    let is_inside_word = before.is_alphabetic() && (after.is_alphabetic() || !before.is_ascii());
    is_symbol && is_inside_word
}

fn is_accented(character: char) -> bool {
    character.is_alphabetic() && !character.is_ascii()
}
