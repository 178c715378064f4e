//! The preview's server, without a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use crate::support::{Desk, assert_says};

struct Server(Child, String);

impl Server {
    fn start(desk: &Desk) -> Server {
        let mut child = desk
            .command("preview game --no-open")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Server(
            child,
            line.split("http://")
                .nth(1)
                .unwrap()
                .split('/')
                .next()
                .unwrap()
                .to_owned(),
        )
    }

    /// The whole answer. `headers` come first, and so win over the usual ones.
    fn ask(&self, request: &str, headers: &str, body: &str) -> String {
        let (mut stream, mut answer) = (std::net::TcpStream::connect(&self.1).unwrap(), Vec::new());
        let usual = format!(
            "Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\nConnection: close",
            self.1,
            body.len()
        );
        stream
            .write_all(format!("{request} HTTP/1.1\r\n{headers}{usual}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

const BOARDS: &str = "[board.a]\ngrid = 'triangle'\ncell-height = '50mm'\nrows = 2\ncolumns = 5\ncells = [{ at = 'A1', fill = 'red' }]\n\n[board.b] # mine\nextends = 'a'\n";

#[test]
fn it_answers_its_own_page_only_and_serves_no_file() {
    let desk = Desk::with(BOARDS);
    let server = Server::start(&desk);
    assert!(server.1.starts_with("127.0.0.1:"));
    assert_says(
        &server.ask("GET /cell?view=0&x=57&y=10", "", ""),
        &["200", "\"column\":2", "\"B1\""],
    );
    assert_says(&server.ask("GET /pdf", "", ""), &["%PDF"]);
    for header in [
        "Host: example.invalid",
        "Origin: http://example.invalid",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Content-Type: text/plain",
    ] {
        assert!(
            server
                .ask("POST /save", &format!("{header}\r\n"), "[]")
                .starts_with("HTTP/1.1 403"),
            "{header}"
        );
    }
    for path in ["/game.toml", "/../game.toml"] {
        assert!(
            server
                .ask(&format!("GET {path}"), "", "")
                .starts_with("HTTP/1.1 404")
        );
    }
}

#[test]
fn saving_writes_tidy_rules_and_keeps_inherited_ones() {
    let desk = Desk::with(BOARDS);
    let server = Server::start(&desk);
    let paint = |color: &str, cells: &str| {
        format!(r#"{{"board":"b","key":"fill","value":"{color}","cells":{cells}}}"#)
    };
    let changes = format!(
        "[{},{}]",
        paint("gold", "[[1,2]]"),
        paint("blue", "[[2,5],[1,2],[1,4],[1,3]]")
    );
    assert_says(&server.ask("POST /save", "", &changes), &["200"]);
    let added =
        "cells = [{ at = 'A1', fill = 'red' }, { at = [\"B1:D1\", \"E2\"], fill = \"blue\" }]\n";
    assert_eq!(
        String::from_utf8(desk.read("game.toml")).unwrap(),
        format!("{BOARDS}{added}")
    );
    assert_says(
        &server.ask(
            "POST /save",
            "",
            &format!("[{}]", paint("no colour", "[[1,1]]")),
        ),
        &["422", "not a colour"],
    );
    assert!(desk.read("game.toml").ends_with(added.as_bytes()));
}
