//! Words that take a style wherever they stand.

use super::vocabulary::Vocabulary;
use crate::base::diagnostics::Result;
use crate::model::text::span::Span;

/// `spans` with each keyword in its style. `keywords` pairs the words with the names of their styles.
/// Words that have another look than the `whole` text keep that.
pub(crate) fn with_keywords(
    spans: Vec<Span>,
    whole: &Span,
    keywords: &[(String, String)],
    vocabulary: &mut impl Vocabulary,
) -> Result<Vec<Span>> {
    let mut all = Vec::with_capacity(spans.len());

    for span in spans {
        if keywords.is_empty() || span.icon.is_some() || !std::ptr::eq(span.look(), whole.look()) {
            all.push(span);
            continue;
        }

        let mut taken = 0;
        for (start, _) in span.text.char_indices() {
            let (before, from_here) = span.text.split_at(start);
            let found = keywords
                .iter()
                .filter(|_| start >= taken)
                .filter_map(|(words, style)| {
                    Some((length_of_match(words, before, from_here)?, style))
                });

            if let Some((length, style)) = found.max_by_key(|&(length, _)| length) {
                all.push(span.with_text(&span.text[taken..start]));
                all.push(vocabulary.styled(&span.with_text(&from_here[..length]), style)?);
                taken = start + length;
            }
        }
        all.push(span.with_text(&span.text[taken..]));
    }

    all.retain(|span| !span.text.is_empty());
    Ok(all)
}

/// How many bytes of `text` are the whole words of `keyword`, if it starts with them. A keyword that
/// starts with a small letter may start a sentence too.
fn length_of_match(keyword: &str, before: &str, text: &str) -> Option<usize> {
    let (mut wanted, mut found) = (keyword.chars(), text.chars());
    let (wanted_first, found_first) = (wanted.next()?, found.next()?);
    if found_first != wanted_first && !found_first.to_lowercase().eq([wanted_first]) {
        return None;
    }

    let after = found.as_str().strip_prefix(wanted.as_str())?;
    let is_inside_word = are_joined(before, keyword) || are_joined(keyword, after);
    (!is_inside_word).then_some(text.len() - after.len())
}

/// Whether one word runs from the end of `left` into `right`.
fn are_joined(left: &str, right: &str) -> bool {
    left.ends_with(is_in_spaced_word) && right.starts_with(is_in_spaced_word)
}

/// Thai, Lao, Burmese, Khmer, Chinese and Japanese put no spaces between their words.
fn is_in_spaced_word(character: char) -> bool {
    let is_unspaced = matches!(character, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3000}'..='\u{9fff}');
    (character.is_alphanumeric() || character == '\u{ad}') && !is_unspaced
}
