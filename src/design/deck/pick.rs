//! `--cards`: the rows that one run prints, by number or name.

use std::ops::RangeInclusive;

use super::card::{Card, short_name};
use crate::base::diagnostics::{Code, Diagnostic, Place, Source, nearest};
use crate::input::table::name_key;

/// One entry of the list after `--cards`.
pub(crate) struct Pick {
    written: String,
    wanted: Wanted,
    place: Place,
}

enum Wanted {
    /// Rows by their numbers, from 1.
    Numbers(RangeInclusive<usize>),
    /// The key of a name.
    Name(String),
}

impl Pick {
    /// The entries of a `list` such as `3-7,Wildfire`. A comma inside one of the cards' `names` does
    /// not divide it.
    pub fn parse_list(list: &str, names: &[&str]) -> Vec<Pick> {
        let mut rest = Place::text(
            &Source::argument(format!("--cards {list}")),
            "--cards ".len().."--cards ".len() + list.len(),
        );
        let is_name = |parts: &[&str]| {
            let key = key_of(&parts.join(","));
            names.iter().any(|name| name_key(name) == key)
        };

        let parts: Vec<&str> = list.split(',').collect();
        let has_commas = names.iter().any(|name| name.contains(','));
        let mut picks = Vec::new();
        let mut parts = &parts[..];
        while !parts.is_empty() {
            let longest_name = (2..=parts.len())
                .rev()
                .find(|&count| has_commas && is_name(&parts[..count]));
            let (entry, later) = parts.split_at(longest_name.unwrap_or(1));
            let written = entry.join(",").trim().to_owned();
            if !written.is_empty() || (picks.is_empty() && later.is_empty()) {
                picks.push(Pick {
                    wanted: parse_numbers(&written)
                        .filter(|numbers| *numbers.start() <= names.len() || !is_name(entry))
                        .map_or_else(|| Wanted::Name(key_of(&written)), Wanted::Numbers),
                    place: rest.take(&written).unwrap_or(Place::Nowhere),
                    written,
                });
            }
            parts = later;
        }
        picks
    }

    pub fn is_by_number(&self) -> bool {
        matches!(self.wanted, Wanted::Numbers(_))
    }

    pub(super) fn includes(&self, card: &Card) -> bool {
        match &self.wanted {
            Wanted::Numbers(numbers) => numbers.contains(&(card.row + 1)),
            Wanted::Name(key) => !key.is_empty() && name_key(&card.name) == *key,
        }
    }

    /// The error for an entry that no deck has a card for. The decks have cards of these `names`.
    pub fn unmatched(&self, names: &[&str], last_number: usize) -> Diagnostic {
        let written = &self.written;
        let error = match self.wanted {
            Wanted::Numbers(_) => Diagnostic::error(Code::NoMatch, format!("no card that is printed has the number {written}"))
                .hint(format!("rows count from 1 to {last_number}, without the header; one with no copies, or that a filter leaves out, is not printed")),
            Wanted::Name(_) => {
                let hint = match nearest(written, names.iter().copied()) {
                    Some(name) => format!("did you mean \"{name}\"?"),
                    None => "give names or numbers of rows, as in --cards 3-7,Wildfire".to_owned(),
                };
                Diagnostic::error(Code::UnknownName, format!("no card that is printed is called \"{written}\"")).hint(hint)
            }
        };
        error.at(&self.place)
    }
}

fn key_of(name: &str) -> String {
    name_key(&short_name(name))
}

/// Reads `7`, `3-7`, or `50-` for all from there on.
pub(super) fn parse_numbers(text: &str) -> Option<RangeInclusive<usize>> {
    let number = |text: &str| text.trim().parse::<usize>().ok();
    let Some((first, last)) = text.split_once(['-', '–']) else {
        return number(text).map(|only| only..=only);
    };
    let first = number(first)?;
    let last = if last.trim().is_empty() {
        usize::MAX
    } else {
        number(last)?
    };
    Some(first.min(last)..=first.max(last))
}
