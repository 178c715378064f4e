//! Which cells a rule chooses, and which rule wins.

use crate::cells::labels;
use crate::fixtures::{SQUARES, squares};
use crate::pixels::{BLACK, BLUE, LIME, RED, View};

const HEXAGON_OF_HEXES: &str = "
    grid = 'hex'
    side = '10mm'
    shape = 'hexagon'
    per-side = 3
";

const HEXAGON_OF_TRIANGLES: &str = "
    grid = 'triangle'
    side = '10mm'
    shape = 'hexagon'
    per-side = 2
";

/// The cells that a rule chooses: those that are gone when it removes them.
fn chosen(board_keys: &str, rule: &str) -> String {
    let before = labels(board_keys);
    let after = labels(&format!(
        "{board_keys}cells = [{{ {rule}, remove = true }}]"
    ));
    let kept: Vec<&str> = after.split(' ').collect();

    let mut gone: Vec<&str> = before.split(' ').collect();
    gone.retain(|label| !kept.contains(label));
    gone.join(" ")
}

#[test]
fn at_takes_labels_blocks_and_pairs_in_one_list() {
    let rule = "at = ['d4', 'B2:A1', [2, 5]]";

    assert_eq!(chosen(SQUARES, rule), "A1 B1 A2 B2 E2 D4");
}

#[test]
fn two_numbers_alone_are_a_row_and_a_column() {
    assert_eq!(chosen(SQUARES, "at = [2, 5]"), "E2");
}

#[test]
fn a_cell_must_meet_every_condition() {
    let rule = "where = { row = { min = 4 }, column = 'even' }";

    assert_eq!(chosen(SQUARES, rule), "B4 D4 B5 D5");
}

#[test]
fn parity_is_that_of_the_row_and_column_together() {
    let rule = "where = { row = 1, parity = 'odd' }";

    assert_eq!(chosen(SQUARES, rule), "B1 D1");
}

#[test]
fn not_leaves_cells_out() {
    let rule = "where = { ring = 1, not = { row = [2, 4] } }";

    assert_eq!(chosen(SQUARES, rule), "B3 D3");
}

#[test]
fn the_first_ring_of_hexes_surrounds_the_middle_one() {
    let rule = "where = { ring = 1 }";

    assert_eq!(chosen(HEXAGON_OF_HEXES, rule), "B2 C2 B3 D3 B4 C4");
}

#[test]
fn the_innermost_ring_of_triangles_surrounds_the_middle_point() {
    let rule = "where = { ring = 0 }";

    assert_eq!(chosen(HEXAGON_OF_TRIANGLES, rule), "C2 D2 E2 C3 D3 E3");
}

#[test]
fn distance_counts_steps_from_a_cell() {
    let rule = "where = { near = 'A3', distance = 2 }";

    assert_eq!(chosen(HEXAGON_OF_HEXES, rule), "B1 B2 C3 B4 B5");
}

#[test]
fn outer_tells_the_cells_on_the_rim_from_the_rest() {
    let rule = "where = { outer = false, row = 3 }";

    assert_eq!(chosen(HEXAGON_OF_HEXES, rule), "B3 C3 D3");
}

#[test]
fn pointing_chooses_triangles_by_their_tip() {
    let rule = "where = { row = 1, pointing = 'down' }";

    assert_eq!(chosen(HEXAGON_OF_TRIANGLES, rule), "C1 E1");
}

#[test]
fn terrain_chooses_cells_by_their_letter_in_the_map() {
    let mapped = "
        grid = 'hex'
        side = '9mm'
        map = ['ab', 'ba']
    ";

    assert_eq!(chosen(mapped, "where = { terrain = 'b' }"), "B1 A2");
}

#[test]
fn later_rules_win_and_styles_fill_in() {
    let desk = squares(
        "
        fill = 'lime'
        cells = [
            { at = 'A1:C1', style = 'hot' },
            { at = 'B1', style = 'hot', fill = 'blue' },
        ]

        [style.hot]
        fill = 'red'
        dot = '4mm'
        ",
    );

    let view = View::of_layout(&desk, "game");

    view.expect(&[(2.0, 2.0, RED), (12.0, 2.0, BLUE), (32.0, 2.0, LIME)]);
    view.expect(&[(15.0, 5.0, BLACK)]);
}
