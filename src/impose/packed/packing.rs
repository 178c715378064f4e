//! Filling the fewest sheets with pieces.
//!
//! Each component's pieces form a block. The next component's block goes below it, if there is
//! room for a row of them, and otherwise starts a new sheet.

use std::{iter, slice};

use kurbo::{Affine, Rect, Vec2};

use super::block::Block;
use super::grid_block::{GridBlock, Rotation};
use super::nesting::{Freedom, Nester};
use super::placed::Placed;
use super::sheet::PackedSheet;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::impose::fewest::with_fewest_sheets;
use crate::impose::line_marks::BESIDE_CUT;
use crate::model::assembly::Assembly;
use crate::model::inner_lines::TICK_REACH;
use crate::model::outline::CutShape;
use crate::model::piece::{Piece, PieceKind, components};
use crate::model::settings::{Backs, Gap, Paper, PrintSettings};

/// The room for marks between the bleeds of two blocks.
const BETWEEN_BLOCKS: Length = Length::from_mm(7.0);
/// The least distance from the fold of a sheet to a cut.
const MIN_GUTTER: Length = Length::from_mm(2.0);

/// When the pieces of a component are given a quarter turn.
#[derive(Clone, Copy, PartialEq)]
enum Turning {
    Never,
    IfMoreFit,
}

/// The sheets that hold every copy of `pieces`, whose components may share them.
pub(super) fn pack<'a>(
    pieces: &'a [Piece],
    print: &'a PrintSettings,
) -> Result<Vec<PackedSheet<'a>>> {
    let Paper::Sheet(paper) = print.true_paper() else {
        return one_sheet_each(pieces, print);
    };

    let reach = pieces
        .iter()
        .map(Piece::reach)
        .fold(Length::ZERO, Length::max);
    let nesters: Vec<Option<Nester>> = components(pieces)
        .map(|component| nester_for(component, print))
        .collect();

    // The earlier plan wins a tie, so pieces are turned only if that saves a sheet.
    let mut plans = Vec::new();
    for paper in print.orientation.choices(paper) {
        for turning in [Turning::Never, Turning::IfMoreFit] {
            for window in print.windows(paper, reach) {
                plans.push(Packer::new(pieces, print, paper, window, turning).pack(&nesters));
            }
        }
    }
    with_fewest_sheets(plans)
}

/// What places one component's `pieces`, unless they all have one plain shape and go in a grid.
fn nester_for<'a>(pieces: &'a [Piece], print: &PrintSettings) -> Option<Nester<'a>> {
    let first = &pieces[0];
    if first.outline.shape() != CutShape::Free
        && pieces.iter().all(|piece| piece.outline == first.outline)
    {
        return None;
    }

    // The line round a piece lies outside it, and must not be on the next one.
    let for_line = if print.draws_cut_marks() {
        BESIDE_CUT * 2.0
    } else {
        Length::ZERO
    };
    let clearance = pieces.iter().map(Piece::reach).fold(for_line, Length::max);
    Some(Nester::new(pieces, clearance.max(print.gap.wider() / 2.0)))
}

/// Fills sheets that all lie the same way, from the top down.
struct Packer<'a> {
    pieces: &'a [Piece],
    print: &'a PrintSettings,
    paper: Size,
    turning: Turning,
    is_folded: bool,
    /// The part of each sheet that the pieces' cuts must lie in.
    window: Rect,
    sheets: Vec<PackedSheet<'a>>,
    /// Where the free part of the last sheet starts. It is infinite if there is no such part.
    free_top: f64,
}

impl<'a> Packer<'a> {
    fn new(
        pieces: &'a [Piece],
        print: &'a PrintSettings,
        paper: Size,
        mut window: Rect,
        turning: Turning,
    ) -> Self {
        if pieces[0].assembly.is_some() {
            window = Assembly::above_steps(window);
        }

        // The right half of a folded sheet is kept for the backs.
        let is_folded = is_folded(pieces, print);
        if is_folded {
            window.x1 = (paper.width / 2.0 - gutter(pieces)).mm();
        }

        Packer {
            pieces,
            print,
            paper,
            turning,
            is_folded,
            window,
            sheets: Vec::new(),
            free_top: f64::INFINITY,
        }
    }

    /// `nesters` has an entry for each component.
    fn pack(mut self, nesters: &[Option<Nester<'a>>]) -> Result<Vec<PackedSheet<'a>>> {
        for (component, nester) in components(self.pieces).zip(nesters) {
            self.free_top += (component[0].bleed + BETWEEN_BLOCKS).mm();
            match nester {
                Some(nester) => self.add_nested(nester)?,
                None => self.add_in_grid(component)?,
            }
        }

        for sheet in &mut self.sheets {
            center_vertically(&mut sheet.blocks, self.window);
        }
        Ok(self.sheets)
    }

    /// Adds blocks until `nester` has placed all its pieces.
    fn add_nested(&mut self, nester: &Nester<'a>) -> Result<()> {
        let freedom = match self.turning {
            Turning::Never => Freedom::UPRIGHT,
            Turning::IfMoreFit => nester.thriftiest(Size::from_rect(self.window)),
        };
        let mut waiting = nester.all();

        while let Some(next) = waiting.first() {
            let mut placed = nester.fill(self.free_room(), freedom, &mut waiting);
            if placed.is_empty() {
                self.start_sheet(next)?;
                placed = nester.fill(self.free_room(), freedom, &mut waiting);
            }
            if placed.is_empty() {
                return Err(too_large(next, self.print, self.window));
            }

            let mut block = Block::Loose(placed);
            let bounds = block.full_bounds();
            block.shift(Vec2::new(
                self.left_edge_of(bounds) - bounds.x0,
                self.free_top,
            ));
            self.add_block(block, waiting.first().is_some());
        }
        Ok(())
    }

    /// Adds blocks until every copy of one component's `pieces` has a slot.
    fn add_in_grid(&mut self, pieces: &'a [Piece]) -> Result<()> {
        let sample = &pieces[0];
        let gap = gap_for(pieces, self.print);
        let full_block = self.block_for_whole_sheet(sample, gap)?;
        if full_block.capacity() == 0 {
            return Err(too_large(sample, self.print, self.window));
        }

        let mut waiting = pieces
            .iter()
            .flat_map(|piece| iter::repeat_n(piece, piece.copies))
            .peekable();

        while waiting.peek().is_some() {
            let mut block = GridBlock::new(sample, full_block.rotation(), gap, self.free_room())?;
            if block.capacity() == 0 {
                self.start_sheet(sample)?;
                block = full_block.clone();
            }

            let origin = Vec2::new(self.left_edge_of(block.full_bounds()), self.free_top);
            block.fill(&mut waiting, origin);
            self.add_block(Block::Grid(block), waiting.peek().is_some());
        }
        Ok(())
    }

    /// Puts `block` on the last sheet, which is full if pieces are still waiting.
    fn add_block(&mut self, block: Block<'a>, are_more_waiting: bool) {
        self.free_top = if are_more_waiting {
            f64::INFINITY
        } else {
            block.filled_bounds().y1 + block.first().bleed.mm()
        };
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.blocks.push(block);
        }
    }

    /// An empty block for pieces like `sample` that fills the window.
    fn block_for_whole_sheet(&self, sample: &Piece, gap: Gap) -> Result<GridBlock<'a>> {
        let room = Size::from_rect(self.window);
        if self.turning == Turning::Never {
            return GridBlock::new(sample, Rotation::Upright, gap, room);
        }

        let turned = GridBlock::new(sample, Rotation::Turned, gap, room)?;
        let upright = GridBlock::new(sample, Rotation::Upright, gap, room)?;
        if turned.capacity() > upright.capacity() {
            Ok(turned)
        } else {
            Ok(upright)
        }
    }

    /// What is left of the last sheet.
    fn free_room(&self) -> Size {
        Size::from_mm(
            self.window.width(),
            (self.window.y1 - self.free_top).max(0.0),
        )
    }

    /// Adds an empty sheet for `piece`, which is blamed if that makes too many.
    fn start_sheet(&mut self, piece: &Piece) -> Result<()> {
        limits::PAGES
            .check(self.sheets.len(), &format!("\"{}\"", piece.component))
            .map_err(|error| error.at(&piece.place))?;

        self.sheets.push(PackedSheet {
            paper: self.paper,
            blocks: Vec::new(),
            labels: None,
        });
        self.free_top = self.window.y0;
        Ok(())
    }

    /// Where a block with these `bounds` starts: it is centred, or lies against the fold if there is one.
    fn left_edge_of(&self, bounds: Rect) -> f64 {
        let spare = self.window.width() - bounds.width();

        if self.is_folded {
            self.window.x0 + spare
        } else {
            self.window.x0 + spare / 2.0
        }
    }
}

/// Moves the `blocks` of one sheet down from the top of the `window` to its middle.
fn center_vertically(blocks: &mut [Block], window: Rect) {
    let bottom = match &*blocks {
        [] => return,
        // A short last sheet keeps the places of a full one, so that all can be cut in one stack.
        [only] => only.full_bounds().y1,
        [.., last] => last.filled_bounds().y1,
    };

    for block in blocks {
        block.shift(Vec2::new(0.0, (window.y1 - bottom) / 2.0));
    }
}

/// A sheet for every copy of `pieces`, each just large enough.
fn one_sheet_each<'a>(pieces: &'a [Piece], print: &PrintSettings) -> Result<Vec<PackedSheet<'a>>> {
    let copies: usize = pieces.iter().map(|piece| piece.copies).sum();
    limits::PAGES.check(copies, "one page for each piece")?;

    let mut sheets = Vec::new();
    for piece in pieces {
        sheets.extend(iter::repeat_n(fitted_sheet(piece, print)?, piece.copies));
    }
    Ok(sheets)
}

fn fitted_sheet<'a>(piece: &'a Piece, print: &PrintSettings) -> Result<PackedSheet<'a>> {
    let alone = slice::from_ref(piece);
    let margin = print.fitted_margin(piece.reach());

    let mut paper = piece.size().grown(margin);
    if is_folded(alone, print) {
        paper.width = (margin + piece.size().width + gutter(alone)) * 2.0;
    }
    limits::check_page(paper, "this piece's page").map_err(|error| error.at(&piece.place))?;

    let mut block = if piece.outline.shape() == CutShape::Free {
        Block::Loose(vec![Placed {
            piece,
            to_sheet: Affine::IDENTITY,
            label: None,
        }])
    } else {
        let mut grid = GridBlock::new(piece, Rotation::Upright, Gap::default(), piece.size())?;
        grid.fill(&mut alone.iter(), Vec2::ZERO);
        Block::Grid(grid)
    };
    block.shift(Vec2::splat(margin.mm()));
    Ok(PackedSheet {
        paper,
        blocks: vec![block],
        labels: None,
    })
}

/// The gap between `pieces` in a grid. Any ticks need room between them.
fn gap_for(pieces: &[Piece], print: &PrintSettings) -> Gap {
    if print.draws_cut_marks() && pieces.iter().any(|piece| piece.lines.needs_ticks()) {
        print.gap.at_least(TICK_REACH + BESIDE_CUT)
    } else {
        print.gap
    }
}

/// Whether the sheets of `pieces` are laid out to be folded.
fn is_folded(pieces: &[Piece], print: &PrintSettings) -> bool {
    print.backs == Backs::Fold && pieces.iter().any(|piece| piece.back.is_some())
}

/// The distance from the fold to the nearest cut, which holds the bleed of any of `pieces`.
fn gutter(pieces: &[Piece]) -> Length {
    let bleeds = pieces.iter().map(Piece::reach);
    bleeds.fold(MIN_GUTTER, Length::max)
}

fn too_large(piece: &Piece, print: &PrintSettings, window: Rect) -> Diagnostic {
    let size = piece.size();
    let room = Size::from_mm(window.width().max(0.0), window.height().max(0.0));

    let message = format!("a piece of {size} does not fit on {} paper", print.paper());
    Diagnostic::error(Code::NoRoom, message)
        .at(&piece.place)
        .note(format!("there is room for {room}"))
        .hint(match piece.kind {
            PieceKind::Box => "use larger paper or a smaller margin; a box is parted only at its folds",
            _ => "use larger paper or a smaller margin; or make it a board with grid = \"none\", which is tiled",
        })
}
