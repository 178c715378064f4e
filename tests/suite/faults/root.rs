//! Files from outside a layout's folder: the summary lists them, and `--root` refuses them.

use image::ImageFormat;
use punchboard::Options;
use serde_json::json;

use crate::fixtures::SQUARES;
use crate::pixels::halves;
use crate::support::{Desk, assert_says, project, texts_of};

const OUTSIDE_DATA: &str = "[deck.d]\ndata = '../private/rows.csv'";

/// A desk with `layout` as `game/game.toml`, and files of each kind in the folder `private`.
fn shared_game(layout: &str) -> Desk {
    let desk = Desk::new();
    desk.write("game/game.toml", layout);

    desk.write("private/rows.csv", "name\nsalary\n");
    desk.write("private/photo.png", halves(ImageFormat::Png));
    desk.write("private/font.ttf", dejavu::serif::bold());
    desk.write("private/map.txt", "a a\n");
    desk.write(
        "game/linking.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\
         <image href='../private/photo.png' width='9' height='9'/></svg>",
    );
    desk
}

fn card_with_image(file: &str) -> String {
    format!("[deck.d]\nfront = [{{ kind = 'image', file = '{file}' }}]")
}

fn full_path(desk: &Desk, name: &str) -> String {
    let path = desk.path(name).canonicalize().unwrap();
    path.display().to_string()
}

#[track_caller]
fn assert_refused(desk: &Desk, command: &str) {
    let answer = desk.failure_json(&format!("{command} --root game"));
    let codes = texts_of(&answer["errors"], "code");

    assert_eq!(codes, ["outside-root"], "{command}");
}

/// The summary lists `file`, and with `--root` even a draft fails.
#[track_caller]
fn assert_listed_or_refused(desk: &Desk, file: &str) {
    let answer = desk.json("build game/game");

    assert_eq!(answer["outside_files"], json!([full_path(desk, file)]));
    assert_refused(desk, "build game/game --draft");
}

#[test]
fn every_kind_of_file_is_listed_or_refused() {
    let map = "[board.b]\ngrid = 'square'\nside = '9mm'\nmap-file = '../private/map.txt'\n\
               legend = { a = { fill = 'red' } }";
    let icon = "[icons]\nx = '../private/photo.png'\n\
                [deck.d]\nfront = [{ kind = 'text', text = ':x:', markup = true }]";
    let cases = [
        (OUTSIDE_DATA, "rows.csv"),
        (&card_with_image("../private/photo.png"), "photo.png"),
        (&card_with_image("..\\private\\photo.png"), "photo.png"),
        (&card_with_image("linking.svg"), "photo.png"),
        (icon, "photo.png"),
        ("[fonts]\nf = '../private/font.ttf'\n[deck.d]", "font.ttf"),
        (map, "map.txt"),
    ];

    for (layout, file) in cases {
        assert_listed_or_refused(&shared_game(layout), &format!("private/{file}"));
    }
}

#[test]
fn a_shops_profile_is_refused() {
    let desk = shared_game("[shop.s]\nformat = 'pdf'\nprofile = '../private/press.icc'\n[deck.d]");

    assert_refused(&desk, "build game/game --for s");
}

#[test]
fn an_absolute_path_is_listed_or_refused() {
    let desk = shared_game("");
    let photo = desk.path("private/photo.png");
    desk.write("game/game.toml", card_with_image(&photo.to_string_lossy()));

    assert_listed_or_refused(&desk, "private/photo.png");
}

#[cfg(unix)]
#[test]
fn a_link_counts_by_where_it_leads() {
    use std::os::unix::fs::symlink;

    for file in ["link.png", "art/photo.png", "art/../private/photo.png"] {
        let desk = shared_game(&card_with_image(file));
        symlink("../private/photo.png", desk.path("game/link.png")).unwrap();
        symlink("../private", desk.path("game/art")).unwrap();

        assert_listed_or_refused(&desk, "private/photo.png");
    }
}

#[test]
fn a_folder_whose_name_starts_alike_is_outside() {
    let desk = shared_game(&card_with_image("../game-2/photo.png"));
    desk.write("game-2/photo.png", halves(ImageFormat::Png));

    assert_listed_or_refused(&desk, "game-2/photo.png");
}

#[test]
fn a_refusal_does_not_tell_which_files_are_outside() {
    let desk = shared_game("[deck.d]\ndata = '../private/row.csv'");

    let errors = desk.fails("build game/game --root game");

    assert_says(&errors, &["game.toml:2", "leads outside"]);
    assert!(!errors.contains("rows.csv"), "{errors}");
}

#[test]
fn every_command_that_reads_a_layout_obeys_the_root() {
    let desk = shared_game(&format!("[board.b]\n{SQUARES}\n{OUTSIDE_DATA}"));
    desk.write(
        "game/a.pdf",
        std::fs::read(project("tests/compat/since.pdf")).unwrap(),
    );
    let commands = [
        "info game/game",
        "cells game/game",
        "locate game/game 1mm 1mm",
        "fit game/game --sheets 1",
        "compare game/game --vary board.b.rows=2,3",
        "check game/a.pdf --for pdfx4 --layout game/game",
        "tile game/linking.svg --width 9cm",
    ];

    for command in commands {
        assert_refused(&desk, command);
    }
}

#[test]
fn files_inside_the_root_and_built_in_ones_are_read() {
    let desk = shared_game(OUTSIDE_DATA);

    assert_eq!(desk.json("info game/game --root .")["sheets"], 1);
    assert_eq!(
        desk.json("info lighthouse --root game"),
        desk.json("info lighthouse")
    );
}

#[test]
fn a_root_that_is_no_folder_is_an_error() {
    let errors = shared_game(OUTSIDE_DATA).fails("info game/game --root gaem");

    assert_says(&errors, &["there is no folder gaem"]);
}

#[test]
fn the_text_of_the_summary_lists_them_too() {
    let desk = shared_game(OUTSIDE_DATA);
    let file = full_path(&desk, "private/rows.csv");

    for command in [
        "build game/game",
        "build game/game -o a.svg",
        "info game/game",
    ] {
        assert_says(&desk.ok(command), &["outside the layout's folder", &file]);
    }
}

#[test]
fn the_picture_given_to_tile_is_not_listed() {
    let desk = shared_game("");
    let mut command = desk.command("tile ../private/photo.png --width 9cm");

    let output = command.current_dir(desk.path("game")).output().unwrap();

    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(
        summary.contains("Wrote") && !summary.contains("outside"),
        "{summary}"
    );
}

#[test]
fn the_library_obeys_the_root() {
    let desk = shared_game(OUTSIDE_DATA);
    let options = Options::new().root(desk.path("game"));

    let loaded = options.load(desk.path("game/game.toml"));
    let parsed = options.folder(desk.path("game")).parse(OUTSIDE_DATA);

    for layout in [loaded, parsed] {
        assert_eq!(layout.unwrap_err().diagnostics()[0].code(), "outside-root");
    }
}
