//! One line of text, bent along the inside of an ellipse.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::marks::{Form, Mark, part_of};
use crate::base::length::Length;
use crate::input::toml::read_with_serde;
use crate::model::frame::Glyph;

/// The ellipse is measured in this many steps.
const STEPS: usize = 720;

/// The line that letters keep their spacing on lies this far above their baseline, in em.
const WAIST: f64 = 0.3;

// The edge that a line of text follows. A doc comment here would go into the schema.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ArcEdge {
    Top,
    Bottom,
}

read_with_serde!(ArcEdge);

/// The way of a line's waist round an ellipse. Its middle is at the edge that the line follows.
pub(super) struct Bow {
    points: Vec<Point>,
    /// How far along the way each point lies.
    distances: Vec<f64>,
    /// How far the waist is below the top of the straight line.
    waist: f64,
}

impl Bow {
    /// The way inside the ellipse of `area`, for a line of this `height` and `baseline` in letters of
    /// `font_size`. There is none if the line is too high for the ellipse.
    pub fn new(
        area: Rect,
        edge: ArcEdge,
        font_size: Length,
        baseline: Length,
        height: Length,
    ) -> Option<Bow> {
        let waist = (baseline - font_size * WAIST).mm();
        let (side, depth) = match edge {
            ArcEdge::Top => (-1.0, waist),
            ArcEdge::Bottom => (1.0, height.mm() - waist),
        };

        let radii = area.size().to_vec2() / 2.0;
        let points = (0..=STEPS).map(|step| {
            let (sine, cosine) = ((step as f64 / STEPS as f64 - 0.5) * TAU).sin_cos();
            let outward = Vec2::new(sine * radii.y, side * cosine * radii.x).normalize();
            area.center() + Vec2::new(sine * radii.x, side * cosine * radii.y) - outward * depth
        });
        let points: Vec<Point> = points.collect();

        let mut distances = vec![0.0];
        for pair in points.windows(2) {
            distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
        }
        (radii.x.min(radii.y) >= height.mm()).then_some(Bow {
            points,
            distances,
            waist,
        })
    }

    pub fn length(&self) -> Length {
        Length::from_mm(self.distances[STEPS])
    }

    /// The `marks` of a straight line that is so `wide`, letter by letter along the way.
    pub fn bend(&self, marks: Vec<Mark>, width: Length) -> Vec<Mark> {
        let start = (self.length() - width).mm() / 2.0;
        let mut bent: Vec<Mark> = marks.into_iter().flat_map(letter_by_letter).collect();

        for mark in &mut bent {
            let middle = mark.reach.start.midpoint(mark.reach.end);
            mark.turn = Some(self.pose(start + middle) * Affine::translate((-middle, -self.waist)));
        }
        bent
    }

    /// The transform that takes the origin to this `distance` along the way, and x along the way.
    fn pose(&self, distance: f64) -> Affine {
        let next = self
            .distances
            .partition_point(|&passed| passed < distance)
            .clamp(1, STEPS);
        let heading = (self.points[next] - self.points[next - 1]).normalize();

        let point = self.points[next - 1] + heading * (distance - self.distances[next - 1]);
        Affine::translate(point.to_vec2()) * Affine::rotate(heading.angle())
    }
}

fn letter_by_letter(mark: Mark) -> Vec<Mark> {
    let Form::Letters(run) = &mark.form else {
        return vec![mark];
    };

    let mut start = 0;
    let letters = Glyph::clusters(&run.glyphs.list).map(|cluster| {
        start += cluster.len();
        Mark::letters(
            part_of(run, start - cluster.len()..start),
            mark.look.clone(),
        )
    });
    letters.collect()
}
