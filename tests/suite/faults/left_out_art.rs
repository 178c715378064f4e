//! With `--only`, no output replaces the art of a component that is left out.

use image::ImageFormat;
use punchboard::Options;
use serde_json::json;

use crate::fixtures::SQUARES;
use crate::pixels::halves;
use crate::support::{Desk, assert_says};

const LINKING_SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\
                           <image href='A1.png' width='9' height='9'/></svg>";

/// The board `b`, and `others`.
fn board_and(others: &str) -> Desk {
    let desk = Desk::with(&format!("[board.b]\n{SQUARES}\n{others}"));
    desk.write("A1.png", halves(ImageFormat::Png));
    desk.write("linking.svg", LINKING_SVG);
    desk
}

#[test]
fn art_is_spared_however_the_layout_names_it() {
    let ways = [
        "[deck.d]\nback = [{ kind = 'image', file = './A1.png' }]",
        "[deck.d]\ncards = [{ art = 'A1' }]\nfront = [{ kind = 'image', file = '{art}.png' }]",
        "[deck.d]\nfront = [{ Kind = 'image', FILE = 'linking.svg' }]",
        "[style.s]\nfile = 'A1.png'\n[deck.d]\nfront = [{ kind = 'image', style = 's' }]",
        "[icons]\nx = 'A1.png'\n[deck.d]\nfront = [{ kind = 'text', text = ':x:', markup = true }]",
        "[board.c]\nextends = 'b'\ncells = [{ at = 'A1', image = 'A{cell.row}.png' }]",
    ];

    for way in ways {
        let errors = board_and(way).fails("build game --only b -o A1.png");

        assert_says(&errors, &["one of the inputs"]);
    }
}

#[test]
fn the_library_spares_it_too() {
    let desk = board_and("[deck.d]\nfront = [{ kind = 'image', file = 'art.pdf' }]");
    desk.ok("build game --only b -o art.pdf");
    let layout = Options::new().only("b").load(desk.path("game.toml"));

    let saved = layout.unwrap().build().unwrap().save(desk.path("art.pdf"));

    assert_eq!(
        saved.unwrap_err().diagnostics()[0].code(),
        "output-is-input"
    );
}

#[test]
fn the_others_are_not_drawn_to_replace_an_earlier_output() {
    let desk = Desk::new();
    let deck = "[deck.d]\nfront = [{ kind = 'image', file = '../far.png' }]";
    desk.write("game/game.toml", format!("[board.b]\n{SQUARES}\n{deck}"));
    desk.write("far.png", halves(ImageFormat::Png));

    for output in ["b.pdf", "b.png"] {
        desk.write(output, "earlier");

        let answer = desk.json(&format!("build game/game --only b -o {output}"));

        // Drawing the deck would read its picture.
        assert_eq!(answer["outside_files"], json!([]));
    }
}
