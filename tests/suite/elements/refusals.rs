//! A key that could have no effect is refused, with its place and the reason.

use crate::fixtures::board;
use crate::support::assert_says;

/// Checks that a board of 2 × 2 squares with further `keys` fails with these `words`.
#[track_caller]
fn assert_refused(keys: &str, words: &str) {
    let desk = board(&format!(
        "
        grid = 'square'
        side = '20mm'
        rows = 2
        columns = 2
        {keys}
        "
    ));

    let errors = desk.fails("build game --strict");

    assert_says(&errors, &[words, "game.toml:"]);
}

/// Checks the same of a board with one element, which has these `keys`.
#[track_caller]
fn assert_element_refused(keys: &str, words: &str) {
    assert_refused(&format!("[[board.b.draw]]\n{keys}"), words);
}

#[test]
fn a_polygon_takes_points_or_sides_but_not_both() {
    let keys = "
        kind = 'polygon'
        sides = 5
        points = [[0, 0], ['9mm', 0], [0, '9mm']]
    ";

    assert_element_refused(keys, "points and sides");
}

#[test]
fn path_data_takes_no_arrow() {
    let keys = "
        kind = 'path'
        d = 'M0 0L5 5'
        arrow = 'end'
    ";

    assert_element_refused(keys, "d and arrow");
}

#[test]
fn an_arrow_needs_a_stroke() {
    let keys = "
        kind = 'path'
        fill = 'red'
        arrow = 'end'
        points = [[0, 0], ['9mm', 0], [0, '9mm']]
    ";

    assert_element_refused(keys, "needs a stroke");
}

#[test]
fn a_smooth_track_needs_points() {
    let keys = "
        kind = 'track'
        count = 8
        smooth = true
    ";

    assert_element_refused(keys, "needs points");
}

#[test]
fn a_box_takes_only_two_of_its_edges_and_its_width() {
    let keys = "
        kind = 'rect'
        x = '1mm'
        right = '1mm'
        width = '5mm'
    ";

    assert_element_refused(keys, "placed in two ways");
}

#[test]
fn a_repeat_needs_a_step() {
    let keys = "
        kind = 'rect'
        repeat.count = 3
    ";

    assert_element_refused(keys, "on top of each other");
}

#[test]
fn a_radial_gradient_takes_no_angle() {
    let keys = "
        kind = 'rect'
        fill = { gradient = 'radial', colors = ['red', 'blue'], angle = 0 }
    ";

    assert_element_refused(keys, "for a linear");
}

#[test]
fn a_style_takes_no_style() {
    let keys = "
        draw = [{ kind = 'rect', style = 'a' }]

        [style.a]
        style = 'a'
    ";

    assert_refused(keys, "cannot take keys");
}

#[test]
fn an_edge_between_two_cells_takes_no_sides() {
    let keys = "
        edges = [{ between = [['A1', 'B1']], sides = 'n', stroke = 'red' }]
    ";

    assert_refused(keys, "do not apply");
}

#[test]
fn cells_with_a_gap_have_no_edge_to_take_away() {
    let keys = "
        gap = '1mm'
        edges = [{ at = 'A1', stroke = 'none' }]
    ";

    assert_refused(keys, "stand apart");
}

#[test]
fn a_path_cannot_go_through_a_block() {
    assert_refused("paths = [{ through = 'A1:B2' }]", "block of cells");
}

#[test]
fn a_dot_must_have_a_size_above_zero() {
    assert_refused("cells = [{ dot = '-3mm' }]", "more than zero");
}

#[test]
fn a_cell_with_nothing_in_it_takes_no_color() {
    assert_refused(
        "cells = [{ at = 'A1', color = 'red' }]",
        "own colour is fill",
    );
}

#[test]
fn labels_in_cells_take_no_sides() {
    assert_refused("labels = { sides = 'top' }", "along the border");
}

#[test]
fn the_braces_in_a_label_must_pair_up() {
    assert_refused("labels = '{row}-{column'", "do not pair up");
}

#[test]
fn rows_with_names_take_no_start() {
    let keys = "
        labels.rows = { names = ['a', 'b'], start = 2 }
    ";

    assert_refused(keys, "place of counting");
}

#[test]
fn a_skipped_label_must_be_one_that_is_counted() {
    assert_refused("labels.columns.skip = 'AB'", "never counted");
}

#[test]
fn an_offset_must_leave_some_of_the_grid_on_the_board() {
    let keys = "
        width = '400mm'
        height = '400mm'
        offset = ['500mm', 0]
    ";

    assert_refused(keys, "nothing on \"b\"");
}

#[test]
fn a_die_line_cannot_be_named_after_a_process_ink() {
    let keys = "
        [print]
        die-line = 'Cyan'
    ";

    assert_refused(keys, "spot colour");
}

#[test]
fn a_pair_that_could_be_a_decimal_needs_both_units() {
    let keys = "
        [print]
        back-offset = '0,5mm'
    ";

    assert_refused(keys, "give each its unit");
}

#[test]
fn a_shop_that_takes_pictures_has_no_ink_limit() {
    let keys = "
        [shop.s]
        format = 'png'
        ink-limit = 300
    ";

    assert_refused(keys, "take a PDF");
}

#[test]
fn a_product_needs_enough_pixels_for_its_size() {
    let keys = "
        [shop.s]
        format = 'png'
        products = [{ name = 'a', size = ['1in', '1in'], pixels = [99, 300] }]
    ";

    assert_refused(keys, "too few pixels");
}

#[test]
fn walls_are_pointed_to_edges() {
    assert_refused("walls = []", "did you mean \"edges\"");
}

#[test]
fn a_boards_size_is_pointed_to_the_measures_of_a_cell() {
    assert_refused("size = '9mm'", "across-flats");
}
