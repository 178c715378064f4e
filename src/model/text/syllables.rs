//! Putting soft hyphens between the syllables of words.

use hypher::Lang;

use super::hyphens::SOFT_HYPHEN;
use super::language::Language;

/// A word of fewer letters than this is never divided.
const SHORTEST_WORD: usize = 5;

/// The rules by which one language divides its words.
#[derive(Clone, Copy)]
pub(crate) struct Syllables(Lang);

impl Syllables {
    /// The rules of `language`, if they are known. Text of no language counts as English.
    pub fn of(language: Option<Language>) -> Option<Syllables> {
        let code = language.as_ref().map_or("en", Language::base_code);
        Lang::from_iso(code.as_bytes().try_into().ok()?).map(Syllables)
    }

    /// `text` with a soft hyphen wherever a word may break. A word that has one keeps to that.
    pub fn mark(self, text: &str) -> String {
        let is_in_word = |character: char| character.is_alphabetic() || character == SOFT_HYPHEN;
        let mut marked = String::with_capacity(text.len() * 2);

        for part in text.split_inclusive(|character| !is_in_word(character)) {
            let word = part.trim_end_matches(|character| !is_in_word(character));
            if word.chars().count() < SHORTEST_WORD || word.contains(SOFT_HYPHEN) {
                marked += part;
            } else {
                marked += &hypher::hyphenate(word, self.0).join(&SOFT_HYPHEN.to_string());
                marked += &part[word.len()..];
            }
        }
        marked
    }
}
