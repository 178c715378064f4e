//! A row that is printed, whether as a card or as a token.

/// A card's name is cut to this many characters, as it goes into messages and file names.
const LONGEST_NAME: usize = 40;

pub(super) struct Card {
    /// The row's position in the table, from 0.
    pub row: usize,
    pub name: String,
    pub copies: usize,
}

/// A name on one short line.
pub(crate) fn short_name(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").chars().take(LONGEST_NAME).collect()
}
