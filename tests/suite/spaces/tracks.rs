//! Tracks and polar boards.

use std::f64::consts::TAU;

use super::{cell, neighbors};
use crate::cells::labels;
use crate::fixtures::board;
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_near, assert_says, numbers, texts_of};

/// A board of 100 × 80 mm with ten spaces.
const PERIMETER: &str = "
    grid = 'track'
    shape = 'perimeter'
    rows = 3
    columns = 4
    cell-width = '20mm'
    cell-height = '30mm'
";

fn perimeter(keys: &str) -> Desk {
    board(&format!("{PERIMETER}\n{keys}"))
}

fn ring(count: usize, keys: &str) -> Desk {
    board(&format!(
        "grid = 'track'\nshape = 'ring'\ncount = {count}\nside = '20mm'\n{keys}"
    ))
}

#[test]
fn a_perimeter_runs_clockwise_from_its_first_corner() {
    let desk = perimeter("from = 'bottom-right'\nstart = 0");

    assert_near(
        &numbers(&cell(&desk, "0")["center_mm"]),
        &[85.0, 65.0],
        1e-6,
    );
    assert_near(
        &numbers(&cell(&desk, "1")["center_mm"]),
        &[60.0, 65.0],
        1e-6,
    );
    assert_eq!(neighbors(&desk, "0"), "1,9");
}

#[test]
fn a_range_names_the_spaces_between_its_ends() {
    let desk = perimeter("fill = 'blue'\ncells = [{ at = '3:5', fill = 'red' }]");

    View::of_layout(&desk, "game").expect(&[
        (40.0, 15.0, BLUE),
        (60.0, 15.0, RED),
        (85.0, 40.0, RED),
        (85.0, 65.0, BLUE),
        (50.0, 40.0, PAPER),
    ]);
}

#[test]
fn a_row_and_column_are_refused_with_the_way_to_name_spaces() {
    let desk = perimeter("cells = [{ at = [3, 7], fill = 'red' }]");

    assert_says(
        &desk.fails("build game"),
        &[r#"["3", "7"]"#, &desk.place_of("[3, 7]")],
    );
}

#[test]
fn contents_that_face_out_have_their_foot_at_the_edge() {
    let desk = perimeter("cells = [{ facing = 'out', text = 'S{cell.label}' }]");
    let page = desk.first_piece("game");

    // Seen from its foot, text runs to the right.
    for (text, degrees) in [
        ("S2", 180.0),
        ("S5", -90.0),
        ("S6", -45.0),
        ("S7", 0.0),
        ("S10", 90.0),
    ] {
        let glyph = &page.run(text).glyphs[0];
        let way = (glyph.end - glyph.start).normalize();
        let (sine, cosine) = f64::to_radians(degrees).sin_cos();
        assert_near(&[way.x, way.y], &[cosine, sine], 1e-3);
    }
}

#[test]
fn a_ring_is_as_long_as_its_spaces_along_its_middle() {
    let radius = 12.0 * 20.0 / TAU;
    let angle = TAU / 24.0;
    let middle = radius + 10.0;

    let center = numbers(&cell(&ring(12, ""), "1")["center_mm"]);

    assert_near(
        &center,
        &[middle + radius * angle.sin(), middle - radius * angle.cos()],
        1e-2,
    );
}

#[test]
fn a_ring_that_is_too_tight_says_what_fits_and_that_does() {
    let message = ring(3, "").fails("build game");

    assert_says(
        &message,
        &["4 spaces", "cell-width of 21 mm", "cell-height of 19 mm"],
    );
    ring(4, "").ok("build game");
}

#[test]
fn a_bend_that_is_too_tight_is_an_error() {
    let desk = board(
        "grid = 'track'\ncount = 8\ncell-height = '30mm'\nsmooth = true
         points = [['0mm', '0mm'], ['100mm', '5mm'], ['0mm', '10mm']]",
    );

    assert_eq!(
        desk.failure_json("build game")["errors"][0]["code"],
        "tight-bend"
    );
}

#[test]
fn a_line_that_crosses_itself_is_an_error() {
    let desk = board(
        "grid = 'track'\ncount = 30\ncell-height = '10mm'
         points = [['0mm', '50mm'], ['100mm', '50mm'], ['100mm', '0mm'], ['50mm', '0mm'], ['50mm', '100mm']]",
    );

    assert_eq!(
        desk.failure_json("build game")["errors"][0]["code"],
        "overlap"
    );
}

#[test]
fn a_ring_of_odd_spaces_needs_three_colours() {
    let message = ring(9, "fill = ['red', 'blue']").fails("build game");

    assert_says(&message, &["3 colours"]);
    ring(10, "fill = ['red', 'blue']").ok("build game");
}

#[test]
fn sectors_touch_those_that_share_an_arc_with_them() {
    let desk = board("grid = 'polar'\nrings = [1, 2, 4]\ncell-height = '10mm'");

    assert_eq!(neighbors(&desk, "A1"), "A2,B2");
    assert_eq!(neighbors(&desk, "A2"), "A1,A3,B2,B3");
    assert_eq!(neighbors(&desk, "A3"), "A2,B3,D3");
}

#[test]
fn a_sector_is_drawn_with_curves_and_not_with_many_lines() {
    let keys = "grid = 'polar'\nrings = [8]\nhole = '100mm'\ncell-height = '50mm'\nstroke = 'none'";
    let page =
        board(&format!("{keys}\ncells = [{{ at = 'A1', fill = 'red' }}]")).first_piece("game");

    let points: Vec<_> = page.fills().flat_map(|path| path.points()).collect();
    assert!((4..12).contains(&points.len()), "{points:?}");
}

#[test]
fn running_numbers_snake_from_their_corner() {
    let keys = "grid = 'square'\nside = '10mm'\nrows = 2\ncolumns = 3\nlabels.format = '{number}'";

    assert_eq!(
        labels(&format!(
            "{keys}\nlabels.order = 'snake'\nlabels.from = 'bottom-left'"
        )),
        "6 5 4 1 2 3"
    );
    assert_eq!(
        labels(&format!(
            "{keys}\nlabels.order = 'columns'\nlabels.start = 0"
        )),
        "0 2 4 1 3 5"
    );
}

#[test]
fn seams_that_cannot_follow_the_spaces_get_a_note() {
    let answer = ring(50, "").json("build game --seams cells --strict");

    assert_eq!(texts_of(&answer["notes"], "code"), ["straight-seams"]);
}

#[test]
fn a_key_of_another_grid_is_refused_where_it_stands() {
    for key in [
        "rings = [1]",
        "per-side = 3",
        "hole = '5mm'",
        "places = {}",
        "gap = '1mm'",
    ] {
        let desk = perimeter(key);
        assert_says(&desk.fails("build game"), &["is for", &desk.place_of(key)]);
    }
}

#[test]
fn tokens_are_cut_to_a_space_of_a_perimeter_but_not_to_a_wedge() {
    let tokens = "[tokens.t]\ncell-of = 'b'\nfront = []";

    let answer = perimeter(tokens).json("build game --only t");

    assert_eq!(answer["components"][0]["width_mm"], 20.0);
    assert_eq!(answer["components"][0]["height_mm"], 30.0);
    assert_says(&ring(9, tokens).fails("build game"), &["no one shape"]);
}

#[test]
fn a_range_on_a_loop_passes_the_start() {
    let desk = perimeter("fill = 'blue'\ncells = [{ at = '10:2', fill = 'red' }]");

    View::of_layout(&desk, "game").expect(&[
        (15.0, 15.0, RED),
        (40.0, 15.0, RED),
        (60.0, 15.0, BLUE),
    ]);
}
