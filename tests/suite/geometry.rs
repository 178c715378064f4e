//! Cells against the formulas and reference values in docs/geometry.md.

use punchboard::{Board, Layout, Length, Options, Point};

use crate::support::{Dice, assert_near};

const SQRT_3: f64 = 1.732_050_807_568_877_2;

pub fn board(keys: &str) -> Layout {
    Layout::parse(&format!(
        "[scale]\nmm-per-px = 1\n[board.b]\n{}",
        keys.replace("; ", "\n")
    ))
    .unwrap()
}

pub fn only(layout: &Layout) -> Board<'_> {
    layout.boards().next().unwrap()
}

pub fn size(board: Board) -> [f64; 2] {
    [board.size().width().mm(), board.size().height().mm()]
}

pub fn point(x: f64, y: f64) -> Point {
    Point::new(Length::from_mm(x), Length::from_mm(y))
}

fn corners(board: Board, row: u32, column: u32) -> Vec<f64> {
    board
        .cell(row, column)
        .unwrap()
        .corners()
        .flat_map(|corner| [corner.x().mm(), corner.y().mm()])
        .collect()
}

pub fn labels(layout: &Layout) -> String {
    only(layout)
        .cells()
        .map(|cell| cell.label())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn even_px_rounds_the_width_as_mapp_does() {
    for (side, width) in [
        (10, 18.0),
        (20, 36.0),
        (30, 52.0),
        (34, 60.0),
        (35, 62.0),
        (40, 70.0),
    ] {
        let keys =
            format!("grid = 'hex'; side = '{side}px'; snap = 'even-px'; rows = 1; columns = 1");
        assert_near(
            &size(only(&board(&keys))),
            &[width, f64::from(2 * side)],
            1e-9,
        );
        assert_near(
            &size(only(&board(&format!("{keys}; top = 'flat'")))),
            &[f64::from(2 * side), width],
            1e-9,
        );
    }
}

#[test]
fn setting_the_outer_side_changes_both_mapp_boards() {
    let layout = Options::new()
        .set("board.outer.side", "35px")
        .built_in("mapp-s40")
        .unwrap();
    assert_near(
        &size(layout.board("outer").unwrap()),
        &[62.0 * 5.5, 70.0 * 31.0 / 4.0],
        1e-9,
    );
    assert_near(
        &size(layout.board("inner").unwrap()),
        &[62.0 * 5.5, 70.0 * 25.0 / 4.0],
        1e-9,
    );
}

#[test]
fn the_inner_mapp_board_coincides_with_rows_2_to_9_of_the_outer() {
    let layout = Layout::built_in("mapp-s34").unwrap();
    for cell in layout.board("inner").unwrap().cells() {
        let outer = layout
            .board("outer")
            .unwrap()
            .cell(cell.row() + 1, cell.column())
            .unwrap()
            .center();
        assert_near(
            &[outer.x().mm(), outer.y().mm() - 51.0],
            &[cell.center().x().mm(), cell.center().y().mm()],
            1e-9,
        );
    }
}

#[test]
fn flat_hexes_match_the_reference() {
    let layout = board("grid = 'hex'; top = 'flat'; side = '30px'; rows = 4; columns = 10");
    assert_near(&size(only(&layout)), &[465.0, 233.83], 0.005);
    for cell in only(&layout).cells() {
        let (row, column) = (f64::from(cell.row()), f64::from(cell.column()));
        let y = 15.0 * SQRT_3 * (2.0 * row - 1.0 + f64::from(1 - cell.column() % 2));
        assert_near(
            &[cell.center().x().mm(), cell.center().y().mm()],
            &[30.0 + 45.0 * (column - 1.0), y],
            1e-9,
        );
    }
}

#[test]
fn triangles_match_the_reference() {
    let layout = board("grid = 'triangle'; cell-height = '50mm'; rows = 2; columns = 5");
    assert_near(&size(only(&layout)), &[6.0 * 50.0 / SQRT_3, 100.0], 1e-9);
    assert_near(
        &corners(only(&layout), 1, 1),
        &[28.868, 0.0, 57.735, 50.0, 0.0, 50.0],
        0.001,
    );
    assert_near(
        &corners(only(&layout), 1, 2),
        &[57.735, 50.0, 86.603, 0.0, 28.868, 0.0],
        0.001,
    );
    assert_near(
        &corners(only(&layout), 2, 1),
        &[28.868, 100.0, 57.735, 50.0, 0.0, 50.0],
        0.001,
    );
}

#[test]
fn shapes_are_addressed_by_their_smallest_rectangle() {
    let shaped = |keys: &str| labels(&board(&format!("grid = 'hex'; side = '9mm'; {keys}")));
    assert_eq!(
        shaped("shape = 'hexagon'; per-side = 3"),
        "B1 C1 D1 A2 B2 C2 D2 A3 B3 C3 D3 E3 A4 B4 C4 D4 B5 C5 D5"
    );
    assert_eq!(
        shaped("shape = 'triangle'; per-side = 3"),
        "B1 A2 B2 A3 B3 C3"
    );
    assert_eq!(
        shaped("shape = 'triangle'; per-side = 3; top = 'flat'"),
        "B1 C1 A2 B2 C2 C3"
    );
    let rhombus =
        board("grid = 'hex'; across-flats = '10mm'; shape = 'rhombus'; rows = 3; columns = 3");
    let lefts = [1, 2, 3].map(|row| only(&rhombus).cell(row, 1).unwrap().center().x().mm());
    assert_near(&lefts, &[5.0, 10.0, 15.0], 1e-9);
}

#[test]
fn one_row_has_no_extra_half_and_a_border_adds_to_the_size() {
    for shift in ["odd", "even"] {
        let keys = format!(
            "grid = 'hex'; across-corners = '20mm'; rows = 1; columns = 4; shift = '{shift}'; border = '5mm'"
        );
        assert_near(
            &size(only(&board(&keys))),
            &[40.0 * SQRT_3 + 10.0, 30.0],
            1e-9,
        );
    }
}

#[test]
fn nothing_is_located_in_a_notch_or_off_the_board() {
    let layout = Layout::built_in("mapp-s40").unwrap();
    for (x, y) in [
        (10.0, 40.0),
        (105.0, 5.0),
        (-1.0, 100.0),
        (70.0, -0.5),
        (386.0, 40.0),
        (1e300, -1e300),
        (f64::NAN, 1.0),
    ] {
        assert_eq!(only(&layout).locate(point(x, y)), None, "{x} {y}");
    }
}

#[test]
fn every_centre_locates_to_its_own_cell() {
    let mut dice = Dice(1);
    for _ in 0..200 {
        let layout = Layout::parse(&dice.board(3.0, 60.0)).unwrap();
        for cell in only(&layout).cells() {
            assert_eq!(only(&layout).locate(cell.center()), Some(cell));
            assert!(
                cell.neighbors()
                    .all(|other| other.neighbors().any(|back| back == cell))
            );
        }
    }
}
