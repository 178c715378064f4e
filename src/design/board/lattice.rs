//! From a board's keys to a lattice of hexes, squares or triangles.

use super::canvas::{given_size, grid_offset};
use super::cell_size::{CellSize, given_cell_size};
use super::faults::{board_needs, too_few_fills};
use super::keys::{BoardKeys, CellShape, Shape, Snap, Top};
use super::shape::given_shape;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::misplaced::{misplaced_key, refuse_if_given};
use crate::design::select::TextMap;
use crate::geometry::grid::{Grid, GridCanvas, GridShape, GridSpec, RectSide, Tiling};

const HEXES_ONLY: &str = "is for hexes only";

/// All that a lattice is built from. Its methods give `None` after they have reported an error.
pub(super) struct LatticeBuilder<'a> {
    pub keys: &'a BoardKeys,
    pub map: Option<&'a TextMap>,
    /// The size of `1px`, if the layout gives one.
    pub pixel: Option<Length>,
    /// Where the board is written, for errors about a key that is missing.
    pub place: &'a Place,
}

impl LatticeBuilder<'_> {
    pub fn hexes(&self, report: &mut Report) -> Option<Grid> {
        match self.keys.top.as_deref() {
            Some(Top::Flat) => self.build(Tiling::FlatHexes, report),
            Some(Top::Pointy) | None => self.build(Tiling::PointyHexes, report),
        }
    }

    pub fn squares(&self, report: &mut Report) -> Option<Grid> {
        report.check(self.refuse_hex_keys())?;
        self.build(Tiling::Squares, report)
    }

    pub fn triangles(&self, report: &mut Report) -> Option<Grid> {
        report.check(self.refuse_hex_keys())?;
        self.build(Tiling::Triangles, report)
    }

    fn refuse_hex_keys(&self) -> Result<()> {
        refuse_if_given(&self.keys.top, "top", HEXES_ONLY)?;
        refuse_if_given(&self.keys.shift, "shift", HEXES_ONLY)?;
        refuse_if_given(&self.keys.across_flats, "across-flats", HEXES_ONLY)?;
        refuse_if_given(&self.keys.across_corners, "across-corners", HEXES_ONLY)
    }

    fn build(&self, tiling: Tiling, report: &mut Report) -> Option<Grid> {
        // These three do not depend on each other, so a mistake in one hides none in the others.
        let cell = self.check(self.cell_box(tiling), report);
        let shape = self.check(self.shape(tiling), report);
        self.check(self.check_fill_count(tiling), report);
        let cell = cell?;
        let shape = shape?;

        let cuts = self.check(self.cut_sides(tiling, shape), report)?;
        let canvas = self.check(self.canvas(), report)?;

        Some(Grid::new(GridSpec {
            tiling,
            shape,
            cell,
            gap: self.keys.gap.length(),
            is_round: self.keys.cell_shape == Some(CellShape::Circle),
            cuts,
            border: self.keys.border.length(),
            canvas,
        }))
    }

    /// Reports an error, at the board if it has no place of its own.
    fn check<T>(&self, result: Result<T>, report: &mut Report) -> Option<T> {
        report.check(result.map_err(|error| error.at(self.place)))
    }

    fn cell_box(&self, tiling: Tiling) -> Result<Size> {
        let cell = match given_cell_size(self.keys)? {
            CellSize::Box(size) => size,
            CellSize::Side(side) => tiling.regular(side),
            CellSize::TriangleHeight { side, .. } if tiling == Tiling::Triangles => {
                tiling.regular(side)
            }
            CellSize::TriangleHeight { place, .. } => {
                return Err(board_needs("cell-width too", "cell-width, or use side").at(&place));
            }
        };

        match &self.keys.snap {
            Some(snap) if snap.value == Snap::EvenPx => self.snapped(cell, tiling, &snap.place),
            _ => Ok(cell),
        }
    }

    /// Makes a hex an even number of pixels across its flats, so that half a hex is whole pixels.
    fn snapped(&self, mut cell: Size, tiling: Tiling, snap_place: &Place) -> Result<Size> {
        let across_flats = match tiling {
            Tiling::PointyHexes => &mut cell.width,
            Tiling::FlatHexes => &mut cell.height,
            Tiling::Triangles | Tiling::Squares => {
                return Err(misplaced_key("snap", HEXES_ONLY, snap_place));
            }
        };
        let pixel = self.pixel.ok_or_else(|| snap_needs_scale(snap_place))?;

        let whole_pixels = (*across_flats / pixel).round().max(1.0);
        *across_flats = pixel * (whole_pixels / 2.0).ceil() * 2.0;
        Ok(cell)
    }

    fn shape(&self, tiling: Tiling) -> Result<GridShape> {
        if tiling == Tiling::Squares
            && let Some(shape) = &self.keys.shape
            && matches!(
                shape.value,
                Shape::Rhombus | Shape::Hexagon | Shape::Triangle
            )
        {
            return Err(no_shape_for_squares(&shape.place));
        }

        let shape = given_shape(self.keys, self.map)?;
        let (rows, columns) = shape.extent(tiling);
        limits::CELLS.check(rows.saturating_mul(columns), &format!("{rows} × {columns}"))?;
        Ok(shape)
    }

    /// Fails for a list of fills that is too short to keep neighbours apart.
    fn check_fill_count(&self, tiling: Tiling) -> Result<()> {
        let Some(fills) = &self.keys.fill else {
            return Ok(());
        };

        // At a corner of a hex, three cells meet that are all each other's neighbours.
        let needed = if tiling.is_hex() { 3 } else { 2 };
        let count = fills.len();
        if count != 1 && count < needed {
            return Err(too_few_fills(needed, &fills.place));
        }
        Ok(())
    }

    /// The sides that `half-cells` cuts.
    fn cut_sides(&self, tiling: Tiling, shape: GridShape) -> Result<Vec<RectSide>> {
        let half_cells = match &self.keys.half_cells {
            Some(half_cells) if !half_cells.sides.is_empty() => half_cells,
            _ => return Ok(Vec::new()),
        };

        let can_be_cut = match shape {
            GridShape::Rectangle { rows, columns, .. } => rows >= 2 && columns >= 2,
            _ => false,
        };
        if tiling == Tiling::Squares || !can_be_cut {
            let reason = "is for rectangles of hexes or triangles, at least 2 by 2";
            return Err(misplaced_key("half-cells", reason, &half_cells.place));
        }

        // Rows of triangles are straight already.
        let mut sides = half_cells.sides.clone();
        if tiling == Tiling::Triangles {
            sides.retain(|side| !side.is_horizontal());
        }
        Ok(sides)
    }

    /// The board's size and where the grid lies on it, unless the cells decide the size.
    fn canvas(&self) -> Result<Option<GridCanvas>> {
        let Some(size) = given_size(self.keys)? else {
            return Ok(None);
        };
        let offset = grid_offset(self.keys);
        Ok(Some(GridCanvas { size, offset }))
    }
}

fn snap_needs_scale(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::NoScale, "\"even-px\" needs the size of a pixel")
        .at(place)
        .hint("add [scale] with mm-per-px = 1.0 or dpi = 96")
}

fn no_shape_for_squares(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, "squares do not form this shape")
        .at(place)
        .hint("draw the shape with a map, where . is no cell")
}
