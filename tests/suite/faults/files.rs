//! Files that a command must not overwrite or remove.

use image::ImageFormat;

use crate::fixtures::CARDS;
use crate::pixels::halves;
use crate::support::{Desk, assert_says};

const BOARD: &str = "
    [board.b]
    grid = 'hex'
    side = '20mm'
    rows = 3
    columns = 4
";

#[test]
fn an_existing_output_survives_a_failure() {
    let desk = Desk::with(BOARD);
    desk.write("game.pdf", "earlier");

    desk.fails("build game --overlap 300mm --set board.b.rows=50");

    assert_eq!(desk.read("game.pdf"), b"earlier");
    assert_eq!(desk.names("."), ["game.pdf", "game.toml"]);
}

#[test]
fn an_output_that_is_the_layout_is_refused() {
    let desk = Desk::new();
    desk.write("odd.pdf", BOARD);

    let errors = desk.fails("build odd.pdf -o ./odd.pdf");

    assert_says(&errors, &["one of the inputs"]);
    assert_eq!(desk.read_text("odd.pdf"), BOARD);
}

#[test]
fn an_output_in_a_missing_folder_is_refused() {
    let errors = Desk::with(BOARD).fails("build game -o nowhere/a.pdf");

    assert_says(&errors, &["there is no folder nowhere"]);
}

#[test]
fn an_output_that_is_a_folder_is_refused() {
    let desk = Desk::with(BOARD);
    desk.write("folder.pdf/x", "");

    let errors = desk.fails("build game -o folder.pdf");

    assert_says(&errors, &["it is a folder"]);
}

#[test]
fn no_command_writes_a_pdf_over_a_layout() {
    let desk = Desk::with(CARDS);
    desk.write("a.png", halves(ImageFormat::Png));
    let commands = [
        "calibrate",
        "build game",
        "compare game --vary print.gap=0,1mm",
        "tile a.png --width 9cm",
    ];

    for command in commands {
        desk.fails(&format!("{command} -o game.toml"));
    }

    assert_eq!(desk.read_text("game.toml"), CARDS);
}

/// The deck `d`, and a token `t` that shows `a.png`.
fn cards_and_token() -> Desk {
    let token = "
        [tokens.t]
        front = [{ kind = 'image', file = 'a.png', size = '3mm', x = '5mm', y = '5mm' }]
    ";

    let desk = Desk::with(&[CARDS, token].concat());
    desk.write("a.png", halves(ImageFormat::Png));
    desk
}

#[test]
fn only_spares_the_files_of_the_other_components() {
    let desk = cards_and_token();
    desk.ok("build game --for panda");

    desk.ok("build game --for panda --only t");

    assert_eq!(
        desk.names("game-panda"),
        [".punchboard-files", "d.pdf", "t.pdf"]
    );
}

#[test]
fn only_spares_the_art_of_the_other_components() {
    // One card without a back makes one picture, which gets the very name that is asked for.
    let one_face = "--set deck.d.cards=[{name='x',n=1}] --set deck.d.back=[]";

    let errors = cards_and_token().fails(&format!("build game --only d {one_face} -o a.png"));

    assert_says(&errors, &["one of the inputs"]);
}

#[test]
fn a_shared_folder_loses_only_this_layouts_old_files_and_is_told() {
    let desk = Desk::with("[deck.a]");
    desk.write("other.toml", "[deck.b]");
    desk.ok("build game --for panda -o order");
    desk.ok("build other --for panda -o order");

    desk.write("game.toml", "[deck.c]");
    let summary = desk.ok("build game --for panda -o order");

    assert_says(&summary, &["Removed", "a.pdf"]);
    assert_eq!(desk.names("order"), [".punchboard-files", "b.pdf", "c.pdf"]);
}
