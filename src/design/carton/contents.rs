//! What a box holds, and the room that it has inside for that.

use std::sync::Arc;

use super::keys::CartonKeys;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::deck::Deck;
use crate::input::toml::{Located, Positive};

/// The thickness of a playing card without a sleeve.
pub(super) const CARD_THICKNESS: Length = Length::from_mm(0.33);

const CLEARANCE: Length = Length::from_mm(1.0);

/// The cards of one deck in a box.
pub(crate) struct Stack {
    pub deck: Arc<str>,
    pub count: usize,
    size: Size,
}

/// The stack of each deck that a box `holds`.
pub(super) fn stacks(
    holds: &[Located<String>],
    decks: &[&Deck],
    report: &mut Report,
) -> Result<Vec<Stack>> {
    let mut stacks: Vec<Stack> = Vec::new();

    for name in holds {
        let Some(deck) = decks.iter().find(|deck| *deck.name == name.value) else {
            return Err(no_such_deck(name, decks));
        };
        if !deck.hidden_rows().is_empty() {
            report.add(holds_filtered_deck(name));
        }
        stacks.push(Stack {
            deck: deck.name.clone(),
            count: deck.count(),
            size: deck.size,
        });
    }
    Ok(stacks)
}

/// Fails unless the keys of the box at `place` give its size in just one way.
pub(super) fn check_one_size(keys: &CartonKeys, place: &Place, report: &mut Report) -> Result<()> {
    match (&keys.holds, &keys.inside) {
        (Some(_), Some(inside)) => Err(Diagnostic::error(
            Code::ConflictingKeys,
            "holds and inside both give the size of this box",
        )
        .at(&inside.place)
        .hint("keep one of the two")),
        (Some(holds), None) if !holds.is_empty() => Ok(()),
        (None, Some(_)) => {
            report.extend(
                keys.clearance
                    .as_ref()
                    .map(|clearance| idle_clearance(&clearance.place)),
            );
            Ok(())
        }
        _ => Err(Diagnostic::error(Code::MissingKey, "this box has no size")
            .at(place)
            .hint("name a deck with holds, or write inside = [\"65mm\", \"90mm\", \"20mm\"]")),
    }
}

/// The width, height and depth inside. All `stacks` are turned to lie as the first does.
pub(super) fn inside(keys: &CartonKeys, stacks: &[Stack]) -> [Length; 3] {
    if let Some(inside) = &keys.inside {
        return inside.map(Positive::length);
    }

    let is_wide = |size: Size| size.width > size.height;
    let [mut width, mut height, mut depth] = [Length::ZERO; 3];
    for stack in stacks {
        let size = if is_wide(stack.size) == is_wide(stacks[0].size) {
            stack.size
        } else {
            stack.size.turned()
        };
        width = width.max(size.width);
        height = height.max(size.height);
        depth = depth
            + keys.card_thickness.map_or(CARD_THICKNESS, Positive::length) * stack.count as f64;
    }

    let clearance = keys
        .clearance
        .as_ref()
        .map_or(CLEARANCE, |clearance| clearance.length());
    [width, height, depth].map(|side| side + clearance)
}

fn no_such_deck(name: &Located<String>, decks: &[&Deck]) -> Diagnostic {
    let names: Vec<&str> = decks.iter().map(|deck| &*deck.name).collect();
    Diagnostic::error(
        Code::UnknownName,
        format!(
            "there is no deck or set of tokens called \"{}\"",
            name.value
        ),
    )
    .at(&name.place)
    .suggest(name, &names, "decks")
}

fn holds_filtered_deck(name: &Located<String>) -> Diagnostic {
    let message = format!(
        "this box holds only those of \"{}\" that the command line's filter keeps",
        name.value
    );
    Diagnostic::advice(Code::NoMatch, message)
        .at(&name.place)
        .hint("to print just the cards, add --only")
}

fn idle_clearance(place: &Place) -> Diagnostic {
    Diagnostic::advice(
        Code::MisplacedKey,
        "inside is exact, so the clearance is not added to it",
    )
    .at(place)
    .hint("remove clearance")
}
