//! The geometry of a board's cells, from its keys, its map and its data.

use super::form::Form;
use super::free::{drawn_regions, line, perimeter_track, places, polar_board, ring, spiral};
use super::keys::{BoardKeys, CellShape, GridKind};
use super::lattice::LatticeBuilder;
use super::merge::{Merge, cannot_merge};
use crate::base::diagnostics::{Error, Place, Report, Result};
use crate::base::length::Length;
use crate::design::select::TextMap;
use crate::design::sources::Sources;
use crate::input::table::Table;
use crate::model::cells::{CellSource, Cells, Numbering, PerCell};

/// Where the cells lie, and the character of each if the board has a map.
pub(super) struct MappedSource {
    pub source: Box<dyn CellSource>,
    pub terrain: Option<PerCell<char>>,
    /// The cells of the map, if they have been merged into regions.
    pub unmerged: Option<Cells>,
}

/// All that the geometry of a board is built from.
pub(super) struct SourceBuilder<'a> {
    pub keys: &'a BoardKeys,
    pub form: Form,
    pub map: Option<&'a TextMap>,
    pub data: Option<&'a Table>,
    pub sources: Sources<'a>,
    /// Where the board is written.
    pub place: &'a Place,
}

impl SourceBuilder<'_> {
    /// Gives `None` after it has reported an error.
    pub fn build(&self, report: &mut Report) -> Option<MappedSource> {
        let mut source = self.unmapped(report)?;
        let terrain = match self.map {
            Some(map) => Some(report.check(map.lay_over(&mut *source))?),
            None => None,
        };

        match &self.keys.merge {
            Some(merge) if merge.value != Merge::Off => {
                let merged = self.merged(merge.value, source, terrain);
                report.check(merged.map_err(|error| error.at(&merge.place)))
            }
            _ => Some(MappedSource {
                source,
                terrain,
                unmerged: None,
            }),
        }
    }

    /// Each form of grid has an arm here.
    fn unmapped(&self, report: &mut Report) -> Option<Box<dyn CellSource>> {
        let keys = self.keys;
        let grid = match self.form {
            Form::Lattice => return self.lattice(report),
            Form::Perimeter => perimeter_track(keys).map_err(Error::from),
            Form::Ring => ring(keys).map_err(Error::from),
            Form::Spiral => spiral(keys).map_err(Error::from),
            Form::Line => line(keys, report).map_err(Error::from),
            Form::Polar => polar_board(keys).map_err(Error::from),
            Form::Places => places(keys, self.data, self.sources.reader, report),
            Form::Regions => drawn_regions(keys, self.sources.world, report).map_err(Error::from),
        };

        let grid = report.check_all(grid.map_err(|error| error.at(self.place)))?;
        Some(Box::new(grid))
    }

    fn lattice(&self, report: &mut Report) -> Option<Box<dyn CellSource>> {
        let builder = LatticeBuilder {
            keys: self.keys,
            map: self.map,
            pixel: self.sources.reader.pixel,
            place: self.place,
        };

        let grid = match self.keys.grid.as_deref() {
            Some(GridKind::Hex) => builder.hexes(report),
            Some(GridKind::Triangle) => builder.triangles(report),
            _ => builder.squares(report),
        };
        Some(Box::new(grid?))
    }

    fn merged(
        &self,
        merge: Merge,
        source: Box<dyn CellSource>,
        terrain: Option<PerCell<char>>,
    ) -> Result<MappedSource> {
        let Some(terrain) = terrain else {
            return Err(cannot_merge("merge needs a map", "add map or map-file"));
        };

        let has_gap = self.form == Form::Lattice && self.keys.gap.length() > Length::ZERO;
        if has_gap || self.keys.cell_shape == Some(CellShape::Circle) {
            let message = "cells that stand apart cannot be merged";
            return Err(cannot_merge(message, "remove gap and cell-shape"));
        }

        let (grid, terrain_of_regions) = merge.regions(&*source, &terrain)?;
        Ok(MappedSource {
            source: Box::new(grid),
            terrain: Some(terrain_of_regions),
            unmerged: Some(Cells::new(source, Some(terrain), Numbering::starting_at(1))),
        })
    }
}
