//! Filling the fewest sheets with pieces.
//!
//! Each component's pieces form a block. The next component's block goes below it, if there is
//! room for a row of them, and otherwise starts a new sheet.

use std::{iter, slice};

use kurbo::{Rect, Vec2};

use super::block::{Block, Rotation};
use super::sheet::PackedSheet;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::shrunk;
use crate::impose::fewest::with_fewest_sheets;
use crate::model::piece::{Piece, components};
use crate::model::settings::{Backs, Paper, PrintSettings};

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

    // The earlier plan wins a tie, so pieces are turned only if that saves a sheet.
    let mut plans = Vec::new();
    for paper in print.orientation.choices(paper) {
        for turning in [Turning::Never, Turning::IfMoreFit] {
            plans.push(Packer::new(pieces, print, paper, turning).pack());
        }
    }
    with_fewest_sheets(plans)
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
    fn new(pieces: &'a [Piece], print: &'a PrintSettings, paper: Size, turning: Turning) -> Self {
        let mut window = shrunk(paper.rect(), print.card_margin());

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

    fn pack(mut self) -> Result<Vec<PackedSheet<'a>>> {
        for component in components(self.pieces) {
            self.add_component(component)?;
        }

        for sheet in &mut self.sheets {
            center_vertically(&mut sheet.blocks, self.window);
        }
        Ok(self.sheets)
    }

    /// Adds blocks until every copy of one component's `pieces` has a slot.
    fn add_component(&mut self, pieces: &'a [Piece]) -> Result<()> {
        let sample = &pieces[0];
        let full_block = self.block_for_whole_sheet(sample)?;
        if full_block.capacity() == 0 {
            return Err(too_large(sample, self.print, self.window));
        }

        let mut waiting = pieces
            .iter()
            .flat_map(|piece| iter::repeat_n(piece, piece.copies))
            .peekable();
        self.free_top += (sample.bleed + BETWEEN_BLOCKS).mm();

        while waiting.peek().is_some() {
            let mut block = self.block_for_free_part(sample, full_block.rotation())?;
            if block.capacity() == 0 {
                self.start_sheet(sample)?;
                block = full_block.clone();
            }

            let origin = Vec2::new(self.left_edge_of(&block), self.free_top);
            block.fill(&mut waiting, origin);
            // If pieces are still waiting, this sheet is full.
            self.free_top = if waiting.peek().is_some() {
                f64::INFINITY
            } else {
                block.filled_bounds().y1 + sample.bleed.mm()
            };

            if let Some(sheet) = self.sheets.last_mut() {
                sheet.blocks.push(block);
            }
        }
        Ok(())
    }

    /// An empty block for pieces like `sample` that fills the window.
    fn block_for_whole_sheet(&self, sample: &Piece) -> Result<Block<'a>> {
        let gap = self.print.gap();
        let room = Size::from_rect(self.window);
        if self.turning == Turning::Never {
            return Block::new(sample, Rotation::Upright, gap, room);
        }

        let turned = Block::new(sample, Rotation::Turned, gap, room)?;
        let upright = Block::new(sample, Rotation::Upright, gap, room)?;
        if turned.capacity() > upright.capacity() {
            Ok(turned)
        } else {
            Ok(upright)
        }
    }

    /// An empty block for pieces like `sample` that fills what is left of the last sheet.
    fn block_for_free_part(&self, sample: &Piece, rotation: Rotation) -> Result<Block<'a>> {
        let height = (self.window.y1 - self.free_top).max(0.0);
        let room = Size::from_mm(self.window.width(), height);
        Block::new(sample, rotation, self.print.gap(), room)
    }

    /// Adds an empty sheet for `piece`, which is blamed if that makes too many.
    fn start_sheet(&mut self, piece: &Piece) -> Result<()> {
        limits::PAGES
            .check(self.sheets.len(), &format!("\"{}\"", piece.component))
            .map_err(|error| error.at(&piece.place))?;

        self.sheets.push(PackedSheet {
            paper: self.paper,
            blocks: Vec::new(),
        });
        self.free_top = self.window.y0;
        Ok(())
    }

    /// Where an empty `block` starts: it is centred, or lies against the fold if there is one.
    fn left_edge_of(&self, block: &Block) -> f64 {
        let spare = self.window.width() - block.full_bounds().width();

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
        block.origin.y += (window.y1 - bottom) / 2.0;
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
    let margin = print.fitted_margin(piece.bleed);

    let mut paper = piece.size().grown(margin);
    if is_folded(alone, print) {
        paper.width = (margin + piece.size().width + gutter(alone)) * 2.0;
    }
    limits::check_page(paper, "this piece's page").map_err(|error| error.at(&piece.place))?;

    let mut block = Block::new(piece, Rotation::Upright, Length::ZERO, piece.size())?;
    block.fill(&mut alone.iter(), Vec2::splat(margin.mm()));
    Ok(PackedSheet {
        paper,
        blocks: vec![block],
    })
}

/// Whether the sheets of `pieces` are laid out to be folded.
fn is_folded(pieces: &[Piece], print: &PrintSettings) -> bool {
    print.backs == Backs::Fold && pieces.iter().any(|piece| piece.back.is_some())
}

/// The distance from the fold to the nearest cut, which holds the bleed of any of `pieces`.
fn gutter(pieces: &[Piece]) -> Length {
    let bleeds = pieces.iter().map(|piece| piece.bleed);
    bleeds.fold(MIN_GUTTER, Length::max)
}

fn too_large(piece: &Piece, print: &PrintSettings, window: Rect) -> Diagnostic {
    let size = piece.size();
    let room = Size::from_mm(window.width().max(0.0), window.height().max(0.0));

    let message = format!("a piece of {size} does not fit on {} paper", print.paper());
    Diagnostic::error(Code::NoRoom, message)
        .at(&piece.place)
        .note(format!("there is room for {room}"))
        .hint(
            "use larger paper or a smaller margin; \
             or make it a board with grid = \"none\", which is tiled",
        )
}
