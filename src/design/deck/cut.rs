//! The plain shapes that pieces are cut to, and their sizes.

use super::keys::DeckKeys;
use super::shape_key::NamedShape;
use super::sizes::{POKER, PieceSize};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::design::board::{Board, Top};
use crate::design::misplaced::refuse_if_given;
use crate::geometry::grid::{GridSpec, SQRT_3, Tiling};
use crate::input::toml::{Located, NonNegative};
use crate::model::cells::Arrangement;
use crate::model::outline::CutShape;
use crate::model::piece::PieceKind;

const DEFAULT_TOKEN_SIZE: Length = Length::from_mm(20.0);
const DEFAULT_RADIUS: Length = Length::from_mm(3.0);

/// A way to find the board that a deck's `cell-of` names.
pub(crate) trait FindBoard {
    fn find_board(&self, name: &str) -> Result<&Board>;
}

/// The shape and size of a deck's pieces.
pub(super) struct Cut {
    pub shape: CutShape,
    pub size: Size,
}

impl Cut {
    /// The cut of pieces that have this `shape`, or by default a rectangle's.
    pub fn named(shape: Option<NamedShape>, keys: &DeckKeys, kind: PieceKind) -> Result<Cut> {
        let shape = given_shape(shape, keys)?;
        let given_size = match &keys.size {
            Some(size) => size.value,
            None => default_size(kind, shape),
        };

        let size = match (given_size, shape) {
            (PieceSize::Box(size), _) => size,
            // A hex is given across its flats, which is √3 times its side.
            (PieceSize::Regular(across), CutShape::Hex { .. }) => {
                shape.tiling().regular(across / SQRT_3)
            }
            (PieceSize::Regular(side), _) => shape.tiling().regular(side),
        };
        Ok(Cut { shape, size })
    }

    /// The cut of pieces that take their shape from the cells of a board.
    pub fn from_board(
        keys: &DeckKeys,
        board_name: &str,
        boards: &(impl FindBoard + ?Sized),
    ) -> Result<Cut> {
        let why = "is decided by cell-of";
        refuse_if_given(&keys.size, "size", why)?;
        refuse_if_given(&keys.shape, "shape", why)?;
        refuse_if_given(&keys.top, "top", why)?;
        refuse_if_given(&keys.radius, "radius", why)?;

        let board = boards.find_board(board_name)?;
        let Some(cells) = board.cells() else {
            let error = Diagnostic::error(Code::NoCells, format!("\"{board_name}\" has no cells"));
            return Err(error.hint("name a board with a grid"));
        };

        let cell = match (
            cells.lattice(),
            cells.arrangement(),
            board.perimeter_space(),
        ) {
            (Some(grid), ..) => Cut::of_cell(grid.spec()),
            (_, Arrangement::Places, _) => Cut {
                shape: CutShape::Ellipse,
                size: cells.cell_size(),
            },
            (_, Arrangement::Track, Some(size)) => Cut {
                shape: CutShape::SQUARE,
                size,
            },
            _ => return Err(no_plain_cell(board_name)),
        };
        match &keys.clearance {
            Some(clearance) => cell.less_clearance(clearance),
            None => Ok(cell),
        }
    }

    fn of_cell(grid: &GridSpec) -> Cut {
        if grid.is_round {
            return Cut {
                shape: CutShape::Ellipse,
                size: grid.tiling.inscribed(grid.cell),
            };
        }

        let shape = match grid.tiling {
            Tiling::Squares => CutShape::SQUARE,
            Tiling::Triangles => CutShape::Triangle,
            hexes => CutShape::Hex {
                flat: hexes == Tiling::FlatHexes,
            },
        };
        Cut {
            shape,
            size: grid.cell,
        }
    }

    /// The same shape, with each edge moved inward by `clearance`.
    fn less_clearance(self, clearance: &Located<NonNegative>) -> Result<Cut> {
        let size = self.shape.tiling().offset(self.size, -clearance.length());

        if size.width.min(size.height).fits(Length::ZERO) {
            let message = "this clearance leaves nothing of the cell";
            return Err(Diagnostic::error(Code::NoRoom, message)
                .at(&clearance.place)
                .hint("0.5 mm is usual"));
        }
        Ok(Cut { size, ..self })
    }
}

fn no_plain_cell(board_name: &str) -> Diagnostic {
    let message = format!("the cells of \"{board_name}\" have no one shape to cut pieces to");
    Diagnostic::error(Code::NoCells, message).hint("give the pieces a shape and a size")
}

/// Fails if the deck has a key that is not for its `shape`. Where rows differ, another may need it.
pub(super) fn refuse_keys_of_other_shapes(
    shape: Option<NamedShape>,
    keys: &DeckKeys,
) -> Result<()> {
    if keys
        .shape
        .as_ref()
        .is_some_and(|shape| shape.differs_by_row())
    {
        return Ok(());
    }

    if shape != Some(NamedShape::Rounded) {
        refuse_if_given(&keys.radius, "radius", "is for the shape \"rounded\"")?;
    }
    if shape != Some(NamedShape::Hex) {
        refuse_if_given(&keys.top, "top", "is for the shape \"hex\"")?;
    }
    Ok(())
}

/// The shape that the keys `shape`, `radius` and `top` describe.
fn given_shape(shape: Option<NamedShape>, keys: &DeckKeys) -> Result<CutShape> {
    let shape = match shape {
        Some(shape) => shape,
        None if keys.radius.is_some() => NamedShape::Rounded,
        None => NamedShape::Rectangle,
    };
    refuse_keys_of_other_shapes(Some(shape), keys)?;

    Ok(match shape {
        NamedShape::Rectangle => CutShape::SQUARE,
        NamedShape::Rounded => CutShape::Rectangle {
            radius: keys
                .radius
                .as_ref()
                .map_or(DEFAULT_RADIUS, |radius| radius.length()),
        },
        NamedShape::Circle => CutShape::Ellipse,
        NamedShape::Hex => CutShape::Hex {
            flat: keys.top.as_deref() == Some(&Top::Flat),
        },
        NamedShape::Triangle => CutShape::Triangle,
    })
}

fn default_size(kind: PieceKind, shape: CutShape) -> PieceSize {
    match (kind, shape) {
        (PieceKind::Token, _) => PieceSize::Regular(DEFAULT_TOKEN_SIZE),
        (_, CutShape::Rectangle { .. }) => PieceSize::Box(POKER),
        _ => PieceSize::Regular(POKER.width),
    }
}
