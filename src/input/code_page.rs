//! Whether a text that was read as Windows-1252 was saved in another code page.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::WINDOWS_1252;

/// Tells the detector to expect Western Europe. Without it, the detector takes one short Western
/// table in ten for Polish or Lithuanian.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// The signs that Western text does put between letters.
const SIGNS_INSIDE_WORDS: &str = "’‘“”„–—…·´×°\u{a0}\u{ad}";

/// What some accented small letters of the Mac's and DOS's code pages turn into.
const MAC_AND_DOS_ACCENTS: &str = "ŽŠŸƒˆ";

/// What the Turkish letters ı, ş, İ and Ş turn into, and the € of Latin-9.
const TURKISH_AND_LATIN_9: &str = "ýþÝÞ¤";

/// The offset in `text` of the first character that is probably not what its author typed. `text` is
/// the file's `bytes`, read as Windows-1252.
pub(super) fn find_garbled_letter(bytes: &[u8], text: &str) -> Option<usize> {
    // A guess from signs alone, with no letter among them, is worth nothing.
    if let Some(offset) = text.find(|c: char| !c.is_ascii() && c.is_alphabetic())
        && !is_detected_as_western(bytes)
    {
        return Some(offset);
    }

    // The detector tells other scripts, but not other code pages for Latin letters: it does not know
    // the Mac's, and once it expects Western Europe, it passes Polish and Turkish.
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    for &[(_, before), (offset, character), (_, after)] in characters.array_windows() {
        if !character.is_ascii() && is_out_of_place(before, character, after) {
            return Some(offset);
        }
    }
    None
}

fn is_detected_as_western(bytes: &[u8]) -> bool {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny) == WINDOWS_1252
}

/// Whether no Western language has `character` between these two.
fn is_out_of_place(before: char, character: char, after: char) -> bool {
    // The bytes that Windows-1252 leaves unused are read as control characters.
    if character.is_control() || TURKISH_AND_LATIN_9.contains(character) {
        return true;
    }
    if MAC_AND_DOS_ACCENTS.contains(character) {
        return before.is_lowercase();
    }

    let is_symbol = !character.is_alphabetic() && !SIGNS_INSIDE_WORDS.contains(character);
    let is_inside_word = before.is_alphabetic() && (after.is_alphabetic() || !before.is_ascii());
    is_symbol && is_inside_word
}
