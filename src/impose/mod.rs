//! From pieces to pages.

mod caption;
mod sheet;
mod tile;

use std::sync::Arc;

pub(crate) use sheet::OVERHANG;

use crate::diag::{Report, Result};
use crate::page::Page;
use crate::piece::Piece;
use crate::profile::Print;
use crate::text::Fonts;

/// What pages are laid out with.
pub(crate) struct Press<'a> {
    pub print: &'a Print,
    pub fonts: &'a Arc<Fonts>,
    /// The game's title, for the margins.
    pub title: Option<&'a str>,
}

impl Press<'_> {
    /// The sheets of a piece that may be larger than the paper.
    pub fn tile(&self, piece: &Piece, report: &mut Report) -> Result<Vec<Page>> {
        let tiles = tile::plan(piece, self.print)?;
        sheet::pages(self, piece, &tiles, report)
    }
}
