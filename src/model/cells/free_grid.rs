//! Spaces that lie on no lattice, as a source of cells.

use kurbo::{BezPath, Point, Rect, Shape, Vec2};
use rustc_hash::FxHashMap;

use super::addresses::AddressSpace;
use super::arrangement::Arrangement;
use super::source::{CellBorder, CellSource, search_key};
use crate::base::length::{Length, Size};
use crate::geometry::box_index::BoxIndex;
use crate::geometry::grid::Address;
use crate::geometry::plane::share_area;
use crate::geometry::polygons::Polygons;
use crate::geometry::spaces::{ContentBox, Space, Spaces};

/// The address that a step off the board leads to.
const BEYOND_RIM: Address = Address::new(0, 0);

/// The board that spaces lie on.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub size: Size,
    /// The part of the board that is for the spaces.
    pub field: Rect,
    pub border: Length,
}

/// Cells that each have an outline of their own.
pub(crate) struct FreeGrid {
    arrangement: Arrangement,
    ground: Ground,
    spaces: Spaces,
    address_space: AddressSpace,
    /// The position of each row's first space, and then the count of all.
    row_starts: Vec<usize>,
    /// What is known of each space, in their order.
    entries: Vec<Entry>,
    boxes: BoxIndex,
    /// The cell that has each name, filed under its [`search_key`].
    by_name: FxHashMap<String, Address>,
    /// The position of a space of middling size.
    typical: usize,
}

/// What is known of one space, besides its geometry.
struct Entry {
    address: Address,
    name: String,
    bounds: Rect,
    neighbors: Vec<usize>,
    borders: Vec<usize>,
    is_removed: bool,
}

impl FreeGrid {
    /// One row of `spaces` with these `names`. There is at least one.
    pub fn named(
        arrangement: Arrangement,
        spaces: Spaces,
        names: Vec<String>,
        ground: Ground,
    ) -> FreeGrid {
        let mut grid = FreeGrid::new(arrangement, spaces, &[names.len()], ground);
        for (entry, name) in grid.entries.iter_mut().zip(names) {
            grid.by_name.insert(search_key(&name), entry.address);
            entry.name = name;
        }
        grid
    }

    /// Rings with so many `sectors` each, which are named as the cells of a lattice are.
    pub fn polar(spaces: Spaces, sectors: &[usize], ground: Ground) -> FreeGrid {
        let mut grid = FreeGrid::new(Arrangement::Polar, spaces, sectors, ground);
        for entry in &mut grid.entries {
            entry.name = entry.address.name();
            grid.by_name.insert(entry.name.clone(), entry.address);
        }
        grid
    }

    /// Lets a further `name` stand for the space at `position`, unless a space has that name.
    pub fn add_alias(&mut self, name: &str, position: usize) {
        let address = self.entries[position].address;
        self.by_name.entry(search_key(name)).or_insert(address);
    }

    fn new(
        arrangement: Arrangement,
        spaces: Spaces,
        row_lengths: &[usize],
        ground: Ground,
    ) -> FreeGrid {
        let mut row_starts = vec![0];
        let mut addresses = Vec::new();
        for (row, &length) in (1..).zip(row_lengths) {
            addresses.extend((1..=length as i32).map(|column| Address::new(row, column)));
            row_starts.push(addresses.len());
        }

        let entries = entries_of(&spaces, addresses);
        FreeGrid {
            arrangement,
            ground,
            address_space: AddressSpace {
                rows: row_lengths.len() as i32,
                columns: row_lengths.iter().max().map_or(0, |&most| most as i32),
            },
            row_starts,
            boxes: BoxIndex::new(entries.iter().map(|entry| entry.bounds)),
            entries,
            by_name: FxHashMap::default(),
            typical: middling(&spaces.list),
            spaces,
        }
    }

    fn position(&self, cell: Address) -> Option<usize> {
        if !self.address_space.contains(cell) {
            return None;
        }
        let position = self.row_starts[cell.row as usize - 1] + cell.column as usize - 1;
        (position < self.row_starts[cell.row as usize]).then_some(position)
    }

    fn entry(&self, cell: Address) -> Option<&Entry> {
        Some(&self.entries[self.position(cell)?])
    }

    /// An address that has no space stands for the typical one.
    fn space(&self, cell: Address) -> &Space {
        &self.spaces.list[self.position(cell).unwrap_or(self.typical)]
    }
}

fn entries_of(spaces: &Spaces, addresses: Vec<Address>) -> Vec<Entry> {
    let entries = spaces
        .list
        .iter()
        .zip(addresses)
        .map(|(space, address)| Entry {
            address,
            name: String::new(),
            bounds: space.outline.bounding_box(),
            neighbors: Vec::new(),
            borders: Vec::new(),
            is_removed: false,
        });
    let mut entries: Vec<Entry> = entries.collect();

    for (index, border) in spaces.borders.iter().enumerate() {
        entries[border.inside].borders.push(index);
        if let Some(outside) = border.outside.filter(|&other| other != border.inside) {
            entries[outside].borders.push(index);
        }
    }
    for &[one, other] in spaces.neighbors.iter().filter(|[one, other]| one != other) {
        entries[one].neighbors.push(other);
        entries[other].neighbors.push(one);
    }
    for entry in &mut entries {
        entry.neighbors.sort_unstable();
        entry.neighbors.dedup();
    }
    entries
}

/// The position of the space that has as many roomier ones as less roomy ones.
fn middling(spaces: &[Space]) -> usize {
    let room = |position: usize| spaces[position].own_box().size.rect().area();

    let mut positions: Vec<usize> = (0..spaces.len()).collect();
    positions.sort_by(|&a, &b| room(a).total_cmp(&room(b)));
    positions[(positions.len() - 1) / 2]
}

impl CellSource for FreeGrid {
    fn arrangement(&self) -> Arrangement {
        self.arrangement
    }

    fn address_space(&self) -> AddressSpace {
        self.address_space
    }

    fn has(&self, cell: Address) -> bool {
        self.entry(cell).is_some_and(|entry| !entry.is_removed)
    }

    fn remove(&mut self, cell: Address) {
        if let Some(position) = self.position(cell) {
            self.entries[position].is_removed = true;
        }
    }

    fn in_shape(&self, cell: Address) -> bool {
        self.position(cell).is_some()
    }

    fn count(&self) -> usize {
        self.entries.iter().filter(|one| !one.is_removed).count()
    }

    fn name(&self, cell: Address) -> String {
        let entry = self.entry(cell);
        entry.map(|entry| entry.name.clone()).unwrap_or_default()
    }

    fn named(&self, name: &str) -> Option<Address> {
        self.by_name.get(name).copied()
    }

    fn board_size(&self) -> Size {
        self.ground.size
    }

    fn field(&self) -> Rect {
        self.ground.field
    }

    fn border(&self) -> Length {
        self.ground.border
    }

    fn typical_cell(&self) -> Address {
        self.entries[self.typical].address
    }

    fn cell_size(&self) -> Size {
        if self.arrangement.is_of_areas() {
            Size::from_rect(self.entries[self.typical].bounds)
        } else {
            self.spaces.list[self.typical].own_box().size
        }
    }

    fn silhouette(&self) -> BezPath {
        let mut path = BezPath::new();
        for entry in self.entries.iter().filter(|entry| !entry.is_removed) {
            self.trace(entry.address, &mut path);
        }
        path
    }

    fn center(&self, cell: Address) -> Point {
        self.space(cell).center
    }

    fn corners(&self, cell: Address) -> Vec<Point> {
        Polygons::of_path(&self.space(cell).outline).largest_ring()
    }

    fn trace(&self, cell: Address, path: &mut BezPath) {
        path.extend(self.space(cell).outline.iter());
    }

    fn bounds(&self, cell: Address) -> Rect {
        self.entry(cell).map_or(Rect::ZERO, |entry| entry.bounds)
    }

    fn content_box(&self, cell: Address) -> ContentBox {
        self.space(cell).upright
    }

    fn facing(&self, cell: Address) -> Option<(Vec2, ContentBox)> {
        self.space(cell).facing
    }

    fn shape_number(&self, cell: Address) -> usize {
        match self.arrangement {
            Arrangement::Places => 0,
            _ => self.position(cell).unwrap_or_default(),
        }
    }

    fn borders(&self, cell: Address) -> Vec<CellBorder<'_>> {
        let Some(position) = self.position(cell) else {
            return Vec::new();
        };

        let borders = self.entries[position].borders.iter().map(|&number| {
            let border = &self.spaces.borders[number];
            let is_reversed = border.inside != position;
            let other = if is_reversed {
                Some(border.inside)
            } else {
                border.outside
            };

            CellBorder {
                number,
                line: &border.line,
                is_reversed,
                beyond: other.map_or(BEYOND_RIM, |other| self.entries[other].address),
            }
        });
        borders.collect()
    }

    fn add_adjacent(&self, cell: Address, found: &mut Vec<Address>) {
        let Some(entry) = self.entry(cell) else {
            return;
        };

        let neighbors = entry.neighbors.iter();
        found.extend(neighbors.map(|&other| self.entries[other].address));
        if self.space(cell).is_outer {
            found.push(BEYOND_RIM);
        }
    }

    fn locate(&self, point: Point) -> Option<Address> {
        let near = self.cells_in(Rect::from_points(point, point)).into_iter();
        let distance = |cell: Address| self.center(cell).distance(point);

        // Places may overlap, and so may regions by a slip of the pen.
        near.filter(|&cell| self.space(cell).outline.contains(point))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    fn cells_in(&self, area: Rect) -> Vec<Address> {
        let near = self.boxes.meeting(area).into_iter();
        near.map(|position| &self.entries[position])
            .filter(|entry| !entry.is_removed)
            .map(|entry| entry.address)
            .collect()
    }

    /// The paper between the spaces holds them together, so it is wanted too.
    fn reaches_into(&self, area: Rect) -> bool {
        share_area(self.ground.field, area)
    }
}
