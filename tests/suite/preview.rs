//! The preview's server, without a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Desk, assert_says};

/// The board `b` inherits a rule, and has a comment that saving must keep.
const BOARDS: &str = "\
[board.a]
grid = 'triangle'
cell-height = '50mm'
rows = 2
columns = 5
cells = [{ at = 'A1', fill = 'red' }]

[board.b] # mine
extends = 'a'
";

/// A running preview, of `BOARDS` unless it is given a layout, which ends when it is dropped.
struct Server {
    desk: Desk,
    process: Child,
    /// The host and port that the preview says it listens on.
    address: String,
}

impl Server {
    fn start() -> Server {
        Server::of(BOARDS)
    }

    fn of(layout: &str) -> Server {
        let desk = Desk::with(layout);
        let mut command = desk.command("preview game --no-open");
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();

        let mut greeting = String::new();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut greeting).unwrap();
        let (_, link) = greeting.trim_end().split_once("http://").unwrap();
        let address = link.split('/').next().unwrap().to_owned();

        Server {
            desk,
            process,
            address,
        }
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path}"), &[], "")
    }

    fn save(&self, changes: &[Value]) -> String {
        self.ask("POST /save", &[], &json!(changes).to_string())
    }

    /// The whole answer. `headers` come first, and so win over the usual ones.
    fn ask(&self, request: &str, headers: &[&str], body: &str) -> String {
        let mut message = format!("{request} HTTP/1.1\r\n");
        for header in headers {
            message += &format!("{header}\r\n");
        }
        message += &format!("Host: {}\r\n", self.address);
        message += "Content-Type: application/json\r\n";
        message += &format!("Content-Length: {}\r\n", body.len());
        message += "Connection: close\r\n\r\n";
        message += body;

        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(message.as_bytes()).unwrap();

        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn it_listens_on_this_machine_only() {
    assert!(Server::start().address.starts_with("127.0.0.1:"));
}

#[test]
fn it_says_which_cell_is_at_a_point() {
    let answer = Server::start().get("/cell?view=0&x=57&y=10");

    assert_says(&answer, &["200", "\"column\":2", "\"B1\""]);
}

#[test]
fn it_serves_the_pdf() {
    assert_says(&Server::start().get("/pdf"), &["%PDF"]);
}

#[test]
fn it_answers_its_own_page_only() {
    let server = Server::start();
    let signs_of_another_page = [
        "Host: example.invalid",
        "Origin: http://example.invalid",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Content-Type: text/plain",
    ];

    for header in signs_of_another_page {
        let answer = server.ask("POST /save", &[header], "[]");

        assert!(answer.starts_with("HTTP/1.1 403"), "{header}");
    }
}

#[test]
fn it_serves_no_file() {
    let server = Server::start();

    for path in ["/game.toml", "/../game.toml"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

/// A change that fills some cells of the board `b`, each given as its row and column.
fn paint(color: &str, cells: &[[u32; 2]]) -> Value {
    json!({ "board": "b", "key": "fill", "value": color, "cells": cells })
}

#[test]
fn saving_writes_tidy_rules_and_keeps_inherited_ones() {
    let server = Server::start();
    let painted_over = paint("gold", &[[1, 2]]);
    let out_of_order = paint("blue", &[[2, 5], [1, 2], [1, 4], [1, 3]]);

    let answer = server.save(&[painted_over, out_of_order]);

    let added = r#"cells = [{ at = 'A1', fill = 'red' }, { at = ["B1:D1", "E2"], fill = "blue" }]"#;
    assert_says(&answer, &["200"]);
    assert_eq!(
        server.desk.read_text("game.toml"),
        format!("{BOARDS}{added}\n")
    );
}

#[test]
fn painted_places_are_written_by_name_and_never_as_a_range() {
    let server = Server::of(
        "[board.b]\ngrid = 'places'\nwidth = '90mm'\nheight = '40mm'
         places = { Ash = ['15mm', '15mm'], Elm = ['45mm', '15mm'], Yew = ['75mm', '15mm'] }\n",
    );

    assert_says(&server.get("/cell?view=0&x=46&y=16"), &["Elm"]);
    server.save(&[paint("red", &[[1, 1], [1, 2], [1, 3]])]);

    let rule = r#"at = ["Ash", "Elm", "Yew"]"#;
    assert_says(&server.desk.read_text("game.toml"), &[rule]);
}

#[test]
fn a_new_cell_size_replaces_the_way_that_it_was_given() {
    let server = Server::start();

    let answer = server.save(&[json!({ "board": "a", "key": "side", "value": "40mm" })]);

    let saved = server.desk.read_text("game.toml");
    assert_says(&answer, &["200"]);
    assert_says(&saved, &["side = \"40mm\""]);
    assert!(!saved.contains("cell-height"), "{saved}");
}

#[test]
fn a_new_cell_size_goes_into_its_variable_and_never_over_a_formula() {
    let server = Server::start();
    let change = [json!({ "board": "b", "key": "cell-height", "value": "40mm" })];
    let with_variable = |size| format!("vars.h = '50mm'\n{}", BOARDS.replace("50mm", size));

    server.desk.write("game.toml", with_variable("{vars.h}"));
    server.save(&change);
    let saved = server.desk.read_text("game.toml");
    server.desk.write("game.toml", with_variable("{= vars.h}"));
    let refusal = server.save(&change);

    assert_eq!(
        saved,
        with_variable("{vars.h}").replace("'50mm'", "\"40mm\"")
    );
    assert_says(&refusal, &["formula"]);
    assert_eq!(
        server.desk.read_text("game.toml"),
        with_variable("{= vars.h}")
    );
}

#[test]
fn a_new_cell_size_keeps_the_unit_of_the_layout() {
    let server = Server::start();
    server
        .desk
        .write("game.toml", BOARDS.replace("50mm", "2in"));

    server.save(&[json!({ "board": "a", "key": "cell-height", "value": "38.1mm" })]);

    assert_says(
        &server.desk.read_text("game.toml"),
        &["cell-height = \"1.5in\""],
    );
}

#[test]
fn a_change_that_would_break_the_layout_leaves_it_as_last_saved() {
    let server = Server::start();
    assert_says(&server.save(&[paint("blue", &[[1, 2]])]), &["200"]);
    let saved = server.desk.read_text("game.toml");

    let answer = server.save(&[paint("no colour", &[[1, 1]])]);

    assert_says(&answer, &["422", "not a colour"]);
    assert_eq!(server.desk.read_text("game.toml"), saved);
}
