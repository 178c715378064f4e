//! Edges, paths and vertices, and one board drawn on another.

use crate::fixtures::{board, squares};
use crate::pixels::{BLACK, BLUE, LIME, PAPER, RED, View};
use crate::reader::{bounds, sides};
use crate::support::{Desk, assert_close, assert_near, project, read_text};

/// A red line round the block of four cells from (10, 10) to (30, 30).
const OUTLINE: &str = "
    [[board.b.edges]]
    at = 'B2:C3'
    outline = true
    stroke = { color = 'red', width = '2mm' }
";

/// A blue arrow from (5, 15) to (45, 15).
const ARROW: &str = "
    [[board.b.paths]]
    through = ['A2', 'E2']
    arrow = 'end'
    stroke = { color = 'blue', width = '1mm' }
";

fn view_of_squares(keys: &str) -> View {
    View::of_layout(&squares(keys), "game")
}

#[test]
fn an_outline_goes_round_its_cells_and_not_between_them() {
    view_of_squares(OUTLINE).expect(&[(15.0, 10.6, RED), (20.6, 25.0, PAPER)]);
}

#[test]
fn a_later_rule_can_take_away_the_edge_between_two_cells() {
    let doorway = "
        [[board.b.edges]]
        between = [['C3', 'D3']]
        stroke = 'none'
    ";

    view_of_squares(&[OUTLINE, doorway].concat()).expect(&[(30.0, 25.0, PAPER)]);
}

#[test]
fn an_edge_can_run_from_corner_to_corner() {
    let view = view_of_squares(
        "
        [[board.b.edges]]
        through = ['A5 nw', 'C5 ne']
        stroke = { color = 'lime', width = '2mm' }
        ",
    );

    view.expect(&[(25.0, 40.6, LIME), (35.0, 40.6, PAPER)]);
}

#[test]
fn an_arrow_has_its_tip_at_the_centre_of_the_last_cell() {
    view_of_squares(ARROW).expect(&[(41.2, 16.0, BLUE), (45.6, 15.0, PAPER)]);
}

#[test]
fn paths_and_vertices_lie_over_edges() {
    let dot = "
        [[board.b.vertices]]
        at = 'B2'
        corners = 'nw'
        dot = '4mm'
    ";

    let view = view_of_squares(&[OUTLINE, ARROW, dot].concat());

    view.expect(&[(10.0, 15.0, BLUE), (11.0, 10.0, BLACK)]);
}

/// A row of four squares of 20 mm, with no lines but one path.
fn row_with_path(path_keys: &str) -> Desk {
    board(&format!(
        "
        grid = 'square'
        side = '20mm'
        rows = 1
        columns = 4
        stroke = 'none'
        paths = [{{ {path_keys} }}]
        "
    ))
}

#[test]
fn a_range_in_a_path_keeps_its_direction() {
    let page = row_with_path("through = 'D1:A1', arrow = 'end'").first_piece("game");

    let arrowhead = page.fills().next().unwrap().bounds();
    assert_close(page.on_piece(arrowhead).x0, 10.0, 0.01);
}

#[test]
fn a_path_reaches_past_its_ends_unless_its_cap_is_butt() {
    let desk = row_with_path("through = 'A1:D1', stroke = { color = 'red', width = '8mm' }");

    let plain = View::of_layout(&desk, "game");
    let butt = View::of_layout(&desk, "game --set board.b.paths.1.stroke.cap=butt");

    plain.expect(&[(8.0, 10.0, RED)]);
    butt.expect(&[(8.0, 10.0, PAPER)]);
}

#[test]
fn an_inner_board_lands_on_the_cells_of_its_outer_one() {
    let mapp = read_text(&project("layouts/mapp-s40.toml"));
    let additions = "
        # The inner board, whose table is the last, must not inherit the element.
        draw = []

        [[board.outer.draw]]
        kind = 'board'
        name = 'inner'
        at = 'A2'
        outline = true
        stroke = { width = '2mm' }
    ";

    let page = Desk::with(&(mapp + additions)).first_page("game --only outer --paper fit");

    let outline = page.on_piece(bounds(page.points(2.0)));
    assert_near(&sides(outline), &[0.0, 60.0, 385.0, 560.0], 0.01);
}
