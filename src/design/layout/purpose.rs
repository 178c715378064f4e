//! What pieces are drawn for, and what follows from it.

use crate::base::length::{Length, Size};
use crate::model::piece::PieceKind;
use crate::model::settings::{Format, PrintSettings, Shop};

/// Some shops' pictures reach a little beyond their stated bleed.
const PICTURE_OVERSHOOT: Length = Length::from_mm(1.5);

/// The output that pieces are drawn for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// Sheets for a home printer, on which a board's art reaches `board_bleed` beyond its cut.
    Home { board_bleed: Length },
    /// Pictures of the pieces as cut.
    Pictures,
    /// The files that a shop takes.
    Shop(&'a Shop),
    /// Pages that show what a shop would get.
    Proof(&'a Shop),
}

impl Purpose<'_> {
    /// Whether the files are for a print run, into which nothing of a draft may get.
    pub(super) fn is_print_run(self) -> bool {
        matches!(self, Purpose::Shop(shop) if shop.format != Format::TabletopSimulator)
    }

    /// Whether the pieces are held against a shop's rules once they are drawn.
    pub(super) fn has_preflight(self) -> bool {
        self.is_print_run() || matches!(self, Purpose::Proof(_))
    }

    /// Whether the output can hold a page of a PDF as it is.
    pub(super) fn embeds_pdf(self) -> bool {
        matches!(self, Purpose::Home { .. })
    }

    /// Whether pieces must fit on the paper of `print`.
    pub(super) fn is_on_sheets(self, print: &PrintSettings) -> bool {
        match self {
            Purpose::Home { .. } => true,
            Purpose::Shop(shop) => shop.format.is_pdf() && print.given_paper().is_some(),
            Purpose::Pictures | Purpose::Proof(_) => false,
        }
    }

    pub(super) fn board_bleed(self) -> Length {
        match self {
            Purpose::Home { board_bleed } => board_bleed,
            Purpose::Pictures => Length::ZERO,
            Purpose::Shop(shop) => with_overshoot(shop.bleed_of(PieceKind::Board), shop),
            Purpose::Proof(shop) => shop.bleed_of(PieceKind::Board),
        }
    }

    /// The bleed of cards and tokens of this `size`. `None` leaves it to each deck.
    pub(super) fn deck_bleed(self, size: Size) -> Option<Length> {
        match self {
            Purpose::Home { .. } => None,
            Purpose::Pictures => Some(Length::ZERO),
            Purpose::Shop(shop) => Some(
                with_overshoot(shop.bleed_of(PieceKind::Card), shop).max(shop.picture_margin(size)),
            ),
            Purpose::Proof(shop) => Some(shop.bleed_of(PieceKind::Card)),
        }
    }
}

fn with_overshoot(bleed: Length, shop: &Shop) -> Length {
    if shop.format == Format::Png {
        bleed + PICTURE_OVERSHOOT
    } else {
        bleed
    }
}
