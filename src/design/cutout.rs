//! An area of any shape, as the outline of a piece and the holes in it.

use kurbo::{Affine, BezPath, Point, Shape};

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::base::limits;
use crate::geometry::plane::closed_subpaths;
use crate::geometry::polygons::Polygons;
use crate::geometry::spaces::widest_circle;
use crate::model::outline::{CutShape, Outline};

/// Less than this, in square millimetres, is no area.
const LEAST_AREA: f64 = 0.001;

/// What is cut out of the paper to get one piece.
#[derive(Clone)]
pub(super) struct Cutout {
    pub outline: Outline,
    pub holes: BezPath,
}

impl Cutout {
    pub fn plain(shape: CutShape, size: Size) -> Cutout {
        Cutout {
            outline: Outline::new(shape, size),
            holes: BezPath::new(),
        }
    }

    /// The cut round `area`, moved so that its box is at the origin. The area must hold together.
    pub fn of_area(area: &Polygons) -> Result<Cutout> {
        limits::SHAPE_CORNERS.check(area.edges().count(), "this shape")?;
        let bounds = area.bounds();
        let size = Size::from_rect(bounds);
        if area.area() < LEAST_AREA {
            return Err(no_area());
        }
        if size.width.max(size.height) > limits::LONGEST {
            return Err(Diagnostic::error(
                Code::Limit,
                "this shape is past the limit of 100 m for a length",
            )
            .hint("give it a size"));
        }

        let area = area.transformed(Affine::translate(-bounds.origin().to_vec2()));

        let solid = match <[Polygons; 1]>::try_from(area.visible_parts()) {
            Ok([solid]) => solid,
            Err(parts) => return Err(falls_apart(parts.len())),
        };

        let gaps = solid.without(&area).visible_parts();
        Ok(Cutout {
            holes: gaps.iter().flat_map(Polygons::path).collect(),
            outline: if size.rect().area() - solid.area() < LEAST_AREA {
                Outline::new(CutShape::SQUARE, size)
            } else {
                Outline::free(solid, size)
            },
        })
    }

    /// The cut round what a fill of `path` paints. A single figure keeps its curves.
    pub fn of_path(path: &BezPath, is_even_odd: bool) -> Result<Cutout> {
        let flat = Polygons::of_path(path);
        limits::SHAPE_CORNERS.check(flat.edges().count(), "this shape")?;
        let area = flat.filled(is_even_odd);
        let mut cutout = Cutout::of_area(&area)?;

        let crosses_itself = (flat.area() - area.area()).abs() >= LEAST_AREA;
        if flat.rings().len() == 1 && !crosses_itself && !cutout.outline.is_box() {
            // Straight pieces fall a little short of a curve's furthest points.
            let bounds = path.bounding_box();
            let to_origin = Affine::translate(-bounds.origin().to_vec2());
            let mut curves = to_origin * closed_subpaths(path).flatten().collect::<BezPath>();
            if curves.area() < 0.0 {
                curves = curves.reverse_subpaths();
            }
            cutout.outline = Outline::free(area.transformed(to_origin), Size::from_rect(bounds))
                .with_curves(curves);
        }
        Ok(cutout)
    }

    /// The centre of the largest circle that is clear of its holes, if it has any.
    pub fn middle_between_holes(&self) -> Option<Point> {
        let solid = || self.outline.area().without(&Polygons::of_path(&self.holes));
        (!self.holes.is_empty()).then(|| widest_circle(&solid()).center)
    }

    pub fn size(&self) -> Size {
        self.outline.size()
    }
}

fn no_area() -> Diagnostic {
    Diagnostic::error(Code::BadShape, "this shape has no area")
        .hint("give it at least one cell, or three corners that are not in line")
}

fn falls_apart(parts: usize) -> Diagnostic {
    Diagnostic::error(
        Code::BadShape,
        format!("this shape would fall into {parts} parts"),
    )
    .hint("join them along an edge, not just at a corner; or make a piece of each")
}
