//! The command line: answers, exit statuses, and files.

use serde_json::json;

use crate::support::{Desk, assert_says, list, project};

const BOARD: &str =
    "title = \"Épée\"\n[board.b]\ngrid = \"hex\"\nside = \"20mm\"\nrows = 3\ncolumns = 4\n";

#[test]
fn build_names_the_pdf_after_the_layout_and_sums_up() {
    let desk = Desk::new();
    desk.write(
        "my games/v1.2.toml",
        std::fs::read(project("layouts/mapp-s40.toml")).unwrap(),
    );
    assert_says(
        &desk.ok("build my~games/v1.2.toml"),
        &["385 × 620 mm", "385 × 500 mm", "v1.2.pdf: 14 sheets"],
    );
    assert_eq!(desk.names("."), ["my games", "v1.2.pdf"]);
}

#[test]
fn info_answers_in_json_and_writes_nothing() {
    let desk = Desk::new();
    let info = desk.json("info mapp-s40");
    assert_eq!(
        (&info["sheets"], &info["warnings"]),
        (&json!(14), &json!([]))
    );
    let outer = json!({ "name": "outer", "kind": "board", "width_mm": 385.0, "height_mm": 620.0, "cells": 50, "sheets": 8 });
    let page = json!({ "component": "outer", "side": "front", "size_mm": [297.0, 210.0], "source_mm": [0.0, 0.0, 187.5, 152.5] });
    for (actual, expected) in [(&info["components"][0], outer), (&info["pages"][0], page)] {
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&actual[key], value, "{key}"));
    }
    assert!(desk.names(".").is_empty());
}

#[test]
fn cells_and_locate_describe_a_cell_alike() {
    let desk = Desk::new();
    let corners = json!([
        [70.0, 0.0],
        [105.0, 20.0],
        [105.0, 60.0],
        [70.0, 80.0],
        [35.0, 60.0],
        [35.0, 20.0]
    ]);
    let first = json!({ "row": 1, "column": 1, "label": "A1", "center_mm": [70.0, 40.0], "corners_mm": corners });
    assert_eq!(desk.json("cells mapp-s40 --only outer")[0], first);
    assert_eq!(desk.json("locate mapp-s40 --only outer 70px 4cm"), first);
    assert_eq!(
        desk.json("locate mapp-s40 --only outer -1mm 100mm"),
        json!(null)
    );
    let table = desk.ok("cells mapp-s40 --only inner");
    assert_eq!(
        (table.lines().count(), &table.lines().nth(1).unwrap()[..13]),
        (41, "1,1,A1,35,40,")
    );
    assert_says(
        &desk.fails("cells mapp-s40"),
        &["--only outer or --only inner"],
    );
}

#[test]
fn every_listed_layout_builds_in_an_empty_folder_without_a_warning() {
    let desk = Desk::new();
    for layout in list(&desk.json("list")) {
        let built = desk.json(&format!("build {}", layout["name"].as_str().unwrap()));
        assert_eq!(built["warnings"], json!([]), "{layout}");
    }
}

#[test]
fn flags_win_over_set_and_set_over_the_file() {
    let desk = Desk::with(&format!(
        "{BOARD}[print]\npaper = 'A3'\norientation = 'portrait'"
    ));
    let paper =
        |flags: &str| desk.json(&format!("info game {flags}"))["pages"][0]["size_mm"].clone();
    assert_eq!(paper(""), json!([297.0, 420.0]));
    assert_eq!(paper("--set Print.Paper=a5"), json!([148.0, 210.0]));
    assert_eq!(
        paper("--paper 483mmx330mm --set print.paper=A5"),
        json!([330.0, 483.0])
    );
}

#[test]
fn a_new_cell_size_replaces_an_inherited_one_but_width_and_height_keep_each_other() {
    let desk = Desk::with(&format!(
        "{BOARD}[board.c]\nextends = 'b'\ncell-width = '10mm'\ncell-height = '30mm'\n[board.a]\nextends = 'c'\ncell-width = '8mm'"
    ));
    let info = desk.json("info game --set board.b.across-corners=1in");
    let cells: Vec<_> = list(&info["components"])
        .iter()
        .map(|c| (c["name"].clone(), c["cell_mm"][1].clone()))
        .collect();
    assert_eq!(json!(cells), json!([["b", 25.4], ["c", 30.0], ["a", 30.0]]));
}

#[test]
fn a_layout_reads_the_same_however_it_was_saved_or_spelt() {
    let desk = Desk::with(BOARD);
    let clean = desk.pdf("game").bytes;
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for saved in [
        format!("\u{feff}{BOARD}").into_bytes(),
        BOARD.replace('\n', "\r\n").into_bytes(),
        BOARD.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{BOARD}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{BOARD}")),
        utf16(u16::to_le_bytes, BOARD),
        BOARD.chars().map(|c| c as u8).collect(),
        BOARD
            .replace("board", "Board")
            .replace("side = \"20mm", "ACROSS_Corners = \"4,0 CM")
            .replace("hex", "Hex")
            .into(),
    ] {
        desk.write("game.toml", &saved);
        assert!(
            desk.pdf("game").bytes == clean,
            "{}",
            String::from_utf8_lossy(&saved)
        );
    }
}

#[test]
fn an_existing_output_survives_a_failure() {
    let desk = Desk::with(BOARD);
    desk.write("game.pdf", "earlier");
    desk.fails("build game --overlap 300mm --set board.b.rows=50");
    assert_eq!(desk.read("game.pdf"), b"earlier");
    assert_eq!(desk.names("."), ["game.pdf", "game.toml"]);
}

#[test]
fn an_output_that_cannot_be_written_or_is_an_input_is_refused() {
    let desk = Desk::new();
    desk.write("odd.pdf", BOARD);
    desk.write("folder.pdf/x", "");
    assert_says(
        &desk.fails("build odd.pdf -o ./odd.pdf"),
        &["one of the inputs"],
    );
    assert_says(
        &desk.fails("build odd.pdf -o nowhere/a.pdf"),
        &["there is no folder nowhere"],
    );
    assert_says(
        &desk.fails("build odd.pdf -o folder.pdf"),
        &["it is a folder"],
    );
    assert_eq!(desk.read("odd.pdf"), BOARD.as_bytes());
}

#[test]
fn wrong_usage_is_status_2_and_a_failure_is_json_too() {
    let desk = Desk::with("");
    assert_eq!(desk.run("build game --papre A4").status.code(), Some(2));
    let answer: serde_json::Value =
        serde_json::from_slice(&desk.run("info game --json").stdout).unwrap();
    assert_eq!(
        (&answer["errors"][0]["code"], &answer["errors"][0]["line"]),
        (&json!("empty-layout"), &json!(1))
    );
}
