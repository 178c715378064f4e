//! The largest circle in an area, which is where a name has the most room.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use kurbo::{Circle, Line, Point, Rect};

use crate::geometry::plane::distance_to_line;
use crate::geometry::polygons::Polygons;

/// The radius that is found falls short of the greatest by no more than this share.
const PRECISION: f64 = 0.01;

/// A long sliver has very many circles that are nearly the largest. Any will do.
const MOST_SQUARES: usize = 4000;

/// Divides the area's box into ever smaller squares, always going on with the most promising.
pub(crate) fn widest_circle(area: &Polygons) -> Circle {
    let edges: Vec<Line> = area.edges().collect();
    let bounds = area.bounds();
    let half_side = bounds.size().max_side() / 2.0;

    // Starting from the middle gives a rectangle its centre, and not some other point as good.
    let whole = Square::new(bounds.center(), half_side, &edges);
    let mut best = Circle::new(whole.center, whole.depth);
    if whole.depth <= 0.0 {
        best = any_inner_circle(bounds, &edges).unwrap_or(best);
    }

    let mut pending = BinaryHeap::from([whole]);
    for _ in 0..MOST_SQUARES / 4 {
        let least_gain = best.radius.abs() * PRECISION;
        let Some(square) = pending
            .pop()
            .filter(|one| one.promise() > best.radius + least_gain)
        else {
            break;
        };

        for quarter in square.quarters(&edges) {
            if quarter.depth > best.radius + least_gain / 10.0 {
                best = Circle::new(quarter.center, quarter.depth);
            }
            pending.push(quarter);
        }
    }
    best
}

/// A circle in the first stretch of the area that a level line through its middle crosses.
fn any_inner_circle(bounds: Rect, edges: &[Line]) -> Option<Circle> {
    let y = bounds.center().y;
    let mut crossings: Vec<f64> = edges.iter().filter_map(|edge| crossing(*edge, y)).collect();
    crossings.sort_by(f64::total_cmp);

    let center = Point::new(crossings.first()?.midpoint(*crossings.get(1)?), y);
    Some(Circle::new(center, depth_of(center, edges)))
}

/// A part of the plane that may hold the centre.
struct Square {
    center: Point,
    half_side: f64,
    /// How far its centre is inside the area. Outside, it is negative.
    depth: f64,
}

impl Square {
    fn new(center: Point, half_side: f64, edges: &[Line]) -> Square {
        Square {
            center,
            half_side,
            depth: depth_of(center, edges),
        }
    }

    /// No point of it is deeper inside than this.
    fn promise(&self) -> f64 {
        self.depth + self.half_side * std::f64::consts::SQRT_2
    }

    fn quarters(&self, edges: &[Line]) -> [Square; 4] {
        let step = self.half_side / 2.0;
        [(-step, -step), (step, -step), (-step, step), (step, step)]
            .map(|offset| Square::new(self.center + offset, step, edges))
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Square) -> Ordering {
        self.promise().total_cmp(&other.promise())
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Square) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Square {
    fn eq(&self, other: &Square) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Square {}

fn depth_of(point: Point, edges: &[Line]) -> f64 {
    let mut nearest = f64::INFINITY;
    let mut is_inside = false;

    for &edge in edges {
        nearest = nearest.min(distance_to_line(point, edge));
        is_inside ^= crossing(edge, point.y).is_some_and(|x| x > point.x);
    }
    if is_inside { nearest } else { -nearest }
}

/// Where `edge` crosses the level line at `y`, if it does.
fn crossing(Line { p0, p1 }: Line, y: f64) -> Option<f64> {
    ((p0.y > y) != (p1.y > y)).then(|| p0.x + (p1.x - p0.x) * (y - p0.y) / (p1.y - p0.y))
}
