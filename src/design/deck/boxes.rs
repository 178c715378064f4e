//! Where the elements lie on one card, for the preview to let them be picked and dragged.

use kurbo::Affine;

use super::design::Design;
use super::keys::DeckKeys;
use crate::base::diagnostics::Report;
use crate::design::element::{Continuation, DrawContext, ElementBox};
use crate::input::table::Table;
use crate::model::side::Side;

/// One of the cards of a row, which has several if its text goes on.
#[derive(Clone, Copy)]
pub(crate) struct CardNumber {
    /// The row's position in its table, from 0.
    pub row: usize,
    /// The card's position among those of the row, from 1.
    pub page: usize,
    pub page_count: usize,
}

/// The elements that are drawn on one face.
pub(crate) struct FaceBoxes {
    pub side: Side,
    pub boxes: Vec<ElementBox>,
}

/// What a card shows depends on the cards of its row before it, so those are drawn too.
pub(super) fn boxes_on_card(
    card: CardNumber,
    keys: &DeckKeys,
    design: &Design,
    table: &Table,
    context: DrawContext,
) -> Vec<FaceBoxes> {
    let [to_front, to_back] = match &design.form.standee {
        Some(standee) => standee.places_of_faces(),
        None => [Affine::IDENTITY; 2],
    };
    let faces = [
        (Side::Front, &keys.front, &design.front, to_front),
        (Side::Back, &keys.back, &design.back, to_back),
    ];

    let mut record = table.row(card.row);
    record.page_count = card.page_count;
    let mut continuation = Continuation::default();
    loop {
        let context = DrawContext {
            continuation: Some(&continuation),
            ..context
        };
        let found = faces.map(|(side, elements, ground, to_piece)| FaceBoxes {
            side,
            boxes: ElementBox::all_of(elements, context, &ground.surface, to_piece, &record),
        });

        match continuation.next(&mut Report::default()) {
            Some(next) if record.page < card.page => continuation = next,
            _ => return found.into(),
        }
        record.page += 1;
    }
}
