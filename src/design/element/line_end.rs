//! The keys `from` and `to` of a line, and the way from the one to the other.

use std::f64::consts::PI;

use kurbo::{BezPath, CubicBez, Line, Point, Shape, Vec2};

use super::extent::Spot;
use super::surface::Surface;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::geometry::grid::Compass;
use crate::input::toml::{FromNode, Node, Reader, normalize, schema};
use crate::model::frame::ACCURACY;

/// One end of a line, as a layout writes it.
#[derive(Clone, Copy)]
pub(super) enum LineEnd {
    At(Spot),
    /// The middle of the edge that faces this way.
    Edge(Compass),
    Center,
}

/// An end of a line on one surface.
#[derive(Clone, Copy)]
pub(super) struct PlacedEnd {
    pub point: Point,
    /// If it is on an edge, the way out through that edge.
    pub outward: Option<Vec2>,
}

impl LineEnd {
    pub fn on(self, surface: &Surface) -> Result<PlacedEnd> {
        let (point, outward) = match self {
            LineEnd::At(spot) => (surface.point(spot), None),
            LineEnd::Center => (surface.rim().middle, None),
            LineEnd::Edge(direction) => {
                let edge = surface.rim().edge(direction)?;
                (edge.point, Some(edge.outward))
            }
        };
        Ok(PlacedEnd { point, outward })
    }
}

impl FromNode for LineEnd {
    fn from_node(node: &Node, reader: &Reader) -> Result<LineEnd, Error> {
        let is_word = |text: &&str| text.trim().starts_with(char::is_alphabetic);
        let Some(word) = node.as_text().filter(is_word) else {
            return reader.read(node).map(LineEnd::At);
        };

        if normalize(word) == "center" {
            return Ok(LineEnd::Center);
        }
        match Compass::parse(word.trim()) {
            Some(direction) => Ok(LineEnd::Edge(direction)),
            None => Err(unknown_end(word).into()),
        }
    }
}

schema!(LineEnd, |generator| {
    "anyOf": [
        generator.subschema_for::<Spot>(),
        { "type": "string", "examples": ["n", "ne", "e", "se", "s", "sw", "w", "nw", "center"] },
    ]
});

/// The curve that meets the edge at each end at a right angle. Between two edges of a regular
/// shape, that is an arc of a circle.
pub(super) fn curve_between(start: PlacedEnd, end: PlacedEnd) -> BezPath {
    let half = start.point.distance(end.point) / 2.0;

    let (leaving, arriving) = match (start.outward, end.outward) {
        (Some(first), Some(second)) => {
            let [at_start, at_end] = handle_lengths([start.point, end.point], [-first, -second]);
            (start.point - first * at_start, end.point - second * at_end)
        }
        (Some(outward), None) => (start.point - outward * half, end.point),
        (None, Some(outward)) => (start.point, end.point - outward * half),
        (None, None) => return Line::new(start.point, end.point).to_path(ACCURACY),
    };
    CubicBez::new(start.point, leaving, arriving, end.point).to_path(ACCURACY)
}

/// How far a curve's two handles reach from its `ends`, along these `inward` directions.
fn handle_lengths(ends: [Point; 2], inward: [Vec2; 2]) -> [f64; 2] {
    const NOISE: f64 = 1e-6;

    let chord = ends[1] - ends[0];
    let sine = inward[0].cross(inward[1]);
    let to_crossing = [chord.cross(inward[1]) / sine, chord.cross(inward[0]) / sine];
    if sine.abs() < NOISE || to_crossing.iter().any(|&distance| distance <= 0.0) {
        return [chord.length() / 3.0; 2];
    }

    // The usual share of the way to where the tangents cross, for an arc that turns so far.
    let turn = PI - sine.abs().atan2(inward[0].dot(inward[1]));
    let share = 4.0 / 3.0 * (turn / 4.0).tan() / (turn / 2.0).tan();
    to_crossing.map(|distance| distance * share)
}

fn unknown_end(word: &str) -> Diagnostic {
    Diagnostic::error(Code::UnknownWord, format!("\"{word}\" is not a direction"))
        .hint("use n, ne, e, se, s, sw, w, nw or center, or a point such as [\"5mm\", \"50%\"]")
}
