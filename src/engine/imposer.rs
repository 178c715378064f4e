//! What a layout hands to the imposer.

use crate::base::diagnostics::Report;
use crate::design::layout::{Layout, Purpose, draw_pieces};
use crate::impose::{Imposer, OVERHANG};
use crate::model::piece::Piece;

/// An imposer with the layout's print settings, fonts and title.
pub(crate) fn imposer(layout: &Layout) -> Imposer<'_> {
    Imposer {
        print: &layout.print,
        fonts: &layout.fonts,
        title: layout.title.as_ref(),
    }
}

/// The layout's pieces, with as much art beyond a board's edge as sheets for home show.
pub(crate) fn pieces_for_home(layout: &Layout, report: &mut Report) -> Vec<Piece> {
    let purpose = Purpose::Home {
        board_bleed: OVERHANG,
    };
    draw_pieces(layout, purpose, report)
}
