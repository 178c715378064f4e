//! The pieces that one component has on one sheet.

use kurbo::{Rect, Vec2};

use super::grid_block::GridBlock;
use super::placed::{Placed, bounds_of};
use crate::model::piece::Piece;

/// One or more pieces.
#[derive(Clone)]
pub(super) enum Block<'a> {
    /// Like pieces of a plain shape, in rows.
    Grid(GridBlock<'a>),
    /// Pieces that each have a place of their own.
    Loose(Vec<Placed<'a>>),
}

impl<'a> Block<'a> {
    /// All its pieces have the bleed and the caption of this one, and a back if this has one.
    pub fn first(&self) -> &'a Piece {
        match self {
            Block::Grid(grid) => grid.first(),
            Block::Loose(pieces) => pieces[0].piece,
        }
    }

    pub fn placed(&self) -> Vec<Placed<'a>> {
        match self {
            Block::Grid(grid) => {
                let in_slot = |(slot, piece)| Placed {
                    piece,
                    to_sheet: grid.transform(slot),
                    label: None,
                };
                grid.pieces().map(in_slot).collect()
            }
            Block::Loose(pieces) => pieces.clone(),
        }
    }

    /// The box of the pieces as cut.
    pub fn filled_bounds(&self) -> Rect {
        match self {
            Block::Grid(grid) => grid.filled_bounds(),
            Block::Loose(pieces) => bounds_of(pieces),
        }
    }

    /// The same, with any slots that are empty.
    pub fn full_bounds(&self) -> Rect {
        match self {
            Block::Grid(grid) => grid.full_bounds(),
            Block::Loose(pieces) => bounds_of(pieces),
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        match self {
            Block::Grid(grid) => grid.origin += by,
            Block::Loose(pieces) => {
                for placed in pieces {
                    placed.to_sheet = placed.to_sheet.then_translate(by);
                }
            }
        }
    }
}
