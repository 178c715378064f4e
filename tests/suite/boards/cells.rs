//! Which cells a board has and how they look: half cells, gaps, maps and lists of fills.

use kurbo::{Point, Vec2};
use punchboard::Layout;
use serde_json::json;

use crate::cells::{first_board, parse_board, point, size};
use crate::fixtures::{GRID_LINE, SQUARES, board};
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::reader::{Page, bounds};
use crate::support::{Desk, assert_near, assert_says, list, number};

/// Red hexes, cut through their centres along the top and the bottom of the board.
fn half_cells() -> Desk {
    board(
        "
        grid = 'hex'
        top = 'flat'
        across-flats = '20mm'
        rows = 3
        columns = 4
        half-cells = ['top', 'bottom']
        fill = 'red'
        stroke = 'none'
        labels = '0101'
        ",
    )
}

#[test]
fn half_cells_leave_no_holes_along_the_edge() {
    let desk = half_cells();

    let view = View::of_layout(&desk, "game");

    assert_eq!(desk.json("info game")["components"][0]["height_mm"], 50.0);
    for x in (12..63).map(f64::from) {
        view.expect(&[(x, 0.15, RED), (x, 49.85, RED)]);
    }
}

#[test]
fn half_cells_keep_their_labels_on_the_board() {
    let page = half_cells().first_page("game");

    for label in ["0101", "0301", "0203", "0403"] {
        assert!((1.0..50.0).contains(&page.find(label).y), "{label}");
    }
}

#[test]
fn a_gap_keeps_the_cells_size_and_holds_no_cell() {
    let layout = parse_board(&format!("{SQUARES}gap = '2mm'"));
    let board = first_board(&layout);

    assert_near(&size(board), &[58.0, 58.0], 1e-9);
    assert_eq!(board.locate(point(11.0, 5.0)), None);
}

#[test]
fn a_round_cell_ends_at_its_circle() {
    let layout = parse_board(
        "
        grid = 'hex'
        across-flats = '10mm'
        rows = 1
        columns = 3
        gap = '2mm'
        cell-shape = 'circle'
        ",
    );
    let board = first_board(&layout);

    assert_near(&size(board), &[34.0, 10.0], 1e-9);
    assert_eq!(board.locate(point(1.0, 1.0)), None);
}

/// A map with a byte order mark, blank lines, tabs and the line endings of Windows.
const UNTIDY_MAP: &str = "\u{feff}\r\n . f F\r\n\r\n.\tF . \r\n";

fn mapped_squares(map: &str) -> Desk {
    let desk = board(
        r"
        grid = 'square'
        side = '10mm'
        map-file = 'maps\a b.txt'
        legend = { f = { fill = 'red' }, F = { fill = 'blue' } }
        ",
    );
    desk.write("maps/a b.txt", map);
    desk
}

#[test]
fn a_map_sets_the_shape_and_its_holes_move_nothing() {
    let cells = mapped_squares(UNTIDY_MAP).json("cells game");

    let centers: Vec<_> = list(&cells).iter().map(|cell| &cell["center_mm"]).collect();
    assert_eq!(
        json!(centers),
        json!([[15.0, 5.0], [25.0, 5.0], [15.0, 15.0]])
    );
}

#[test]
fn a_legend_tells_small_letters_from_capitals() {
    let view = View::of_layout(&mapped_squares(UNTIDY_MAP), "game");

    view.expect(&[(5.0, 5.0, PAPER), (15.0, 5.0, RED), (25.0, 5.0, BLUE)]);
}

#[test]
fn a_short_row_of_a_map_is_an_error_with_its_line() {
    let errors = mapped_squares("fff\nff\nfff").fails("build game");

    assert_says(&errors, &["a b.txt:2", "2 cells, where 3 belong"]);
}

#[test]
fn the_star_has_121_holes() {
    let layout = Layout::built_in("chinese-checkers").unwrap();

    assert_eq!(first_board(&layout).cells().count(), 121);
}

/// Which of a list of `count` fills each cell gets, as a digit, on a board of 3 × 4 cells.
fn fill_pattern(grid_keys: &str, count: usize) -> String {
    // The level of each grey is its index in the list.
    let greys = &["#000000", "#010101", "#020202", "#030303"][..count];
    let desk = board(&format!(
        "
        {grid_keys}
        side = '9mm'
        rows = 3
        columns = 4
        fill = {greys:?}
        "
    ));
    let page = desk.first_page("game");

    let mut pattern = String::new();
    for cell in list(&desk.json("cells game")) {
        let center = &cell["center_mm"];
        let on_page = page.trim.origin() + Vec2::new(number(&center[0]), number(&center[1]));
        pattern += &grey_level_of_cell(&page, on_page).to_string();
    }
    pattern
}

fn grey_level_of_cell(page: &Page, center: Point) -> f64 {
    for fill in page.fills() {
        for figure in &fill.figures {
            if bounds(figure.clone()).center().distance(center) < 2.0 {
                return (fill.color[0] * 255.0).round();
            }
        }
    }
    panic!("nothing is filled round {center:?}");
}

#[test]
fn four_fills_on_hexes_repeat_in_blocks_of_two_by_two() {
    let flat_hexes = "
        grid = 'hex'
        top = 'flat'
    ";

    assert_eq!(fill_pattern(flat_hexes, 4), "010123230101");
}

#[test]
fn three_fills_on_hexes_keep_neighbours_apart() {
    // The index is q + 2r, where q steps back by one every second row.
    assert_eq!(fill_pattern("grid = 'hex'", 3), "012020120120");
}

#[test]
fn fills_on_squares_run_in_diagonals() {
    assert_eq!(fill_pattern("grid = 'square'", 3), "012012012012");
}

#[test]
fn two_fills_on_triangles_alternate() {
    assert_eq!(fill_pattern("grid = 'triangle'", 2), "010110100101");
}

#[test]
fn each_edge_is_stroked_once() {
    let desk = board(
        "
        grid = 'hex'
        side = '9mm'
        shape = 'hexagon'
        per-side = 3
        ",
    );

    let edges = desk.first_page("game").lines(GRID_LINE);

    // The 19 hexes have 114 sides, which share 42 edges.
    assert_eq!(edges.len(), 72);
}

#[test]
fn a_child_that_widens_a_stroke_keeps_its_colour() {
    let desk = Desk::with(
        "
        [board.a]
        grid = 'square'
        side = '20mm'
        rows = 1
        columns = 2
        stroke = 'red'

        [board.b]
        extends = 'a'
        stroke.width = '4mm'
        ",
    );

    View::of_layout(&desk, "game --only b").expect(&[(21.5, 10.0, RED)]);
}
