//! Boards: a grid of cells, or artwork alone.
//!
//! A board is read once. Its [`keys`] give the geometry of its [`cells`], and its [`rules`] give
//! each cell an [`appearance`]. [`art`] and [`cell_art`] then paint it, either as a piece of its
//! own or for placing on another piece.
//!
//! A new kind of grid takes a [`CellSource`](crate::model::cells::CellSource), a word in
//! [`GridKind`], a [`form`] and an arm in [`source`].

mod appearance;
mod art;
mod canvas;
mod cell_art;
mod cell_rule;
mod cell_size;
mod cells;
mod contents;
mod cover;
mod cut;
mod data;
mod directions;
mod dot;
mod edges;
mod facing;
mod faults;
mod fields;
mod fills;
mod fold_check;
mod form;
mod free;
mod in_cell;
mod keys;
mod label_position;
mod labels;
mod lattice;
mod lines;
mod links;
mod map;
mod merge;
mod off_board;
mod panels;
mod paths;
mod rules;
mod shape;
mod sizing;
mod source;
mod styled;
mod tints;
mod vertices;
mod written_rule;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use kurbo::BezPath;

pub(crate) use canvas::takes_size_of_front;
pub(crate) use cell_rule::cell_rule_notation;
pub(crate) use keys::{BoardKeys, Top};
pub(crate) use sizing::{Counted, Growth, SizeKey};

use self::art::{BoardArt, BoardPainter};
use self::canvas::size_without_grid;
use self::cells::RuledCells;
use self::cut::{CutOutArt, board_outline};
use self::fold_check::report_text_on_folds;
use self::form::Form;
use self::free::space_size;
use self::keys::{BoardCut, GridKind};
use self::panels::{check_panels, fold_lines};
use self::sizing::Sizing;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size, rounded};
use crate::base::limits;
use crate::design::caption::read_caption;
use crate::design::cut_lines::{DrawnLines, PaintOnly};
use crate::design::element::{DrawContext, PlacedBoard};
use crate::design::select::TextMap;
use crate::design::sources::Sources;
use crate::geometry::grid::Address;
use crate::geometry::plane::{grown, mirror_left_to_right};
use crate::input::toml::{Entry, Located, Node};
use crate::model::cells::Cells;
use crate::model::inner_lines::InnerLines;
use crate::model::outline::Outline;
use crate::model::piece::{Caption, FaceArt, Imposition, Piece, PieceKind};

/// One `[board.NAME]` of a layout.
pub(crate) struct Board {
    pub name: Arc<str>,
    /// Where the board is written.
    pub place: Place,
    /// The size of the box round its cut.
    pub size: Size,
    outline: Outline,
    caption: Option<Arc<Caption>>,
    keys: BoardKeys,
    /// The same keys as they are written, with those that the board inherits.
    table: Node,
    /// The cells and their appearances. A board that is artwork alone has none.
    ruled_cells: Option<RuledCells>,
}

impl Board {
    /// Reads a `[board.NAME]` table. `front` is a board that has this one as its back. Mistakes go
    /// into `report`, and one that leaves no board to go on with gives `None`.
    pub fn read(
        entry: &Entry,
        front: Option<&Board>,
        sources: Sources,
        report: &mut Report,
    ) -> Option<Board> {
        let place = &entry.place;
        let keys: BoardKeys = report.check_all(sources.reader.read(&entry.node))?;
        report.check(check_panels(&keys))?;
        if let Some(copies) = &keys.copies {
            let within_limit = limits::PAGES.check(copies.get() as usize, "a page for each copy");
            report.check(within_limit.map_err(|error| error.at(&copies.place)))?;
        }
        let caption = read_caption(keys.caption.as_ref(), report);
        let caption = report.check(caption).flatten();

        let ruled_cells = if keys.grid.as_deref() == Some(&GridKind::None) {
            None
        } else {
            Some(RuledCells::read(&keys, entry, sources, report)?)
        };

        let cells = ruled_cells.as_ref().map(|ruled| &*ruled.cells);
        let size = match cells {
            Some(cells) => cells.source().board_size(),
            None => {
                let size = size_without_grid(&keys, &entry.node, front.map(|front| front.size));
                report.check(size.map_err(|error| error.at(place)))?
            }
        };
        let outline = report.check(board_outline(&keys, cells, size))?;

        Some(Board {
            name: entry.key.clone(),
            place: place.clone(),
            size,
            outline,
            caption,
            keys,
            table: entry.node.clone(),
            ruled_cells,
        })
    }

    /// The board's cells, unless it is artwork alone.
    pub fn cells(&self) -> Option<&Arc<Cells>> {
        self.ruled_cells.as_ref().map(|ruled| &ruled.cells)
    }

    pub fn map(&self) -> Option<&TextMap> {
        self.ruled_cells.as_ref()?.map.as_deref()
    }

    /// The cells that its map has a character for, or else just its cells.
    pub fn unmerged_cells(&self) -> Option<&Arc<Cells>> {
        let ruled = self.ruled_cells.as_ref()?;
        Some(ruled.unmerged.as_ref().unwrap_or(&ruled.cells))
    }

    /// The colour that the legend or a rule gives `cell`.
    pub fn ruled_fill(&self, cell: Address) -> Option<Color> {
        self.ruled_cells.as_ref()?.appearances.of(cell).rule.fill
    }

    pub fn sizing(&self) -> Sizing<'_> {
        Sizing {
            keys: &self.keys,
            size: self.size,
        }
    }

    /// The value of `key` as the layout writes it, if that is a text.
    pub fn written_text(&self, key: &str) -> Option<&str> {
        self.table.get(key)?.as_text()
    }

    /// Whether a colour lies under the whole board, so that no part of it is blank.
    pub fn has_background(&self) -> bool {
        self.keys.background.is_some_and(|color| color.is_visible())
    }

    pub fn is_cut_as_box(&self) -> bool {
        self.keys.cut.as_deref() != Some(&BoardCut::Outline)
    }

    /// Whether it is printed as a piece of its own, if the layout says.
    pub fn is_printed(&self) -> Option<bool> {
        self.keys.print
    }

    /// The name of the board on its back. An empty one takes back what is inherited.
    pub fn back_name(&self) -> Option<&Located<String>> {
        self.keys.back.as_ref().filter(|name| !name.is_empty())
    }

    /// The size of a space, if the board is a track round a perimeter.
    pub fn perimeter_space(&self) -> Option<Size> {
        let is_perimeter = Form::of(&self.keys).is_ok_and(|form| form == Form::Perimeter);
        space_size(&self.keys).ok().filter(|_| is_perimeter)
    }

    /// Paints the board as a piece of its own, without its back.
    pub fn piece(&self, context: DrawContext, bleed: Length, report: &mut Report) -> Piece {
        let panels = fold_lines(&self.keys, self.size);
        let (front, lines) = self.face(&self.outline, &panels, context, bleed, report);

        Piece {
            component: self.name.clone(),
            place: self.place.clone(),
            caption: self.caption.clone(),
            kind: PieceKind::Board,
            row: None,
            imposition: Imposition::Tiled,
            outline: self.outline.clone(),
            front,
            back: None,
            lines: self.lines_on_board(&lines, report),
            panels,
            assembly: None,
            bleed,
            copies: self
                .keys
                .copies
                .as_ref()
                .map_or(1, |copies| copies.get() as usize),
            cells: self.cells().cloned(),
        }
    }

    /// Paints the board on the back of `front`, whose cut and folds it shares.
    pub fn paint_behind(
        &self,
        front: &mut Piece,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<()> {
        if !self.size.fits(front.size()) || !front.size().fits(self.size) {
            return Err(self.other_size_than(front));
        }

        let outline = front.outline.mirrored();
        let (back, behind) = self.face(&outline, &front.panels, context, front.bleed, report);
        front.back = Some(back);

        if !behind.is_empty() {
            let mut lines = DrawnLines {
                cuts: front.lines.cuts(),
                folds: front.lines.folds.clone(),
            };
            lines.add(&behind, mirror_left_to_right(self.size.width));
            front.lines = lines.on_piece(&front.outline.area(), &self.place, report);
        }
        Ok(())
    }

    fn lines_on_board(&self, lines: &DrawnLines, report: &mut Report) -> Arc<InnerLines> {
        lines.on_piece(&self.outline.area(), &self.place, report)
    }

    fn other_size_than(&self, front: &Piece) -> Diagnostic {
        let message = format!(
            "a back must be as large as its front, and \"{}\" is not",
            self.name
        );
        let [width, height] =
            [front.size().width, front.size().height].map(|side| rounded(side.mm(), 4));

        Diagnostic::error(Code::BackSize, message)
            .note(format!(
                "\"{}\" is {}, and \"{}\" {}",
                front.component,
                front.size(),
                self.name,
                self.size
            ))
            .hint(format!(
                "give the back width = \"{width}mm\" and height = \"{height}mm\"; \
                 with grid = \"none\" and no size, it follows its front"
            ))
    }

    fn face(
        &self,
        outline: &Outline,
        folds: &BezPath,
        context: DrawContext,
        bleed: Length,
        report: &mut Report,
    ) -> (Arc<dyn FaceArt>, DrawnLines) {
        let art = self.paint(context, bleed, report);
        art.report_marks_off_board(report);
        art.report_elements_cut_away(outline, report);
        report_text_on_folds(&art, folds, &self.place, report);
        let mut art: Arc<dyn FaceArt> = Arc::new(art);
        let mut lines = DrawnLines::default();
        if context.has_cuts_or_folds.load(Ordering::Relaxed) {
            lines.take_from(&art.frame(self.size.rect()));
            art = Arc::new(PaintOnly(art));
        }
        (CutOutArt::of(art, outline, bleed), lines)
    }

    /// Paints the board for placing on another piece.
    pub fn placed(&self, context: DrawContext, report: &mut Report) -> Result<PlacedBoard> {
        if let Some(cells) = self.cells() {
            let quoted_name = format!("\"{}\"", self.name);
            limits::PLACED_CELLS.check(cells.count(), &quoted_name)?;
        }

        // Elements may reach over the board's edge, by as much as the board's longer side.
        let longer_side = self.size.width.max(self.size.height);
        let with_overhang = grown(self.size.rect(), longer_side);
        let art = self.paint(context, Length::ZERO, report);

        Ok(PlacedBoard {
            size: self.size,
            cells: self.cells().cloned(),
            frame: art.frame(with_overhang),
        })
    }

    fn paint(&self, context: DrawContext, bleed: Length, report: &mut Report) -> BoardArt {
        let painter = BoardPainter {
            keys: &self.keys,
            place: &self.place,
            size: self.size,
            ruled: self.ruled_cells.as_ref(),
            bleed,
            context,
        };
        painter.paint(report)
    }
}
