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
pub(crate) use keys::{BoardKeys, Top};

use self::cells::Looks;
use crate::diag::{Diagnostic, Place, Report, Result, Source};
use crate::element::{Inset, Studio};
use crate::files::{self, Files};
use crate::grid::Grid;
use crate::length::{Length, Size};
use crate::limits;
use crate::piece::{Art, Contour, Kind, Piece};
use crate::plane::polyline;
use crate::read::{Context, Entry};
use crate::select::{Atlas, TextMap};
use kurbo::Point;

pub(crate) struct Board {
    pub name: Arc<str>,
    pub place: Place,
    keys: BoardKeys,
    /// As cut.
    pub size: Size,
    cells: Option<(Arc<Atlas>, Arc<Looks>)>,
}

impl Board {
    pub fn read(entry: &Entry, context: &Context, files: &Files, report: &mut Report) -> Option<Board> {
        let keys: BoardKeys = context.decode_all(&entry.node, report)?;
        let (name, place) = (entry.key.clone(), entry.place.clone());
        if let Some(panels) = keys.panels.as_ref().filter(|panels| panels.iter().any(|count| count.0 > 100)) {
            let error = Diagnostic::error("out-of-range", "a board has at most 100 panels each way");
            report.add(error.at(&panels.place).hint("[2, 2] folds it in four"));
            return None;
        }
        if keys.grid.as_deref() == Some(&keys::GridKind::None) {
            let size = report.check(keys.plain_size(&entry.node).map_err(|error| error.at(&place)))?;
            return Some(Board { name, place, keys, size, cells: None });
        }
        let map = keys.text_map(files, report);
        let map = report.check(map)?;
        let mut grid = Grid::new(keys.plan(context.pixel, map.as_ref(), &entry.place, report)?);
        let terrain = report.check(map.as_ref().map_or(Ok(vec![]), |map| lay_terrain(map, &mut grid)))?;
        let naming = report.check(keys.labels.as_ref().map_or(Ok(None), |labels| labels.naming(&grid)))?;
        let mut atlas = Atlas::new(grid, naming, terrain);
        let looks = Looks::new(&keys, &mut atlas, map.as_ref(), report);
        if atlas.grid.count() == 0 {
            report.add(
                Diagnostic::error("no-cells", "this board has no cells left")
                    .at(&entry.place)
                    .hint("remove fewer cells"),
            );
        }
        if !atlas.grid.size().rect().inset(Length::TOLERANCE.mm()).contains_rect(atlas.grid.field()) {
            report.add(
                Diagnostic::warning("off-piece", "the grid runs over the board's edge, and is cut off there")
                    .at(&place)
                    .note(format!(
                        "the grid is {}, and the board {}",
                        Size::of(atlas.grid.field()),
                        atlas.grid.size()
                    ))
                    .hint("use fewer cells, another offset, or half-cells to cut it on purpose"),
            );
        }
        let (size, cells) = (atlas.grid.size(), Some((Arc::new(atlas), Arc::new(looks))));
        Some(Board { name, place, keys, size, cells })
    }

    /// Its grid and the names of its cells, unless it is artwork alone.
    pub fn atlas(&self) -> Option<&Arc<Atlas>> {
        self.cells.as_ref().map(|(atlas, _)| atlas)
    }

    /// The keys that give its cell size, and their values.
    pub fn size_keys(&self) -> Vec<(&'static str, Length)> {
        let BoardKeys { side, across_flats, across_corners, cell_width, cell_height, .. } = &self.keys;
        let names = ["side", "across-flats", "across-corners", "cell-width", "cell-height"];
        names
            .into_iter()
            .zip([side, across_flats, across_corners, cell_width, cell_height])
            .filter_map(|(name, key)| Some((name, key.as_ref()?.0)))
            .collect()
    }

    /// The keys that give its number of cells, unless a map does.
    pub fn count_keys(&self) -> Vec<(&'static str, i32)> {
        let keys =
            [("rows", &self.keys.rows), ("columns", &self.keys.columns), ("per-side", &self.keys.per_side)];
        keys.into_iter()
            .filter(|_| !self.has_map())
            .filter_map(|(name, key)| Some((name, key.as_ref()?.0)))
            .collect()
    }

    pub fn has_map(&self) -> bool {
        self.keys.map.is_some() || self.keys.map_file.is_some()
    }

    pub fn piece(&self, studio: Studio, bleed: Length, report: &mut Report) -> Piece {
        let (board, [across, down]) = (
            self.size.rect(),
            self.keys.panels.as_deref().map_or([1, 1], |counts| counts.map(|count| count.0)),
        );
        let share = |n: i32, of: i32| f64::from(n) / f64::from(of);
        let upright =
            (1..across).map(|n| [0.0, board.y1].map(|y| Point::new(board.x1 * share(n, across), y)));
        let level = (1..down).map(|n| [0.0, board.x1].map(|x| Point::new(x, board.y1 * share(n, down))));
        let folds = upright.chain(level).flat_map(|ends| polyline(ends, false)).collect();
        let front = Arc::new(art::BoardArt::new(self, studio, bleed, report));
        Piece {
            component: self.name.clone(),
            place: self.place.clone(),
            kind: Kind::Board,
            row: None,
            size: self.size,
            contour: Contour::SQUARE,
            folds,
            bleed,
            copies: 1,
            front,
            back: None,
            atlas: self.atlas().cloned(),
        }
    }

    /// For placing on another piece.
    pub fn inset(&self, studio: Studio, report: &mut Report) -> Result<Inset> {
        limits::INSET_CELLS
            .check(self.atlas().map_or(0, |atlas| atlas.grid.count()), &format!("\"{}\"", self.name))?;
        let everything = self.size.rect().inset(self.size.rect().size().max_side());
        let frame = art::BoardArt::new(self, studio, Length::ZERO, report).frame(everything);
        Ok(Inset { size: self.size, atlas: self.atlas().cloned(), frame })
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
    fn text_map(&self, files: &Files, report: &mut Report) -> Result<Option<TextMap>> {
        let Some(path) = &self.map_file else { return self.map.as_ref().map(TextMap::from_node).transpose() };
        if self.map.is_some() {
            return Err(Diagnostic::error("conflicting-keys", "map and map-file both give the map")
                .at(&path.place)
                .hint("keep one of the two"));
        }
        let bytes = files.read(path, &limits::DATA_BYTES).map_err(|error| error.at(&path.place))?;
        let name = files.locate(path).display().to_string();
        let (text, warning) = files::decode(&bytes, &name)?;
        report.extend(warning);
        TextMap::from_file(&Source::file(name, text)).map(Some)
    }
}
