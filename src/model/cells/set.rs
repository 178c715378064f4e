//! All the cells of one board.

use std::sync::OnceLock;

use kurbo::{BezPath, Point, Rect};
use rustc_hash::FxHashMap;

use super::addresses::{AddressSpace, PerCell};
use super::distances::measure_rings;
use super::naming::Naming;
use super::source::CellSource;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::geometry::grid::{Address, Grid};

/// The cells of one board: where each lies, what it is called, and which others it touches.
pub(crate) struct Cells {
    source: Box<dyn CellSource>,
    /// The labels that the layout gives. Without them, the source names the cells.
    naming: Option<Naming>,
    /// Each cell's character in the board's map, if there is a map.
    terrain: Option<PerCell<char>>,
    /// What each label names, filed under its [`search_key`]. It is worked out on first use.
    by_label: OnceLock<FxHashMap<String, Labelled>>,
    /// Each cell's ring. It is worked out on first use.
    rings: OnceLock<PerCell<i32>>,
}

/// What has a certain label.
enum Labelled {
    Cell(Address),
    SeveralCells,
}

impl Cells {
    pub fn new(
        source: Box<dyn CellSource>,
        naming: Option<Naming>,
        terrain: Option<PerCell<char>>,
    ) -> Cells {
        Cells {
            source,
            naming,
            terrain,
            by_label: OnceLock::new(),
            rings: OnceLock::new(),
        }
    }

    /// The geometry of the cells, for questions that have no method here.
    pub fn source(&self) -> &dyn CellSource {
        &*self.source
    }

    /// The lattice that the cells lie on, for the few jobs that need one, such as seams along
    /// edges.
    pub fn lattice(&self) -> Option<&Grid> {
        self.source.lattice()
    }

    // Which cells there are.

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Address> + '_ {
        self.address_space().iter().filter(|&cell| self.has(cell))
    }

    pub fn count(&self) -> usize {
        self.source.count()
    }

    pub fn has(&self, cell: Address) -> bool {
        self.source.has(cell)
    }

    pub fn address_space(&self) -> AddressSpace {
        self.source.address_space()
    }

    /// How many addresses the board spans, whether it has a cell at each or not.
    pub fn address_count(&self) -> usize {
        self.address_space().count()
    }

    /// Takes cells off the board.
    pub fn remove(&mut self, cells: &[Address]) {
        for &cell in cells {
            self.source.remove(cell);
        }

        // Rings are counted from the board's outer edge, which may have moved.
        self.rings = OnceLock::new();
    }

    // What they are called.

    pub fn naming(&self) -> Option<&Naming> {
        self.naming.as_ref()
    }

    /// The cell's label, which is empty for a cell that the labels pass over.
    pub fn label(&self, cell: Address) -> String {
        match &self.naming {
            Some(naming) => naming.label(cell, self.lattice()).unwrap_or_default(),
            None => self.source.name(cell),
        }
    }

    /// The cell's label, if a layout can use that to name this cell and no other.
    pub fn unique_label(&self, cell: Address) -> Option<String> {
        let label = self.label(cell);

        // A colon could be taken for that of a range.
        if label.contains(':') {
            return None;
        }
        match self.find(&label) {
            Ok(Some(found)) if found == cell => Some(label),
            _ => None,
        }
    }

    /// The address that has this label. The board need not have a cell there.
    pub fn find(&self, label: &str) -> Result<Option<Address>> {
        let key = search_key(label);
        let Some(naming) = &self.naming else {
            return Ok(self.source.named(&key));
        };

        let by_label = self.by_label.get_or_init(|| self.index_labels(naming));
        match by_label.get(&key) {
            Some(Labelled::Cell(cell)) => Ok(Some(*cell)),
            Some(Labelled::SeveralCells) => Err(ambiguous_label(label)),
            // The source's names work too, unless they could be mistaken for labels.
            None => match self.source.named(&key) {
                Some(cell) if !naming.has_letters() => Ok(Some(cell)),
                _ => Ok(None),
            },
        }
    }

    fn index_labels(&self, naming: &Naming) -> FxHashMap<String, Labelled> {
        let lattice = self.lattice();
        let mut by_label = FxHashMap::default();

        for cell in self.address_space().iter() {
            if let Some(label) = naming.label(cell, lattice) {
                by_label
                    .entry(search_key(&label))
                    .and_modify(|labelled| *labelled = Labelled::SeveralCells)
                    .or_insert(Labelled::Cell(cell));
            }
        }

        by_label
    }

    // What they are.

    /// Whether the board has a map, which gives each cell a terrain.
    pub fn has_terrain(&self) -> bool {
        self.terrain.is_some()
    }

    /// The cell's character in the board's map.
    pub fn terrain_of(&self, cell: Address) -> Option<char> {
        self.terrain.as_ref()?.get(cell)
    }

    /// The cell's ring, from 0 at the centre of the board.
    pub fn ring_of(&self, cell: Address) -> Option<i32> {
        let rings = self.rings.get_or_init(|| measure_rings(self.source()));
        rings.get(cell)
    }

    // Where they lie.

    /// The box of a typical cell, for summaries.
    pub fn cell_size(&self) -> Size {
        self.source.cell_size()
    }

    /// The size of the box for contents in a typical cell.
    pub fn typical_inner_size(&self) -> Size {
        self.source.inner_size(AddressSpace::FIRST)
    }

    pub fn center(&self, cell: Address) -> Point {
        self.source.center(cell)
    }

    /// The box for the cell's contents.
    pub fn inner_box(&self, cell: Address) -> Rect {
        let size = self.source.inner_size(cell);
        Rect::from_center_size(self.center(cell), size.rect().size())
    }

    /// The corners of the cell's polygon, in order round it.
    pub fn corners(&self, cell: Address) -> Vec<Point> {
        self.source.corners(cell)
    }

    /// The cell as it is drawn, as a closed figure.
    pub fn outline(&self, cell: Address) -> BezPath {
        self.source.outline(cell)
    }

    /// The board's cells that are one step from this one.
    pub fn neighbors(&self, cell: Address) -> Vec<Address> {
        let mut neighbors = Vec::new();
        self.source.add_adjacent(cell, &mut neighbors);
        neighbors.retain(|&other| self.has(other));
        neighbors
    }

    /// The cell that is drawn at a point.
    pub fn locate(&self, point: Point) -> Option<Address> {
        self.source.locate(point)
    }

    /// The outline of all the cells together, as closed figures.
    pub fn silhouette(&self) -> BezPath {
        self.source.silhouette()
    }
}

/// Labels are matched without spaces or letter case.
fn search_key(label: &str) -> String {
    label
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_uppercase)
        .collect()
}

fn ambiguous_label(label: &str) -> Diagnostic {
    let message = format!("several cells are labelled \"{label}\"");
    Diagnostic::error(Code::BadAddress, message).hint("name the one you mean as [row, column]")
}
