//! A sheet of packed pieces, and how its backs get behind its fronts.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::block::Block;
use crate::base::diagnostics::Place;
use crate::base::length::Size;
use crate::impose::margins::printable_area;
use crate::impose::turning::Turning;
use crate::model::settings::{Backs, Paper, PrintSettings};
use crate::model::side::Side;

/// What lies on one sheet, as seen from the front.
#[derive(Clone)]
pub(super) struct PackedSheet<'a> {
    /// The paper as it lies: a landscape sheet is wider than high.
    pub paper: Size,
    /// The blocks from top to bottom. There is at least one, and none is empty.
    pub blocks: Vec<Block<'a>>,
    /// On pre-cut stock, the box round all labels, whether they are printed or not.
    pub labels: Option<Rect>,
}

impl PackedSheet<'_> {
    /// How this sheet gets its backs: as `print` says, unless it has none.
    pub fn backs(&self, print: &PrintSettings) -> Backs {
        if self.blocks.iter().any(|block| block.first().back.is_some()) {
            print.backs
        } else {
            Backs::None
        }
    }

    /// The sides of the paper that are printed on.
    pub fn printed_sides(&self, print: &PrintSettings) -> &'static [Side] {
        match self.backs(print) {
            Backs::LongEdge | Backs::ShortEdge | Backs::Separate => &[Side::Front, Side::Back],
            Backs::Fold | Backs::None => &[Side::Front],
        }
    }

    /// The name of each block's component.
    pub fn components(&self) -> Vec<Arc<str>> {
        let firsts = self.blocks.iter().map(Block::first);
        firsts.map(|piece| piece.component.clone()).collect()
    }

    /// Where the sheet's first component is described.
    pub fn place(&self) -> &Place {
        &self.blocks[0].first().place
    }
}

/// One side of a packed sheet, which becomes a page.
pub(super) struct SheetSide<'a> {
    pub print: &'a PrintSettings,
    pub sheet: &'a PackedSheet<'a>,
    pub side: Side,
    /// The sheet's number among those of its components, from 1.
    pub number: usize,
    /// How many of those sheets there are.
    pub count: usize,
}

impl SheetSide<'_> {
    pub fn backs(&self) -> Backs {
        self.sheet.backs(self.print)
    }

    /// Whether the fronts are on the left half of the page, and the backs on the right.
    pub fn is_folded(&self) -> bool {
        self.backs() == Backs::Fold
    }

    /// Whether the page is made to fit one piece, and so stands for no real paper.
    pub fn is_fitted(&self) -> bool {
        self.print.paper() == Paper::Fit && self.sheet.labels.is_none()
    }

    /// The sides of the pieces that the page shows.
    pub fn faces_shown(&self) -> &'static [Side] {
        match self.side {
            Side::Front if self.is_folded() => &[Side::Front, Side::Back],
            Side::Front => &[Side::Front],
            Side::Back => &[Side::Back],
        }
    }

    /// The part of the page that marks may be drawn in.
    pub fn printable(&self) -> Rect {
        if let Some(frame) = self.print.registration.frame(self.sheet.paper) {
            frame
        } else if self.is_fitted() {
            self.sheet.paper.rect()
        } else {
            printable_area(self.sheet.paper)
        }
    }

    pub fn turning(&self) -> Turning<'_> {
        Turning {
            print: self.print,
            paper: self.sheet.paper,
            backs: self.backs(),
        }
    }

    /// The transform from a spot on the front of the sheet to where the page has that spot for
    /// the pieces' `face`.
    pub fn view_of(&self, face: Side) -> Affine {
        match face {
            Side::Front => Affine::IDENTITY,
            Side::Back => self.turning().view_from_behind(),
        }
    }
}
