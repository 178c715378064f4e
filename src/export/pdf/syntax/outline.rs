//! The outline of polygons that touch, such as all the cells of one colour.
//!
//! Two edges that join the same points in opposite directions undo each other, whichever rule
//! fills the path. So both are left out, and a sea of hexes is written as its coast.

use kurbo::{BezPath, PathEl, Vec2};
use rustc_hash::FxHashMap;

use super::point::PdfPoint;

/// A shorter path has too little to gain.
const MIN_ELEMENTS: usize = 16;

/// Rings of edges.
pub(super) struct Outline {
    edges: Vec<Edge>,
}

/// A straight line, which ends where the `next` one starts. Its neighbours are given by their
/// positions in the outline.
#[derive(Clone, Copy)]
struct Edge {
    start: PdfPoint,
    previous: u32,
    next: u32,
    is_gone: bool,
}

impl Outline {
    /// The outline of `path` when it is moved by `shift`. There is none if it is short, has curves
    /// or encloses nothing.
    pub fn of_polygons(path: &BezPath, shift: Vec2) -> Option<Outline> {
        let elements = path.elements();
        if elements.len() < MIN_ELEMENTS {
            return None;
        }

        let mut outline = Outline {
            edges: Vec::with_capacity(elements.len()),
        };
        let mut corners = Vec::new();
        for polygon in elements.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            corners.clear();
            for element in polygon
                .strip_suffix(&[PathEl::ClosePath])
                .unwrap_or(polygon)
            {
                let (PathEl::MoveTo(corner) | PathEl::LineTo(corner)) = element else {
                    return None;
                };
                corners.push(PdfPoint::of(*corner + shift));
            }
            outline.add_ring(&corners);
        }

        outline.remove_shared_edges();
        let has_edges = outline.edges.iter().any(|edge| !edge.is_gone);
        has_edges.then_some(outline)
    }

    fn add_ring(&mut self, corners: &[PdfPoint]) {
        let first = self.edges.len() as u32;
        let last = first + corners.len().saturating_sub(1) as u32;

        for (position, &start) in (first..).zip(corners) {
            self.edges.push(Edge {
                start,
                previous: if position == first {
                    last
                } else {
                    position - 1
                },
                next: if position == last {
                    first
                } else {
                    position + 1
                },
                is_gone: false,
            });
        }
    }

    fn remove_shared_edges(&mut self) {
        const MOST_EXPECTED: usize = 1 << 14;
        let mut unpaired = FxHashMap::default();
        unpaired.reserve(self.edges.len().min(MOST_EXPECTED));

        for position in 0..self.edges.len() as u32 {
            let Edge { start, next, .. } = *self.edge(position);
            let end = self.edge(next).start;

            match unpaired.remove(&(end, start)) {
                Some(opposite) => {
                    self.bypass(position, opposite);
                    self.bypass(opposite, position);
                }
                None => _ = unpaired.insert((start, end), position),
            }
        }
    }

    /// Leads from the edge before `gone` to the edge after its `opposite`, which starts where `gone`
    /// did.
    fn bypass(&mut self, gone: u32, opposite: u32) {
        let (before, after) = (self.edge(gone).previous, self.edge(opposite).next);
        self.edge(gone).is_gone = true;

        if before != opposite {
            self.edge(before).next = after;
            self.edge(after).previous = before;
        }
    }

    fn edge(&mut self, position: u32) -> &mut Edge {
        &mut self.edges[position as usize]
    }

    /// Calls `visit` with the corners of each ring.
    pub fn for_each_ring(mut self, mut visit: impl FnMut(&[PdfPoint])) {
        let mut corners = Vec::new();

        for first in 0..self.edges.len() as u32 {
            corners.clear();
            let mut edge = self.edge(first);
            while !edge.is_gone {
                edge.is_gone = true;
                add_corner(edge.start, &mut corners);

                let next = edge.next;
                edge = self.edge(next);
            }

            if !corners.is_empty() {
                visit(&corners);
            }
        }
    }
}

/// Adds `corner`, in the place of the last one if that lies on the way to it along an axis.
fn add_corner(corner: PdfPoint, corners: &mut Vec<PdfPoint>) {
    if let [.., before, last] = corners[..] {
        let (first, second) = (last - before, corner - last);
        let direction = |step: PdfPoint| (step.x.signum(), step.y.signum());

        if direction(first) == direction(second) && (first.x == 0 || first.y == 0) {
            corners.pop();
        }
    }
    corners.push(corner);
}

#[cfg(test)]
mod tests {
    use kurbo::{Point, Rect, Shape};

    use super::*;
    use crate::base::length::POINTS_PER_MM;

    const SIDE: u32 = 4;

    /// A square of 1 mm for each bit that is set, in rows of `SIDE`.
    fn squares(bits: u32) -> BezPath {
        let cells = (0..SIDE * SIDE).filter(|cell| bits >> cell & 1 == 1);
        let corners = cells.map(|cell| (f64::from(cell % SIDE), f64::from(cell / SIDE)));
        corners
            .flat_map(|corner| Rect::from_origin_size(corner, (1.0, 1.0)).path_elements(0.1))
            .collect()
    }

    fn outline_of(path: &BezPath) -> BezPath {
        let in_mm = |point: &PdfPoint| {
            let scale = 100.0 * POINTS_PER_MM;
            Point::new(f64::from(point.x) / scale, f64::from(-point.y) / scale)
        };

        let mut rings = BezPath::new();
        let outline = Outline::of_polygons(path, Vec2::ZERO).unwrap();
        outline.for_each_ring(|corners| {
            rings.move_to(in_mm(&corners[0]));
            rings.extend(corners[1..].iter().map(in_mm).map(PathEl::LineTo));
            rings.close_path();
        });
        rings
    }

    #[test]
    fn an_outline_winds_round_the_same_points_as_its_cells() {
        for bits in (0..1_u32 << 16)
            .step_by(37)
            .filter(|bits| bits.count_ones() > 3)
        {
            // Some cells are there twice.
            let mut cells = squares(bits);
            cells.extend(squares(bits >> 5));
            let outline = outline_of(&cells);

            for cell in 0..SIDE * SIDE {
                let centre = Point::new(f64::from(cell % SIDE) + 0.5, f64::from(cell / SIDE) + 0.5);
                assert_eq!(outline.winding(centre), cells.winding(centre), "{bits:b}");
            }
        }
    }

    #[test]
    fn a_block_of_cells_is_only_its_rim() {
        let rim = outline_of(&squares(0xffff)).perimeter(0.01);
        assert!((rim - f64::from(4 * SIDE)).abs() < 0.02, "{rim}");
    }
}
