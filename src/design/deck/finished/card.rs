//! A card that is made of finished pictures.

use std::sync::Arc;

use super::picture::{FaceArea, FacePicture};
use crate::base::diagnostics::Report;
use crate::design::element::DrawContext;
use crate::model::frame::Item;
use crate::model::side::Side;

pub(super) struct FinishedCard {
    pub front: Arc<FacePicture>,
    pub back: Option<Arc<FacePicture>>,
}

impl FinishedCard {
    pub fn on(&self, side: Side) -> Option<&FacePicture> {
        match side {
            Side::Front => Some(&self.front),
            Side::Back => self.back.as_deref(),
        }
    }
}

/// The pictures on one side of all of a deck's rows.
#[derive(Clone, Copy)]
pub(crate) struct SidePictures<'a> {
    pub(super) cards: &'a [FinishedCard],
    pub(super) side: Side,
}

impl SidePictures<'_> {
    /// The picture of the row at this position, if it has one on this side.
    pub fn draw(
        self,
        row: usize,
        face: FaceArea,
        context: DrawContext,
        report: &mut Report,
    ) -> Option<Item> {
        let drawn = self.cards[row].on(self.side)?.draw(face, context, report);
        report.check(drawn)
    }
}
