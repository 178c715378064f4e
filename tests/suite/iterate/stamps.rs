//! Elements that `--since` passes over.

use crate::fixtures::frozen_files;
use crate::support::{Desk, assert_says};

const STAMPED: &str = "
    vars = { version = '0.4', word = 'Imp' }
    part.stamp.draw = [{ kind = 'text', text = 'v{vars.version}', x = '5mm', y = '20mm', color = 'white', stamp = true }]

    [board.b]
    grid = 'square'
    side = '40mm'
    rows = 2
    columns = 2
    fill = 'navy'
    draw = [{ kind = 'part', name = 'stamp' }]

    [deck.d]
    count = 2
    front = [
        { kind = 'rect', fill = 'navy' },
        { kind = 'text', text = '{vars.word} {card.number}', x = '5mm', y = '5mm', color = 'white' },
        { kind = 'part', name = 'stamp' },
    ]
    back = [{ kind = 'group', stamp = true, draw = [{ kind = 'text', text = '{vars.version}', x = '9mm', y = '9mm' }] }]
";

#[test]
fn a_new_version_number_reprints_nothing() {
    for ink in ["full", "low"] {
        let desk = Desk::with(STAMPED);
        desk.ok(&format!("build game --ink {ink} -o old.pdf"));

        let summary = desk.ok(&format!(
            "build game --ink {ink} --since old.pdf --set vars.version=10.25"
        ));

        assert_says(&summary, &["Nothing has changed"]);
    }
}

#[test]
fn what_is_reprinted_has_the_new_stamp() {
    let desk = Desk::with(STAMPED);
    desk.ok("build game -o old.pdf");

    let update = desk.pdf("game --since old.pdf --set vars.version=0.5 --set vars.word=Orc");

    assert_eq!(update.pages.len(), 2);
    assert_says(&update.pages[0].text(), &["Orc 2", "v0.5"]);
}

#[test]
fn a_stamp_can_be_added_to_a_game_that_the_first_release_printed() {
    let desk = frozen_files();
    let stamp =
        "front = [{ kind = 'text', text = 'v2', x = '5mm', bottom = '5mm', stamp = true }, ";
    let layout = desk.read_text("since.toml");
    assert!(layout.contains("front = ["));
    desk.write("since.toml", layout.replace("front = [", stamp));

    let answer = desk.json("build since.toml --since since.pdf -o new.pdf");

    assert_eq!(answer["sheets"], 0);
}
