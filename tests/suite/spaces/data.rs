//! A row of data for each cell.

use crate::fixtures::board;
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_says};

/// Three squares of 20 mm in a row.
fn row_with(data: &str, keys: &str) -> Desk {
    let desk = board(&format!(
        "grid = 'square'\nside = '20mm'\nrows = 1\ncolumns = 3\ndata = 'cells.csv'\n{keys}"
    ));
    desk.write("cells.csv", data);
    desk
}

#[test]
fn rows_go_to_the_cells_in_order() {
    let desk = row_with(
        "color,n\nred,1\n,2\nblue,3\n",
        "cells = [{ fill = '{color}' }]",
    );

    View::of_layout(&desk, "game").expect(&[
        (10.0, 10.0, RED),
        (30.0, 10.0, PAPER),
        (50.0, 10.0, BLUE),
    ]);
}

#[test]
fn a_key_sends_each_row_to_its_cell_and_when_reads_it() {
    let desk = row_with(
        "cell,toll\nC1,5\nA1,1\n",
        "key = 'cell'\ncells = [{ when = { toll = { min = 2 } }, fill = 'red' }]",
    );

    View::of_layout(&desk, "game").expect(&[
        (10.0, 10.0, PAPER),
        (30.0, 10.0, PAPER),
        (50.0, 10.0, RED),
    ]);
}

#[test]
fn a_row_too_many_is_an_error_and_one_too_few_a_warning() {
    assert_says(
        &row_with("n\n1\n2\n3\n4\n", "").fails("build game"),
        &["cells.csv:5"],
    );
    assert_eq!(row_with("n\n1\n2\n", "").warnings("game"), ["bad-data"]);
}

#[test]
fn two_rows_for_one_cell_are_an_error() {
    let desk = row_with("cell\nA1\na1\n", "key = 'cell'");

    assert_says(&desk.fails("build game"), &["cells.csv:3", "cells.csv:2"]);
}
