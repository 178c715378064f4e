//! The edges of a cell or piece, which a line can name by the points of the compass.

use std::f64::consts::FRAC_1_SQRT_2;

use kurbo::{Point, Rect, Vec2};

use crate::base::diagnostics::{Code, Diagnostic, Result, listed};
use crate::geometry::grid::Compass;
use crate::model::outline::{CutShape, Outline};

/// The boundary of a surface.
#[derive(Clone)]
pub(super) struct Rim {
    shape: RimShape,
    /// Where a line to `"center"` ends, and what a tile turns about.
    pub middle: Point,
}

#[derive(Clone)]
enum RimShape {
    Box(Rect),
    /// The corners, in order round it.
    Polygon(Vec<Point>),
    /// The ellipse in this box. It has an edge in each of the eight directions.
    Ellipse(Rect),
}

/// The middle of one edge.
#[derive(Clone, Copy)]
pub(super) struct EdgePoint {
    pub point: Point,
    /// The way out through the edge, at a right angle to it and 1 mm long.
    pub outward: Vec2,
}

impl Rim {
    pub fn of_box(area: Rect) -> Rim {
        Rim {
            shape: RimShape::Box(area),
            middle: area.center(),
        }
    }

    pub fn of_ellipse(area: Rect) -> Rim {
        Rim {
            shape: RimShape::Ellipse(area),
            middle: area.center(),
        }
    }

    /// The rim of a cell with these `corners` about the origin.
    pub fn of_cell(corners: Vec<Point>) -> Rim {
        Rim {
            shape: RimShape::Polygon(corners),
            middle: Point::ZERO,
        }
    }

    pub fn of_piece(outline: &Outline) -> Rim {
        let area = outline.size().rect();
        let shape = match outline.shape() {
            CutShape::Rectangle { .. } => RimShape::Box(area),
            CutShape::Ellipse => RimShape::Ellipse(area),
            CutShape::Hex { .. } | CutShape::Triangle | CutShape::Free => {
                let steps = outline.path().into_iter();
                RimShape::Polygon(steps.filter_map(|step| step.end_point()).collect())
            }
        };

        Rim {
            shape,
            middle: outline.middle(),
        }
    }

    pub fn is_box(&self) -> bool {
        matches!(self.shape, RimShape::Box(_))
    }

    pub fn moved(&self, by: Vec2) -> Rim {
        let shape = match &self.shape {
            RimShape::Box(area) => RimShape::Box(*area + by),
            RimShape::Ellipse(area) => RimShape::Ellipse(*area + by),
            RimShape::Polygon(corners) => {
                RimShape::Polygon(corners.iter().map(|&corner| corner + by).collect())
            }
        };

        Rim {
            shape,
            middle: self.middle + by,
        }
    }

    /// The middle of the edge that faces `direction`. Fails if there is none.
    pub fn edge(&self, direction: Compass) -> Result<EdgePoint> {
        let edges = match &self.shape {
            RimShape::Box(Rect { x0, y0, x1, y1 }) => {
                let corners = [(*x0, *y0), (*x1, *y0), (*x1, *y1), (*x0, *y1)];
                self.polygon_edges(&corners.map(Point::from))
            }
            RimShape::Polygon(corners) => self.polygon_edges(corners),
            RimShape::Ellipse(area) => return Ok(ellipse_edge(*area, direction)),
        };

        let facing = |edge: &EdgePoint| Compass::of(edge.outward);
        match edges.iter().find(|edge| facing(edge) == direction) {
            Some(edge) => Ok(*edge),
            None => Err(no_such_edge(direction, edges.iter().map(facing))),
        }
    }

    fn polygon_edges(&self, corners: &[Point]) -> Vec<EdgePoint> {
        let next_corners = corners.iter().cycle().skip(1);

        let edges = corners.iter().zip(next_corners).map(|(&start, &end)| {
            let point = start.midpoint(end);
            let across = (end - start).normalize().turn_90();
            let is_outward = across.dot(point - self.middle) >= 0.0;
            let outward = if is_outward { across } else { -across };
            EdgePoint { point, outward }
        });
        edges.filter(|edge| edge.outward.is_finite()).collect()
    }
}

fn ellipse_edge(area: Rect, direction: Compass) -> EdgePoint {
    let mut step = direction.step();
    if step.x != 0.0 && step.y != 0.0 {
        step *= FRAC_1_SQRT_2;
    }

    let radii = area.size() / 2.0;
    EdgePoint {
        point: area.center() + Vec2::new(step.x * radii.width, step.y * radii.height),
        outward: Vec2::new(step.x * radii.height, step.y * radii.width).normalize(),
    }
}

fn no_such_edge(direction: Compass, possible: impl Iterator<Item = Compass>) -> Diagnostic {
    let message = format!("there is no edge to the \"{}\" here", direction.name());
    let choices = possible.map(Compass::name).chain(["center"]);
    Diagnostic::error(Code::BadAddress, message).hint(format!("use {}", listed(choices, "or")))
}
