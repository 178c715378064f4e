//! The command line: answers, settings and exit statuses.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Desk, assert_says, list, project, read_text, string, texts_of};

/// A layout as an editor would save it. Its title has letters beyond ASCII.
const BOARD: &str = r#"title = "Épée"
[board.b]
grid = "hex"
side = "20mm"
rows = 3
columns = 4
"#;

#[test]
fn build_names_the_pdf_after_the_layout_and_sums_up() {
    let desk = Desk::new();
    let mapp = read_text(&project("layouts/mapp-s40.toml"));
    desk.write("my games/v1.2.toml", mapp);

    let summary = desk.ok("build my~games/v1.2.toml");

    assert_says(
        &summary,
        &["385 × 620 mm", "385 × 500 mm", "v1.2.pdf: 14 sheets"],
    );
    assert_eq!(desk.names("."), ["my games", "v1.2.pdf"]);
}

#[test]
fn info_answers_in_json_and_writes_nothing() {
    let desk = Desk::new();

    let info = desk.json("info mapp-s40");

    assert_eq!(info["sheets"], 14);
    assert_eq!(info["warnings"], json!([]));

    let outer = &info["components"][0];
    assert_eq!(outer["name"], "outer");
    assert_eq!(outer["kind"], "board");
    assert_eq!(outer["width_mm"], json!(385.0));
    assert_eq!(outer["height_mm"], json!(620.0));
    assert_eq!(outer["cells"], 50);
    assert_eq!(outer["sheets"], 8);

    let page = &info["pages"][0];
    assert_eq!(page["component"], "outer");
    assert_eq!(page["side"], "front");
    assert_eq!(page["size_mm"], json!([297.0, 210.0]));
    assert_eq!(page["source_mm"], json!([0.0, 0.0, 187.5, 152.5]));

    assert!(desk.names(".").is_empty());
}

#[test]
fn cells_and_locate_describe_a_cell_alike() {
    let desk = Desk::new();
    let first = json!({
        "row": 1,
        "column": 1,
        "label": "A1",
        "center_mm": [70.0, 40.0],
        "corners_mm": [
            [70.0, 0.0], [105.0, 20.0], [105.0, 60.0], [70.0, 80.0], [35.0, 60.0], [35.0, 20.0],
        ],
        "neighbors": ["B1", "B2", "A2"],
    });

    assert_eq!(desk.json("cells mapp-s40 --only outer")[0], first);
    assert_eq!(desk.json("locate mapp-s40 --only outer 70px 4cm"), first);
}

#[test]
fn locate_answers_null_off_the_board() {
    let answer = Desk::new().json("locate mapp-s40 --only outer -1mm 100mm");

    assert_eq!(answer, Value::Null);
}

#[test]
fn cells_prints_a_heading_and_a_line_for_each_cell() {
    let table = Desk::new().ok("cells mapp-s40 --only inner");

    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(lines.len(), 41);
    assert!(lines[1].starts_with("1,1,A1,35,40,"), "{}", lines[1]);
}

#[test]
fn cells_asks_which_of_several_boards_is_meant() {
    let errors = Desk::new().fails("cells mapp-s40");

    assert_says(&errors, &["--only outer or --only inner"]);
}

#[test]
fn every_listed_layout_builds_in_an_empty_folder_without_a_warning() {
    let desk = Desk::new();

    for layout in list(&desk.json("list")) {
        let built = desk.json(&format!("build {}", string(&layout["name"])));

        assert_eq!(built["warnings"], json!([]), "{layout}");
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let desk = Desk::new();

    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = desk.ok(&format!("completions {shell}"));

        assert_says(&script, &["calibrate", "seams"]);
    }
}

#[test]
fn flags_win_over_set_and_set_over_the_file() {
    let desk = Desk::with(&format!(
        "
        {BOARD}

        [print]
        paper = 'A3'
        orientation = 'portrait'
        "
    ));
    let cases = [
        ("", [297.0, 420.0]),
        ("--set Print.Paper=a5", [148.0, 210.0]),
        ("--paper 483mmx330mm --set print.paper=A5", [330.0, 483.0]),
    ];

    for (flags, paper) in cases {
        let info = desk.json(&format!("info game {flags}"));

        assert_eq!(info["pages"][0]["size_mm"], json!(paper), "{flags}");
    }
}

#[test]
fn a_new_cell_size_replaces_an_inherited_one_but_width_and_height_keep_each_other() {
    let desk = Desk::with(&format!(
        "
        {BOARD}

        [board.c]
        extends = 'b'
        cell-width = '10mm'
        cell-height = '30mm'

        [board.a]
        extends = 'c'
        cell-width = '8mm'
        "
    ));

    let info = desk.json("info game --set board.b.across-corners=1in");

    let boards = &info["components"];
    assert_eq!(texts_of(boards, "name"), ["b", "c", "a"]);
    assert_eq!(boards[0]["cell_mm"][1], json!(25.4));
    assert_eq!(boards[1]["cell_mm"][1], json!(30.0));
    assert_eq!(boards[2]["cell_mm"][1], json!(30.0));
}

/// Checks that each of these files gives the very PDF that `BOARD` gives.
#[track_caller]
fn assert_same_as_board(files: &[Vec<u8>]) {
    let desk = Desk::with(BOARD);
    let expected = desk.pdf("game").bytes;

    for file in files {
        desk.write("game.toml", file);
        let is_same = desk.pdf("game").bytes == expected;
        assert!(is_same, "{}", String::from_utf8_lossy(file));
    }
}

fn utf16(text: &str, byte_order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(byte_order).collect()
}

#[test]
fn a_layout_reads_the_same_in_any_encoding() {
    let marked = format!("\u{feff}{BOARD}");
    let latin_1 = BOARD.chars().map(|letter| letter as u8).collect();

    assert_same_as_board(&[
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(BOARD, u16::to_le_bytes),
        latin_1,
    ]);
}

#[test]
fn a_layout_reads_the_same_with_any_line_endings() {
    assert_same_as_board(&[
        BOARD.replace('\n', "\r\n").into_bytes(),
        BOARD.replace('\n', "\r").into_bytes(),
    ]);
}

#[test]
fn a_layout_reads_the_same_however_it_is_spelt() {
    let respelt = r#"
        title = "Épée"

        [Board.b]
        grid = "Hex"
        ACROSS_Corners = "4,0 CM"
        rows = 3
        columns = 4
    "#;

    assert_same_as_board(&[respelt.into()]);
}

#[test]
fn wrong_usage_is_status_2() {
    let output = Desk::with("").run("build game --papre A4");

    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_failure_is_json_too() {
    let answer = Desk::with("").failure_json("info game");

    assert_eq!(answer["errors"][0]["code"], "empty-layout");
    assert_eq!(answer["errors"][0]["line"], 1);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    let long_answers = [
        "cells mapp-s40 --only outer --set board.outer.rows=999",
        "completions bash",
        "schema",
    ];

    for line in long_answers {
        let mut command = desk.command(line);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();

        assert!(output.status.success(), "{line}");
        assert!(output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn files_and_folders_may_have_any_name() {
    let desk = Desk::new();
    let layout = r"
        [deck.d]
        size = '63x88mm'
        data = 'данные\é è.csv'
        front = [{ kind = 'rect' }]
    ";
    desk.write("Мои игры/牌 1.toml", layout);
    desk.write("Мои игры/данные/é è.csv", "name\nRose");

    let answer = desk.json("build Мои~игры/牌~1.toml");

    assert_eq!(answer["files"][0], "牌 1.pdf");
    assert_eq!(answer["components"][0]["width_mm"], 63.0);
}

#[test]
fn a_condition_that_no_card_meets_warns() {
    let desk = Desk::with(
        "
        [deck.d]
        data = 'd.csv'
        front = [{ kind = 'rect', when = { name = 'Roes' } }]
        ",
    );
    desk.write("d.csv", "name\nRose");

    let answer = desk.json("build game");

    assert_eq!(answer["warnings"][0]["code"], "no-match");
}

#[test]
fn a_layout_without_a_command_is_for_the_preview() {
    let desk = Desk::new();

    assert_says(&desk.fails("lost.toml"), &["there is no file lost.toml"]);
    assert_eq!(desk.run("lost").status.code(), Some(2));
}

#[test]
fn the_help_of_each_command_starts_with_its_line_in_the_overview() {
    let desk = Desk::new();
    let overview = desk.ok("--help");
    let (_, commands) = overview.split_once("Commands:\n").unwrap();

    let lines: Vec<&str> = commands
        .lines()
        .take_while(|line| !line.is_empty())
        .collect();
    assert!(lines.len() > 10, "{overview}");
    for line in lines {
        let (command, purpose) = line.trim().split_once(' ').unwrap();
        if command != "help" {
            let help = desk.ok(&format!("{command} -h"));
            assert_eq!(help.lines().next(), Some(purpose.trim()));
        }
    }
}
