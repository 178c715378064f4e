//! Boards.

mod art;
mod geometry;
mod keys;

use std::sync::Arc;

pub(crate) use keys::BoardKeys;

use crate::diag::{Diagnostic, Place, Report};
use crate::grid::Grid;
use crate::piece::Piece;
use crate::read::{Context, Entry};

pub(crate) struct Board {
    pub name: Arc<str>,
    place: Place,
    keys: BoardKeys,
    pub grid: Arc<Grid>,
}

impl Board {
    pub fn read(entry: &Entry, context: &Context, report: &mut Report) -> Option<Board> {
        let keys: BoardKeys = context.decode_all(&entry.node, report)?;
        let grid = Arc::new(Grid::new(keys.plan(context.pixel, &entry.place, report)?));
        if let Some(fill) = keys.fill.as_ref().filter(|fill| fill.0.len() == 2 && grid.plan().tiling.is_hex())
        {
            report
                .add(Diagnostic::error("short-list", "hexes need 3 colours").at(&fill.place).hint("add one"));
        }
        Some(Board { name: entry.key.clone(), place: entry.place.clone(), keys, grid })
    }

    pub fn piece(&self) -> Piece {
        let art = art::BoardArt {
            grid: self.grid.clone(),
            background: self.keys.background,
            fills: self.keys.fill.as_ref().map(|fill| fill.0.clone()).unwrap_or_default(),
            stroke: self.keys.stroke.0.clone(),
        };
        Piece {
            component: self.name.clone(),
            place: self.place.clone(),
            size: self.grid.size(),
            front: Arc::new(art),
        }
    }
}
