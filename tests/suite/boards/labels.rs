//! What cells are called, and where their labels are printed.

use crate::cells::{first_board, labels, parse_board};
use crate::fixtures::board;
use crate::pixels::{PAPER, RED, View};
use crate::support::Desk;

/// The labels of a board of squares whose key `labels` has the value `setting`.
fn labels_of_squares(rows: u32, columns: u32, setting: &str) -> String {
    labels(&format!(
        "
        grid = 'square'
        side = '9mm'
        rows = {rows}
        columns = {columns}
        labels = {setting}
        "
    ))
}

#[test]
fn the_preset_0101_gives_the_column_and_then_the_row() {
    assert_eq!(labels_of_squares(2, 2, "'0101'"), "0101 0201 0102 0202");
}

#[test]
fn the_preset_0101_gains_a_digit_for_a_hundred_columns() {
    assert!(labels_of_squares(1, 100, "'0101'").starts_with("00101 00201"));
}

#[test]
fn the_preset_with_a_comma_gives_the_row_and_then_the_column() {
    assert_eq!(labels_of_squares(2, 2, "'1,1'"), "1,1 1,2 2,1 2,2");
}

#[test]
fn the_preset_half_steps_counts_triangles_in_halves() {
    let layout = parse_board(
        "
        grid = 'triangle'
        side = '9mm'
        rows = 2
        columns = 4
        labels = 'half-steps'
        ",
    );

    assert_eq!(first_board(&layout).cell(2, 4).unwrap().label(), "1, 1.5");
}

#[test]
fn a_letter_can_be_skipped() {
    let labels = labels_of_squares(1, 10, "{ columns = { skip = 'I' } }");

    assert!(labels.ends_with("H1 J1 K1"));
}

#[test]
fn letters_go_on_after_z_as_in_a_spreadsheet() {
    assert!(labels_of_squares(1, 28, "'A1'").ends_with("Z1 AA1 AB1"));
}

#[test]
fn letters_can_be_doubled_after_z() {
    let labels = labels_of_squares(1, 28, "{ columns = { after-z = 'doubled' } }");

    assert!(labels.ends_with("Z1 AA1 BB1"));
}

#[test]
fn labels_can_run_as_on_a_chessboard() {
    let setting = "{ rows = { reverse = true }, columns = { numerals = 'small-letters' } }";

    assert_eq!(labels_of_squares(2, 2, setting), "a2 b2 a1 b1");
}

#[test]
fn numbers_can_start_anywhere_and_skip_one() {
    let setting = "{ format = '<{column}>', columns = { start = 12, skip = 13 } }";

    assert_eq!(labels_of_squares(1, 3, setting), "<12> <14> <15>");
}

#[test]
fn rows_can_step_by_two() {
    let labels = labels(
        "
        grid = 'hex'
        top = 'flat'
        side = '9mm'
        rows = 3
        columns = 2
        labels = { rows = { start = 2, step = 2, pad = 2, stagger = 1 } }
        ",
    );

    assert_eq!(labels, "A02 B03 A04 B05 A06 B07");
}

/// A map whose labels start in its second column, and whose cell "A1" is red.
fn published_map() -> Desk {
    board(
        "
        grid = 'square'
        side = '10mm'
        rows = 3
        columns = 4
        cells = [{ at = ['A1'], fill = 'red' }]

        [board.b.labels]
        format = '{row}{column}'
        rows = { numerals = 'letters' }
        columns = { label-from = 2 }
        ",
    )
}

#[test]
fn a_published_maps_labels_are_its_addresses() {
    let desk = published_map();

    assert_eq!(desk.json("locate game 15mm 5mm")["label"], "A1");
    View::of_layout(&desk, "game").expect(&[(15.0, 7.0, RED), (5.0, 7.0, PAPER)]);
}

#[test]
fn columns_before_the_first_labelled_one_print_no_label() {
    let page = published_map().first_page("game --marks none");

    assert_eq!(page.text(), "A1\nA2\nA3\nB1\nB2\nB3\nC1\nC2\nC3");
}

/// One cell with a label and a text of two lines.
fn labelled_cell() -> Desk {
    board(
        "
        grid = 'square'
        side = '25mm'
        rows = 1
        columns = 1
        labels = 'A1'
        cells = [{ text = 'Old Long Road' }]
        ",
    )
}

#[test]
fn a_cells_text_keeps_off_its_label() {
    let page = labelled_cell().first_piece("game");

    // The tallest letters of Noto Sans are 0.76 em high.
    let font_size = page.run("Old Long").matrix.as_coeffs()[0];
    let top_of_text = page.find("Old Long").y - 0.76 * font_size;
    assert!(top_of_text > page.find("A1").y);
}

#[test]
fn a_cells_text_warns_where_it_has_no_room() {
    let warnings = labelled_cell().warnings("game --set board.b.grid=triangle");

    assert_eq!(warnings, ["overflow"]);
}
