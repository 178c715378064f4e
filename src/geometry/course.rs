//! A line of straight stretches and arcs, along which tracks and links are laid.
//!
//! A line beside such a course is made of straight stretches and arcs too, so the edges of a track
//! are exact. Distances run along the course, and offsets to the left of it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use kurbo::{BezPath, CubicBez, Line, PathSeg, Point, Vec2};

/// A length or an angle this small comes from rounding.
const NOISE: f64 = 1e-9;

/// A line without corners.
#[derive(Clone)]
pub(crate) struct Course {
    /// There is at least one.
    stretches: Vec<Stretch>,
}

/// A straight part of a course, or an arc.
#[derive(Clone, Copy)]
struct Stretch {
    start: Pose,
    /// How far along the course it starts.
    distance: f64,
    length: f64,
    /// One over the radius. It is positive for a turn to the right, and 0 if it runs straight.
    curvature: f64,
}

/// A point, and the way that a course runs there.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub point: Point,
    /// It is 1 long.
    pub heading: Vec2,
}

impl Pose {
    pub fn left(self) -> Vec2 {
        Vec2::new(self.heading.y, -self.heading.x)
    }

    /// The point that lies `offset` to the left.
    pub fn beside(self, offset: f64) -> Point {
        self.point + self.left() * offset
    }

    /// The pose on a clockwise circle about the origin, so many `radians` from its top.
    fn on_circle(radius: f64, radians: f64) -> Pose {
        Pose {
            point: (Vec2::from_angle(radians - FRAC_PI_2) * radius).to_point(),
            heading: Vec2::from_angle(radians),
        }
    }
}

/// The tightest bend of a course.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    pub radius: f64,
    pub point: Point,
}

impl Course {
    /// A clockwise circle about the origin, which starts so many `radians` from its top.
    pub fn circle(radius: f64, radians: f64) -> Course {
        Course::starting(Pose::on_circle(radius, radians), TAU * radius, 1.0 / radius)
    }

    /// The arc between two different points, whose middle lies `bend` to the left of the straight way.
    pub fn between(from: Point, to: Point, bend: f64) -> Course {
        let chord = to - from;
        let half_turn = 2.0 * (2.0 * bend / chord.length()).atan();
        let start = Pose {
            point: from,
            heading: Vec2::from_angle(chord.angle() - half_turn),
        };

        if half_turn.abs() < NOISE {
            return Course::starting(start, chord.length(), 0.0);
        }
        let curvature = 2.0 * half_turn.sin() / chord.length();
        Course::starting(start, 2.0 * half_turn / curvature, curvature)
    }

    /// A clockwise spiral of quarter circles, from the outside in. Its turns are `pitch` apart, and
    /// it ends on a bend of the `least_radius`. It starts so many `radians` from its top.
    pub fn spiral(length: f64, pitch: f64, least_radius: f64, radians: f64) -> Course {
        let mut radius = least_radius;
        let mut left = length;
        let mut arcs = Vec::new();
        while left > NOISE {
            let quarter = left.min(radius * FRAC_PI_2);
            arcs.push((quarter, radius));
            left -= quarter;
            radius += pitch / 4.0;
        }

        let (outermost, radius) = arcs.pop().unwrap_or((length, radius));
        let mut course =
            Course::starting(Pose::on_circle(radius, radians), outermost, 1.0 / radius);
        for (length, radius) in arcs.into_iter().rev() {
            course.extend(length, 1.0 / radius);
        }
        course
    }

    /// The line through `points`, with each corner rounded by `radius`, or by as much as there is
    /// room for. There are at least two, and none is the same as the one before it.
    pub fn through(points: &[Point], radius: f64) -> Course {
        let legs: Vec<Vec2> = points.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let start = Pose {
            point: points[0],
            heading: legs[0].normalize(),
        };
        let mut course = Course::starting(start, 0.0, 0.0);

        // The first and the last leg have only one corner, which may take all of them.
        let room = |index: usize| {
            let is_at_end = index == 0 || index + 1 == legs.len();
            legs[index].length() * if is_at_end { 1.0 } else { 0.5 }
        };

        let mut taken = 0.0;
        for (index, pair) in legs.windows(2).enumerate() {
            let turn = pair[0].cross(pair[1]).atan2(pair[0].dot(pair[1]));
            if turn.abs() < NOISE {
                course.extend(pair[0].length() - taken, 0.0);
                taken = 0.0;
                continue;
            }

            let half_tangent = (turn.abs() / 2.0).tan();
            let setback = (radius * half_tangent)
                .min(room(index))
                .min(room(index + 1));
            let own_radius = setback / half_tangent;
            course.extend(pair[0].length() - taken - setback, 0.0);
            course.extend(own_radius * turn.abs(), turn.signum() / own_radius);
            taken = setback;
        }

        course.extend(legs[legs.len() - 1].length() - taken, 0.0);
        course
    }

    /// Like [`through`](Self::through), for three or more `points` of which the last leads back to
    /// the first. It starts and ends in the middle of the corner there.
    pub fn round(points: &[Point], radius: f64) -> Course {
        let before_first = points[points.len() - 1].midpoint(points[0]);
        let whole = Course::through(&[&[before_first], points, &[before_first]].concat(), radius);

        // The course has a stretch of no length, and then a straight one up to the first corner.
        let corner = whole.stretches[2];
        let into_corner = if corner.curvature == 0.0 { 0.0 } else { 0.5 };
        let start = corner.distance + corner.length * into_corner;

        let mut course = Course::starting(whole.pose(start), 0.0, 0.0);
        for (stretch, from, to) in whole
            .parts(start, whole.length())
            .chain(whole.parts(0.0, start))
        {
            course.extend(to - from, stretch.curvature);
        }
        course
    }

    fn starting(start: Pose, length: f64, curvature: f64) -> Course {
        let first = Stretch {
            start,
            distance: 0.0,
            length,
            curvature,
        };
        Course {
            stretches: vec![first],
        }
    }

    fn extend(&mut self, length: f64, curvature: f64) {
        let last = self.stretches[self.stretches.len() - 1];
        self.stretches.push(Stretch {
            start: last.pose(last.length),
            distance: self.length(),
            length: length.max(0.0),
            curvature,
        });
    }

    pub fn length(&self) -> f64 {
        let last = self.stretches[self.stretches.len() - 1];
        last.distance + last.length
    }

    pub fn pose(&self, distance: f64) -> Pose {
        let stretch = self.stretches[self.index_at(distance)];
        stretch.pose(distance - stretch.distance)
    }

    /// The tightest bend between two distances, unless the course is straight there.
    pub fn tightest_bend(&self, from: f64, to: f64) -> Option<Bend> {
        let bends = self.parts(from, to).map(|(stretch, ..)| stretch);
        let tightest = bends.max_by(|a, b| a.curvature.abs().total_cmp(&b.curvature.abs()))?;

        (tightest.curvature != 0.0).then(|| Bend {
            radius: 1.0 / tightest.curvature.abs(),
            point: tightest.pose(tightest.length / 2.0).point,
        })
    }

    /// The line that runs `offset` to the left of the course, between two distances.
    pub fn edge(&self, from: f64, to: f64, offset: f64) -> BezPath {
        let mut path = BezPath::new();
        path.move_to(self.pose(from).beside(offset));

        for (stretch, start, end) in self.parts(from, to) {
            // A cubic curve is true to an eighth of a circle within a few millionths of its radius.
            let count = ((end - start) * stretch.curvature.abs() / FRAC_PI_4 - NOISE).ceil();
            let count = count.max(1.0);
            let at = |step: u32| start + (end - start) * f64::from(step) / count;

            for step in 0..count as u32 {
                path.push(stretch.segment(at(step), at(step + 1), offset).as_path_el());
            }
        }
        path
    }

    fn index_at(&self, distance: f64) -> usize {
        let after = self
            .stretches
            .partition_point(|one| one.distance <= distance);
        after.saturating_sub(1)
    }

    /// Each stretch between two distances, with the start and the end of that part of it.
    fn parts(&self, from: f64, to: f64) -> impl Iterator<Item = (Stretch, f64, f64)> {
        let stretches = &self.stretches[self.index_at(from)..=self.index_at(to)];

        stretches.iter().filter_map(move |&stretch| {
            let start = (from - stretch.distance).max(0.0);
            let end = (to - stretch.distance).min(stretch.length);
            let has_turn = (end - start) * stretch.curvature.abs() > NOISE;
            (end - start > NOISE || has_turn).then_some((stretch, start, end))
        })
    }
}

impl Stretch {
    fn pose(self, distance: f64) -> Pose {
        let Pose { point, heading } = self.start;
        let turn = distance * self.curvature;
        let chord = if turn.abs() < NOISE {
            distance
        } else {
            2.0 * (turn / 2.0).sin() / self.curvature
        };

        Pose {
            point: point + turned(heading, turn / 2.0) * chord,
            heading: turned(heading, turn),
        }
    }

    fn segment(self, from: f64, to: f64, offset: f64) -> PathSeg {
        let (first, last) = (self.pose(from), self.pose(to));
        let (start, end) = (first.beside(offset), last.beside(offset));
        if self.curvature == 0.0 {
            return Line::new(start, end).into();
        }

        let turn = (to - from) * self.curvature;
        let handle = 4.0 / 3.0 * (turn / 4.0).tan() * (1.0 / self.curvature + offset);
        let (leaving, arriving) = (start + first.heading * handle, end - last.heading * handle);
        CubicBez::new(start, leaving, arriving, end).into()
    }
}

fn turned(heading: Vec2, radians: f64) -> Vec2 {
    let (sine, cosine) = radians.sin_cos();
    heading * cosine + heading.turn_90() * sine
}
