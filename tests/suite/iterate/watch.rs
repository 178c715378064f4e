//! `build --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Desk, assert_says};

const SQUARES: &str = "
    [board.b]
    grid = 'square'
    side = '10mm'
    rows = 10
    columns = 10
";

#[test]
fn watch_rebuilds_when_a_file_is_saved_by_renaming() {
    let desk = Desk::with(SQUARES);
    let mut command = desk.command("build game --watch");
    let mut watcher = command.stdout(Stdio::piped()).spawn().unwrap();
    let output = BufReader::new(watcher.stdout.take().unwrap());
    let lines = output.lines().map(Result::unwrap);
    let mut summaries = lines.filter(|line| line.starts_with("Wrote"));

    let first = summaries.next();
    desk.write("new", SQUARES.replace("10mm", "30.0mm"));
    fs::rename(desk.path("new"), desk.path("game.toml")).unwrap();
    let second = summaries.next();

    watcher.kill().unwrap();
    watcher.wait().unwrap();

    assert_says(&first.unwrap(), &["1 sheet"]);
    assert_says(&second.unwrap(), &["4 sheets"]);
}
