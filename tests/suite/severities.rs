//! Warnings fail a strict run, and notes never do.

use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251};
use punchboard::{Options, Severity};

use crate::support::{Desk, assert_says, list, texts_of};

/// A board whose title is saved in a code page that is not Western.
fn desk_with_title(title: &str, encoding: &'static Encoding) -> Desk {
    let layout = format!(
        "title = '{title}'
        board.b = {{ grid = 'square', side = '20mm', rows = 2, columns = 2 }}"
    );

    let desk = Desk::new();
    desk.write("game.toml", encoding.encode(&layout).0);
    desk
}

fn desk_with_a_note() -> Desk {
    desk_with_title("Smok płomieni", WINDOWS_1250)
}

fn desk_with_a_warning() -> Desk {
    desk_with_title("Красный дракон", WINDOWS_1251)
}

#[test]
fn a_note_is_shown_and_passes_a_strict_build() {
    let output = desk_with_a_note().run("build game.toml --strict");

    assert!(output.status.success());
    let said = String::from_utf8(output.stderr).unwrap();
    assert_says(&said, &["note: game.toml was read as Windows-1252"]);
}

#[test]
fn json_keeps_notes_apart_from_warnings() {
    let info = desk_with_a_note().json("info game.toml");

    assert!(list(&info["warnings"]).is_empty());
    assert_eq!(texts_of(&info["notes"], "code"), ["encoding"]);
}

#[test]
fn the_library_keeps_notes_apart_from_warnings() {
    let desk = desk_with_a_note();
    let layout = Options::new().strict(true).load(desk.path("game.toml"));
    let document = layout.unwrap().build().unwrap();

    assert!(document.warnings().is_empty());
    assert_eq!(document.notes()[0].severity(), Severity::Note);
}

#[test]
fn a_warning_fails_every_strict_command() {
    let desk = desk_with_a_warning();

    for command in [
        "build game.toml",
        "info game.toml",
        "cells game.toml",
        "locate game.toml 5mm 5mm",
        "fit game.toml --sheets 1",
        "compare game.toml --vary board.b.side=20mm,30mm",
    ] {
        desk.ok(command);
        assert_says(&desk.fails(&format!("{command} --strict")), &["--strict"]);
    }
}
