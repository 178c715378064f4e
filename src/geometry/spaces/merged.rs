//! Regions that are made of several cells.

use std::collections::BTreeMap;

use kurbo::{BezPath, Point};
use rustc_hash::{FxHashMap, FxHashSet};

use super::regions::with_borders;
use super::space::{Border, Spaces};
use crate::geometry::grid::{Address, Grid, LatticePoint};
use crate::geometry::plane::{chained, polyline};

/// The two regions beside a border. The one that is inside comes first in the list of all.
type Sides = (usize, Option<usize>);

/// One border, clockwise round the region that is inside it.
struct Stretch {
    sides: Sides,
    corners: Vec<Point>,
    /// Whether it meets no other border. It then ends where it starts.
    is_ring: bool,
}

/// Sorts `cells` into groups that hang together, each starting with its first. `alike_neighbors`
/// gives those that a cell is joined to.
pub(crate) fn groups(
    cells: impl Iterator<Item = Address>,
    alike_neighbors: impl Fn(Address) -> Vec<Address>,
) -> Vec<Vec<Address>> {
    let mut is_taken = FxHashSet::default();
    let mut groups = Vec::new();

    for first in cells {
        if !is_taken.insert(first) {
            continue;
        }

        let mut members = vec![first];
        let mut next = 0;
        while let Some(&cell) = members.get(next) {
            let alike = alike_neighbors(cell).into_iter();
            members.extend(alike.filter(|&other| is_taken.insert(other)));
            next += 1;
        }
        groups.push(members);
    }
    groups
}

/// One region for each of the `groups` of cells of `grid`. If it `is_smooth`, each border becomes a
/// curve between the points where three meet.
pub(crate) fn merged(grid: &Grid, groups: &[Vec<Address>], is_smooth: bool) -> Spaces {
    let borders = stretches(grid, groups).into_iter().map(|stretch| {
        let (inside, outside) = stretch.sides;
        let line = if is_smooth {
            smoothed(stretch.corners, stretch.is_ring)
        } else {
            polyline(stretch.corners, false)
        };

        Border {
            line,
            inside,
            outside,
        }
    });
    enclosed(groups.len(), borders.collect())
}

/// The `count` regions that these `borders` run all the way round.
pub(crate) fn enclosed(count: usize, borders: Vec<Border>) -> Spaces {
    let mut lines_round = vec![Vec::new(); count];
    for border in &borders {
        lines_round[border.inside].push(border.line.clone());
        if let Some(outside) = border.outside {
            lines_round[outside].push(border.line.reverse_subpaths());
        }
    }

    with_borders(lines_round.iter().map(chained).collect(), borders)
}

/// The borders, each from one junction of three or more to the next.
fn stretches(grid: &Grid, members: &[Vec<Address>]) -> Vec<Stretch> {
    let edges = edges_by_sides(grid, members);

    let mut meeting: FxHashMap<LatticePoint, usize> = FxHashMap::default();
    for end in edges.values().flatten().flatten() {
        *meeting.entry(*end).or_default() += 1;
    }
    let is_junction = |point: &LatticePoint| meeting[point] > 2;

    let mut borders = Vec::new();
    for (sides, mut unused) in edges {
        // The lines from junctions are followed first, so that only whole rings are left.
        let mut starts: Vec<[LatticePoint; 2]> = unused.clone();
        starts.sort_by_key(|[from, _]| !is_junction(from));
        unused.retain(|[from, _]| !is_junction(from));
        let mut onward: FxHashMap<_, _> = unused.into_iter().map(|[from, to]| (from, to)).collect();

        for [from, to] in starts {
            if !is_junction(&from) && onward.remove(&from).is_none() {
                continue;
            }

            let rest = std::iter::successors(Some(to), |corner| onward.remove(corner));
            let corners = [from].into_iter().chain(rest);
            borders.push(Stretch {
                sides,
                corners: corners.map(|corner| grid.position(corner)).collect(),
                is_ring: !is_junction(&from),
            });
        }
    }
    borders
}

fn edges_by_sides(
    grid: &Grid,
    members: &[Vec<Address>],
) -> BTreeMap<Sides, Vec<[LatticePoint; 2]>> {
    let mut region_of = FxHashMap::default();
    for (region, cells) in members.iter().enumerate() {
        region_of.extend(cells.iter().map(|&cell| (cell, region)));
    }

    let mut edges: BTreeMap<Sides, Vec<_>> = BTreeMap::new();
    for cell in grid.cells() {
        let inside = region_of[&cell];
        let center = grid.center(cell);

        for edge in grid.edges(cell) {
            let outside = region_of.get(&edge.beyond).copied();
            if outside.is_none_or(|outside| outside > inside) {
                let [from, to] = [edge.from, edge.to].map(|end| grid.position(end));
                let is_clockwise = (to - from).cross(center - from) > 0.0;
                let ends = if is_clockwise {
                    [edge.from, edge.to]
                } else {
                    [edge.to, edge.from]
                };
                edges.entry((inside, outside)).or_default().push(ends);
            }
        }
    }
    edges
}

/// A curve near `corners`. Unless they form a ring, it keeps their first and their last.
fn smoothed(mut corners: Vec<Point>, is_ring: bool) -> BezPath {
    // The first pass takes out the zigzag, and the second gives back what that has shrunk.
    for pull in [0.5, -0.5] {
        corners = pulled(&corners, pull, is_ring);
    }

    let last = corners.len() - 1;
    let middle_after = |index: usize| corners[index].midpoint(corners[index + 1]);
    let mut curve = BezPath::new();

    curve.move_to(if is_ring { middle_after(0) } else { corners[0] });
    for (index, &corner) in corners.iter().enumerate().take(last).skip(1) {
        let is_final = index + 1 == last && !is_ring;
        curve.quad_to(
            corner,
            if is_final {
                corners[last]
            } else {
                middle_after(index)
            },
        );
    }
    if is_ring {
        curve.quad_to(corners[0], middle_after(0));
    } else if last == 1 {
        curve.line_to(corners[1]);
    }
    curve
}

/// Moves each corner by a share `pull` of the way to the middle between the two beside it.
fn pulled(corners: &[Point], pull: f64, is_ring: bool) -> Vec<Point> {
    let last = corners.len() - 1;
    let moved = |index: usize| {
        let (before, after) = match index {
            _ if index > 0 && index < last => (corners[index - 1], corners[index + 1]),
            _ if is_ring => (corners[last - 1], corners[1]),
            _ => return corners[index],
        };
        corners[index].lerp(before.midpoint(after), pull)
    };
    (0..=last).map(moved).collect()
}
