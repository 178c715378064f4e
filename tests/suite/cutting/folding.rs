//! Folding a printed net in three dimensions, from nothing but its cutter file.
//!
//! Every fold is a right angle away from the print. A spot of the paper is carried along by each fold
//! that lies between it and a spot that is held still.

use std::collections::{HashMap, VecDeque};

use kurbo::{Line, Point, Shape, Vec2};

use super::plan::{Figure, Plan};

/// x to the right, y down and z away from the one who looks at the spot that is held still.
pub type Spot = [f64; 3];

/// The paper is walked in steps of so many millimetres, which no slit is narrower than.
const STEP: f64 = 0.25;

/// A folded net.
pub struct Folded {
    held: Point,
    folds: Vec<Line>,
    /// For each step of the walk, the folds that were crossed to get there, each with whether that was
    /// from its left.
    routes: HashMap<(i32, i32), Vec<(usize, bool)>>,
}

impl Folded {
    /// Folds the piece of `plan` that has the spot `held` on it.
    pub fn new(plan: &Plan, held: Point) -> Folded {
        let outline: &Figure = plan
            .cuts
            .iter()
            .find(|cut| cut.path().contains(held))
            .unwrap();
        let path = outline.path();
        let mut folded = Folded {
            // An odd fraction keeps the walk off the lines themselves.
            held: held + (0.0137, 0.0173),
            folds: plan.folds.iter().flat_map(Figure::sides).collect(),
            routes: HashMap::from([((0, 0), Vec::new())]),
        };

        let mut pending = VecDeque::from([(0, 0)]);
        while let Some(step) = pending.pop_front() {
            for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| (step.0 + x, step.1 + y)) {
                if folded.routes.contains_key(&next) || !path.contains(folded.point(next)) {
                    continue;
                }

                let stride = Line::new(folded.point(step), folded.point(next));
                let mut route = folded.routes[&step].clone();
                route.extend(
                    folded
                        .folds
                        .iter()
                        .enumerate()
                        .filter_map(|(index, &fold)| Some((index, crossing(stride, fold)?))),
                );
                folded.routes.insert(next, route);
                pending.push_back(next);
            }
        }
        folded
    }

    fn point(&self, (x, y): (i32, i32)) -> Point {
        self.held + Vec2::new(x.into(), y.into()) * STEP
    }

    /// Where a point of the paper ends up, if it is on this piece and not at a fold.
    pub fn spot(&self, point: Point) -> Option<Spot> {
        let step = ((point - self.held) / STEP).round();
        let route = self.routes.get(&(step.x as i32, step.y as i32))?;

        let mut spot = [point.x, point.y, 0.0];
        for &(index, is_from_left) in route.iter().rev() {
            let fold = self.folds[index];
            let onward =
                (fold.p1 - fold.p0).normalize().turn_90() * if is_from_left { 1.0 } else { -1.0 };
            let beyond = (Point::new(spot[0], spot[1]) - fold.p0).dot(onward);

            // What lay beyond the fold now lies behind it, and what lay behind turns back.
            let flat = Point::new(spot[0], spot[1]) - onward * (beyond + spot[2]);
            spot = [flat.x, flat.y, beyond];
        }
        Some(spot)
    }

    /// Where all of the paper ends up.
    pub fn spots(&self) -> Vec<Spot> {
        self.routes
            .keys()
            .filter_map(|&step| self.spot(self.point(step)))
            .collect()
    }

    /// The way that a short step in this `direction` on the paper, at `point`, points once folded.
    pub fn heading(&self, point: Point, direction: Vec2) -> Spot {
        let [from, to] =
            [point, point + direction.normalize()].map(|point| self.spot(point).unwrap());
        [0, 1, 2].map(|axis| to[axis] - from[axis])
    }
}

/// Whether `stride` starts on the left of `fold`, if it crosses it.
fn crossing(stride: Line, fold: Line) -> Option<bool> {
    let is_left = |line: Line, point: Point| (line.p1 - line.p0).cross(point - line.p0) < 0.0;
    let crosses = is_left(fold, stride.p0) != is_left(fold, stride.p1)
        && is_left(stride, fold.p0) != is_left(stride, fold.p1);
    crosses.then(|| is_left(fold, stride.p0))
}

/// The least and the greatest coordinates of `spots`.
pub fn extent(spots: &[Spot]) -> [Spot; 2] {
    let pick = |better: fn(f64, f64) -> f64| {
        [0, 1, 2].map(|axis| spots.iter().map(|spot| spot[axis]).reduce(better).unwrap())
    };
    [pick(f64::min), pick(f64::max)]
}

/// The share of one wall of the box round `spots` that has paper on it: the lower or the upper wall
/// along `axis`.
pub fn share_covered(spots: &[Spot], axis: usize, end: usize) -> f64 {
    let corners = extent(spots);
    let others = [(axis + 1) % 3, (axis + 2) % 3];
    let counts = others.map(|other| (corners[1][other] - corners[0][other]).round());

    let on_wall = spots
        .iter()
        .filter(|spot| (spot[axis] - corners[end][axis]).abs() < 1e-3);
    let square = |spot: &Spot| {
        [0, 1].map(|side| {
            let (low, high) = (corners[0][others[side]], corners[1][others[side]]);
            ((spot[others[side]] - low) / (high - low) * counts[side]).min(counts[side] - 1.0)
                as i32
        })
    };
    let covered: std::collections::HashSet<[i32; 2]> = on_wall.map(square).collect();
    covered.len() as f64 / (counts[0] * counts[1])
}
