//! Whether a text that was read as Windows-1252 was saved in another code page.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::WINDOWS_1252;

use crate::base::diagnostics::Severity;

/// Tells the detector to expect Western Europe.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// How strongly to doubt a `text` that was read as Windows-1252, if at all.
///
/// The detector tells other scripts well, which earns a warning. It also tells Polish and Turkish,
/// but takes one short Western table in fifteen for such a language, so that earns only a note.
pub(super) fn doubt_about(text: &str) -> Option<Severity> {
    let words = words_of(text);
    let (bytes, ..) = WINDOWS_1252.encode(&words);

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);

    if detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny) != WINDOWS_1252 {
        Some(Severity::Warning)
    } else if detector.guess(None, Utf8Detection::Deny) != WINDOWS_1252 {
        Some(Severity::Note)
    } else {
        None
    }
}

/// The words of `text`, each followed by a space. The detector is made for prose, and would take a
/// game's column of `€€€` or map full of `·` for Russian.
fn words_of(text: &str) -> String {
    let mut words = String::new();

    for word in text.split(|c: char| c.is_ascii() && !c.is_alphabetic()) {
        let letter_count = word.chars().filter(|c| c.is_alphabetic()).count();
        if letter_count > 1 {
            words.push_str(word);
            words.push(' ');
        }
    }

    words
}
