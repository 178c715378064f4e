//! Boards.

mod art;
mod cells;
mod contents;
mod features;
mod geometry;
mod keys;
mod labels;
mod lines;

use std::sync::Arc;

pub(super) use contents::check_in_cell;
pub(super) use geometry::refuse;
pub(crate) use keys::{BoardKeys, Top, cell_rule_notation};

use self::cells::Looks;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Source};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::element::{DrawContext, PlacedBoard};
use crate::design::select::TextMap;
use crate::geometry::grid::Grid;
use crate::geometry::plane::polyline;
use crate::input::encoding;
use crate::input::toml::{Entry, Reader};
use crate::input::world::World;
use crate::model::cells::Cells;
use crate::model::outline::CutShape;
use crate::model::outline::Outline;
use crate::model::piece::Imposition;
use crate::model::piece::{FaceArt, Piece, PieceKind};
use kurbo::Point;

pub(crate) struct Board {
    pub name: Arc<str>,
    pub place: Place,
    keys: BoardKeys,
    /// As cut.
    pub size: Size,
    cells: Option<(Arc<Cells>, Arc<Looks>)>,
}

impl Board {
    pub fn read(
        entry: &Entry,
        reader: &Reader,
        world: &dyn World,
        report: &mut Report,
    ) -> Option<Board> {
        let keys: BoardKeys = report.check_all(reader.read(&entry.node))?;
        let (name, place) = (entry.key.clone(), entry.place.clone());
        if let Some(panels) = keys
            .panels
            .as_ref()
            .filter(|panels| panels.iter().any(|count| count.0 > 100))
        {
            let error =
                Diagnostic::error(Code::OutOfRange, "a board has at most 100 panels each way");
            report.add(error.at(&panels.place).hint("[2, 2] folds it in four"));
            return None;
        }
        if keys.grid.as_deref() == Some(&keys::GridKind::None) {
            let size = report.check(
                keys.plain_size(&entry.node)
                    .map_err(|error| error.at(&place)),
            )?;
            return Some(Board {
                name,
                place,
                keys,
                size,
                cells: None,
            });
        }
        let map = keys.text_map(world, report);
        let map = report.check(map)?;
        let mut grid = Grid::new(keys.plan(reader.pixel, map.as_ref(), &entry.place, report)?);
        let terrain = report.check(
            map.as_ref()
                .map_or(Ok(vec![]), |map| lay_terrain(map, &mut grid)),
        )?;
        let naming = report.check(
            keys.labels
                .as_ref()
                .map_or(Ok(None), |labels| labels.naming(&grid)),
        )?;
        let mut atlas = Cells::new(grid, naming, terrain);
        let looks = Looks::new(&keys, &mut atlas, map.as_ref(), report);
        if atlas.grid.count() == 0 {
            report.add(
                Diagnostic::error(Code::NoCells, "this board has no cells left")
                    .at(&entry.place)
                    .hint("remove fewer cells"),
            );
        }
        if !atlas
            .grid
            .size()
            .rect()
            .inset(Length::TOLERANCE.mm())
            .contains_rect(atlas.grid.field())
        {
            report.add(
                Diagnostic::warning(
                    Code::OffPiece,
                    "the grid runs over the board's edge, and is cut off there",
                )
                .at(&place)
                .note(format!(
                    "the grid is {}, and the board {}",
                    Size::from_rect(atlas.grid.field()),
                    atlas.grid.size()
                ))
                .hint("use fewer cells, another offset, or half-cells to cut it on purpose"),
            );
        }
        let (size, cells) = (atlas.grid.size(), Some((Arc::new(atlas), Arc::new(looks))));
        Some(Board {
            name,
            place,
            keys,
            size,
            cells,
        })
    }

    /// Its grid and the names of its cells, unless it is artwork alone.
    pub fn cells(&self) -> Option<&Arc<Cells>> {
        self.cells.as_ref().map(|(atlas, _)| atlas)
    }

    /// The keys that give its cell size, and their values.
    pub fn size_keys(&self) -> Vec<(&'static str, Length)> {
        let BoardKeys {
            side,
            across_flats,
            across_corners,
            cell_width,
            cell_height,
            ..
        } = &self.keys;
        let names = [
            "side",
            "across-flats",
            "across-corners",
            "cell-width",
            "cell-height",
        ];
        names
            .into_iter()
            .zip([side, across_flats, across_corners, cell_width, cell_height])
            .filter_map(|(name, key)| Some((name, key.as_ref()?.0)))
            .collect()
    }

    /// The keys that give its number of cells, unless a map does.
    pub fn count_keys(&self) -> Vec<(&'static str, i32)> {
        let keys = [
            ("rows", &self.keys.rows),
            ("columns", &self.keys.columns),
            ("per-side", &self.keys.per_side),
        ];
        keys.into_iter()
            .filter(|_| !self.has_map())
            .filter_map(|(name, key)| Some((name, key.as_ref()?.0)))
            .collect()
    }

    pub fn has_map(&self) -> bool {
        self.keys.map.is_some() || self.keys.map_file.is_some()
    }

    pub fn piece(&self, context: DrawContext, bleed: Length, report: &mut Report) -> Piece {
        let (board, [across, down]) = (
            self.size.rect(),
            self.keys
                .panels
                .as_deref()
                .map_or([1, 1], |counts| counts.map(|count| count.0)),
        );
        let share = |n: i32, of: i32| f64::from(n) / f64::from(of);
        let upright = (1..across)
            .map(|n| [0.0, board.y1].map(|y| Point::new(board.x1 * share(n, across), y)));
        let level =
            (1..down).map(|n| [0.0, board.x1].map(|x| Point::new(x, board.y1 * share(n, down))));
        let folds = upright
            .chain(level)
            .flat_map(|ends| polyline(ends, false))
            .collect();
        let front = Arc::new(art::BoardArt::new(self, context, bleed, report));
        Piece {
            component: self.name.clone(),
            place: self.place.clone(),
            kind: PieceKind::Board,
            row: None,
            imposition: Imposition::Tiled,
            outline: Outline::new(CutShape::SQUARE, self.size),
            folds,
            bleed,
            copies: 1,
            front,
            back: None,
            cells: self.cells().cloned(),
        }
    }

    /// For placing on another piece.
    pub fn inset(&self, context: DrawContext, report: &mut Report) -> Result<PlacedBoard> {
        limits::INSET_CELLS.check(
            self.cells().map_or(0, |atlas| atlas.grid.count()),
            &format!("\"{}\"", self.name),
        )?;
        let everything = self.size.rect().inset(self.size.rect().size().max_side());
        let frame = art::BoardArt::new(self, context, Length::ZERO, report).frame(everything);
        Ok(PlacedBoard {
            size: self.size,
            atlas: self.cells().cloned(),
            frame,
        })
    }
}

/// Removes the cells that the map leaves out, and gives each other one's character.
fn lay_terrain(map: &TextMap, grid: &mut Grid) -> Result<Vec<char>> {
    let mut terrain = vec!['.'; (grid.rows() * grid.columns()) as usize];
    for (cell, character) in map.cells(grid)? {
        match (character, grid.index(cell)) {
            (Some(character), Some(index)) => terrain[index] = character,
            _ => grid.remove(cell),
        }
    }
    Ok(terrain)
}

impl BoardKeys {
    fn text_map(&self, world: &dyn World, report: &mut Report) -> Result<Option<TextMap>> {
        let Some(path) = &self.map_file else {
            return self.map.as_ref().map(TextMap::from_node).transpose();
        };
        if self.map.is_some() {
            return Err(Diagnostic::error(
                Code::ConflictingKeys,
                "map and map-file both give the map",
            )
            .at(&path.place)
            .hint("keep one of the two"));
        }
        let bytes = world
            .read(path, &limits::DATA_BYTES)
            .map_err(|error| error.at(&path.place))?;
        let name = world.locate(path).display().to_string();
        let (text, warning) = encoding::decode(&bytes, &name)?;
        report.extend(warning);
        TextMap::from_file(&Source::file(name, text)).map(Some)
    }
}
