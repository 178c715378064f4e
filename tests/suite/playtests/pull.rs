//! `pull`, against a stand-in on the loopback address.

use std::fs;

use serde_json::json;

use crate::stand_in::{StandIn, response};
use crate::support::{Desk, assert_says, project};

const OLD: &str = "name,cost\nImp,1\nOrc,2\nElf,3\n";
const NEW: &str = "name,cost,art\r\nOrc,4,\r\nImp,1,\r\nYeti,5,\r\n";

fn desk_for(link: &str, data: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[deck.d]\ndata = '{data}'\nsource = '{link}'\nfront = [{{ kind = 'text', text = '{{name}} {{cost}}' }}]"
    ));
    desk.write("cards.csv", OLD);
    desk
}

#[test]
fn a_shared_sheet_is_fetched_through_its_redirect_and_the_changes_are_told() {
    let server = StandIn::start(|path| match path {
        "/content" => response("200 OK", NEW),
        _ => response("307 Temporary Redirect\r\nLocation: /content", ""),
    });
    let desk = desk_for(
        &format!(
            "{}/spreadsheets/d/ID/edit?usp=sharing#gid=7",
            server.address
        ),
        "cards.csv",
    );

    let said = desk.ok("pull game");

    assert_eq!(
        server.asked(),
        ["/spreadsheets/d/ID/export?format=csv&gid=7", "/content"]
    );
    assert_eq!(desk.read_text("cards.csv"), NEW);
    assert_eq!(desk.names(""), ["cards.csv", "game.toml"]);
    assert_says(
        &said,
        &[
            "changed: 1 \"Orc\" (cost)",
            "added: 3 \"Yeti\"",
            "removed: 3 \"Elf\"",
            "new columns: art",
            "another order",
        ],
    );
    assert_eq!(desk.json("pull game")["tables"][0]["written"], json!(false));
}

#[test]
fn a_build_never_asks_the_source() {
    let server = StandIn::start(|_| response("200 OK", NEW));
    let desk = desk_for(&server.address, "data/new.csv");

    assert_says(&desk.fails("build game"), &["punchboard pull"]);
    assert!(server.asked().is_empty());
    desk.ok("pull game");
    desk.ok("build game");
    assert_eq!(server.asked().len(), 1);
}

#[test]
fn a_bad_answer_leaves_the_file_alone_and_says_what_to_do() {
    let head = |length: usize| {
        format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n{NEW}").into_bytes()
    };
    let endless = [
        b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n".to_vec(),
        vec![b'a'; 50_000_001],
    ]
    .concat();
    for (answer, words) in [
        (
            response("200 OK", "\n<!DOCTYPE html><html><body>Sign in"),
            "Anyone with the link",
        ),
        (response("403 Forbidden", ""), "Anyone with the link"),
        (
            response("302 Found\r\nLocation: /again", ""),
            "Anyone with the link",
        ),
        (response("404 Not Found", ""), "open the link in a browser"),
        (response("503 Busy", ""), "try again"),
        (
            response("200 OK", "name,price\nImp,1\n"),
            "no column \"cost\"",
        ),
        (response("200 OK", ""), "no rows"),
        (head(NEW.len() + 9), "cannot be fetched"),
        (head(50_000_001), "past the limit"),
        (endless, "past the limit"),
    ] {
        let server = StandIn::start(move |_| answer.clone());
        let desk = desk_for(&server.address, "cards.csv");

        assert_says(&desk.fails("pull game"), &["game.toml:3", words]);
        assert_eq!(desk.read_text("cards.csv"), OLD);
    }
}

#[test]
fn a_server_that_never_answers_is_given_up_on() {
    let server = StandIn::start(|_| Vec::new());
    let desk = desk_for(&server.address, "cards.csv");

    assert_says(
        &desk.fails("pull game --timeout 1"),
        &["within 1 s", "--timeout"],
    );
    assert_eq!(desk.read_text("cards.csv"), OLD);
}

#[test]
fn only_data_files_inside_the_folder_are_written() {
    let server = StandIn::start(|_| response("200 OK", NEW));
    let desk = desk_for(&server.address, "cards.csv");
    desk.write("in/other.toml", "");
    let mut targets = vec![
        "../cards.csv".to_owned(),
        "new/../../cards.csv".to_owned(),
        desk.path("cards.csv").display().to_string(),
    ];
    targets.extend(["other.toml", "run.sh", ".git/a.txt"].map(String::from));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../cards.csv", desk.path("in/link.csv")).unwrap();
        targets.push("link.csv".to_owned());
    }

    for target in targets {
        desk.write(
            "in/other.toml",
            desk.read_text("game.toml").replace("cards.csv", &target),
        );
        assert_says(
            &desk.fails("pull in/other.toml"),
            &["other.toml:2", "pull writes no"],
        );
    }
    assert!(server.asked().is_empty());
    assert_eq!(desk.read_text("cards.csv"), OLD);
}

#[test]
fn one_failure_keeps_every_file() {
    let server = StandIn::start(|path| {
        response(
            if path == "/a" {
                "200 OK"
            } else {
                "404 Not Found"
            },
            NEW,
        )
    });
    let desk = desk_for(&format!("{}/a", server.address), "cards.csv");
    desk.write(
        "game.toml",
        format!(
            "{}\n[tokens.t]\ndata = 't.csv'\nsource = '{}/b'",
            desk.read_text("game.toml"),
            server.address
        ),
    );

    desk.fails("pull game");
    assert_eq!(desk.read_text("cards.csv"), OLD);
    desk.ok("pull game --only d");
    assert_eq!(desk.read_text("cards.csv"), NEW);
}

#[test]
fn a_workbook_is_fetched_whole() {
    let workbook = fs::read(project("tests/saved/cards.xlsx")).unwrap();
    let served = workbook.clone();
    let server = StandIn::start(move |_| response("200 OK", &served));
    let desk = Desk::with(&format!(
        "[deck.d]\ndata = 'cards.xlsx'\nsource = '{}/spreadsheets/d/ID/edit#gid=7'",
        server.address
    ));

    desk.ok("pull game");

    assert_eq!(server.asked(), ["/spreadsheets/d/ID/export?format=xlsx"]);
    assert_eq!(desk.read("cards.xlsx"), workbook);
}
