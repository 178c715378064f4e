//! Boards: a grid of cells, or artwork alone.
//!
//! A board is read once. Its [`keys`] give the geometry of its [`cells`], and its [`rules`] give
//! each cell an [`appearance`]. [`art`] and [`cell_art`] then paint it, either as a piece of its
//! own or for placing on another piece.
//!
//! A new kind of grid takes a [`CellSource`](crate::model::cells::CellSource), a word in
//! [`GridKind`] and an arm in [`build_source`].

mod appearance;
mod art;
mod canvas;
mod cell_art;
mod cell_rule;
mod cell_size;
mod cells;
mod contents;
mod directions;
mod dot;
mod edges;
mod faults;
mod fills;
mod in_cell;
mod keys;
mod labels;
mod lattice;
mod lines;
mod map;
mod off_board;
mod panels;
mod paths;
mod rules;
mod shape;
mod styled;
#[cfg(test)]
mod tests;
mod vertices;

use std::sync::Arc;

pub(crate) use cell_rule::cell_rule_notation;
pub(crate) use keys::{BoardKeys, Top};

use self::art::{BoardArt, BoardPainter};
use self::canvas::size_without_grid;
use self::cells::{RuledCells, build_source};
use self::keys::GridKind;
use self::map::read_map;
use self::panels::{check_panels, fold_lines};
use crate::base::diagnostics::{Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::caption::read_caption;
use crate::design::element::{DrawContext, PlacedBoard};
use crate::geometry::plane::grown;
use crate::input::toml::{Entry, Node, Reader};
use crate::input::world::World;
use crate::model::cells::Cells;
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::{Caption, FaceArt, Imposition, Piece, PieceKind};

/// One `[board.NAME]` of a layout.
pub(crate) struct Board {
    pub name: Arc<str>,
    /// Where the board is written.
    pub place: Place,
    /// The size as cut.
    pub size: Size,
    caption: Option<Arc<Caption>>,
    keys: BoardKeys,
    /// The same keys as they are written, with those that the board inherits.
    table: Node,
    /// The cells and their appearances. A board that is artwork alone has none.
    ruled_cells: Option<RuledCells>,
}

/// A key that gives the size of a board's cells, such as `side`.
pub(crate) struct SizeKey {
    pub name: &'static str,
    pub length: Length,
}

/// A key that gives the number of a board's cells, such as `rows`.
pub(crate) struct CountKey {
    pub name: &'static str,
    pub count: i32,
}

impl Board {
    /// Reads a `[board.NAME]` table. Mistakes go into `report`, and one that leaves no board to go
    /// on with gives `None`.
    pub fn read(
        entry: &Entry,
        reader: &Reader,
        world: &dyn World,
        report: &mut Report,
    ) -> Option<Board> {
        let place = &entry.place;
        let keys: BoardKeys = report.check_all(reader.read(&entry.node))?;
        report.check(check_panels(&keys))?;
        let caption = read_caption(keys.caption.as_ref(), report);
        let caption = report.check(caption).flatten();

        let ruled_cells = if keys.grid.as_deref() == Some(&GridKind::None) {
            None
        } else {
            let map = read_map(&keys, world, report);
            let map = report.check(map)?;
            let source = build_source(&keys, map.as_ref(), reader.pixel, place, report)?;
            Some(RuledCells::new(source, &keys, map.as_ref(), place, report)?)
        };

        let size = match &ruled_cells {
            Some(ruled) => ruled.cells.source().board_size(),
            None => {
                let size = size_without_grid(&keys, &entry.node);
                report.check(size.map_err(|error| error.at(place)))?
            }
        };

        Some(Board {
            name: entry.key.clone(),
            place: place.clone(),
            size,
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

    /// The keys with which the layout gives the size of the cells.
    pub fn size_keys(&self) -> Vec<SizeKey> {
        let candidates = [
            ("side", &self.keys.side),
            ("across-flats", &self.keys.across_flats),
            ("across-corners", &self.keys.across_corners),
            ("cell-width", &self.keys.cell_width),
            ("cell-height", &self.keys.cell_height),
        ];

        let mut given = Vec::new();
        for (name, value) in candidates {
            if let Some(value) = value {
                let length = value.length();
                given.push(SizeKey { name, length });
            }
        }
        given
    }

    /// The value of `key` as the layout writes it, if that is a text.
    pub fn written_text(&self, key: &str) -> Option<&str> {
        self.table.get(key)?.as_text()
    }

    /// The keys with which the layout gives the number of cells. A board with a map has none.
    pub fn count_keys(&self) -> Vec<CountKey> {
        if self.has_map() {
            return Vec::new();
        }

        let candidates = [
            ("rows", &self.keys.rows),
            ("columns", &self.keys.columns),
            ("per-side", &self.keys.per_side),
        ];

        let mut given = Vec::new();
        for (name, value) in candidates {
            if let Some(value) = value {
                let count = value.get();
                given.push(CountKey { name, count });
            }
        }
        given
    }

    pub fn has_map(&self) -> bool {
        self.keys.map.is_some() || self.keys.map_file.is_some()
    }

    /// Whether a colour lies under the whole board, so that no part of it is blank.
    pub fn has_background(&self) -> bool {
        self.keys.background.is_some_and(|color| color.is_visible())
    }

    /// Paints the board as a piece of its own.
    pub fn piece(&self, context: DrawContext, bleed: Length, report: &mut Report) -> Piece {
        let art = self.paint(context, bleed, report);
        art.report_marks_off_board(report);

        Piece {
            component: self.name.clone(),
            place: self.place.clone(),
            caption: self.caption.clone(),
            kind: PieceKind::Board,
            row: None,
            imposition: Imposition::Tiled,
            outline: Outline::new(CutShape::SQUARE, self.size),
            folds: fold_lines(&self.keys, self.size),
            bleed,
            copies: 1,
            front: Arc::new(art),
            back: None,
            cells: self.cells().cloned(),
        }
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
