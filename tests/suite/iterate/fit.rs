//! `fit`, which finds the largest or the most cells that a space holds.

use serde_json::json;

use crate::fixtures::board;
use crate::support::{Desk, assert_close, assert_says, number};

/// A hundred squares, with comments, capitals and spacing that `--write` must keep.
const HUNDRED_SQUARES: &str = "\
# Keep me
[board.b]
Grid = 'square'
SIDE   = '10mm' # and me
rows = 10
columns = 10
";

const SIXTEEN_SQUARES: &str = "
    [board.b]
    grid = 'square'
    side = '30mm'
    rows = 4
    columns = 4
";

/// The side of a cell in millimetres that `fit` finds with these arguments.
fn fitted_side(desk: &Desk, arguments: &str) -> f64 {
    number(&desk.json(&format!("fit {arguments}"))["side_mm"])
}

#[test]
fn fit_finds_the_largest_cells_for_a_number_of_sheets() {
    let desk = Desk::with(HUNDRED_SQUARES);

    // One sheet holds 190 mm across, and two side by side hold 2 × 190 − 10 mm.
    assert_close(fitted_side(&desk, "game --sheets 1"), 19.0, 1e-9);
    assert_close(fitted_side(&desk, "game --sheets 4"), 37.0, 1e-9);
}

#[test]
fn fit_finds_the_largest_cells_within_a_size() {
    let side = fitted_side(&Desk::with(HUNDRED_SQUARES), "game --within 20inx333mm");

    assert_close(side, 33.3, 1e-9);
}

#[test]
fn fit_allows_for_cells_that_snap_to_pixels() {
    let side = fitted_side(&Desk::new(), "mapp-s40 --only outer --within 400mmx1000mm");

    // 5.5 cells of an even width fit 400 mm up to 72 px, which a side below 72.5 / √3 rounds to.
    assert_close(side, 41.8, 1e-9);
}

#[test]
fn fit_to_a_shops_product_gives_the_board_its_size() {
    let answer = Desk::with(HUNDRED_SQUARES).json("fit game --within game-crafter:quad-fold");

    let board = &answer["components"][0];
    assert_eq!(board["width_mm"], json!(457.2));
    assert_eq!(board["cell_mm"][0], json!(45.0));
}

#[test]
fn fit_finds_the_most_cells_within_a_size() {
    let answer = Desk::with(HUNDRED_SQUARES).json("fit game --within 125mmx76mm --keep-cell-size");

    assert_eq!(answer["rows"], 7);
    assert_eq!(answer["columns"], 12);
}

#[test]
fn fit_finds_the_most_cells_for_a_number_of_sheets() {
    let answer = Desk::with(HUNDRED_SQUARES).json("fit game --sheets 1 --keep-cell-size");

    assert_eq!(answer["components"][0]["cells"], 19 * 27);
}

fn row_of_ten() -> Desk {
    board(
        "
        grid = 'square'
        side = '9mm'
        rows = 1
        columns = 10
        ",
    )
}

#[test]
fn fit_turns_paper_to_suit_the_board() {
    let answer = row_of_ten().json("fit game --within A3");

    assert_eq!(answer["values"], json!({ "board.b.side": "42mm" }));
}

#[test]
fn fit_does_not_pass_a_board_whose_fixed_size_is_too_large() {
    let errors = row_of_ten()
        .fails("fit game --within A3 --set board.b.width=50cm --set board.b.height=9cm");

    assert_says(&errors, &["fix it at 500 × 90 mm"]);
}

#[test]
fn fit_keeps_the_cells_on_a_board_whose_size_is_fixed() {
    let fixed_size = "
        width = '130mm'
        height = '130mm'
    ";
    let desk = Desk::with(&[SIXTEEN_SQUARES, fixed_size].concat());

    assert_eq!(fitted_side(&desk, "game --within A3"), 32.5);
}

#[test]
fn fit_is_not_put_off_by_a_child_that_needs_some_of_the_cells() {
    let child = "
        [board.c]
        extends = 'b'
        cells = [{ at = 'D4', fill = 'red' }]
    ";
    let desk = Desk::with(&[SIXTEEN_SQUARES, child].concat());

    let answer = desk.json("fit game --only b --within 30x30cm --keep-cell-size");

    assert_eq!(answer["rows"], 10);
}

#[test]
fn fit_writes_only_the_value() {
    let saved_on_windows = format!("\u{feff}{}", HUNDRED_SQUARES.replace('\n', "\r\n"));
    let desk = Desk::with(&saved_on_windows);

    desk.ok("fit game --sheets 4 --write");

    assert_eq!(
        desk.read_text("game.toml"),
        saved_on_windows.replace("'10mm'", "'37mm'")
    );
}

#[test]
fn fit_keeps_the_comments_of_a_key_that_it_replaces() {
    let layout = "\
[board.b]
grid = 'hex'
# above
side = '30mm' # beside
rows = 4
columns = 4
";
    let desk = Desk::with(layout);

    desk.ok("fit game --sheets 1 --write --set board.b.across-flats=9mm");

    assert_says(
        &desk.read_text("game.toml"),
        &["# above\nacross-flats", "# beside"],
    );
}

#[test]
fn fit_cannot_write_to_a_built_in_layout() {
    let errors = Desk::new().fails("fit chess --sheets 1 --write");

    assert_says(&errors, &["punchboard init chess"]);
}

#[test]
fn fit_writes_nothing_that_would_break_the_layout() {
    let tiles = "
        [tokens.t]
        cell-of = 'b'
        front = [{ kind = 'text', text = 'Forest' }]
    ";
    let layout = [SIXTEEN_SQUARES, tiles].concat();
    let desk = Desk::with(&layout);

    let errors = desk.fails("fit game --only b --within 30x30mm --write");

    assert_says(&errors, &["does not fit", "left as it was"]);
    assert_eq!(desk.read_text("game.toml"), layout);
}

#[test]
fn fit_writes_the_size_in_the_unit_that_the_layout_uses() {
    // One sheet holds 19 mm cells, which is 0.74803 in and 53.858 pt.
    let cases = [
        ("'40px'", "'38px'"),
        ("'1 cm'", "'1.9cm'"),
        ("'1/2\"'", "'0.748in'"),
        ("'20pt'", "'53.858pt'"),
    ];

    for (written, expected) in cases {
        let layout = format!("{HUNDRED_SQUARES}[scale]\nmm-per-px = 0.5\n");
        let desk = Desk::with(&layout.replace("'10mm'", written));

        desk.ok("fit game --sheets 1 --write");

        assert_eq!(
            desk.read_text("game.toml"),
            layout.replace("'10mm'", expected)
        );
    }
}

#[test]
fn fit_lists_each_component_that_changes_with_the_board() {
    let others = "
        [board.child]
        extends = 'b'
        rows = 2

        [board.fixed]
        extends = 'b'
        side = '9mm'

        [tokens.tiles]
        cell-of = 'b'
    ";
    let desk = Desk::with(&[SIXTEEN_SQUARES, others].concat());
    let command = "fit game --only b --within 160x160mm";

    let answer = desk.json(command);
    let summary = desk.ok(&format!("{command} --write"));

    assert_eq!(answer["also_changed"], json!(["child", "tiles"]));
    assert_says(
        &summary,
        &["changes child, from 120 × 60 mm", "to 160 × 80 mm"],
    );
}

#[test]
fn fit_finds_the_most_cells_for_many_sheets() {
    // With glue strips of 10 mm, n sheets of A4 in a line hold 18 n + 1 cells of 10 mm one way, and
    // 26.7 n + 1 the other.
    let cells_on = |across: usize| (18 * across + 1) * ((267 * (100 / across) + 10) / 10);
    let most = (1..=100).map(cells_on).max().unwrap();

    let answer = Desk::with(HUNDRED_SQUARES).json("fit game --sheets 100 --keep-cell-size");

    assert_eq!(answer["components"][0]["cells"], most);
}

#[test]
fn fit_leaves_no_room_for_another_row_or_column() {
    let grids = [
        "grid = 'hex'\nborder = '7mm'",
        "grid = 'hex'\ntop = 'flat'\ngap = '1mm'",
        "grid = 'triangle'",
        "grid = 'hex'\n[print]\nseams = 'cells'",
        "grid = 'hex'\nshape = 'rhombus'",
        "grid = 'triangle'\nshape = 'rhombus'\nbackground = 'ivory'",
        "grid = 'hex'\nborder = '80mm'",
        "grid = 'square'\nborder = '80mm'\n[print]\nseams = 'cells'",
    ];

    for grid in grids {
        let desk = board(&format!("side = '13mm'\nrows = 2\ncolumns = 2\n{grid}"));
        let sheets_for = |rows: f64, columns: f64| {
            let size = format!("--set board.b.rows={rows} --set board.b.columns={columns}");
            number(&desk.json(&format!("info game {size}"))["sheets"])
        };

        let answer = desk.json("fit game --sheets 6 --keep-cell-size");

        let rows = number(&answer["rows"]);
        let columns = number(&answer["columns"]);
        assert!(sheets_for(rows, columns) <= 6.0, "{grid}");
        assert!(sheets_for(rows + 1.0, columns) > 6.0, "{grid}");
        assert!(sheets_for(rows, columns + 1.0) > 6.0, "{grid}");
    }
}

#[test]
fn fit_finds_the_most_whole_cells_for_many_sheets() {
    // Without glue strips, a sheet of A4 holds 4 × 6 squares of 45 mm, whichever way it lies.
    let desk = board("grid = 'square'\nside = '45mm'\nrows = 2\ncolumns = 2");

    let answer = desk.json("fit game --sheets 100 --keep-cell-size --seams cells --overlap 0mm");

    assert_eq!(answer["components"][0]["cells"], 100 * 4 * 6);
}
