//! No edit is lost, and what is saved is what is shown.

use serde_json::json;

use super::server::{BOARD, Server, paint, set};
use crate::support::{Desk, assert_says};

#[test]
fn undo_leaves_what_an_editor_has_saved_since() {
    let server = Server::of(BOARD);
    server.edit(set("rows", "6"));
    let edited = server.save().replace("columns = 5", "columns = 9");
    server.write("game.toml", &edited);

    server.command("undo").unwrap();
    assert_eq!(server.save(), BOARD.replace("columns = 5", "columns = 9"));

    server.write("game.toml", BOARD.replace("rows = 5", "rows = 2"));
    assert_says(&server.command("redo").unwrap_err(), &["newer edit"]);
    assert_eq!(server.save(), BOARD.replace("rows = 5", "rows = 2"));
}

#[test]
fn an_edit_is_refused_if_the_file_has_changed_since_the_user_looked() {
    let server = Server::of(BOARD);
    let seen = server.state()["outside_edits"].clone();
    server
        .desk
        .write("game.toml", format!("title = 'New'\n{BOARD}"));

    let command = json!({ "command": "edit", "edit": set("rows", "6"), "outside_edits": seen });
    assert_says(
        &server.post("/command?", &command).unwrap_err(),
        &["changed just now"],
    );
    assert_eq!(
        server
            .ask("POST /command?session=other", &[], r#"{"command": "save"}"#)
            .status,
        422
    );
    assert_eq!(server.state()["unsaved"], json!([]));
}

#[test]
fn changes_that_no_longer_go_with_the_file_are_set_aside_and_said_to_be() {
    let with_headers = format!("{BOARD}\n[[board.b.cells]]\nat = 'A1'\nfill = 'red'\n");
    let server = Server::of(&with_headers);
    server.edit(paint("fill", "blue", &[[2, 2]]));

    let renamed = with_headers.replace("board.b", "board.c");
    let state = server.write("game.toml", &renamed);
    assert_says(&state["notice"].to_string(), &["Undo"]);
    assert_eq!(
        (server.save(), &server.state()["is_saved"]),
        (renamed.clone(), &json!(false))
    );

    server.command("undo").unwrap();
    assert!(server.command("save").is_err());
    assert_eq!(server.desk.read_text("game.toml"), renamed);
}

#[test]
fn unsaved_changes_outlast_a_mistake_in_the_file() {
    let server = Server::of(BOARD);
    server.edit(set("rows", "6"));
    server.write("game.toml", BOARD.replace("'square'", "'square"));
    assert!(server.command("save").is_err());

    server.write("game.toml", BOARD.replace("square", "hex"));
    assert_eq!(
        server.save(),
        BOARD
            .replace("square", "hex")
            .replace("rows = 5", "rows = 6")
    );
}

#[test]
fn a_change_that_would_break_the_layout_is_not_made() {
    let server = Server::of(BOARD);
    assert_says(
        &server
            .try_edit(&paint("fill", "no colour", &[[1, 1]]), None)
            .unwrap_err(),
        &["not a colour"],
    );
    assert_says(
        &server
            .try_edit(&set("map-file", "other.txt"), None)
            .unwrap_err(),
        &["map-file"],
    );
    assert_eq!(server.state()["undo"], json!(null));
}

#[test]
fn nothing_is_saved_that_works_only_with_this_runs_flags() {
    let server = Server::on(Desk::with(BOARD), "game --set board.b.rows=9");
    assert_says(
        &server.try_edit(&set("rows", "6"), None).unwrap_err(),
        &["command line"],
    );

    server.edit(paint("fill", "red", &[[9, 1]]));
    assert_says(
        &server.command("save").unwrap_err(),
        &["no cell", "without the flags"],
    );
    assert_eq!(server.desk.read_text("game.toml"), BOARD);
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let utf_16 = |text: String| -> Vec<u8> {
        let marked = format!("\u{feff}# Größe\n{text}").replace('\n', "\r\n");
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let desk = Desk::new();
    desk.write("game.toml", utf_16(BOARD.to_owned()));
    let server = Server::on(desk, "game");

    server.edit(set("side", "30"));
    server.command("save").unwrap();
    assert_eq!(
        server.desk.read("game.toml"),
        utf_16(BOARD.replace("20mm", "30mm"))
    );
}

#[test]
fn an_old_copy_that_is_saved_over_a_change_is_said_to_be_and_can_be_undone() {
    let server = Server::of(BOARD);
    server.edit(set("rows", "6"));
    server.save();

    let stale = format!("title = 'New'\n{BOARD}");
    let state = server.write("game.toml", &stale);
    assert_says(&state["notice"].to_string(), &["saved without a change"]);

    server.command("undo").unwrap();
    assert_eq!(server.save(), stale.replace("rows = 5", "rows = 6"));
}
