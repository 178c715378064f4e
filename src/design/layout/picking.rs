//! Narrowing a layout to the rows that `--cards` names.

use super::loaded::Layout;
use crate::base::diagnostics::{Code, Diagnostic, Error, listed};
use crate::design::component::Component;
use crate::design::deck::{Deck, Pick};

/// Keeps the rows that any of `lists` names, and leaves out each component that has none of them.
/// Boxes have taken their sizes from the whole decks by now.
pub(super) fn keep_picked_cards(layout: &mut Layout, lists: &[String]) -> Result<(), Error> {
    if lists.is_empty() {
        return Ok(());
    }
    let decks: Vec<&Deck> = layout.chosen().filter_map(Component::as_deck).collect();
    if decks.is_empty() {
        return Err(no_decks().into());
    }
    let names: Vec<&str> = decks.iter().flat_map(|deck| deck.names()).collect();
    let picks: Vec<Pick> = lists
        .iter()
        .flat_map(|list| Pick::parse_list(list, &names))
        .collect();

    let last_number = decks
        .iter()
        .map(|deck| deck.table().len())
        .max()
        .unwrap_or_default();
    let unmatched = picks
        .iter()
        .filter(|pick| !decks.iter().any(|deck| deck.has(pick)));
    let errors: Vec<Diagnostic> = unmatched
        .map(|pick| pick.unmatched(&names, last_number))
        .collect();
    if !errors.is_empty() {
        return Err(Error::new(errors));
    }

    let decks_with = |is_wanted: fn(&Pick) -> bool| -> Vec<String> {
        let found = decks
            .iter()
            .filter(|deck| picks.iter().any(|pick| is_wanted(pick) && deck.has(pick)));
        found.map(|deck| deck.name.to_string()).collect()
    };
    let (picked, numbered) = (decks_with(|_| true), decks_with(Pick::is_by_number));
    if numbered.len() > 1 && layout.only.is_empty() {
        layout.messages.add(numbers_in_several(&numbered));
    }
    for component in &mut layout.components {
        if let Component::Deck(deck) = component
            && picked.iter().any(|name| **name == *deck.name)
        {
            deck.keep_only(&picks);
        }
    }
    layout.only = picked;
    Ok(())
}

fn no_decks() -> Diagnostic {
    Diagnostic::error(
        Code::IdleFlag,
        "--cards chooses among cards and tokens, and there are none",
    )
    .hint("leave it out; --only chooses boards and boxes")
}

fn numbers_in_several(decks: &[String]) -> Diagnostic {
    let message = format!(
        "the numbers after --cards choose rows of {}",
        listed(decks, "and")
    );
    Diagnostic::advice(Code::SeveralDecks, message)
        .hint(format!("for one of them, add --only {}", decks[0]))
}
