//! A running preview, spoken to as its page speaks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Desk, list, string};

/// It ends when it is dropped.
pub struct Server {
    pub desk: Desk,
    process: Child,
    /// The host and port that the preview says it listens on.
    pub address: String,
}

pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Server {
    pub fn of(layout: &str) -> Server {
        Server::on(Desk::with(layout), "game")
    }

    pub fn on(desk: Desk, arguments: &str) -> Server {
        let mut command = desk.command(&format!("preview --no-open {arguments}"));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();

        let mut greeting = String::new();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut greeting).unwrap();
        let (_, link) = greeting.trim_end().split_once("http://").unwrap();
        Server {
            address: link.split('/').next().unwrap().to_owned(),
            desk,
            process,
        }
    }

    /// `headers` come first, and so win over the usual ones.
    pub fn ask(&self, request: &str, headers: &[&str], body: &str) -> Answer {
        let mut message = format!("{request} HTTP/1.1\r\n");
        for header in headers {
            message += &format!("{header}\r\n");
        }
        message += &format!(
            "Host: {}\r\nContent-Type: application/json\r\n",
            self.address
        );
        message += &format!(
            "Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );

        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(message.as_bytes()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let head_length = answer
            .windows(4)
            .position(|four| four == b"\r\n\r\n")
            .unwrap();
        Answer {
            status: str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(),
            body: answer.split_off(head_length + 4),
        }
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_slice(&self.ask(&format!("GET {path}"), &[], "").body).unwrap()
    }

    pub fn state(&self) -> Value {
        self.get("/state")
    }

    /// Gives the answer, or else the refusal as a text.
    pub fn post(&self, path: &str, body: &Value) -> Result<Value, String> {
        let session = &self.state()["session"];
        let answer = self.ask(
            &format!("POST {path}session={}", string(session)),
            &[],
            &body.to_string(),
        );
        match answer.status {
            200 => Ok(serde_json::from_slice(&answer.body).unwrap()),
            _ => Err(String::from_utf8(answer.body).unwrap()),
        }
    }

    pub fn command(&self, name: &str) -> Result<Value, String> {
        self.post("/command?", &json!({ "command": name }))
    }

    pub fn try_edit(&self, edit: &Value, answer: Option<&str>) -> Result<Value, String> {
        let outside_edits = &self.state()["outside_edits"];
        let command = json!({ "command": "edit", "edit": edit, "answer": answer, "outside_edits": outside_edits });
        self.post("/command?", &command)
    }

    pub fn edit(&self, edit: Value) {
        self.try_edit(&edit, None).unwrap();
    }

    /// Saves, and gives what the layout's file then holds.
    pub fn save(&self) -> String {
        self.command("save").unwrap();
        self.desk.read_text("game.toml")
    }

    /// Writes a file as an editor would, and gives the state that has taken it in.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Value {
        let state = self.state();
        self.desk.write("new.tmp", contents);
        std::fs::rename(self.desk.path("new.tmp"), self.desk.path(name)).unwrap();
        self.get(&format!(
            "/state?session={}&version={}",
            string(&state["session"]),
            state["version"]
        ))
    }

    /// The elements on the front of the first card of the deck `d`.
    pub fn elements(&self) -> Vec<Value> {
        list(&self.get("/face?component=d&piece=0&is_back=false")["elements"]).to_vec()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// The front of the first card of the deck `d`.
pub fn front() -> Value {
    json!({ "component": "d", "piece": 0, "is_back": false })
}

/// Sets a key of the board `b`.
pub fn set(key: &str, value: &str) -> Value {
    json!({ "do": "set", "owner": { "of": "component", "name": "b" }, "key": key, "value": value })
}

/// Paints some cells of the board `b`, each given as its row and column.
pub fn paint(with: &str, value: &str, cells: &[[usize; 2]]) -> Value {
    let paint = match with {
        "eraser" => json!({ "with": with }),
        _ => json!({ "with": with, "value": value }),
    };
    json!({ "do": "paint", "board": "b", "cells": cells, "paint": paint, "is_bucket": false })
}

pub fn reshape(id: &str, by: [f64; 4]) -> Value {
    json!({ "do": "reshape", "face": front(), "id": id, "by": by })
}

pub const BOARD: &str = "[board.b] # mine\ngrid = 'square'\nside = '20mm'\nrows = 5\ncolumns = 5\n";
