//! What painting writes, on boards with a map and without.

use std::collections::BTreeMap;

use super::server::{BOARD, Server, paint, set};
use crate::dice::Dice;
use crate::pixels::{PAPER, View};
use crate::support::{Desk, assert_says};

#[test]
fn after_any_strokes_each_cell_has_its_last_colour_and_the_layout_no_warning() {
    let colors = [
        ("red", [255, 0, 0]),
        ("blue", [0, 0, 255]),
        ("#00ff00", [0, 255, 0]),
    ];
    let map = format!(
        "[board.b]\ngrid = 'square'\nside = '20mm'\nmap = {:?}\n",
        ["xxxxx"; 5]
    );
    let by_columns = format!(
        "{BOARD}labels = {{ format = '{{number}}', order = 'columns', position = 'hidden' }}\n"
    );

    for (seed, layout) in (1..).zip([BOARD, &map, &by_columns]) {
        let (server, mut dice) = (Server::of(layout), Dice(seed));
        let mut expected = BTreeMap::new();
        for _ in 0..14 {
            let (row, first) = (dice.whole(1, 5), dice.whole(1, 3));
            let cells: Vec<[usize; 2]> = (first..=dice.whole(first, 5))
                .map(|column| [row, column])
                .collect();
            let (name, color) = dice.pick(&[colors[0], colors[1], colors[2], ("", PAPER)]);
            server.edit(paint(
                if name.is_empty() { "eraser" } else { "fill" },
                name,
                &cells,
            ));
            expected.extend(cells.into_iter().map(|cell| (cell, color)));
        }

        let saved = server.save();
        server.desk.ok("build game --strict -o b.png --dpi 25.4");
        let view = View::of_png(&server.desk.read("b.png"), 1.0);
        for ([row, column], color) in expected {
            assert_eq!(
                view.at(column as f64 * 20.0 - 10.0, row as f64 * 20.0 - 10.0),
                color,
                "{saved}"
            );
        }
        assert!(saved.matches("fill").count() <= colors.len(), "{saved}");
    }
}

#[test]
fn a_board_keeps_the_rules_that_it_inherits_and_its_parent_is_left_alone() {
    let parent = BOARD.replace("board.b", "board.a") + "cells = [{ at = 'A1', fill = 'red' }]\n";
    let server = Server::of(&format!("{parent}\n[board.b]\nextends = 'a'\n"));
    server.edit(paint("fill", "gold", &[[1, 2]]));
    server.edit(paint("fill", "blue", &[[2, 5], [1, 2], [1, 4], [1, 3]]));

    let own = r#"cells = [{ at = 'A1', fill = 'red' }, { at = ["B1:D1", "E2"], fill = "blue" }]"#;
    assert_eq!(
        server.save(),
        format!("{parent}\n[board.b]\nextends = 'a'\n{own}\n")
    );
}

#[test]
fn a_rule_that_does_more_than_paint_is_left_as_it_is() {
    let rules =
        "cells = [{ at = 'A1', fill = 'blue' }, { at = 'A2', fill = 'red', text = 'Go' }]\n";
    let server = Server::of(&format!("{BOARD}{rules}"));
    assert_says(
        &server
            .try_edit(&paint("eraser", "", &[[2, 1]]), None)
            .unwrap_err(),
        &["does more than paint"],
    );

    server.edit(paint("fill", "blue", &[[2, 1]]));
    assert_eq!(
        server.save(),
        format!(
            "{BOARD}{}",
            rules.replace("}]", r#"}, { at = ["A2"], fill = "blue" }]"#)
        )
    );
}

#[test]
fn a_map_file_is_painted_in_place_whatever_its_shape_and_its_symbols() {
    let layout =
        "[board.b]\ngrid = 'hex'\nside = '9mm'\nshape = 'hexagon'\nper-side = 2\nmap-file = 'm.txt'
                  merge = true\nlegend = { '⛰' = { fill = 'gray' }, '~' = { fill = 'blue' } }\n";
    let desk = Desk::with(layout);
    desk.write("m.txt", " ~ ~\r\n⛰\u{fe0f} ⛰\u{fe0f} ~\r\n ~ .\r\n");
    let server = Server::on(desk, "game");

    let cells = server.get("/cells?component=b&left=0&top=0&right=99&bottom=99");
    let address =
        |position: usize| serde_json::from_value(cells[position]["address"].clone()).unwrap();
    server.edit(paint("terrain", "~", &[address(3)]));
    server.edit(paint("terrain", "⛰", &[address(0), address(6)]));

    assert_eq!(server.save(), layout);
    assert_eq!(
        server.desk.read_text("m.txt"),
        " ⛰ ~\r\n⛰\u{fe0f} ~ ~\r\n ~ ⛰\r\n"
    );
}

#[test]
fn a_rule_does_not_hide_a_new_terrain() {
    let layout = "[board.b]\ngrid = 'square'\nside = '9mm'\nmap = 'ab'\nlegend = { a = {}, b = { fill = 'tan' } }\n";
    let server = Server::of(&format!(
        "{layout}cells = [{{ at = 'B1', fill = 'red' }}]\n"
    ));
    server.edit(paint("terrain", "b", &[[1, 2]]));
    assert_eq!(server.save(), layout);
}

#[test]
fn lost_cells_are_dropped_from_every_board_and_one_undo_brings_all_back() {
    let layout = format!(
        "{BOARD}cells = [{{ at = ['A1', 'A5'], fill = 'red' }}]\n\n[board.c]\nextends = 'b'\n\n[[board.c.cells]]\nat = [5, 2]\ndot = true\n"
    );
    let server = Server::of(&layout);
    assert_says(
        &server.try_edit(&set("rows", "4"), None).unwrap_err(),
        &["A5 and [5, 2]"],
    );
    server.try_edit(&set("rows", "4"), Some("drop")).unwrap();

    let left =
        "cells = [{ at = [\"A1\"], fill = 'red' }]\n\n[board.c]\nextends = 'b'\ncells = []\n";
    assert_eq!(server.save(), BOARD.replace("rows = 5", "rows = 4") + left);
    server.command("undo").unwrap();
    assert_eq!(server.save(), layout);
}
