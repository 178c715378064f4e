//! Lines between the edges of a cell or piece.

use kurbo::{Point, Vec2};

use crate::fixtures::board;
use crate::pixels::{BLACK, PAPER, View};
use crate::reader::Page;
use crate::support::{Desk, assert_near, assert_says};

const LINE: &str = "kind = 'line', stroke.width = '1mm'";

/// A hex with a flat top, 40 mm across its flats, and this element.
fn hex_tile(bleed: &str, element: &str) -> Desk {
    Desk::with(&format!(
        "[tokens.t]\nshape = 'hex'\ntop = 'flat'\nsize = '40mm'\nbleed = '{bleed}'\nfront = [{element}]"
    ))
}

fn hex_middle() -> Point {
    Point::new(40.0 / 3.0_f64.sqrt(), 20.0)
}

/// The point that lies `distance` from `middle`, so many degrees clockwise from the top.
fn towards(middle: Point, degrees: f64, distance: f64) -> Point {
    middle + Vec2::from_angle((degrees - 90.0).to_radians()) * distance
}

#[track_caller]
fn assert_ends(page: &Page, start: Point, end: Point) {
    let points = page.points(1.0);
    let [first, last] =
        [points[0], points[points.len() - 1]].map(|point| point - page.trim.origin());

    assert_near(
        &[first.x, first.y, last.x, last.y],
        &[start.x, start.y, end.x, end.y],
        0.01,
    );
}

#[test]
fn a_line_joins_the_middles_of_two_edges() {
    let page =
        hex_tile("0", &format!("{{ {LINE}, from = 's', to = 'north-east' }}")).first_piece("game");

    assert_ends(
        &page,
        towards(hex_middle(), 180.0, 20.0),
        towards(hex_middle(), 60.0, 20.0),
    );
}

#[test]
fn a_line_turns_about_the_middle_of_its_tile_by_itself_or_in_a_group() {
    let line = format!("{LINE}, from = 's', to = 'center'");
    let elements = [
        format!("{{ {line}, rotate = 120 }}"),
        format!("{{ kind = 'group', rotate = 120, draw = [{{ {line} }}] }}"),
    ];

    for element in elements {
        let hex = hex_tile("0", &element).first_piece("game");
        let triangle = Desk::with(&format!(
            "[tokens.t]\nshape = 'triangle'\nsize = '60mm'\nbleed = 0\nfront = [{element}]"
        ));

        assert_ends(&hex, towards(hex_middle(), 300.0, 20.0), hex_middle());
        let inradius = 30.0 / 3.0_f64.sqrt();
        let middle = Point::new(30.0, 2.0 * inradius);
        assert_ends(
            &triangle.first_piece("game"),
            towards(middle, 300.0, inradius),
            middle,
        );
    }
}

#[test]
fn a_curve_is_the_arc_that_meets_both_edges_at_right_angles() {
    // The lines of the two edges meet at the centre of the arc.
    let side = 40.0 / 3.0_f64.sqrt();
    let cases = [
        ("ne", 120.0, 40.0, 1.5 * side),
        ("se", 150.0, side, 0.5 * side),
    ];

    for (to, degrees, to_center, radius) in cases {
        let desk = hex_tile(
            "0",
            &format!("{{ {LINE}, from = 's', to = '{to}', curve = true }}"),
        );
        let view = View::of_layout(&desk, "game");

        let center = towards(hex_middle(), degrees, to_center);
        for swing in [-20.0, 0.0, 20.0] {
            let [on, beside] =
                [0.0, 1.0].map(|off| towards(center, degrees + 180.0 + swing, radius + off));
            view.expect(&[(on.x, on.y, BLACK), (beside.x, beside.y, PAPER)]);
        }
    }
}

#[test]
fn a_line_runs_on_through_the_bleed_even_from_inside_a_part() {
    let line = format!("{{ {LINE}, from = 'nw', to = 'ne', curve = true }}");
    let page =
        hex_tile("2mm", &format!("{{ kind = 'group', draw = [{line}] }}")).first_piece("game");

    assert_ends(
        &page,
        towards(hex_middle(), 300.0, 22.0),
        towards(hex_middle(), 60.0, 22.0),
    );
}

#[test]
fn a_line_in_a_cell_reaches_the_cells_edges_and_not_just_its_box() {
    let desk = board(&format!(
        "grid = 'hex'\nacross-flats = '40mm'\nrows = 1\ncolumns = 1\nstroke = 'none'
        cells = [{{ draw = [{{ {LINE}, from = 'w', to = 'se' }}] }}]"
    ));

    let middle = Point::new(20.0, 40.0 / 3.0_f64.sqrt());
    assert_ends(
        &desk.first_piece("game"),
        towards(middle, 270.0, 20.0),
        towards(middle, 150.0, 20.0),
    );
}

#[test]
fn a_rectangle_has_four_edges() {
    let tile = |ends| {
        Desk::with(&format!(
            "[tokens.t]\nsize = ['30mm', '20mm']\nbleed = 0\nfront = [{{ {LINE}, {ends} }}]"
        ))
    };

    assert_ends(
        &tile("from = 'w', to = 'n'").first_piece("game"),
        Point::new(0.0, 10.0),
        Point::new(15.0, 0.0),
    );
    assert_ends(
        &tile("from = 'e', to = 's'").first_piece("game"),
        Point::new(30.0, 10.0),
        Point::new(15.0, 20.0),
    );
    assert_says(
        &tile("from = 'w', to = 'ne'").fails("build game"),
        &["use n, e, s, w or center"],
    );
}

#[test]
fn ends_that_make_no_sense_are_refused() {
    let cases = [
        ("from = 'e', to = 's'", "use n, ne, se, s, sw, nw or center"),
        ("from = 's', to = 's'", "ends where it starts"),
        ("from = 's', to = 'up'", "not a direction"),
        (
            "from = [0, 0], to = 'center', curve = true",
            "curve needs an end on an edge",
        ),
    ];

    for (keys, words) in cases {
        let errors = hex_tile("0", &format!("{{ {LINE}, {keys} }}")).fails("build game");

        assert_says(&errors, &[words]);
    }
}
