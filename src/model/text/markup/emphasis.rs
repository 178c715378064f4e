//! Which stars make italics and bold, by the rules of CommonMark.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

/// One or more stars in a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Stars {
    written: usize,
    can_open: bool,
    can_close: bool,
    /// How many of them are printed.
    pub plain: usize,
    /// The emphasis that ends before those, and that which starts after them.
    pub closed: Emphasis,
    pub opened: Emphasis,
}

/// How many italic and bold stretches there are.
#[derive(Clone, Copy, Default)]
pub(super) struct Emphasis {
    pub italic: usize,
    pub bold: usize,
}

impl Stars {
    /// So many stars between two characters. The ends of the text count as spaces.
    pub fn new(count: usize, before: char, after: char) -> Stars {
        let leans_on = |inner: char, outer: char| {
            !inner.is_whitespace()
                && (!is_punctuation(inner) || outer.is_whitespace() || is_punctuation(outer))
        };
        let is_mark = count > 1 || !is_notation(before, after);

        Stars {
            written: count,
            can_open: is_mark && leans_on(after, before),
            can_close: is_mark && leans_on(before, after),
            plain: count,
            ..Stars::default()
        }
    }

    fn can_be_closed_by(self, closer: Stars) -> bool {
        // This is what lets the stars in "*a**b*" nest as one expects.
        let is_two_faced = self.can_close || closer.can_open;
        let fills_threes =
            (self.written + closer.written).is_multiple_of(3) && !closer.written.is_multiple_of(3);
        !(is_two_faced && fills_threes)
    }
}

/// Whether a lone star between these characters is a game's own sign, as in `*/*` and `2*3`.
fn is_notation(before: char, after: char) -> bool {
    match (before, after) {
        ('/', other) | (other, '/') => !other.is_alphabetic(),
        _ => before.is_ascii_digit() && after.is_ascii_digit(),
    }
}

fn is_punctuation(character: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    GeneralCategoryGroup::Punctuation.contains(category)
        || GeneralCategoryGroup::Symbol.contains(category)
}

/// Pairs the stars of one text, which are in its order. Those that find no partner stay plain.
pub(super) fn pair_stars(all: &mut [&mut Stars]) {
    let mut openers: Vec<usize> = Vec::new();

    for closer in 0..all.len() {
        while all[closer].can_close && all[closer].plain > 0 {
            let Some(position) = openers
                .iter()
                .rposition(|&opener| all[opener].can_be_closed_by(*all[closer]))
            else {
                break;
            };
            let opener = openers[position];

            let used = all[opener].plain.min(all[closer].plain).min(2);
            all[opener].plain -= used;
            all[closer].plain -= used;
            all[opener].opened.add(used);
            all[closer].closed.add(used);
            openers.truncate(position + usize::from(all[opener].plain > 0));
        }

        if all[closer].can_open && all[closer].plain > 0 {
            openers.push(closer);
        }
    }
}

impl Emphasis {
    /// Counts the stretch that one or two stars mark.
    fn add(&mut self, stars: usize) {
        if stars == 2 {
            self.bold += 1;
        } else {
            self.italic += 1;
        }
    }
}
