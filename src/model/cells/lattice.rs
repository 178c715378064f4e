//! A lattice of hexes, squares or triangles, as a source of cells.

use kurbo::{BezPath, Point, Rect};

use super::addresses::AddressSpace;
use super::arrangement::Arrangement;
use super::source::{CellSource, LabelSpot, Pointing};
use crate::base::length::{Length, Size};
use crate::geometry::grid::{Address, Grid, RectSide, Tiling};
use crate::geometry::spaces::ContentBox;

impl CellSource for Grid {
    fn arrangement(&self) -> Arrangement {
        Arrangement::Lattice
    }

    fn address_space(&self) -> AddressSpace {
        AddressSpace {
            rows: self.rows(),
            columns: self.columns(),
        }
    }

    fn has(&self, cell: Address) -> bool {
        Grid::has(self, cell)
    }

    fn remove(&mut self, cell: Address) {
        Grid::remove(self, cell);
    }

    fn in_shape(&self, cell: Address) -> bool {
        Grid::in_shape(self, cell)
    }

    fn count(&self) -> usize {
        Grid::count(self)
    }

    fn name(&self, cell: Address) -> String {
        cell.name()
    }

    fn named(&self, name: &str) -> Option<Address> {
        Address::from_name(name)
    }

    fn board_size(&self) -> Size {
        self.size()
    }

    fn field(&self) -> Rect {
        Grid::field(self)
    }

    fn border(&self) -> Length {
        self.spec().border
    }

    fn cell_size(&self) -> Size {
        self.spec().cell
    }

    fn silhouette(&self) -> BezPath {
        Grid::silhouette(self)
    }

    fn label_spot(&self) -> LabelSpot {
        match self.spec().tiling {
            Tiling::Triangles => LabelSpot::Center,
            Tiling::PointyHexes | Tiling::FlatHexes | Tiling::Squares => LabelSpot::Top,
        }
    }

    fn lattice(&self) -> Option<&Grid> {
        Some(self)
    }

    fn center(&self, cell: Address) -> Point {
        Grid::center(self, cell)
    }

    fn corners(&self, cell: Address) -> Vec<Point> {
        Grid::corners(self, cell).collect()
    }

    fn trace(&self, cell: Address, path: &mut BezPath) {
        Grid::trace(self, cell, path);
    }

    fn bounds(&self, cell: Address) -> Rect {
        Grid::bounds(self, cell)
    }

    fn content_box(&self, _: Address) -> ContentBox {
        ContentBox {
            size: self.spec().tiling.inscribed(self.spec().cell),
            is_filled: self.spec().fills_box(),
        }
    }

    fn pointing(&self, cell: Address) -> Option<Pointing> {
        if self.spec().tiling != Tiling::Triangles {
            return None;
        }

        if self.has_edge_facing(cell, RectSide::Bottom) {
            Some(Pointing::Up)
        } else {
            Some(Pointing::Down)
        }
    }

    fn shape_number(&self, cell: Address) -> usize {
        match self.pointing(cell) {
            None | Some(Pointing::Up) => 0,
            Some(Pointing::Down) => 1,
        }
    }

    fn add_adjacent(&self, cell: Address, found: &mut Vec<Address>) {
        found.extend(self.edges(cell).map(|edge| edge.beyond));
    }

    fn add_touching(&self, cell: Address, found: &mut Vec<Address>) {
        found.extend(self.touching(cell));
    }

    fn is_outer(&self, cell: Address) -> bool {
        self.edges(cell).any(|edge| !self.has(edge.beyond))
    }

    fn locate(&self, point: Point) -> Option<Address> {
        Grid::locate(self, point)
    }

    fn cells_in(&self, area: Rect) -> Vec<Address> {
        Grid::cells_in(self, area).collect()
    }

    fn reaches_into(&self, area: Rect) -> bool {
        Grid::cells_in(self, area).any(|cell| self.reaches(cell, area))
    }
}

/// Whether each row zigzags, because every other column is pushed down by half a cell.
pub(super) fn rows_zigzag(grid: &Grid) -> bool {
    grid.spec().tiling == Tiling::FlatHexes
}

/// Whether each column zigzags, because every other row is pushed right by half a cell.
pub(super) fn columns_zigzag(grid: &Grid) -> bool {
    grid.spec().tiling == Tiling::PointyHexes
}
