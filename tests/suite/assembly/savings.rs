//! Settings that save sheets, and how `info` suggests them.

use super::outline::sheet_count;
use crate::dice::Dice;
use crate::fixtures::board;
use crate::support::{Desk, assert_says};

#[test]
fn mixed_orientation_saves_a_sheet_of_the_mapp_board() {
    let sheets = sheet_count(&Desk::new(), "mapp-s40 --only outer --orientation mixed");

    assert_eq!(sheets, 7);
}

#[test]
fn mixed_orientation_is_planned_for_a_big_map_too() {
    let desk = board(
        "
        grid = 'hex'
        top = 'flat'
        across-flats = '19mm'
        rows = 126
        columns = 190
        ",
    );

    let info = desk.json("info game --orientation mixed --marks none");

    assert_eq!(info["sheets"], 158);
}

#[test]
fn mixed_orientation_never_takes_more_sheets() {
    let mut dice = Dice(7);

    for _ in 0..10 {
        let desk = Desk::with(&dice.board(30.0, 90.0));

        let mixed = sheet_count(&desk, "game --orientation mixed");
        let uniform = sheet_count(&desk, "game");

        assert!(mixed <= uniform);
    }
}

#[test]
fn info_suggests_mixed_orientation_where_it_saves_sheets() {
    let summary = Desk::new().ok("info mapp-s40");

    assert_says(
        &summary,
        &[
            "outer: orientation = \"mixed\" would take 7 sheets",
            "8 sheets with straight seams",
        ],
    );
}

#[test]
fn info_suggests_a_smaller_overlap_where_it_saves_sheets() {
    // Two sheets cover 2 × 190 mm less the overlap.
    let desk = board(
        "
        grid = 'none'
        width = '372mm'
        height = '277mm'
        ",
    );

    let summary = desk.ok("info game");

    assert_says(&summary, &["overlap = \"8mm\" would take 2 sheets"]);
}
