//! `info --by`: each deck, counted by some of its columns.

use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Source};
use crate::design::component::Component;
use crate::design::deck::{Deck, Tally};
use crate::design::layout::Layout;

/// One deck's pieces by their values in the columns.
pub(crate) struct DeckCounts<'a> {
    pub deck: &'a Deck,
    pub tallies: Vec<Tally>,
}

/// The counts of each chosen deck that has all the `columns`.
pub(crate) fn counts<'a>(
    layout: &'a Layout,
    columns: &[String],
) -> Result<Vec<DeckCounts<'a>>, Error> {
    let decks: Vec<&Deck> = layout.chosen().filter_map(Component::as_deck).collect();
    let mut counts = Vec::new();
    for &deck in &decks {
        if columns.iter().all(|name| deck.table().has_column(name)) {
            counts.push(DeckCounts {
                deck,
                tallies: deck.tally(columns)?,
            });
        }
    }
    if counts.is_empty() {
        return Err(no_deck_has(columns, &decks).into());
    }
    Ok(counts)
}

fn no_deck_has(columns: &[String], decks: &[&Deck]) -> Diagnostic {
    let argument = format!("--by {}", columns.join(","));
    let list = "--by ".len()..argument.len();
    let mut place = Place::text(&Source::argument(argument), list);

    let is_unknown = |name: &&String| !decks.iter().any(|deck| deck.table().has_column(name));
    let Some(unknown) = columns.iter().find(is_unknown) else {
        return Diagnostic::error(Code::UnknownField, "no one deck has all these columns")
            .at(&place)
            .hint("count each deck by its own columns");
    };
    let mut known: Vec<&str> = decks
        .iter()
        .flat_map(|deck| deck.table().column_names())
        .collect();
    known.sort_unstable();
    known.dedup();
    Diagnostic::error(
        Code::UnknownField,
        format!("no deck has a column \"{unknown}\""),
    )
    .at(&place.take(unknown).unwrap_or(place))
    .suggest(unknown, &known, "columns")
}
