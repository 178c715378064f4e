//! The bundled emoji, which stand in for characters that no font has.

use icu_segmenter::GraphemeClusterSegmenter;
use twemoji_assets::svg::SvgTwemojiAsset;

use super::blanks::is_ignorable;
use super::colored::Pictures;
use super::family::FontStack;
use super::icon::Icon;
use super::span::Span;

const AS_EMOJI: char = '\u{fe0f}';
const AS_TEXT: char = '\u{fe0e}';
/// These make one emoji of several characters, which a font of symbols would draw one by one.
const JOINERS: [char; 2] = ['\u{200d}', '\u{20e3}'];

/// No character before this is an emoji by default, so most text needs no further look.
const FIRST_EMOJI: char = '\u{203c}';

/// The height of an emoji, in em.
const HEIGHT: f64 = 1.05;

/// `spans` with an icon for each emoji, or `None` if none can have any.
pub(super) fn with_emoji(
    spans: &[Span],
    stack: FontStack,
    pictures: &Pictures,
) -> Option<Vec<Span>> {
    if !spans.iter().any(may_have_emoji) {
        return None;
    }

    let mut all = Vec::new();
    for span in spans {
        if may_have_emoji(span) {
            add_parts(
                span,
                stack.starting_with(span.look().family),
                pictures,
                &mut all,
            );
        } else {
            all.push(span.clone());
        }
    }
    Some(all)
}

fn may_have_emoji(span: &Span) -> bool {
    span.icon.is_none() && !span.text.is_ascii() && span.text.chars().any(|c| c >= FIRST_EMOJI)
}

fn add_parts(span: &Span, stack: FontStack, pictures: &Pictures, all: &mut Vec<Span>) {
    let ends: Vec<usize> = GraphemeClusterSegmenter::new()
        .segment_str(&span.text)
        .collect();
    let height = HEIGHT * span.look().scale.unwrap_or(1.0);
    let mut taken = 0;

    for pair in ends.windows(2) {
        let letters = &span.text[pair[0]..pair[1]];
        let drawing = drawing_of(letters).filter(|_| is_wanted(letters, stack));
        let Some((group, source)) = drawing.and_then(|drawing| pictures.emoji(drawing)) else {
            continue;
        };

        if taken < pair[0] {
            all.push(span.with_text(&span.text[taken..pair[0]]));
        }
        all.push(span.with_icon(Icon {
            letters: Some(letters.into()),
            line_height: 0.0,
            ..Icon::new(group, source, height)
        }));
        taken = pair[1];
    }

    if taken < span.text.len() {
        all.push(span.with_text(&span.text[taken..]));
    }
}

/// The SVG of the emoji that these `letters` make. Keyboards differ in where they ask for colour.
fn drawing_of(letters: &str) -> Option<&'static str> {
    if letters.chars().all(|letter| letter < FIRST_EMOJI) {
        return None;
    }

    let bare = || letters.replace([AS_EMOJI, AS_TEXT], "");
    let found = SvgTwemojiAsset::from_emoji(letters)
        .or_else(|| SvgTwemojiAsset::from_emoji(&bare()))
        .or_else(|| SvgTwemojiAsset::from_emoji(&format!("{letters}{AS_EMOJI}")));
    found.map(|asset| **asset)
}

/// Whether the picture is to be used, and not the fonts of `stack`.
fn is_wanted(letters: &str, stack: FontStack) -> bool {
    let mut visible = letters.chars().filter(|&letter| !is_ignorable(letter));
    if visible.clone().all(|letter| stack.has_in_own_font(letter)) {
        return false;
    }

    letters.contains(JOINERS)
        || (stack.prefers_emoji() && !letters.contains(AS_TEXT))
        || !visible.all(|letter| stack.has(letter))
}
