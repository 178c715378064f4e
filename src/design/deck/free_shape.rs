//! An outline of the designer's own: from a map of cells, points, path data or an SVG.

use kurbo::{Affine, BezPath, Point, Rect, Shape};
use schemars::JsonSchema;
use serde::Deserialize;

use super::sizes::PieceSize;
use crate::artwork::{NamedShape, Shapes};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::board::Top;
use crate::design::cutout::Cutout;
use crate::design::element::{Extent, Route, path_from_data};
use crate::design::misplaced::refuse_if_given;
use crate::design::select::TextMap;
use crate::geometry::grid::{Grid, GridShape, GridSpec, Parity, Tiling};
use crate::geometry::polygons::Polygons;
use crate::input::template::with_line_breaks;
use crate::input::toml::{Located, Node, Positive, Value, are_alternatives, keys, read_with_serde};
use crate::input::world::World;

const DEFAULT_SIDE: Length = Length::from_mm(20.0);

/// The keys that go together, each list with the one that gives the outline first.
const WAYS: &[&[&str]] = &[
    &["map", "grid", "side", "top"],
    &["points", "smooth"],
    &["d"],
    &["file", "id"],
];

keys! {
    /// An outline of your own.
    #[schemars(rename = "Outline")]
    pub(super) struct FreeShapeKeys {
        /// A character for each cell and . for none, with a line for each row, or / between them.
        map: Option<Located<Node>>,
        /// The cells of the map; squares by default.
        grid: Option<Located<MapGrid>>,
        /// The length of a cell's edge.
        side: Option<Located<Positive>>,
        /// Whether a hex has a corner or an edge at the top.
        top: Option<Located<Top>>,
        /// The corners, as a list of [x, y].
        points: Option<Located<Vec<[Extent; 2]>>>,
        /// A curve through the points.
        smooth: Option<Located<bool>>,
        /// SVG path data: in millimetres, or fitted to the size.
        d: Option<Located<String>>,
        /// An SVG whose closed shapes make the outline.
        file: Option<Located<String>>,
        /// The name of the one object of that file to take.
        id: Option<Located<String>>,
    }

    replaces = replaces;
}

fn replaces(new: &str, old: &str) -> bool {
    are_alternatives(WAYS, new, old)
}

/// The cells that a shape can be made of.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum MapGrid {
    Square,
    Hex,
    Triangle,
}

read_with_serde!(MapGrid);

/// An outline, and where the page of its drawing lies on the piece if it has one.
pub(super) struct FreeShape {
    pub cutout: Cutout,
    pub page: Option<Rect>,
}

impl FreeShapeKeys {
    /// Works out the outline. `size` is the deck's key of that name.
    pub fn shape(
        &self,
        size: &Option<Located<PieceSize>>,
        world: &dyn World,
        report: &mut Report,
    ) -> Result<FreeShape> {
        self.check_together()?;
        let room = size.as_ref().map(|size| size.room());

        let cutout = match (&self.map, &self.points, &self.d, &self.file) {
            (Some(map), None, None, None) => {
                if self.side.is_some() {
                    refuse_if_given(size, "size", "is decided by the map and its side")?;
                }
                self.of_map(map, room).map_err(|error| error.at(&map.place))
            }
            (None, Some(points), None, None) => self
                .of_points(points, room)
                .map_err(|error| error.at(&points.place)),
            (None, None, Some(data), None) => {
                fitted_cutout(&path_from_data(data)?, room).map_err(|error| error.at(&data.place))
            }
            (None, None, None, Some(file)) => {
                return self
                    .of_file(file, room, world, report)
                    .map_err(|error| error.at(&file.place));
            }
            (None, None, None, None) => Err(no_outline()),
            _ => Err(several_outlines()),
        };
        Ok(FreeShape {
            cutout: cutout?,
            page: None,
        })
    }

    fn check_together(&self) -> Result<()> {
        if self.map.is_none() {
            refuse_if_given(&self.grid, "grid", "needs a map")?;
            refuse_if_given(&self.side, "side", "needs a map")?;
        }
        if self.grid.as_deref() != Some(&MapGrid::Hex) {
            refuse_if_given(&self.top, "top", "is for a map of hexes")?;
        }
        if self.points.is_none() {
            refuse_if_given(&self.smooth, "smooth", "needs points")?;
        }
        if self.file.is_none() {
            refuse_if_given(&self.id, "id", "needs a file")?;
        }
        Ok(())
    }

    fn of_map(&self, written: &Node, room: Option<Size>) -> Result<Cutout> {
        let map = TextMap::from_node(&in_lines(written))?;
        limits::SHAPE_CELLS.check(map.rows() * map.columns(), "this map")?;
        let cells = map.cells()?;

        let tiling = match (self.grid.as_deref(), self.top.as_deref()) {
            (Some(MapGrid::Hex), Some(Top::Flat)) => Tiling::FlatHexes,
            (Some(MapGrid::Hex), _) => Tiling::PointyHexes,
            (Some(MapGrid::Triangle), _) => Tiling::Triangles,
            (Some(MapGrid::Square) | None, _) => Tiling::Squares,
        };
        let side = self
            .side
            .as_ref()
            .map_or(DEFAULT_SIDE, |side| side.length());
        let shape = GridShape::Rectangle {
            rows: map.rows() as i32,
            columns: map.columns() as i32,
            shift: Parity::Even,
        };

        let mut grid = Grid::new(GridSpec::plain(tiling, shape, tiling.regular(side)));
        for cell in grid
            .addresses()
            .filter(|cell| cells.binary_search(cell).is_err())
        {
            grid.remove(cell);
        }
        let edge = grid.silhouette();
        Cutout::of_area(
            &Polygons::of_path(&(fitting(edge.bounding_box(), room) * edge)).filled(false),
        )
    }

    fn of_points(&self, spots: &[[Extent; 2]], room: Option<Size>) -> Result<Cutout> {
        limits::SHAPE_CORNERS.check(spots.len(), "this shape")?;
        let point = |[x, y]: &[Extent; 2]| {
            let x = x.within(room.map(Size::width))?;
            let y = y.within(room.map(Size::height))?;
            Some(Point::new(x.mm(), y.mm()))
        };
        let points: Vec<Point> = spots
            .iter()
            .map(point)
            .collect::<Option<_>>()
            .ok_or_else(percent_of_nothing)?;

        let route = Route {
            points: &points,
            is_smooth: self.smooth.as_deref() == Some(&true),
            is_closed: true,
        };
        let has_shares = spots
            .iter()
            .flatten()
            .any(|extent| extent.within(None).is_none());
        fitted_cutout(&route.path(), room.filter(|_| !has_shares))
    }

    fn of_file(
        &self,
        file: &Located<String>,
        room: Option<Size>,
        world: &dyn World,
        report: &mut Report,
    ) -> Result<FreeShape> {
        let name = world.locate(file).display().to_string();
        let shapes = Shapes::read_all(&world.read(file, &limits::SVG_BYTES)?, &name)?;
        if let Some(doubt) = shapes.size_doubt.clone().filter(|_| room.is_none()) {
            report.add(
                doubt
                    .without_hints()
                    .at(&file.place)
                    .hint("give the pieces a size"),
            );
        }

        let chosen = self.chosen_shapes(&shapes, &name)?;
        let boxes = chosen.iter().map(|shape| shape.path.bounding_box());
        let bounds = boxes
            .reduce(|a, b| a.union(b))
            .ok_or_else(|| nothing_closed(&name))?;
        let to_piece = fitting(bounds, room);

        let cutout = match chosen[..] {
            [only] => Cutout::of_path(&(to_piece * &only.path), only.is_even_odd)?,
            _ => {
                let filled = |shape: &&NamedShape| {
                    Polygons::of_path(&(to_piece * &shape.path)).filled(shape.is_even_odd)
                };
                let areas: Vec<Polygons> = chosen.iter().map(filled).collect();
                Cutout::of_area(&areas.iter().collect::<Polygons>().welded())?
            }
        };
        Ok(FreeShape {
            cutout,
            page: Some(to_piece.transform_rect_bbox(shapes.size.rect())),
        })
    }

    fn chosen_shapes<'a>(&self, shapes: &'a Shapes, file: &str) -> Result<Vec<&'a NamedShape>> {
        let Some(id) = &self.id else {
            return Ok(shapes.named.iter().collect());
        };

        let chosen: Vec<&NamedShape> = shapes
            .named
            .iter()
            .filter(|shape| shape.name == id.value)
            .collect();
        if !chosen.is_empty() {
            return Ok(chosen);
        }

        let names = shapes.named.iter().map(|shape| shape.name.as_str());
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        let message = format!("{file} has no closed shape called \"{}\"", id.value);
        Err(Diagnostic::error(Code::UnknownName, message)
            .at(&id.place)
            .suggest(id, &names, "shapes"))
    }
}

/// A map with a line for each row, though a spreadsheet's cell may have it all in one.
fn in_lines(map: &Node) -> Node {
    match map.as_text() {
        Some(text) if text.contains(['/', '\\']) => Node {
            value: Value::Data(with_line_breaks(text).replace('/', "\n").into()),
            place: map.place.clone(),
        },
        _ => map.clone(),
    }
}

fn fitted_cutout(path: &BezPath, room: Option<Size>) -> Result<Cutout> {
    let placed = fitting(path.bounding_box(), room) * path;
    limits::check_page(Size::from_rect(placed.bounding_box()), "this shape")
        .map_err(|error| error.without_hints().hint("give the pieces a smaller size"))?;

    // A figure inside another is a hole, but a star that is drawn in one line is solid.
    let is_even_odd = path.subpaths().count() > 1;
    Cutout::of_path(&placed, is_even_odd)
}

/// Moves `bounds` to the origin, and makes it as large as it can be in `room`, if there is one.
fn fitting(bounds: Rect, room: Option<Size>) -> Affine {
    let scale = room.map(|room| {
        f64::min(
            room.width.mm() / bounds.width(),
            room.height.mm() / bounds.height(),
        )
    });
    Affine::scale(scale.filter(|scale| scale.is_finite()).unwrap_or(1.0))
        * Affine::translate(-bounds.origin().to_vec2())
}

fn no_outline() -> Diagnostic {
    Diagnostic::error(
        Code::MissingKey,
        "this shape does not say what its outline is",
    )
    .hint("give it a map, points, d or a file")
}

fn several_outlines() -> Diagnostic {
    Diagnostic::error(
        Code::ConflictingKeys,
        "this shape has more than one outline",
    )
    .hint("keep one of map, points, d and file")
}

fn percent_of_nothing() -> Diagnostic {
    Diagnostic::error(
        Code::MissingKey,
        "a percentage among these points needs a size",
    )
    .hint("give the pieces a size, or write lengths")
}

fn nothing_closed(file: &str) -> Diagnostic {
    Diagnostic::error(
        Code::BadShape,
        format!("{file} has no closed shape to cut round"),
    )
    .hint("draw the outline as a path and join its ends; a photograph or a text gives none")
}
