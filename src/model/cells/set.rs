//! All the cells of one board.

use std::sync::OnceLock;

use kurbo::{BezPath, Point, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{AddressSpace, PerCell};
use super::arrangement::Arrangement;
use super::data::CellData;
use super::distances::{measure_rings, steps_from};
use super::naming::Naming;
use super::numbering::{Numbering, RunningNumbers};
use super::outward::outward;
use super::source::{CellSource, search_key};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::geometry::grid::{Address, Grid};
use crate::geometry::spaces::ContentBox;

/// The character of a map for a place where the board has no cell.
pub(crate) const NO_CELL: char = '.';

/// The cells of one board: where each lies, what it is called, and which others it touches.
pub(crate) struct Cells {
    source: Box<dyn CellSource>,
    /// The labels that the layout gives. Without them, the source names the cells.
    naming: Option<Naming>,
    /// Each cell's character in the board's map, if there is a map.
    terrain: Option<PerCell<char>>,
    numbering: Numbering,
    data: Option<CellData>,
    /// For each cell that a link ends at, the cells at the other ends.
    links: FxHashMap<Address, Vec<Address>>,
    /// The running numbers. They are worked out on first use.
    numbers: OnceLock<RunningNumbers>,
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
        terrain: Option<PerCell<char>>,
        numbering: Numbering,
    ) -> Cells {
        Cells {
            source,
            naming: None,
            terrain,
            numbering,
            data: None,
            links: FxHashMap::default(),
            numbers: OnceLock::new(),
            by_label: OnceLock::new(),
            rings: OnceLock::new(),
        }
    }

    pub fn set_naming(&mut self, naming: Option<Naming>) {
        self.naming = naming;
        self.by_label = OnceLock::new();
    }

    pub fn set_data(&mut self, data: CellData) {
        self.data = Some(data);
    }

    /// Makes two cells neighbours.
    pub fn link(&mut self, [one, other]: [Address; 2]) {
        self.links.entry(one).or_default().push(other);
        self.links.entry(other).or_default().push(one);
    }

    pub fn arrangement(&self) -> Arrangement {
        self.source.arrangement()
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

    /// Whether the board has this cell, or its map could give it one there.
    pub fn has_place_for(&self, cell: Address) -> bool {
        let is_in_map = self.terrain_of(cell).is_some() && self.source.in_shape(cell);
        is_in_map || self.has(cell)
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
        if label.contains(':') && !self.arrangement().has_names() {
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
            Some(Labelled::SeveralCells) => Err(ambiguous_label(label, self.arrangement())),
            None => Ok(self.source.named(&key).filter(|_| self.keeps_names(naming))),
        }
    }

    /// The source's names work beside the labels, unless they could be mistaken for those.
    fn keeps_names(&self, naming: &Naming) -> bool {
        match self.arrangement() {
            Arrangement::Lattice | Arrangement::Polar => !naming.has_letters(),
            Arrangement::Track => false,
            Arrangement::Places | Arrangement::Regions | Arrangement::Merged => true,
        }
    }

    /// The running numbers. A cell that a rule removes keeps its number, so that no other changes.
    pub fn numbers(&self) -> &RunningNumbers {
        let is_cell = |cell| self.source.in_shape(cell) && self.terrain_of(cell) != Some(NO_CELL);
        self.numbers
            .get_or_init(|| self.numbering.count(self.address_space(), is_cell))
    }

    /// Whether the labels are running numbers.
    pub fn is_numbered(&self) -> bool {
        self.naming.as_ref().is_some_and(Naming::has_numbers)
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

    pub fn data(&self) -> Option<&CellData> {
        self.data.as_ref()
    }

    /// The cell's ring, from 0 at the centre of the board.
    pub fn ring_of(&self, cell: Address) -> Option<i32> {
        if self.arrangement() == Arrangement::Polar {
            return Some(cell.row - 1);
        }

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
        self.content_box(self.source.typical_cell()).size
    }

    pub fn center(&self, cell: Address) -> Point {
        self.source.center(cell)
    }

    /// The box for the cell's contents, about its centre.
    pub fn content_box(&self, cell: Address) -> ContentBox {
        self.source.content_box(cell)
    }

    /// The way out of the board from a cell, and the box for contents that are turned that way.
    pub fn outward(&self, cell: Address) -> (Vec2, ContentBox) {
        outward(self.source(), cell)
    }

    /// The corners of the cell's polygon, in order round it.
    pub fn corners(&self, cell: Address) -> Vec<Point> {
        self.source.corners(cell)
    }

    /// The cell as it is drawn, as a closed figure.
    pub fn outline(&self, cell: Address) -> BezPath {
        let mut path = BezPath::new();
        self.source.trace(cell, &mut path);
        path
    }

    /// The board's cells that are one step from this one, across an edge or along a link.
    pub fn neighbors(&self, cell: Address) -> Vec<Address> {
        let mut neighbors = Vec::new();
        self.add_adjacent(cell, &mut neighbors);

        let mut seen = FxHashSet::default();
        neighbors.retain(|&other| self.has(other) && seen.insert(other));
        neighbors
    }

    /// The steps to each address from the nearest of `starts`, as far as `max_steps`.
    pub fn steps_from(&self, starts: Vec<Address>, max_steps: i32) -> FxHashMap<Address, i32> {
        let add_adjacent = |cell, found: &mut Vec<Address>| self.add_adjacent(cell, found);
        steps_from(self.address_space(), add_adjacent, starts, max_steps)
    }

    fn add_adjacent(&self, cell: Address, found: &mut Vec<Address>) {
        self.source.add_adjacent(cell, found);
        found.extend(self.links.get(&cell).into_iter().flatten());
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

fn ambiguous_label(label: &str, arrangement: Arrangement) -> Diagnostic {
    let message = format!("several cells are labelled \"{label}\"");
    let hint = if arrangement.has_rows() {
        "name the one you mean as [row, column]"
    } else {
        "put {number} or {name} in the format of the labels"
    };
    Diagnostic::error(Code::BadAddress, message).hint(hint)
}
