//! From a board's keys to its grid.

use kurbo::Vec2;

use super::keys::{BoardKeys, CellShape, GridKind, Shape, Snap, Top};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::select::TextMap;
use crate::geometry::grid::{GridShape, GridSpec, Parity, RectSide, SQRT_3, Tiling};
use crate::input::toml::{Count, Located, Node, Positive};

/// Fails if a key is given that means nothing on this board.
pub(crate) fn refuse<T>(key: &Option<Located<T>>, name: &str, why: &str) -> Result<()> {
    let Some(key) = key else { return Ok(()) };
    Err(
        Diagnostic::error(Code::MisplacedKey, format!("\"{name}\" {why}"))
            .at(&key.place)
            .hint(format!("remove {name}")),
    )
}

fn missing(what: &str, example: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingKey, format!("this board needs {what}"))
        .hint(format!("add {example}"))
}

impl BoardKeys {
    pub(super) fn plan(
        &self,
        pixel: Option<Length>,
        map: Option<&TextMap>,
        place: &Place,
        report: &mut Report,
    ) -> Option<GridSpec> {
        let here = |error: Diagnostic| error.at(place);
        let tiling = report.check(self.tiling().map_err(here))?;
        let cell = report.check(
            self.cell(tiling)
                .and_then(|cell| self.snapped(cell, tiling, pixel))
                .map_err(here),
        );
        let region = report.check(self.region(tiling, map).map_err(here));
        report.check(self.check_fills(tiling));
        Some(GridSpec {
            tiling,
            region: region?,
            cell: cell?,
            gap: self.gap.0,
            round: self.cell_shape == Some(CellShape::Circle),
            cuts: report.check(self.cuts(tiling, region?))?,
            border: self.border.0,
            canvas: report.check(self.canvas().map_err(here))?,
        })
    }

    fn canvas(&self) -> Result<Option<(Size, Vec2)>> {
        let offset = self.offset.as_ref().map_or(Vec2::ZERO, |pair| {
            Vec2::new(pair.0[0].0.mm(), pair.0[1].0.mm())
        });
        match (&self.width, &self.height) {
            (Some(width), Some(height)) => Ok(Some((Size::new(width.0, height.0), offset))),
            (None, None) => {
                refuse(&self.offset, "offset", "needs the board's width and height").map(|()| None)
            }
            (Some(one), None) | (None, Some(one)) => {
                Err(missing("both width and height", "the other one").at(&one.place))
            }
        }
    }

    /// The size of a board without a grid, whose `table` may then hold no key about cells.
    pub(super) fn plain_size(&self, table: &Node) -> Result<Size> {
        let known = [
            "extends",
            "grid",
            "width",
            "height",
            "panels",
            "background",
            "draw",
        ];
        if let Some(stray) = table
            .entries()
            .iter()
            .find(|entry| !known.contains(&&*entry.key))
        {
            return Err(Diagnostic::error(Code::MisplacedKey, format!("\"{}\" needs a grid", stray.key))
                .at(&stray.place)
                .hint(
                    "remove it, or choose a grid; one can be laid over artwork with width, height and offset",
                ));
        }
        Ok(self
            .canvas()?
            .ok_or_else(|| missing("a size", "width and height"))?
            .0)
    }

    fn tiling(&self) -> Result<Tiling> {
        let kind = self.grid.as_ref().ok_or_else(|| {
            missing(
                "a grid",
                "grid = \"hex\", \"square\", \"triangle\" or \"none\"",
            )
        })?;
        if kind.value != GridKind::Hex {
            refuse(&self.top, "top", "is for hexes only")?;
            refuse(&self.shift, "shift", "is for hexes only")?;
            refuse(&self.across_flats, "across-flats", "is for hexes only")?;
            refuse(&self.across_corners, "across-corners", "is for hexes only")?;
        }
        Ok(match kind.value {
            GridKind::Hex if self.top.as_deref() == Some(&Top::Flat) => Tiling::FlatHexes,
            GridKind::Hex => Tiling::PointyHexes,
            GridKind::Triangle => Tiling::Triangles,
            GridKind::Square | GridKind::None => Tiling::Squares,
        })
    }

    fn cell(&self, tiling: Tiling) -> Result<Size> {
        let stretch = if self.cell_width.is_some() {
            "cell-width"
        } else {
            "cell-height"
        };
        // Each with the number of sides that it measures.
        let ways = [
            ("side", self.side.as_ref(), 1.0),
            ("across-flats", self.across_flats.as_ref(), SQRT_3),
            ("across-corners", self.across_corners.as_ref(), 2.0),
            (
                stretch,
                self.cell_width.as_ref().or(self.cell_height.as_ref()),
                SQRT_3 / 2.0,
            ),
        ];
        let mut given: Vec<(&str, &Located<Positive>, f64)> = ways
            .into_iter()
            .filter_map(|(name, key, sides)| Some((name, key?, sides)))
            .collect();
        given.sort_by_key(|(_, key, _)| key.place.line());
        match (&given[..], &self.cell_width, &self.cell_height) {
            ([], _, _) => Err(missing("a cell size", "side = \"20mm\"")),
            ([(first, key, _), (second, other, _), ..], _, _) => Err(Diagnostic::error(
                Code::ConflictingKeys,
                format!("{first} and {second} both give the cell size"),
            )
            .at(&other.place)
            .note(format!("{first} is at {}", key.place))
            .hint("keep one of the two")),
            (_, Some(width), Some(height)) => Ok(Size::new(width.0, height.0)),
            (_, Some(width), None) => {
                Err(missing("cell-height too", "cell-height, or use side").at(&width.place))
            }
            (_, None, Some(height)) if tiling != Tiling::Triangles => {
                Err(missing("cell-width too", "cell-width, or use side").at(&height.place))
            }
            ([(_, key, sides)], _, _) => Ok(tiling.regular(key.0 / *sides)),
        }
    }

    fn snapped(&self, cell: Size, tiling: Tiling, pixel: Option<Length>) -> Result<Size> {
        let Some(snap) = self.snap.as_ref().filter(|snap| snap.value == Snap::EvenPx) else {
            return Ok(cell);
        };
        if !tiling.is_hex() {
            refuse(&self.snap, "snap", "is for hexes only")?;
        }
        let pixel = pixel.ok_or_else(|| {
            Diagnostic::error(Code::NoScale, "\"even-px\" needs the size of a pixel")
                .at(&snap.place)
                .hint("add [scale] with mm-per-px = 1.0 or dpi = 96")
        })?;
        let even = |length: Length| pixel * ((length / pixel).round().max(1.0) / 2.0).ceil() * 2.0;
        Ok(if tiling == Tiling::FlatHexes {
            Size::new(cell.width, even(cell.height))
        } else {
            Size::new(even(cell.width), cell.height)
        })
    }

    fn check_fills(&self, tiling: Tiling) -> Result<()> {
        let fewest = if tiling.is_hex() { 3 } else { 2 };
        let Some(fill) = self
            .fill
            .as_ref()
            .filter(|fill| fill.0.len() != 1 && fill.0.len() < fewest)
        else {
            return Ok(());
        };
        Err(Diagnostic::error(
            Code::ShortList,
            format!("it takes {fewest} colours to keep these cells' neighbours apart"),
        )
        .at(&fill.place)
        .hint("add a colour, or give just one"))
    }

    fn cuts(&self, tiling: Tiling, region: GridShape) -> Result<Vec<RectSide>> {
        let Some(sides) = self.half_cells.as_ref().filter(|sides| !sides.0.is_empty()) else {
            return Ok(vec![]);
        };
        if tiling == Tiling::Squares
            || !matches!(
                region,
                GridShape::Rectangle {
                    rows: 2..,
                    columns: 2..,
                    ..
                }
            )
        {
            refuse(
                &self.half_cells,
                "half-cells",
                "is for rectangles of hexes or triangles, at least 2 by 2",
            )?;
        }
        // Rows of triangles are straight already.
        Ok(sides
            .0
            .iter()
            .copied()
            .filter(|side| tiling.is_hex() || !side.is_horizontal())
            .collect())
    }

    fn region(&self, tiling: Tiling, map: Option<&TextMap>) -> Result<GridShape> {
        let shape = self.shape.as_deref().copied().unwrap_or(Shape::Rectangle);
        if shape != Shape::Rectangle {
            refuse(&self.shift, "shift", "is decided by the shape")?;
            if let (Tiling::Squares, Some(shape)) = (tiling, &self.shape) {
                return Err(Diagnostic::error(
                    Code::MisplacedKey,
                    "squares do not form this shape",
                )
                .at(&shape.place)
                .hint("draw the shape with a map, where . is no cell"));
            }
        }
        let count = |key: &Option<Located<Count>>, name: &str| {
            key.as_ref()
                .map(|count| count.0)
                .ok_or_else(|| missing(name, &format!("{name} = 8")))
        };
        let region = if matches!(shape, Shape::Hexagon | Shape::Triangle) {
            refuse(&self.rows, "rows", "is decided by per-side in this shape")?;
            refuse(
                &self.columns,
                "columns",
                "is decided by per-side in this shape",
            )?;
            let per_side = count(&self.per_side, "per-side")?;
            if shape == Shape::Hexagon {
                GridShape::Hexagon { per_side }
            } else {
                GridShape::Triangle { per_side }
            }
        } else {
            refuse(
                &self.per_side,
                "per-side",
                "is for the shapes \"hexagon\" and \"triangle\"",
            )?;
            let mapped = |key: &Option<Located<Count>>, name: &str, length: usize| match key {
                Some(given) if given.0 as usize != length => Err(Diagnostic::error(
                    Code::BadMap,
                    format!("the map has {length} {name}, not {}", given.0),
                )
                .at(&given.place)
                .hint(format!("remove {name}: the map decides it"))),
                _ => Ok(length as i32),
            };
            let (rows, columns) = match map.map(TextMap::extent) {
                Some((rows, columns)) => (
                    mapped(&self.rows, "rows", rows)?,
                    mapped(&self.columns, "columns", columns)?,
                ),
                None => (count(&self.rows, "rows")?, count(&self.columns, "columns")?),
            };
            let shift = self.shift.as_deref().copied().unwrap_or(Parity::Even);
            match shape {
                Shape::Rhombus => GridShape::Rhombus { rows, columns },
                _ => GridShape::Rectangle {
                    rows,
                    columns,
                    shift,
                },
            }
        };
        let (rows, columns) = region.extent(tiling);
        limits::CELLS.check(rows.saturating_mul(columns), &format!("{rows} × {columns}"))?;
        Ok(region)
    }
}
