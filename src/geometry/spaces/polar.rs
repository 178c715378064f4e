//! Rings of sectors about the origin.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{BezPath, Point};

use super::space::{Border, ContentBox, Space, Spaces, closed_round};
use crate::base::length::Length;
use crate::geometry::course::Course;
use crate::geometry::plane::polyline;

/// One ring, as a layout gives it.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub sectors: usize,
    pub depth: Length,
}

/// The sectors of each of `rings`, from the centre outward and clockwise from `start_degrees`.
pub(crate) fn polar(rings: &[Ring], hole: Length, start_degrees: f64) -> Spaces {
    let dial = Dial(Course::circle(1.0, start_degrees.to_radians()));
    let mut spaces = Spaces::default();
    let mut within: Option<PlacedRing> = None;

    for ring in rings {
        let inner = within.map_or(hole.mm() / 2.0, |within| within.outer);
        let placed = PlacedRing {
            first: spaces.list.len(),
            sectors: ring.sectors,
            inner,
            outer: inner + ring.depth.mm(),
        };

        for index in 0..ring.sectors {
            spaces.list.push(placed.sector(index, &dial));
        }
        placed.add_spokes(&dial, &mut spaces);
        match within {
            Some(within) => add_borders_between(within, placed, &dial, &mut spaces),
            None if inner > 0.0 => placed.add_rim(inner, &dial, &mut spaces),
            None => {}
        }
        within = Some(placed);
    }

    if let Some(outermost) = within {
        outermost.add_rim(outermost.outer, &dial, &mut spaces);
    }
    spaces
}

/// The circle of radius 1 from the start angle, by which all others are measured in whole turns.
struct Dial(Course);

impl Dial {
    fn point(&self, turns: f64, radius: f64) -> Point {
        self.0.pose(turns * TAU).beside(radius - 1.0)
    }

    fn arc(&self, from: f64, to: f64, radius: f64) -> BezPath {
        self.0.edge(from * TAU, to * TAU, radius - 1.0)
    }
}

/// A ring with its radii.
#[derive(Clone, Copy)]
struct PlacedRing {
    /// The position of its first sector among all.
    first: usize,
    sectors: usize,
    inner: f64,
    outer: f64,
}

impl PlacedRing {
    /// How far round the sector at `index` starts.
    fn turns(self, index: usize) -> f64 {
        index as f64 / self.sectors as f64
    }

    fn sector(self, index: usize, dial: &Dial) -> Space {
        let (from, to) = (self.turns(index), self.turns(index + 1));
        let outer_arc = dial.arc(from, to, self.outer);
        let inner_arc = dial.arc(from, to, self.inner).reverse_subpaths();
        let tip = polyline([Point::ZERO], false);

        let outline = match (self.sectors, self.inner > 0.0) {
            (1, false) => return disc(closed_round(&[&outer_arc]), self.outer),
            (1, true) => {
                let circles = [closed_round(&[&outer_arc]), closed_round(&[&inner_arc])];
                circles.into_iter().flatten().collect()
            }
            (_, false) => closed_round(&[&outer_arc, &tip]),
            (_, true) => closed_round(&[&outer_arc, &inner_arc]),
        };

        // In a slice, the largest ellipse takes the outer two thirds.
        let half_height = ((self.outer - self.inner) / 2.0).min(self.outer / 3.0);
        let radius = self.outer - half_height;
        let half_angle = (PI / self.sectors as f64).min(FRAC_PI_2);
        let to_spokes = (radius.powi(2) - half_height.powi(2)).sqrt() * half_angle.tan();
        let half_width = to_spokes.min((half_height * self.outer).sqrt());

        let center = dial.point(from.midpoint(to), radius);
        let largest = ContentBox::ellipse(2.0 * half_width, 2.0 * half_height);
        Space {
            outline,
            center,
            upright: ContentBox::circle(2.0 * half_height.min(radius * half_angle.sin())),
            facing: Some((center.to_vec2().normalize(), largest)),
            is_outer: false,
        }
    }

    fn add_spokes(self, dial: &Dial, spaces: &mut Spaces) {
        if self.sectors == 1 {
            return;
        }

        for index in 0..self.sectors {
            let ends =
                [self.outer, self.inner].map(|radius| dial.point(self.turns(index + 1), radius));
            let pair = [index, (index + 1) % self.sectors].map(|index| self.first + index);
            add_shared(polyline(ends, false), pair, spaces);
        }
    }

    /// Adds the borders along its inner or outer `radius`, beyond which no ring lies.
    fn add_rim(self, radius: f64, dial: &Dial, spaces: &mut Spaces) {
        for index in 0..self.sectors {
            let mut line = dial.arc(self.turns(index), self.turns(index + 1), radius);
            if radius < self.outer {
                line = line.reverse_subpaths();
            }

            spaces.list[self.first + index].is_outer = true;
            spaces.borders.push(Border {
                line,
                inside: self.first + index,
                outside: None,
            });
        }
    }
}

fn disc(outline: BezPath, radius: f64) -> Space {
    Space {
        outline,
        center: Point::ZERO,
        upright: ContentBox::circle(2.0 * radius),
        facing: None,
        is_outer: false,
    }
}

/// Goes round the circle between two rings, from each spoke of either to the next.
fn add_borders_between(inner: PlacedRing, outer: PlacedRing, dial: &Dial, spaces: &mut Spaces) {
    let (mut inside, mut outside) = (0, 0);
    let mut from = 0.0;

    while inside < inner.sectors {
        let to = inner.turns(inside + 1).min(outer.turns(outside + 1));
        let pair = [inner.first + inside, outer.first + outside];
        add_shared(dial.arc(from, to, inner.outer), pair, spaces);

        // Whole numbers tell exactly whether the spokes of the two rings meet.
        let order = ((inside + 1) * outer.sectors).cmp(&((outside + 1) * inner.sectors));
        inside += usize::from(order.is_le());
        outside += usize::from(order.is_ge());
        from = to;
    }
}

fn add_shared(line: BezPath, [inside, outside]: [usize; 2], spaces: &mut Spaces) {
    spaces.neighbors.push([inside, outside]);
    spaces.borders.push(Border {
        line,
        inside,
        outside: Some(outside),
    });
}
