//! A server on the loopback address that stands in for a spreadsheet service.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

pub struct StandIn {
    pub address: String,
    asked: Arc<Mutex<Vec<String>>>,
}

impl StandIn {
    /// `answer` gives the whole response for a path. An empty one is never sent.
    pub fn start(answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> StandIn {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let asked = Arc::new(Mutex::new(Vec::new()));
        let log = asked.clone();
        thread::spawn(move || {
            let mut left_waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap();
                log.lock().unwrap().push(path.to_owned());
                match answer(path) {
                    response if response.is_empty() => left_waiting.push(stream),
                    response => _ = stream.write_all(&response),
                }
            }
        });
        StandIn { address, asked }
    }

    /// The paths that it has been asked for.
    pub fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}

/// `status` may be followed by further lines of the head.
pub fn response(status: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    let head = format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), body].concat()
}
