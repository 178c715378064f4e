use std::collections::HashSet;

use super::*;

fn grid(tiling: Tiling, region: GridShape, gap: f64) -> Grid {
    let (cell, gap) = (Size::from_mm(17.0, 23.0), Length::from_mm(gap));
    Grid::new(GridSpec {
        tiling,
        region,
        cell,
        gap,
        round: false,
        cuts: vec![],
        border: Length::from_mm(4.0),
        canvas: None,
    })
}

fn every_kind(gap: f64) -> Vec<Grid> {
    let block = |shift| GridShape::Rectangle {
        rows: 5,
        columns: 6,
        shift,
    };
    let shapes = [
        block(Parity::Odd),
        block(Parity::Even),
        GridShape::Rhombus {
            rows: 4,
            columns: 6,
        },
    ];
    let sided = (2..5).flat_map(|per_side| {
        [
            GridShape::Hexagon { per_side },
            GridShape::Triangle { per_side },
        ]
    });
    let tilings = [Tiling::PointyHexes, Tiling::FlatHexes, Tiling::Triangles];
    let all = shapes
        .into_iter()
        .chain(sided)
        .flat_map(|region| tilings.map(|tiling| grid(tiling, region, gap)));
    all.chain([grid(Tiling::Squares, block(Parity::Even), gap)])
        .collect()
}

/// Cells, edges, vertices and edges of the outline.
fn census(grid: &Grid) -> [usize; 4] {
    let sides = || grid.cells().flat_map(|cell| grid.edges(cell));
    let edges: HashSet<_> = sides()
        .map(|edge| (edge.from.min(edge.to), edge.from.max(edge.to)))
        .collect();
    let vertices: HashSet<_> = sides().map(|edge| edge.from).collect();
    [
        grid.count(),
        edges.len(),
        vertices.len(),
        grid.outline().count(),
    ]
}

#[test]
fn counts_match_the_references() {
    assert_eq!(
        census(&grid(
            Tiling::PointyHexes,
            GridShape::Hexagon { per_side: 3 },
            0.0
        )),
        [19, 72, 54, 30]
    );
    let chess = GridShape::Rectangle {
        rows: 8,
        columns: 8,
        shift: Parity::Even,
    };
    assert_eq!(
        census(&grid(Tiling::Squares, chess, 0.0)),
        [64, 144, 81, 32]
    );
    assert_eq!(
        census(&grid(
            Tiling::Triangles,
            GridShape::Triangle { per_side: 4 },
            0.0
        )),
        [16, 30, 15, 12]
    );
}

#[test]
fn every_shape_has_no_holes_and_one_clockwise_outline() {
    for grid in every_kind(0.0) {
        let [cells, edges, vertices, _] = census(&grid);
        assert_eq!(vertices + cells, edges + 1, "{:?}", grid.spec);
        let share = match grid.spec.tiling {
            Tiling::Squares => 1.0,
            Tiling::Triangles => 0.5,
            _ => 0.75,
        };
        let outline = grid.silhouette();
        assert!(
            (outline.area() - cells as f64 * 17.0 * 23.0 * share).abs() < 1e-6,
            "{:?}",
            grid.spec
        );
    }
}

#[test]
fn neighbours_share_an_edge_and_never_a_tint() {
    for grid in every_kind(0.0) {
        for edge in grid.cells().flat_map(|cell| grid.edges(cell)) {
            assert!(
                grid.edges(edge.beyond)
                    .any(|back| (back.to, back.from) == (edge.from, edge.to))
            );
            for count in if grid.spec.tiling.is_hex() {
                3..9
            } else {
                2..9
            } {
                assert_ne!(
                    grid.tint(edge.cell, count),
                    grid.tint(edge.beyond, count),
                    "{:?}",
                    grid.spec
                );
            }
        }
    }
}

#[test]
fn locating_and_searching_agree_with_testing_every_polygon() {
    for grid in every_kind(0.0).into_iter().chain(every_kind(3.0)) {
        let polygon = |cell| {
            let mut path = BezPath::new();
            grid.trace(cell, &mut path);
            (cell, path)
        };
        let polygons: Vec<_> = grid.cells().map(polygon).collect();
        let all = grid.size.rect().inflate(20.0, 20.0);
        for n in (1..300).map(f64::from) {
            // An even scatter that hits no edge.
            let (x, y) = ((n * 0.754_877_666).fract(), (n * 0.569_840_291).fract());
            let point = Point::new(all.x0 + x * all.width(), all.y0 + y * all.height());
            let expected = polygons
                .iter()
                .find(|(_, path)| path.contains(point))
                .map(|(cell, _)| *cell);
            assert_eq!(grid.locate(point), expected, "{point:?} on {:?}", grid.spec);
            let area = Rect::from_origin_size(point, (31.0, 47.0));
            assert!(
                grid.cells_in(area).eq(grid
                    .cells()
                    .filter(|&cell| grid.bounds(cell).overlaps(area)))
            );
        }
    }
}

#[test]
fn every_corner_belongs_to_a_cell_that_has_it() {
    for grid in every_kind(0.0) {
        for corner in grid.cells().flat_map(|cell| grid.corners(cell)) {
            let cell = grid.locate(corner).unwrap();
            assert!(grid.corners(cell).any(|own| own.distance(corner) < 1e-9));
        }
    }
}
