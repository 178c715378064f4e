//! The shape and size that a deck's pieces are cut to.

use super::keys::{DeckKeys, PieceShape};
use super::sizes::{POKER, PieceSize};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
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
    /// Works out the cut from a deck's keys. Gives `None` after a mistake.
    pub fn read(
        keys: &DeckKeys,
        kind: PieceKind,
        boards: &(impl FindBoard + ?Sized),
        report: &mut Report,
    ) -> Option<Cut> {
        let Some(board_name) = &keys.cell_of else {
            return report.check(Cut::from_shape_keys(keys, kind));
        };

        match Cut::from_board(keys, board_name, boards) {
            // A board that is at fault has been reported, and is not among those to be found.
            Err(error) if error.kind() == Code::UnknownName && report.has_errors() => None,
            outcome => report.check(outcome.map_err(|error| error.at(&board_name.place))),
        }
    }

    fn from_shape_keys(keys: &DeckKeys, kind: PieceKind) -> Result<Cut> {
        refuse_if_given(&keys.clearance, "clearance", "needs cell-of")?;
        let shape = given_shape(keys)?;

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

    fn from_board(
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

/// The shape that the keys `shape`, `radius` and `top` describe.
fn given_shape(keys: &DeckKeys) -> Result<CutShape> {
    let shape = match &keys.shape {
        Some(shape) => shape.value,
        None if keys.radius.is_some() => PieceShape::Rounded,
        None => PieceShape::Rectangle,
    };

    if shape != PieceShape::Rounded {
        refuse_if_given(&keys.radius, "radius", "is for the shape \"rounded\"")?;
    }
    if shape != PieceShape::Hex {
        refuse_if_given(&keys.top, "top", "is for the shape \"hex\"")?;
    }

    Ok(match shape {
        PieceShape::Rectangle => CutShape::SQUARE,
        PieceShape::Rounded => CutShape::Rectangle {
            radius: keys
                .radius
                .as_ref()
                .map_or(DEFAULT_RADIUS, |radius| radius.length()),
        },
        PieceShape::Circle => CutShape::Ellipse,
        PieceShape::Hex => CutShape::Hex {
            flat: keys.top.as_deref() == Some(&Top::Flat),
        },
        PieceShape::Triangle => CutShape::Triangle,
    })
}

fn default_size(kind: PieceKind, shape: CutShape) -> PieceSize {
    match (kind, shape) {
        (PieceKind::Token, _) => PieceSize::Regular(DEFAULT_TOKEN_SIZE),
        (_, CutShape::Rectangle { .. }) => PieceSize::Box(POKER),
        _ => PieceSize::Regular(POKER.width),
    }
}
