//! The card that these tests draw on.

use crate::support::Desk;

/// One poker card, named "Imp", with these elements.
pub fn card(elements: &str) -> Desk {
    Desk::with(&format!(
        "
        [deck.d]
        cards = [{{ name = 'Imp' }}]
        front = [{elements}]
        "
    ))
}
