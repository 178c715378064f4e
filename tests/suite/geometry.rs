//! Cells against the formulas and reference values in docs/geometry.md.

use punchboard::{Board, Layout, Options};

use crate::cells::{coordinates, first_board, labels, parse_board, point, size};
use crate::dice::Dice;
use crate::support::{assert_close, assert_near};

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// The size of a board with these keys.
fn size_of_board(keys: &str) -> [f64; 2] {
    size(first_board(&parse_board(keys)))
}

#[test]
fn even_px_rounds_the_width_as_mapp_does() {
    let cases = [
        (10.0, 18.0),
        (20.0, 36.0),
        (30.0, 52.0),
        (34.0, 60.0),
        (35.0, 62.0),
        (40.0, 70.0),
    ];

    for (side, across_flats) in cases {
        let pointy = format!(
            "
            grid = 'hex'
            side = '{side}px'
            snap = 'even-px'
            rows = 1
            columns = 1
            "
        );
        let flat = format!("{pointy}top = 'flat'");

        assert_near(&size_of_board(&pointy), &[across_flats, 2.0 * side], 1e-9);
        assert_near(&size_of_board(&flat), &[2.0 * side, across_flats], 1e-9);
    }
}

#[test]
fn setting_the_outer_side_changes_both_mapp_boards() {
    let options = Options::new().set("board.outer.side", "35px");

    let layout = options.built_in("mapp-s40").unwrap();

    let outer = size(layout.board("outer").unwrap());
    let inner = size(layout.board("inner").unwrap());
    assert_near(&outer, &[62.0 * 5.5, 70.0 * 31.0 / 4.0], 1e-9);
    assert_near(&inner, &[62.0 * 5.5, 70.0 * 25.0 / 4.0], 1e-9);
}

#[test]
fn the_inner_mapp_board_coincides_with_rows_2_to_9_of_the_outer() {
    let layout = Layout::built_in("mapp-s34").unwrap();
    let outer = layout.board("outer").unwrap();

    for cell in layout.board("inner").unwrap().cells() {
        let below = outer.cell(cell.row() + 1, cell.column()).unwrap();
        let [x, y] = coordinates(below.center());

        // Rows are three quarters of 68 mm apart.
        assert_near(&coordinates(cell.center()), &[x, y - 51.0], 1e-9);
    }
}

#[test]
fn flat_hexes_match_the_reference() {
    let layout = parse_board(
        "
        grid = 'hex'
        top = 'flat'
        side = '30px'
        rows = 4
        columns = 10
        ",
    );
    let board = first_board(&layout);

    assert_near(&size(board), &[465.0, 233.83], 0.005);

    for cell in board.cells() {
        let mut half_cells_down = 2 * cell.row() - 1;
        if cell.column().is_multiple_of(2) {
            half_cells_down += 1;
        }

        let x = 30.0 + 45.0 * f64::from(cell.column() - 1);
        let y = 15.0 * SQRT_3 * f64::from(half_cells_down);
        assert_near(&coordinates(cell.center()), &[x, y], 1e-9);
    }
}

#[track_caller]
fn assert_corners(board: Board, row: u32, column: u32, expected: [[f64; 2]; 3]) {
    let cell = board.cell(row, column).unwrap();
    let corners: Vec<f64> = cell.corners().flat_map(coordinates).collect();
    assert_near(&corners, expected.as_flattened(), 0.001);
}

#[test]
fn triangles_match_the_reference() {
    let layout = parse_board(
        "
        grid = 'triangle'
        cell-height = '50mm'
        rows = 2
        columns = 5
        ",
    );
    let board = first_board(&layout);

    assert_near(&size(board), &[6.0 * 50.0 / SQRT_3, 100.0], 1e-9);
    assert_corners(board, 1, 1, [[28.868, 0.0], [57.735, 50.0], [0.0, 50.0]]);
    assert_corners(board, 1, 2, [[57.735, 50.0], [86.603, 0.0], [28.868, 0.0]]);
    assert_corners(board, 2, 1, [[28.868, 100.0], [57.735, 50.0], [0.0, 50.0]]);
}

#[test]
fn a_hexagon_is_addressed_by_its_smallest_rectangle() {
    let hexagon = "
        grid = 'hex'
        side = '9mm'
        shape = 'hexagon'
        per-side = 3
    ";

    assert_eq!(
        labels(hexagon),
        "B1 C1 D1 A2 B2 C2 D2 A3 B3 C3 D3 E3 A4 B4 C4 D4 B5 C5 D5"
    );
}

#[test]
fn a_triangle_is_addressed_by_its_smallest_rectangle() {
    let pointy = "
        grid = 'hex'
        side = '9mm'
        shape = 'triangle'
        per-side = 3
    ";
    let flat = format!("{pointy}top = 'flat'");

    assert_eq!(labels(pointy), "B1 A2 B2 A3 B3 C3");
    assert_eq!(labels(&flat), "B1 C1 A2 B2 C2 C3");
}

#[test]
fn each_row_of_a_rhombus_starts_half_a_cell_further_on() {
    let layout = parse_board(
        "
        grid = 'hex'
        across-flats = '10mm'
        shape = 'rhombus'
        rows = 3
        columns = 3
        ",
    );

    for (row, x) in [(1, 5.0), (2, 10.0), (3, 15.0)] {
        let first = first_board(&layout).cell(row, 1).unwrap();

        assert_close(first.center().x().mm(), x, 1e-9);
    }
}

#[test]
fn one_row_has_no_extra_half_and_a_border_adds_to_the_size() {
    for shift in ["odd", "even"] {
        let size = size_of_board(&format!(
            "
            grid = 'hex'
            across-corners = '20mm'
            rows = 1
            columns = 4
            shift = '{shift}'
            border = '5mm'
            "
        ));

        assert_near(&size, &[40.0 * SQRT_3 + 10.0, 30.0], 1e-9);
    }
}

#[test]
fn nothing_is_located_in_a_notch_or_off_the_board() {
    let layout = Layout::built_in("mapp-s40").unwrap();
    let places = [
        (10.0, 40.0),
        (105.0, 5.0),
        (-1.0, 100.0),
        (70.0, -0.5),
        (386.0, 40.0),
        (1e300, -1e300),
        (f64::NAN, 1.0),
    ];

    for (x, y) in places {
        assert_eq!(first_board(&layout).locate(point(x, y)), None, "{x} {y}");
    }
}

fn random_boards() -> Vec<Layout> {
    let mut dice = Dice(1);
    let mut layouts = Vec::new();
    for _ in 0..200 {
        layouts.push(Layout::parse(&dice.board(3.0, 60.0)).unwrap());
    }
    layouts
}

#[test]
fn every_centre_locates_to_its_own_cell() {
    for layout in random_boards() {
        let board = first_board(&layout);

        for cell in board.cells() {
            assert_eq!(board.locate(cell.center()), Some(cell));
        }
    }
}

#[test]
fn every_cell_is_a_neighbour_of_its_neighbours() {
    for layout in random_boards() {
        for cell in first_board(&layout).cells() {
            for neighbor in cell.neighbors() {
                assert!(neighbor.neighbors().any(|other| other == cell));
            }
        }
    }
}
