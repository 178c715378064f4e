//! A limit on the size of files stands in for a full disk, and its signal for a kill in the middle
//! of a write.

use std::process::{Command, ExitStatus};

use crate::fixtures::CARDS;
use crate::support::Desk;

const BOARD: &str = "
    [board.b]
    grid = 'hex'
    side = '9mm'
    rows = 9
    columns = 9
";

/// One build writes a single file, and the other a folder of files.
const BUILDS: [&str; 2] = ["build game", "build game --for panda"];

fn build_all(desk: &Desk) {
    for line in BUILDS {
        desk.ok(line);
    }
}

fn outputs(desk: &Desk) -> [Vec<u8>; 3] {
    ["game.pdf", "game-panda/b.pdf", "game-panda/d.pdf"].map(|name| desk.read(name))
}

/// Runs `line` on a changed board with room for small files only, after the shell's `preamble`.
fn run_without_room(desk: &Desk, preamble: &str, line: &str) -> ExitStatus {
    let script = format!("{preamble}; ulimit -f 8; exec \"$0\" {line} --set board.b.rows=8");

    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_punchboard")]);
    shell.current_dir(desk.path("."));
    shell.output().unwrap().status
}

#[test]
fn a_write_that_fails_leaves_earlier_files_whole() {
    let desk = Desk::with(&[CARDS, BOARD].concat());
    build_all(&desk);
    let before = outputs(&desk);

    for line in BUILDS {
        // With its signal ignored, a write past the limit is an ordinary error.
        let status = run_without_room(&desk, "trap '' XFSZ", line);

        assert_eq!(status.code(), Some(1));
        assert!(outputs(&desk) == before);
    }
    assert_nothing_is_left_over(&desk);
}

#[test]
fn a_killed_write_leaves_earlier_files_whole_and_the_next_build_clears_up() {
    let desk = Desk::with(&[CARDS, BOARD].concat());
    build_all(&desk);
    let before = outputs(&desk);

    for line in BUILDS {
        // The signal kills the program, which must leave no core file on the desk.
        let status = run_without_room(&desk, "ulimit -c 0", line);

        assert_eq!(status.code(), None);
        assert!(outputs(&desk) == before);
    }

    build_all(&desk);
    assert_nothing_is_left_over(&desk);
}

#[track_caller]
fn assert_nothing_is_left_over(desk: &Desk) {
    assert_eq!(desk.names("."), ["game-panda", "game.pdf", "game.toml"]);
    assert_eq!(
        desk.names("game-panda"),
        [".punchboard-files", "b.pdf", "d.pdf"]
    );
}
