//! Dividing a board among sheets.
//!
//! Every plan is a stack of bands, each a row of sheets that lie the same way. The planners know only level
//! bands; upright ones are planned with x and y exchanged.

mod cells;
mod straight;

use kurbo::Rect;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::grid::{Address, RectSide};
use crate::geometry::polygons::Polygons;
use crate::model::piece::Piece;
use crate::model::settings::{Orientation, Paper, PrintSettings, Seams};

/// One sheet's share of a board, in the board's coordinates. Tiles are listed in the order of assembly.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    /// Its place among the sheets, which names it.
    pub at: Address,
    /// As it lies: a landscape sheet is wider than high.
    pub paper: Size,
    /// The box of the part that shows on the finished board.
    pub trim: Rect,
    /// The box of that part with its glue strips.
    pub printed: Rect,
    /// The sheets that it touches, by their positions in the plan.
    pub neighbors: Vec<(RectSide, usize)>,
    /// Where it is not cut straight.
    pub seam: Option<Seam>,
}

#[derive(Clone, Debug)]
pub(super) struct Seam {
    pub shown: Polygons,
    pub glue: Polygons,
}

impl Tile {
    /// Its column as letters and its row as a number.
    pub fn name(&self) -> String {
        self.at.name()
    }

    pub fn shown(&self) -> Polygons {
        self.seam
            .as_ref()
            .map_or_else(|| Polygons::from(self.trim), |seam| seam.shown.clone())
    }
}

/// What a plan is made for.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub piece: &'a Piece,
    pub print: &'a PrintSettings,
    pub orientation: Orientation,
    pub seams: Seams,
    pub overlap: Length,
}

/// One way to lay out bands.
struct Way {
    /// Whether the bands run down the board.
    upright: bool,
    /// The ways that a band's paper may lie, between its margins, with x along the band.
    windows: Vec<Size>,
}

impl Way {
    /// Between the board's coordinates and the planner's, in either direction.
    fn rect(&self, rect: Rect) -> Rect {
        if self.upright {
            Rect::new(rect.y0, rect.x0, rect.y1, rect.x1)
        } else {
            rect
        }
    }

    fn size(&self, size: Size) -> Size {
        if self.upright { size.turned() } else { size }
    }

    /// From a band's number and a tile's number in it, both from 0.
    fn address(&self, band: usize, position: usize) -> Address {
        let at = Address::new(band as i32 + 1, position as i32 + 1);
        if self.upright { at.transposed() } else { at }
    }
}

impl<'a> Job<'a> {
    pub fn new(piece: &'a Piece, print: &'a PrintSettings) -> Job<'a> {
        Job {
            piece,
            print,
            orientation: print.orientation,
            seams: print.seams,
            overlap: print.overlap(),
        }
    }

    pub fn plan(self) -> Result<Vec<Tile>> {
        let (piece, margin) = (self.piece, self.print.board_margin());
        let whole = |paper| {
            let trim = piece.size().rect();
            Ok(vec![Tile {
                at: Address::new(1, 1),
                paper,
                trim,
                printed: trim,
                neighbors: vec![],
                seam: None,
            }])
        };
        let Paper::Sheet(paper) = self.print.true_paper() else {
            let subject = format!("the page of \"{}\"", piece.component);
            limits::check_page(piece.size().grown(margin), &subject)
                .map_err(|error| error.at(&piece.place))?;
            return whole(piece.size().grown(margin));
        };
        let windows: Vec<Size> = self
            .orientation
            .choices(paper)
            .iter()
            .map(|paper| paper.grown(-margin))
            .collect();
        if let Some(window) = windows.iter().find(|window| piece.size().fits(**window)) {
            return whole(window.grown(margin));
        }
        let mut ways: Vec<Way> = windows
            .iter()
            .map(|&window| Way {
                upright: false,
                windows: vec![window],
            })
            .collect();
        let turned: Vec<Size> = windows.iter().map(|window| window.turned()).collect();
        let lattice = piece
            .cells
            .as_ref()
            .and_then(|cells| cells.lattice())
            .filter(|_| self.seams == Seams::Cells);
        if lattice.is_some() {
            ways.extend(turned.iter().map(|&window| Way {
                upright: true,
                windows: vec![window],
            }));
        }
        if self.orientation == Orientation::Mixed {
            ways.extend([
                Way {
                    upright: false,
                    windows: windows.clone(),
                },
                Way {
                    upright: true,
                    windows: turned,
                },
            ]);
        }
        // Straight seams need the fewest sheets, so their limits hold for every plan.
        let plans: Vec<Result<Vec<Tile>>> =
            ways.iter().map(|way| straight::plan(self, way)).collect();
        let fewest = plans
            .into_iter()
            .min_by_key(|plan| plan.as_ref().map_or(usize::MAX, Vec::len))
            .unwrap_or(Ok(vec![]))?;
        let tiles = lattice.map_or(Ok(fewest), |lattice| cells::plan(self, lattice, &ways))?;
        if tiles.is_empty() {
            return Err(Diagnostic::error(
                Code::EmptyLayout,
                format!("there is nothing on \"{}\" to print", piece.component),
            )
            .at(&piece.place)
            .hint("move the grid onto the board with offset"));
        }
        Ok(tiles)
    }

    fn no_room(self, window: Length) -> Diagnostic {
        let print = self.print;
        if window.fits(Length::ZERO) {
            return Diagnostic::error(
                Code::NoRoom,
                format!(
                    "margins of {} leave no room on {} paper",
                    print.board_margin(),
                    print.paper()
                ),
            )
            .at(print.margin_place().unwrap_or(&self.piece.place))
            .hint("use a smaller margin or larger paper");
        }
        Diagnostic::error(
            Code::NoRoom,
            format!("an overlap of {} fills the page", self.overlap),
        )
        .at(print.overlap_place().unwrap_or(&self.piece.place))
        .note(format!(
            "{} paper has {window} between its margins",
            print.paper()
        ))
        .hint("use a smaller overlap; 10 mm is enough for glue")
    }
}
