//! The way along the edges from one vertex to another.

use std::collections::VecDeque;

use kurbo::{Line, ParamCurveNearest, Rect};
use rustc_hash::FxHashMap;

use super::{Grid, LatticePoint};

/// For each vertex: its steps from the end, how far that way strays, and the next vertex on it.
type Ways = FxHashMap<LatticePoint, (u32, f64, LatticePoint)>;

impl Grid {
    /// The fewest edges that join them, if any do; of those, the ones nearest the straight line.
    pub fn walk(&self, from: LatticePoint, to: LatticePoint) -> Option<Vec<[LatticePoint; 2]>> {
        // A search near the line costs in proportion to its length, and is enough unless cells are missing there.
        let near = (self.spec.cell.width + self.spec.cell.height + self.spec.gap * 2.0).mm() * 1.5;
        let (ways, met_gap) = self.ways(from, to, near);
        let ways = if met_gap || !ways.contains_key(&from) {
            self.ways(from, to, f64::INFINITY).0
        } else {
            ways
        };
        let steps = std::iter::successors(Some([from, ways.get(&from)?.2]), |[_, here]| {
            Some([*here, ways[here].2])
        });
        Some(steps.take_while(|[here, _]| *here != to).collect())
    }

    /// Through the vertices within `width` of the straight line; and whether a cell beside one has been removed.
    fn ways(&self, from: LatticePoint, to: LatticePoint, width: f64) -> (Ways, bool) {
        let line = Line::new(self.position(to), self.position(from));
        let astray = |key: LatticePoint| {
            (self.position(key) - line.p0)
                .cross(line.p1 - line.p0)
                .abs()
        };
        let is_near = |key: &LatticePoint| {
            line.nearest(self.position(*key), 0.0).distance_sq <= width * width
        };
        let (mut ways, mut met_gap): (Ways, _) =
            ([(to, (0, 0.0, to))].into_iter().collect(), false);
        let mut queue = VecDeque::from([to]);
        while let Some(here) = queue.pop_front().filter(|&here| here != from) {
            let ((steps, strayed, _), spot) = (ways[&here], self.position(here));
            let reach = (self.spec.gap + self.spec.cell.width / 2.0).mm() + 0.01;
            for edge in self
                .cells_in(Rect::from_points(spot, spot).inset(reach))
                .flat_map(|cell| self.edges(cell))
            {
                let next = if edge.from == here {
                    Some(edge.to)
                } else {
                    (edge.to == here).then_some(edge.from)
                };
                let Some(next) = next.filter(is_near) else {
                    continue;
                };
                met_gap |= !self.has(edge.beyond) && self.in_shape(edge.beyond);
                let way = (steps + 1, strayed + astray(next), here);
                let known = ways.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    way
                });
                if known.0 == way.0 && way.1 < known.1 - 1e-6 {
                    *known = way;
                }
            }
        }
        (ways, met_gap)
    }
}
