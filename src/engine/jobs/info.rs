//! `info`: a build that is not written, with what other settings would make of its boards.

use std::sync::Arc;

use super::build::build_document;
use crate::base::diagnostics::Error;
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::imposer::imposer;
use crate::model::piece::PieceKind;

/// A layout's document, and ways to print its boards on less paper.
pub(crate) struct Info {
    pub document: Document,
    /// There are none for a shop, which gets each board whole.
    pub boards: Vec<BoardAlternatives>,
}

/// What other print settings would make of one board.
pub(crate) struct BoardAlternatives {
    pub name: Arc<str>,
    /// The sheets with straight seams, if those are possible.
    pub straight_sheets: Option<usize>,
    /// The sheets with seams along the cells, if those are possible.
    pub cell_sheets: Option<usize>,
    /// Settings that would save paper, in words.
    pub savings: Vec<String>,
}

pub(crate) fn info(layout: &Layout) -> Result<Info, Error> {
    let document = build_document(layout)?;

    let mut boards = Vec::new();
    for piece in document.pieces() {
        if piece.kind == PieceKind::Board && layout.shop.is_none() {
            let alternatives = imposer(layout).alternatives(piece);
            boards.push(BoardAlternatives {
                name: piece.component.clone(),
                straight_sheets: alternatives.straight,
                cell_sheets: alternatives.cells,
                savings: alternatives.savings,
            });
        }
    }

    Ok(Info { document, boards })
}
