//! The way along the edges from one vertex to another.

use std::collections::VecDeque;

use kurbo::{Line, ParamCurveNearest, Rect};
use rustc_hash::FxHashMap;

use super::edges::Edge;
use super::lattice::LatticePoint;
use super::placed::Grid;
use crate::base::length::Length;
use crate::geometry::plane::grown;

/// How far from the line the first search goes, as a multiple of a cell's width plus its height.
const NEAR_REACH: f64 = 1.5;
/// Two routes whose straying differs by less than this are equally straight.
const STRAYING_NOISE: f64 = 1e-6;

/// The fewest edges that join two vertices, if any do. Of several such ways, it takes the one that
/// stays nearest to the straight line.
pub(crate) fn walk(
    grid: &Grid,
    from: LatticePoint,
    to: LatticePoint,
) -> Option<Vec<[LatticePoint; 2]>> {
    // A search near the line costs in proportion to its length. It is enough unless cells are
    // missing there.
    let spec = grid.spec();
    let near = (spec.cell.width + spec.cell.height + spec.gap * 2.0) * NEAR_REACH;
    let mut search = search_back(grid, from, to, near);
    if search.met_hole || !search.routes.contains_key(&from) {
        search = search_back(grid, from, to, Length::from_mm(f64::INFINITY));
    }

    let mut edges = Vec::new();
    let mut here = from;
    while here != to {
        let next = search.routes.get(&here)?.next;
        edges.push([here, next]);
        here = next;
    }
    Some(edges)
}

/// The best way that is known from some vertex to the end.
#[derive(Clone, Copy)]
struct Route {
    edge_count: u32,
    /// A measure of how far its vertices lie from the straight line, all added up.
    straying: f64,
    next: LatticePoint,
}

impl Route {
    /// Whether this route is as short as `other`, and keeps nearer to the line.
    fn is_straighter_than(&self, other: &Route) -> bool {
        self.edge_count == other.edge_count && self.straying < other.straying - STRAYING_NOISE
    }
}

/// What a search has found.
struct Search {
    routes: FxHashMap<LatticePoint, Route>,
    /// Whether the search has passed a cell that was removed.
    met_hole: bool,
}

/// Searches breadth first from `to` until it comes to `from`, among the vertices within `width` of
/// the straight line.
fn search_back(grid: &Grid, from: LatticePoint, to: LatticePoint, width: Length) -> Search {
    let line = Line::new(grid.position(to), grid.position(from));
    let arrived = Route {
        edge_count: 0,
        straying: 0.0,
        next: to,
    };
    let mut routes = FxHashMap::from_iter([(to, arrived)]);
    let mut met_hole = false;

    let mut queue = VecDeque::from([to]);
    while let Some(here) = queue.pop_front()
        && here != from
    {
        let onward = routes[&here];
        for edge in edges_at(grid, here) {
            let other_end = if edge.from == here {
                edge.to
            } else {
                edge.from
            };
            let position = grid.position(other_end);
            if line.nearest(position, 0.0).distance_sq > width.mm() * width.mm() {
                continue;
            }
            met_hole |= !grid.has(edge.beyond) && grid.in_shape(edge.beyond);

            let route = Route {
                edge_count: onward.edge_count + 1,
                straying: onward.straying + (position - line.p0).cross(line.p1 - line.p0).abs(),
                next: here,
            };
            match routes.get_mut(&other_end) {
                Some(known) if route.is_straighter_than(known) => *known = route,
                Some(_) => {}
                None => {
                    routes.insert(other_end, route);
                    queue.push_back(other_end);
                }
            }
        }
    }

    Search { routes, met_hole }
}

/// The edges of the board's cells that start or end at `vertex`.
fn edges_at(grid: &Grid, vertex: LatticePoint) -> impl Iterator<Item = Edge> + '_ {
    /// This keeps rounding from hiding a cell that lies at the very limit of the search.
    const ALLOWANCE: Length = Length::from_mm(0.01);

    let position = grid.position(vertex);
    let reach = grid.spec().gap + grid.spec().cell.width / 2.0 + ALLOWANCE;

    grid.cells_in(grown(Rect::from_points(position, position), reach))
        .flat_map(|cell| grid.edges(cell))
        .filter(move |edge| edge.from == vertex || edge.to == vertex)
}
