//! Mistakes and what is said about them, side by side in `tests/messages/`.
//!
//! Each case is a line `=== name`, optionally followed by `: flags`, then the layout, a line `---`
//! and all that `punchboard build game.toml` writes to standard error.

use crate::support::{Desk, assert_says, project, read_text};

/// One mistake and its message.
struct Case<'a> {
    heading: &'a str,
    flags: &'a str,
    layout: &'a str,
    message: &'a str,
}

impl Case<'_> {
    /// Reads what follows a `=== `.
    fn parse(text: &str) -> Case<'_> {
        let (heading, rest) = text.split_once('\n').unwrap();
        let (layout, message) = rest.split_once("---\n").unwrap();
        let (_, flags) = heading.split_once(": ").unwrap_or_default();

        Case {
            heading,
            flags,
            layout,
            message,
        }
    }

    /// The exit status that goes with the message. Warnings alone are no failure.
    fn status(&self) -> i32 {
        let has_error = self.message.lines().any(|line| line.starts_with("error"));
        if has_error { 1 } else { 0 }
    }
}

#[test]
fn each_mistake_gets_its_message() {
    let mut wrong = String::new();

    for entry in project("tests/messages").read_dir().unwrap() {
        let file = read_text(&entry.unwrap().path());

        for case in file.split("=== ").skip(1).map(Case::parse) {
            let output = Desk::with(case.layout).run(&format!("build game.toml {}", case.flags));
            let said = String::from_utf8(output.stderr).unwrap();

            if said.trim() != case.message.trim() || output.status.code() != Some(case.status()) {
                wrong += &format!("=== {}\n{said}", case.heading);
            }
        }
    }

    assert!(wrong.is_empty(), "these said something else:\n{wrong}");
}

#[test]
fn preflight_calls_each_piece_what_it_is() {
    let tiny = "[{ kind = 'text', text = 'x', font-size = '2pt', x = '9mm', y = '9mm' }]";
    let desk = Desk::with(&format!(
        "[deck.foes]\ncards = [{{ name = 'Imp' }}]\nfront = {tiny}
        [box.tuck]\nholds = 'foes'\nfront = {tiny}"
    ));

    let said = String::from_utf8(desk.run("build game --for pdfx4").stderr).unwrap();

    assert_says(
        &said,
        &["on card 1, \"Imp\", from", "on the box of \"tuck\", from"],
    );
}

#[test]
fn a_slip_is_told_once_and_with_its_cause() {
    let places = "[board.b]\ngrid = 'places'\nwidth = '90mm'\nheight = '90mm'";
    for (layout, words) in [
        (format!("{places}\nplaces = {{ A = [1, 2], Alder Quay = [3, 4] }}"), "write \"Alder Quay\""),
        (format!("{places}\n[board.b.places]\nÉpée = [3, 4]"), "write \"Épée\""),
        (format!("{places}\nplaces = ['A', 'B']"), "a name for each value"),
        (
            "[board.b]\ngrid = 'none'\nwidth = '9cm'\nheight = '9cm'\npanels = 4\nback = 'cover'
            [board.cover]\ngrid = 'none'"
                .to_owned(),
            "a list of 2 values",
        ),
        (
            "[deck.d]\ncount = 20\n[box.b]\nholds = 'd'\nleft = [{ kind = 'text', text = 'Porchlight' }]"
                .to_owned(),
            "read-sides",
        ),
    ] {
        let errors = Desk::with(&layout).fails("build game");

        assert_says(&errors, &[words]);
        assert_eq!(errors.matches("error:").count(), 1, "{errors}");
    }
}
