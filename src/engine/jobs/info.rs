//! `info`: a build that is not written, with what other settings would make of its boards.

use std::sync::Arc;

use super::build::build_document;
use crate::base::diagnostics::Error;
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::imposer::imposer;
use crate::impose::Alternatives;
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
    pub alternatives: Alternatives,
}

pub(crate) fn info(layout: &Layout) -> Result<Info, Error> {
    let document = build_document(layout)?;

    let mut boards = Vec::new();
    for piece in document.pieces() {
        if piece.kind == PieceKind::Board && layout.shop.is_none() {
            boards.push(BoardAlternatives {
                name: piece.component.clone(),
                alternatives: imposer(layout).alternatives(piece),
            });
        }
    }

    Ok(Info { document, boards })
}
