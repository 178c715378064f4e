//! Mistakes and what is said about them, side by side in `tests/messages/`.
//!
//! Each case is a line `=== name`, optionally followed by `: flags`, then the layout, a line `---`
//! and all that `punchboard build game.toml` writes to standard error.

use crate::support::{Desk, project};

#[test]
fn each_mistake_gets_its_message() {
    let mut wrong = Vec::new();
    for file in project("tests/messages").read_dir().unwrap() {
        let cases = std::fs::read_to_string(file.unwrap().path())
            .unwrap()
            .replace("\r\n", "\n");
        for case in cases.split("=== ").skip(1) {
            let (heading, rest) = case.split_once('\n').unwrap();
            let (layout, expected) = rest.split_once("---\n").unwrap();
            let flags = heading.split_once(": ").map_or("", |(_, flags)| flags);
            let output = Desk::with(layout).run(&format!("build game.toml {flags}"));
            let said = String::from_utf8(output.stderr).unwrap();
            let status = i32::from(expected.lines().any(|line| line.starts_with("error")));
            if said.trim() != expected.trim() || output.status.code() != Some(status) {
                wrong.push(format!("=== {heading}\n{said}"));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "these said something else:\n{}",
        wrong.concat()
    );
}
