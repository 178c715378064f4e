//! What the script of some letters asks of their shaping.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, JoiningType};

pub(super) fn has_right_to_left_letters(text: &str) -> bool {
    let classes = CodePointMapData::<BidiClass>::new();
    text.chars().any(|letter| {
        let class = classes.get(letter);
        class == BidiClass::RightToLeft || class == BidiClass::ArabicLetter
    })
}

/// Where `text` has words whose letters are joined, as those of Arabic are.
pub(super) fn joined_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let types = CodePointMapData::<JoiningType>::new();
    let mut start = 0;

    text.split_inclusive(char::is_whitespace)
        .filter_map(move |word| {
            let range = start..start + word.len();
            start = range.end;
            let is_joined = word
                .chars()
                .any(|letter| types.get(letter) == JoiningType::DualJoining);
            is_joined.then_some(range)
        })
}
