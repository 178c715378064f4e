//! What the name of a picture tells: which card it is of, which side, and how many to print.

use crate::model::side::Side;

const FRONT_WORDS: [&str; 5] = ["front", "fronts", "face", "faces", "recto"];
const BACK_WORDS: [&str; 6] = [
    "back",
    "backs",
    "backside",
    "cardback",
    "cardbacks",
    "verso",
];
/// What stands between the words of a name.
const SEPARATORS: [char; 6] = [' ', '-', '_', '.', '(', ')'];

#[derive(Debug, Default, PartialEq)]
pub(super) struct FileName {
    /// The name without the words that give a side or a count.
    pub card: String,
    pub side: Option<Side>,
    pub copies: Option<usize>,
}

impl FileName {
    /// Reads a file's name without its ending, such as `imp x3`, `back_07` or `imp[face,2]`.
    pub fn parse(stem: &str) -> FileName {
        let mut name = FileName::default();
        if let Some(card) = name.take_upload_tag(stem) {
            name.card = card.trim().to_owned();
            return name;
        }

        let mut rest = stem;
        while let Some((before, word)) = last_word(rest)
            && name.take(word)
        {
            rest = before;
        }
        while let Some((word, after)) = first_word(rest)
            && name.take(word)
        {
            rest = after;
        }
        name.card = rest
            .trim_start_matches(SEPARATORS)
            .trim_end_matches([' ', '-', '_', '.', '('])
            .to_owned();
        name
    }

    /// What is the same for both sides of a card, however their words are separated.
    pub fn key(&self) -> String {
        let words: Vec<&str> = self
            .card
            .split(SEPARATORS)
            .filter(|word| !word.is_empty())
            .collect();
        words.join(" ").to_lowercase()
    }

    /// Takes `word` as the side or the count, if it is one and that is not known yet.
    fn take(&mut self, word: &str) -> bool {
        if let (None, Some(side)) = (self.side, side_named(word)) {
            self.side = Some(side);
        } else if let (None, Some(copies)) = (self.copies, count_in(word)) {
            self.copies = Some(copies);
        } else {
            return false;
        }
        true
    }

    /// Takes an ending such as `[face,2]` or `[back]`, and gives what stands before it.
    fn take_upload_tag<'a>(&mut self, stem: &'a str) -> Option<&'a str> {
        let (card, tag) = stem.trim_end().strip_suffix(']')?.rsplit_once('[')?;
        let (side, copies) = tag.split_once(',').unwrap_or((tag, ""));
        self.side = Some(side_named(side.trim())?);
        self.copies = copies.trim().parse().ok();
        Some(card)
    }
}

pub(super) fn side_named(word: &str) -> Option<Side> {
    let word = word.to_lowercase();
    if FRONT_WORDS.contains(&&*word) {
        Some(Side::Front)
    } else {
        BACK_WORDS.contains(&&*word).then_some(Side::Back)
    }
}

/// Reads `x3` or `3x`.
fn count_in(word: &str) -> Option<usize> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let digits = word
        .strip_prefix(TIMES)
        .or_else(|| word.strip_suffix(TIMES))?;
    digits.parse().ok()
}

fn last_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches(SEPARATORS);
    let start = text.rfind(SEPARATORS).map_or(0, |separator| separator + 1);
    (!text.is_empty()).then(|| text.split_at(start))
}

/// A number may follow the word of a side at once, as in `back1`.
fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(SEPARATORS);
    let (word, after) = text.split_at(text.find(SEPARATORS).unwrap_or(text.len()));
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if side_named(letters).is_some() {
        return Some(text.split_at(letters.len()));
    }
    (!word.is_empty()).then_some((word, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_names_give_their_card_side_and_count() {
        let (front, back) = (Some(Side::Front), Some(Side::Back));
        for (stem, card, side, copies) in [
            ("imp", "imp", None, None),
            ("imp-back", "imp", back, None),
            ("Imp (Back)", "Imp", back, None),
            ("back", "", back, None),
            ("back_07", "07", back, None),
            ("Front12", "12", front, None),
            ("imp x3", "imp", None, Some(3)),
            ("imp (×3)", "imp", None, Some(3)),
            ("3x fire imp", "fire imp", None, Some(3)),
            ("imp_back_x3", "imp", back, Some(3)),
            (
                "spells-003-Imp-x3-x2-front",
                "spells-003-Imp-x3",
                front,
                Some(2),
            ),
            (
                "spells-004-Strike-back-x1-front",
                "spells-004-Strike-back",
                front,
                Some(1),
            ),
            ("spells-003-Imp[face,2]", "spells-003-Imp", front, Some(2)),
            ("spells[back]", "spells", back, None),
            ("imp (2)", "imp (2)", None, None),
            ("imp@2x", "imp@2x", None, None),
            ("map 3x3", "map 3x3", None, None),
            ("box2", "box2", None, None),
            ("backstab", "backstab", None, None),
        ] {
            assert_eq!(
                FileName::parse(stem),
                FileName {
                    card: card.to_owned(),
                    side,
                    copies
                },
                "{stem}"
            );
        }
    }
}
