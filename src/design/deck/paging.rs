//! The cards of one row, which are several if its text goes on from one to the next.

use super::face::{DrawnFace, FacePainter};
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::limits;
use crate::design::element::Continuation;
use crate::input::table::Record;

/// Draws both faces of a deck's cards.
pub(super) struct CardPainter<'a> {
    pub front: FacePainter<'a>,
    pub back: Option<FacePainter<'a>>,
}

/// The faces of one card.
pub(super) struct CardFaces {
    pub front: DrawnFace,
    pub back: Option<DrawnFace>,
}

impl CardPainter<'_> {
    /// All the cards of the row `record`.
    pub fn draw_row(&self, mut record: Record, report: &mut Report) -> Vec<CardFaces> {
        // The number of cards is known only once they are drawn, and printing it may take room. So
        // they are drawn again until that number is the one that they show.
        loop {
            let mut found = Report::default();
            let cards = self.draw_cards(record, &mut found);
            if cards.len() > record.page_count && !found.has_errors() {
                record.page_count = cards.len();
                continue;
            }

            if cards.len() < record.page_count && !found.has_errors() {
                found.add(count_never_settles().at(record.place()));
            }
            report.extend(found.into_vec());
            return cards;
        }
    }

    fn draw_cards(&self, mut record: Record, report: &mut Report) -> Vec<CardFaces> {
        let mut cards = Vec::new();
        let mut next = Some(Continuation::default());

        while let Some(continuation) = next {
            record.page = cards.len() + 1;
            if let Err(error) = limits::CARDS_OF_ROW.check(record.page, "this text") {
                report.add(error.at(record.place()));
                break;
            }

            let mut draw =
                |face: &FacePainter| face.draw(record.index(), &record, &continuation, report);
            cards.push(CardFaces {
                front: draw(&self.front),
                back: self.back.as_ref().map(draw),
            });

            if report.has_errors() {
                break;
            }
            next = continuation.next(report);
        }
        cards
    }
}

fn count_never_settles() -> Diagnostic {
    let message = "this text needs fewer cards once {card.pages} says that it needs more";
    Diagnostic::error(Code::Overflow, message)
        .hint("give the text the same room whatever the number of cards")
}
