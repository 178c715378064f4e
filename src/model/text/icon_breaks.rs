//! Where a line may break beside an icon. Left to itself, parley would break on both sides of each.

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::LineBreakOptions;
use parley::LineBreakContext;

use super::icon::Icon;

/// What is typed for a minus, and would otherwise let a line break after it.
const MINUS_SIGNS: [char; 2] = ['-', '–'];

/// Whether a line may break between two characters, if one of them is an icon. An icon counts as a
/// letter, so it keeps to its neighbours as the letters of a word do.
pub(super) fn may_break_beside_icon(place: LineBreakContext) -> Option<bool> {
    if !is_icon(place.before) && !is_icon(place.after) {
        return None;
    }

    let earlier = place.before_before.map(as_letter);
    if MINUS_SIGNS.contains(&place.before) && !earlier.is_some_and(char::is_alphanumeric) {
        return Some(false);
    }

    let mut sample = String::from_iter(earlier);
    sample.push(as_letter(place.before));
    let position = sample.len();
    sample.push(as_letter(place.after));

    let segmenter = LineSegmenter::new_for_non_complex_scripts(LineBreakOptions::default());
    let mut breaks = segmenter.segment_str(&sample);
    Some(breaks.any(|found| found == position))
}

fn is_icon(character: char) -> bool {
    Icon::PLACEHOLDER.starts_with(character)
}

fn as_letter(character: char) -> char {
    if is_icon(character) { 'a' } else { character }
}
