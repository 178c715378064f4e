//! Every kind of grid against formulas and against plain searches.

use std::collections::HashSet;

use kurbo::{BezPath, Point, Rect, Shape};

use super::{Address, Grid, GridShape, GridSpec, Parity, Tiling};
use crate::base::length::{Length, Size};

/// A stretched cell, so that a mix-up of x and y shows.
const CELL: Size = Size::from_mm(17.0, 23.0);

fn grid(tiling: Tiling, shape: GridShape, gap: Length) -> Grid {
    Grid::new(GridSpec {
        tiling,
        shape,
        cell: CELL,
        gap,
        is_round: false,
        cuts: vec![],
        border: Length::from_mm(4.0),
        canvas: None,
    })
}

fn rectangle(rows: i32, columns: i32, shift: Parity) -> GridShape {
    GridShape::Rectangle {
        rows,
        columns,
        shift,
    }
}

fn every_kind(gap: Length) -> Vec<Grid> {
    let mut shapes = vec![
        rectangle(5, 6, Parity::Odd),
        rectangle(5, 6, Parity::Even),
        GridShape::Rhombus {
            rows: 4,
            columns: 6,
        },
    ];
    for per_side in 2..5 {
        shapes.push(GridShape::Hexagon { per_side });
        shapes.push(GridShape::Triangle { per_side });
    }

    let mut grids = vec![grid(Tiling::Squares, rectangle(5, 6, Parity::Even), gap)];
    for shape in shapes {
        for tiling in [Tiling::PointyHexes, Tiling::FlatHexes, Tiling::Triangles] {
            grids.push(grid(tiling, shape, gap));
        }
    }
    grids
}

fn with_and_without_gaps() -> Vec<Grid> {
    let mut grids = every_kind(Length::ZERO);
    grids.extend(every_kind(Length::from_mm(3.0)));
    grids
}

/// Points on and round a board, in an even scatter that hits no edge.
fn scattered_points(grid: &Grid) -> Vec<Point> {
    let area = grid.size().rect().inflate(20.0, 20.0);
    let mut points = Vec::new();
    for n in (1..300).map(f64::from) {
        let x = area.x0 + (n * 0.754_877_666).fract() * area.width();
        let y = area.y0 + (n * 0.569_840_291).fract() * area.height();
        points.push(Point::new(x, y));
    }
    points
}

#[derive(Debug, PartialEq)]
struct Counts {
    cells: usize,
    edges: usize,
    vertices: usize,
    outline_edges: usize,
}

fn count(grid: &Grid) -> Counts {
    let mut edges = HashSet::new();
    let mut vertices = HashSet::new();
    for edge in grid.cells().flat_map(|cell| grid.edges(cell)) {
        edges.insert([edge.from.min(edge.to), edge.from.max(edge.to)]);
        vertices.insert(edge.from);
    }

    Counts {
        cells: grid.count(),
        edges: edges.len(),
        vertices: vertices.len(),
        outline_edges: grid.outline().count(),
    }
}

#[test]
fn a_hexagon_of_19_hexes_has_72_edges_and_54_vertices() {
    let island = grid(
        Tiling::PointyHexes,
        GridShape::Hexagon { per_side: 3 },
        Length::ZERO,
    );
    let expected = Counts {
        cells: 19,
        edges: 72,
        vertices: 54,
        outline_edges: 30,
    };
    assert_eq!(count(&island), expected);
}

#[test]
fn a_chessboard_has_144_edges_and_81_vertices() {
    let chessboard = grid(Tiling::Squares, rectangle(8, 8, Parity::Even), Length::ZERO);
    let expected = Counts {
        cells: 64,
        edges: 144,
        vertices: 81,
        outline_edges: 32,
    };
    assert_eq!(count(&chessboard), expected);
}

#[test]
fn a_triangle_of_16_triangles_has_30_edges_and_15_vertices() {
    let triangle = grid(
        Tiling::Triangles,
        GridShape::Triangle { per_side: 4 },
        Length::ZERO,
    );
    let expected = Counts {
        cells: 16,
        edges: 30,
        vertices: 15,
        outline_edges: 12,
    };
    assert_eq!(count(&triangle), expected);
}

#[test]
fn no_shape_has_a_hole_by_eulers_formula() {
    for grid in every_kind(Length::ZERO) {
        let counts = count(&grid);
        assert_eq!(
            counts.vertices + counts.cells,
            counts.edges + 1,
            "{:?}",
            grid.spec()
        );
    }
}

#[test]
fn the_silhouette_runs_clockwise_round_the_area_of_all_cells() {
    for grid in every_kind(Length::ZERO) {
        let share_of_box = match grid.spec().tiling {
            Tiling::Squares => 1.0,
            Tiling::Triangles => 0.5,
            Tiling::PointyHexes | Tiling::FlatHexes => 0.75,
        };

        let expected = grid.count() as f64 * CELL.rect().area() * share_of_box;
        let area = grid.silhouette().area();
        assert!((area - expected).abs() < 1e-6, "{:?}", grid.spec());
    }
}

#[test]
fn neighbours_have_their_shared_edge_in_opposite_directions() {
    for grid in every_kind(Length::ZERO) {
        for edge in grid.cells().flat_map(|cell| grid.edges(cell)) {
            let mut others = grid.edges(edge.beyond);
            assert!(others.any(|back| back.to == edge.from && back.from == edge.to));
        }
    }
}

#[test]
fn neighbours_never_share_a_tint() {
    for grid in every_kind(Length::ZERO) {
        let fewest = if grid.spec().tiling.is_hex() { 3 } else { 2 };
        for edge in grid.cells().flat_map(|cell| grid.edges(cell)) {
            for count in fewest..9 {
                let tint = grid.tint(edge.cell, count);
                assert_ne!(tint, grid.tint(edge.beyond, count), "{:?}", grid.spec());
            }
        }
    }
}

#[test]
fn locating_agrees_with_testing_every_polygon() {
    for grid in with_and_without_gaps() {
        let mut polygons: Vec<(Address, BezPath)> = Vec::new();
        for cell in grid.cells() {
            let mut path = BezPath::new();
            grid.trace(cell, &mut path);
            polygons.push((cell, path));
        }

        for point in scattered_points(&grid) {
            let holder = polygons.iter().find(|(_, path)| path.contains(point));
            let expected = holder.map(|(cell, _)| *cell);
            assert_eq!(
                grid.locate(point),
                expected,
                "{point:?} on {:?}",
                grid.spec()
            );
        }
    }
}

#[test]
fn searching_an_area_agrees_with_testing_every_box() {
    for grid in with_and_without_gaps() {
        for point in scattered_points(&grid) {
            let area = Rect::from_origin_size(point, (31.0, 47.0));
            let expected = grid
                .cells()
                .filter(|&cell| grid.bounds(cell).overlaps(area));
            assert!(grid.cells_in(area).eq(expected));
        }
    }
}

#[test]
fn every_corner_belongs_to_a_cell_that_has_it() {
    for grid in every_kind(Length::ZERO) {
        for corner in grid.cells().flat_map(|cell| grid.corners(cell)) {
            let cell = grid.locate(corner).unwrap();
            assert!(
                grid.corners(cell)
                    .any(|other| other.distance(corner) < 1e-9)
            );
        }
    }
}
