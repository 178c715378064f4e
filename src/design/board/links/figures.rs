//! Links that are more than a plain line: the rungs of a ladder, and the body of a snake.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use kurbo::{BezPath, Circle, Point, Shape};

use crate::base::length::Length;
use crate::geometry::course::Course;
use crate::geometry::plane::polygon;
use crate::model::frame::ACCURACY;

/// The straight pieces along each side of one wave.
const STEPS_PER_WAVE: usize = 48;

/// A wave swings this share of its length to each side.
const SWING: f64 = 0.14;

/// The bars across `reach` of a `course`, which are `breadth` long and about `pitch` apart.
pub(super) fn rungs(course: &Course, reach: Range<f64>, breadth: Length, pitch: Length) -> BezPath {
    let length = reach.end - reach.start;
    let count = (length / pitch.mm()).round().max(1.0);

    let mut path = BezPath::new();
    for index in 0..count as usize {
        let pose = course.pose(reach.start + length * (index as f64 + 0.5) / count);
        path.move_to(pose.beside(breadth.mm() / 2.0));
        path.line_to(pose.beside(-breadth.mm() / 2.0));
    }
    path
}

/// A body that winds along one lane of a course, from a round head to a pointed tail.
pub(super) struct Snake<'a> {
    pub course: &'a Course,
    pub reach: Range<f64>,
    /// How far to the left of the course its lane lies.
    pub offset: f64,
    pub width: Length,
    pub waves: usize,
}

impl Snake<'_> {
    /// Its outline, to be filled.
    pub fn body(&self) -> BezPath {
        let steps = self.waves * STEPS_PER_WAVE;
        let shares = (0..=steps).map(|step| step as f64 / steps as f64);

        let left = shares.clone().map(|share| self.flank(share, 1.0));
        let right = shares.rev().map(|share| self.flank(share, -1.0));
        let mut body = polygon(left.chain(right));
        if body.area() < 0.0 {
            body = body.reverse_subpaths();
        }

        body.extend(Circle::new(self.spine(0.0), self.width.mm() * 0.8).path_elements(ACCURACY));
        body
    }

    /// The eyes in its head.
    pub fn eyes(&self) -> BezPath {
        let pose = self.course.pose(self.reach.start);
        let width = self.width.mm();

        let eyes = [0.35, -0.35].into_iter().flat_map(|side| {
            let center = pose.beside(self.offset + side * width) - pose.heading * width * 0.2;
            Circle::new(center, width * 0.16).path_elements(ACCURACY)
        });
        eyes.collect()
    }

    /// How far it may lie to each side of its lane.
    pub fn swing(&self) -> f64 {
        (self.reach.end - self.reach.start) / self.waves as f64 * SWING
    }

    /// The middle of the body, at a `share` of its length. The waves die down towards both ends.
    fn spine(&self, share: f64) -> Point {
        let wave = (share * TAU * self.waves as f64).sin() * (share * PI).sin().abs().sqrt();
        let distance = self.reach.start + (self.reach.end - self.reach.start) * share;
        self.course
            .pose(distance)
            .beside(self.offset + wave * self.swing())
    }

    fn flank(&self, share: f64, side: f64) -> Point {
        const NEAR: f64 = 1e-4;

        let ahead = self.spine((share + NEAR).min(1.0)) - self.spine((share - NEAR).max(0.0));
        let half_width = self.width.mm() / 2.0 * (1.0 - share.powi(3));
        self.spine(share) + ahead.normalize().turn_90() * half_width * side
    }
}
