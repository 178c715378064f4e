//! Hexes and triangles, which nest on the sheet.

use crate::fixtures::HAIRLINE;
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_close, component_size};

/// One red hex of 40 mm and then eleven blue ones.
fn hex_tiles() -> Desk {
    Desk::with(
        "
        [tokens.t]
        shape = 'hex'
        size = '40mm'
        bleed = '2mm'
        copies = '{n}'
        cards = [{ c = 'red', n = 1 }, { c = 'blue', n = 11 }]
        front = [{ kind = 'rect', fill = '{c}' }]
        ",
    )
}

#[test]
fn nested_hexes_have_each_cut_drawn_once() {
    let page = hex_tiles().first_page("game --marks outlines");

    // A side is 40 mm / √3 long.
    let mut sides = page.lines(HAIRLINE);
    sides.retain(|line| (line.length() - 23.094).abs() < 0.01);

    // Three rows of four share 9 edges within rows and 14 between them.
    assert_eq!(sides.len(), 12 * 6 - 23);
}

#[test]
fn the_bleeds_of_hexes_meet_in_the_middle_of_a_gap() {
    let pdf = hex_tiles().pdf("game --gap 2mm --marks none");

    let view = View::of_page(&pdf, 0, 8.0);

    view.expect(&[(40.7, 23.0, RED), (41.3, 23.0, BLUE)]);
    view.expect(&[(-1.7, 23.0, RED), (-2.3, 23.0, PAPER)]);
}

#[test]
fn the_bleeds_of_butted_hexes_meet_in_line_with_their_shared_side() {
    let pdf = hex_tiles().pdf("game --marks none");

    let view = View::of_page(&pdf, 0, 8.0);

    view.expect(&[(39.7, 12.5, RED), (40.3, 12.5, BLUE)]);
    view.expect(&[(39.5, 10.5, RED), (40.5, 10.5, BLUE)]);
}

#[test]
fn triangles_nest_point_to_base() {
    let info = hex_tiles().json(
        "info game --set tokens.t.shape=triangle --set tokens.t.copies=32 --orientation portrait",
    );

    // 198 mm holds 8 triangles of 40 mm side in a row, and 285 mm holds 8 rows.
    assert_eq!(info["sheets"], 1);
}

#[test]
fn stretched_triangles_bleed_all_round() {
    let desk = Desk::with(
        "
        [tokens.t]
        shape = 'triangle'
        size = ['50mm', '20mm']
        count = 3
        front = [{ kind = 'rect', fill = 'red' }]
        ",
    );

    let view = View::of_page(&desk.pdf("game --marks none"), 0, 5.0);

    // They make a trapezium 100 mm wide, whose long side is a row of two bases.
    for x in 1..100 {
        view.expect(&[(f64::from(x) + 0.5, 20.7, RED)]);
    }
}

#[test]
fn a_tile_follows_its_boards_cell() {
    let desk = Desk::new();

    let usual = desk.json("info island-tiles");
    let smaller = desk.json("info island-tiles --set board.frame.across-flats=50mm");

    assert_close(component_size(&usual)[0], 63.0, 1e-6);
    assert_close(component_size(&smaller)[0], 49.0, 1e-6);
}
