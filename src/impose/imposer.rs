//! The one place where the rest of the program asks for pages.

use std::sync::Arc;

use super::comparison::NamedPiece;
use super::context::PageContext;
use super::tiled::{self, Alternatives, Counting};
use super::{calibration, comparison, home, proof};
use crate::base::diagnostics::{Report, Result};
use crate::input::toml::Located;
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::settings::{PrintSettings, Shop};
use crate::model::text::Fonts;

/// Lays out pages by one layout's print settings.
pub(crate) struct Imposer<'a> {
    pub print: &'a PrintSettings,
    pub fonts: &'a Arc<Fonts>,
    /// The game's title, for the margins.
    pub title: Option<&'a Located<String>>,
}

impl Imposer<'_> {
    /// The pages for printing `pieces` at home.
    pub fn impose(&self, pieces: &[Piece], report: &mut Report) -> Vec<Page> {
        self.impose_some(pieces, &|_| true, report)
    }

    /// Like [`impose`](Self::impose), with only the pages that `keep` accepts.
    pub fn impose_some(
        &self,
        pieces: &[Piece],
        keep: &dyn Fn(&Page) -> bool,
        report: &mut Report,
    ) -> Vec<Page> {
        home::pages(self.context(), pieces, keep, report)
    }

    /// How many sheets a tiled piece takes, with its guide, or `None` if it cannot be tiled.
    pub fn sheet_count(&self, piece: &Piece) -> Option<usize> {
        tiled::sheet_count(piece, self.print)
    }

    /// Whether a tiled piece takes no more than the `allowed` sheets. This is much quicker than
    /// [`sheet_count`](Self::sheet_count).
    pub fn fits_on_sheets(&self, piece: &Piece, counting: Counting, allowed: usize) -> bool {
        tiled::fits_on_sheets(piece, self.print, counting, allowed)
    }

    /// What other settings would make of a tiled piece.
    pub fn alternatives(&self, piece: &Piece) -> Alternatives {
        tiled::alternatives(piece, self.print)
    }

    /// A summary, and then each distinct face with its bleed, cut and safe lines.
    pub fn proof(&self, pieces: &[Piece], shop: &Shop, report: &mut Report) -> Result<Vec<Page>> {
        proof::pages(self.context(), pieces, shop, report)
    }

    /// Pages that show variants of a piece side by side, each under the name that it comes with.
    pub fn comparison(&self, variants: &[NamedPiece], report: &mut Report) -> Result<Vec<Page>> {
        comparison::pages(self.context(), variants, report)
    }

    /// The two sides of the sheet that measures a printer.
    pub fn calibration(&self) -> Result<Vec<Page>> {
        calibration::pages(self.context())
    }

    fn context(&self) -> PageContext<'_> {
        PageContext {
            print: self.print,
            fonts: self.fonts.for_margins(),
            title: self.title,
        }
    }
}
