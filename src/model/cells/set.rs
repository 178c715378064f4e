//! All the cells of one board.

use std::sync::OnceLock;

use kurbo::{BezPath, Point};
use rustc_hash::FxHashMap;

use super::labels::Naming;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::geometry::grid::{Address, Grid};

/// The cells of one board: where each lies, what it is called, and which others it touches.
pub(crate) struct Cells {
    pub grid: Grid,
    pub naming: Option<Naming>,
    /// By [`Grid::index`]; empty without a map.
    pub terrain: Vec<char>,
    /// A label that several cells share leads to `None`.
    by_label: OnceLock<FxHashMap<String, Option<Address>>>,
    pub rings: OnceLock<Vec<i32>>,
}

/// Labels are matched without spaces or letter case.
fn bare(label: &str) -> String {
    label
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_uppercase)
        .collect()
}

impl Cells {
    pub fn new(grid: Grid, naming: Option<Naming>, terrain: Vec<char>) -> Cells {
        Cells {
            grid,
            naming,
            terrain,
            by_label: OnceLock::new(),
            rings: OnceLock::new(),
        }
    }

    pub fn remove(&mut self, cells: &[Address]) {
        cells.iter().for_each(|&cell| self.grid.remove(cell));
        self.rings.take();
    }

    /// Empty for a cell that the labels pass over.
    pub fn label(&self, cell: Address) -> String {
        self.naming.as_ref().map_or_else(
            || cell.name(),
            |naming| naming.label(&self.grid, cell).unwrap_or_default(),
        )
    }

    /// The cell's label, if that names it and no other.
    pub fn address(&self, cell: Address) -> Option<String> {
        Some(self.label(cell)).filter(|label| {
            !label.contains(':') && self.find(label).is_ok_and(|found| found == Some(cell))
        })
    }

    pub fn terrain_of(&self, cell: Address) -> Option<char> {
        self.terrain.get(self.grid.index(cell)?).copied()
    }

    /// The cell of that name, which may lie outside the board's shape.
    pub fn find(&self, label: &str) -> Result<Option<Address>> {
        let Some(naming) = &self.naming else {
            return Ok(Address::from_name(&bare(label)));
        };
        let all = self.by_label.get_or_init(|| {
            let mut all = FxHashMap::default();
            for (cell, label) in self
                .grid
                .addresses()
                .filter_map(|cell| Some((cell, naming.label(&self.grid, cell)?)))
            {
                all.entry(bare(&label))
                    .and_modify(|first| *first = None)
                    .or_insert(Some(cell));
            }
            all
        });
        match all.get(&bare(label)) {
            Some(None) => Err(Diagnostic::error(
                Code::BadAddress,
                format!("several cells are labelled \"{label}\""),
            )
            .hint("name the one you mean as [row, column]")),
            Some(cell) => Ok(*cell),
            None => Ok(Address::from_name(&bare(label)).filter(|_| !naming.has_letters())),
        }
    }

    /// The lattice that the cells lie on, for the few jobs that need one, such as seams along edges.
    pub fn lattice(&self) -> Option<&Grid> {
        Some(&self.grid)
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Address> + '_ {
        self.grid.cells()
    }

    pub fn count(&self) -> usize {
        self.grid.count()
    }

    /// How many addresses the board spans, whether it has a cell at each or not.
    pub fn address_count(&self) -> usize {
        self.grid.addresses_count()
    }

    pub fn has(&self, cell: Address) -> bool {
        self.grid.has(cell)
    }

    /// The box of a typical cell, for summaries.
    pub fn cell_size(&self) -> Size {
        self.grid.spec().cell
    }

    pub fn center(&self, cell: Address) -> Point {
        self.grid.center(cell)
    }

    /// The corners of the cell's polygon, in order round it.
    pub fn corners(&self, cell: Address) -> Vec<Point> {
        self.grid.corners(cell).collect()
    }

    /// The cell as it is drawn, as a closed figure.
    pub fn outline(&self, cell: Address) -> BezPath {
        let mut path = BezPath::new();
        self.grid.trace(cell, &mut path);
        path
    }

    pub fn neighbors(&self, cell: Address) -> Vec<Address> {
        self.grid.neighbors(cell).collect()
    }

    /// The cell that is drawn at a point.
    pub fn locate(&self, point: Point) -> Option<Address> {
        self.grid.locate(point)
    }

    /// The outline of all the cells together, as closed figures.
    pub fn silhouette(&self) -> BezPath {
        self.grid.silhouette()
    }
}
