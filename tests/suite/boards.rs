//! Labels, maps, rules and elements on boards.

use punchboard::Layout;

use crate::geometry::{board, labels, only, point, size};
use crate::pixels::{BLACK, BLUE, LIME, PAPER, RED, View};
use crate::support::{Desk, assert_near, assert_says, list, numbers};

const SQUARES: &str = "grid = 'square'; side = '10mm'; rows = 5; columns = 5";
const HEXAGON: &str = "grid = 'hex'; side = '10mm'; shape = 'hexagon'; per-side = 3";

pub fn desk(keys: &str) -> Desk {
    Desk::with(&format!("[board.b]\n{}", keys.replace("; ", "\n")))
}

/// A blank board of 50 × 50 mm with these elements.
pub fn drawn(elements: &str) -> Desk {
    Desk::with(&format!(
        "[board.b]\n{}\nstroke = 'none'\ndraw = [{elements}]",
        SQUARES.replace("; ", "\n")
    ))
}

/// The cells that a rule chooses: those that are gone when it removes them.
fn chosen(keys: &str, rule: &str) -> String {
    let (all, left) = (
        labels(&board(keys)),
        labels(&board(&format!(
            "{keys}; cells = [{{ {rule}, remove = true }}]"
        ))),
    );
    all.split(' ')
        .filter(|label| !left.split(' ').any(|kept| kept == *label))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn label_presets_and_tables_read_as_documented() {
    let squares = |rows, columns, keys: &str| {
        labels(&board(&format!(
            "grid = 'square'; side = '9mm'; rows = {rows}; columns = {columns}; labels = {keys}"
        )))
    };
    assert_eq!(squares(2, 2, "'0101'"), "0101 0201 0102 0202");
    assert!(squares(1, 100, "'0101'").starts_with("00101 00201"));
    assert_eq!(squares(2, 2, "'1,1'"), "1,1 1,2 2,1 2,2");
    assert!(squares(1, 10, "{ columns = { skip = 'I' } }").ends_with("H1 J1 K1"));
    assert!(squares(1, 28, "'A1'").ends_with("Z1 AA1 AB1"));
    assert!(squares(1, 28, "{ columns = { after-z = 'doubled' } }").ends_with("Z1 AA1 BB1"));
    assert_eq!(
        squares(
            2,
            2,
            "{ rows = { reverse = true }, columns = { numerals = 'small-letters' } }"
        ),
        "a2 b2 a1 b1"
    );
    assert_eq!(
        squares(
            1,
            3,
            "{ format = '<{column}>', columns = { start = 12, skip = 13 } }"
        ),
        "<12> <14> <15>"
    );
    let triangles =
        board("grid = 'triangle'; side = '9mm'; rows = 2; columns = 4; labels = 'half-steps'");
    assert_eq!(only(&triangles).cell(2, 4).unwrap().label(), "1, 1.5");
}

#[test]
fn rows_can_step_by_two() {
    let keys = "grid = 'hex'; top = 'flat'; side = '9mm'; rows = 3; columns = 2";
    let layout = board(&format!(
        "{keys}; labels = {{ rows = {{ start = 2, step = 2, pad = 2, stagger = 1 }} }}"
    ));
    assert_eq!(labels(&layout), "A02 B03 A04 B05 A06 B07");
}

#[test]
fn a_published_maps_labels_are_its_addresses() {
    let desk = desk(
        "grid = 'square'; side = '10mm'; rows = 3; columns = 4; cells = [{ at = ['A1'], fill = 'red' }]; \
         labels = { format = '{row}{column}', rows = { numerals = 'letters' }, columns = { label-from = 2 } }",
    );
    assert_eq!(desk.json("locate game 15mm 5mm")["label"], "A1");
    View::of_layout(&desk, "game").expect(&[(15.0, 7.0, RED), (5.0, 7.0, PAPER)]);
    assert_eq!(
        desk.pdf("game --marks none").pages[0].text(),
        "A1\nA2\nA3\nB1\nB2\nB3\nC1\nC2\nC3"
    );
}

#[test]
fn half_cells_leave_no_holes_and_keep_their_labels() {
    let desk = desk(
        "grid = 'hex'; top = 'flat'; across-flats = '20mm'; rows = 3; columns = 4; half-cells = ['top', 'bottom']; \
         fill = 'red'; stroke = 'none'; labels = '0101'",
    );
    assert_eq!(desk.json("info game")["components"][0]["height_mm"], 50.0);
    let view = View::of_layout(&desk, "game");
    (12..63).for_each(|x| view.expect(&[(x.into(), 0.15, RED), (x.into(), 49.85, RED)]));
    let page = &desk.pdf("game").pages[0];
    assert!(
        ["0101", "0301", "0203", "0403"]
            .iter()
            .all(|label| (1.0..50.0).contains(&page.find(label).y))
    );
}

#[test]
fn a_gap_keeps_the_cells_size_and_holds_no_cell() {
    let layout = board(&format!("{SQUARES}; gap = '2mm'"));
    assert_near(&size(only(&layout)), &[58.0, 58.0], 1e-9);
    assert_eq!(only(&layout).locate(point(11.0, 5.0)), None);
    let hexes = board(
        "grid = 'hex'; across-flats = '10mm'; rows = 1; columns = 3; gap = '2mm'; cell-shape = 'circle'",
    );
    assert_near(&size(only(&hexes)), &[34.0, 10.0], 1e-9);
    assert_eq!(only(&hexes).locate(point(1.0, 1.0)), None);
}

#[test]
fn a_map_sets_the_shape_and_removing_cells_moves_nothing() {
    let desk = desk(
        "grid = 'square'; side = '10mm'; map-file = 'maps\\a b.txt'; legend = { f = { fill = 'red' }, F = { fill = 'blue' } }",
    );
    desk.write("maps/a b.txt", "\u{feff}\r\n . f F\r\n\r\n.\tF . \r\n");
    let cells = desk.json("cells game");
    assert_eq!(
        list(&cells)
            .iter()
            .map(|cell| numbers(&cell["center_mm"]))
            .collect::<Vec<_>>(),
        [[15.0, 5.0], [25.0, 5.0], [15.0, 15.0]]
    );
    View::of_layout(&desk, "game").expect(&[
        (5.0, 5.0, PAPER),
        (15.0, 5.0, RED),
        (25.0, 5.0, BLUE),
    ]);
    desk.write("maps/a b.txt", "fff\nff\nfff");
    assert_says(
        &desk.fails("build game"),
        &["a b.txt:2", "2 cells, where 3 belong"],
    );
}

#[test]
fn rules_choose_the_cells_that_they_describe() {
    assert_eq!(
        chosen(SQUARES, "at = ['d4', 'B2:A1', [2, 5]]"),
        "A1 B1 A2 B2 E2 D4"
    );
    assert_eq!(chosen(SQUARES, "at = [2, 5]"), "E2");
    assert_eq!(
        chosen(SQUARES, "where = { row = { min = 4 }, column = 'even' }"),
        "B4 D4 B5 D5"
    );
    assert_eq!(
        chosen(SQUARES, "where = { row = 1, parity = 'odd' }"),
        "B1 D1"
    );
    assert_eq!(
        chosen(SQUARES, "where = { ring = 1, not = { row = [2, 4] } }"),
        "B3 D3"
    );
    assert_eq!(chosen(HEXAGON, "where = { ring = 1 }"), "B2 C2 B3 D3 B4 C4");
    assert_eq!(
        chosen(HEXAGON, "where = { near = 'A3', distance = 2 }"),
        "B1 B2 C3 B4 B5"
    );
    assert_eq!(
        chosen(HEXAGON, "where = { outer = false, row = 3 }"),
        "B3 C3 D3"
    );
    let triangles = "grid = 'triangle'; side = '10mm'; shape = 'hexagon'; per-side = 2";
    assert_eq!(
        chosen(triangles, "where = { ring = 0 }"),
        "C2 D2 E2 C3 D3 E3"
    );
    assert_eq!(
        chosen(triangles, "where = { row = 1, pointing = 'down' }"),
        "C1 E1"
    );
    assert_eq!(
        chosen(
            "grid = 'hex'; side = '9mm'; map = ['ab', 'ba']",
            "where = { terrain = 'b' }"
        ),
        "B1 A2"
    );
}

#[test]
fn later_rules_win_and_styles_fill_in() {
    let desk = desk(&format!(
        "{SQUARES}; fill = 'lime'; cells = [{{ at = 'A1:C1', style = 'hot' }}, {{ at = 'B1', style = 'hot', fill = 'blue' }}]; \
         [style.hot]; fill = 'red'; dot = '4mm'"
    ));
    View::of_layout(&desk, "game").expect(&[
        (2.0, 2.0, RED),
        (12.0, 2.0, BLUE),
        (32.0, 2.0, LIME),
        (15.0, 5.0, BLACK),
    ]);
}

#[test]
fn edges_vertices_and_paths_lie_where_they_are_put_and_in_order() {
    let desk = desk(&format!(
        "{SQUARES}; edges = [{{ at = 'B2:C3', outline = true, stroke = {{ color = 'red', width = '2mm' }} }}, \
         {{ between = [['C3', 'D3']], stroke = 'none' }}, \
         {{ through = ['A5 nw', 'C5 ne'], stroke = {{ color = 'lime', width = '2mm' }} }}]; \
         paths = [{{ through = ['A2', 'E2'], arrow = 'end', stroke = {{ color = 'blue', width = '1mm' }} }}]; \
         vertices = [{{ at = 'B2', corners = 'nw', dot = '4mm' }}]"
    ));
    let view = View::of_layout(&desk, "game");
    view.expect(&[
        (15.0, 10.6, RED),
        (20.6, 25.0, PAPER),
        (30.0, 25.0, PAPER),
        (25.0, 40.6, LIME),
        (35.0, 40.6, PAPER),
    ]);
    view.expect(&[
        (10.0, 15.0, BLUE),
        (41.2, 16.0, BLUE),
        (45.6, 15.0, PAPER),
        (11.0, 10.0, BLACK),
    ]);
}

#[test]
fn shapes_take_their_boxes_turns_repeats_and_opacity() {
    let view = View::of_layout(
        &drawn(
            "{ kind = 'rect', width = '20%', height = '10mm', radius = '5mm', fill = 'red', repeat = { count = 3, dx = '20mm' } },
             { kind = 'rect', x = 'center', y = '24mm', width = '20mm', height = '2mm', rotate = 90, fill = 'blue' },
             { kind = 'ellipse', y = '40mm', size = '10mm', fill = 'black', opacity = '50%' },
             { kind = 'polygon', points = [['40mm', '50mm'], ['100%', '100%'], ['50mm', '40mm']], fill = 'lime' },
             { kind = 'path', d = 'M0 0H4V2H0Z', x = '30mm', y = '20mm', size = '20mm', fill = 'red' }",
        ),
        "game",
    );
    view.expect(&[
        (5.0, 5.0, RED),
        (45.0, 5.0, RED),
        (15.0, 5.0, PAPER),
        (0.5, 0.5, PAPER),
        (25.0, 17.0, BLUE),
        (17.0, 25.0, PAPER),
    ]);
    view.expect(&[
        (5.0, 45.0, [128; 3]),
        (48.0, 48.0, LIME),
        (42.0, 42.0, PAPER),
        (48.0, 26.0, RED),
        (48.0, 24.0, PAPER),
    ]);
}

#[test]
fn gradients_blend_and_fade() {
    let fill = |keys: &str| {
        View::of_layout(
            &drawn(&format!("{{ kind = 'rect', fill = {{ {keys} }} }}")),
            "game",
        )
    };
    fill("gradient = 'linear', colors = ['red', 'blue'], angle = 0")
        .expect(&[(0.5, 9.0, RED), (25.0, 9.0, [128, 0, 128])]);
    fill("gradient = 'radial', colors = ['red', 'blue']").expect(&[
        (25.0, 25.0, RED),
        (25.0, 12.5, [128, 0, 128]),
        (2.0, 2.0, BLUE),
    ]);
    fill("gradient = 'linear', colors = ['none', 'blue']")
        .expect(&[(9.0, 0.5, PAPER), (9.0, 25.0, [128, 128, 255])]);
}

#[test]
fn a_track_numbers_its_spaces_clockwise_or_along_its_line() {
    let page = &drawn("{ kind = 'track', count = 16, space-size = '10mm', start = 0 }")
        .pdf("game --marks none")
        .pages[0];
    for (number, column, row) in [
        ("0", 0.0, 0.0),
        ("4", 4.0, 0.0),
        ("8", 4.0, 4.0),
        ("15", 0.0, 1.0),
    ] {
        assert_eq!(
            [
                (page.find(number).x / 10.0).floor(),
                (page.find(number).y / 10.0).floor()
            ],
            [column, row]
        );
    }
    let line = drawn(
        "{ kind = 'track', count = 5, from = ['5mm', '5mm'], to = ['45mm', '5mm'], step = 5, start = 0, every = 10 }",
    );
    assert_eq!(line.pdf("game --marks none").pages[0].text(), "0\n10\n20");
}

#[test]
fn an_inner_board_lands_on_the_cells_of_its_outer_one() {
    let mapp = std::fs::read_to_string(crate::support::project("layouts/mapp-s40.toml")).unwrap();
    let element =
        "{ kind = 'board', name = 'inner', at = 'A2', outline = true, stroke = { width = '2mm' } }";
    let desk = Desk::with(&format!(
        "{mapp}draw = []\n[[board.outer.draw]]\n{}",
        element
            .trim_matches(['{', '}'])
            .replace("', ", "'\n")
            .replace("true, ", "true\n")
    ));
    let page = &desk.pdf("game --only outer --paper fit").pages[0];
    let outline = crate::reader::bounds(page.strokes(2.0).flat_map(|path| path.points()))
        - page.trim.origin().to_vec2();
    assert_near(
        &crate::reader::sides(outline),
        &[0.0, 60.0, 385.0, 560.0],
        0.01,
    );
}

#[test]
fn the_star_has_121_holes() {
    assert_eq!(
        only(&Layout::built_in("chinese-checkers").unwrap())
            .cells()
            .count(),
        121
    );
}
