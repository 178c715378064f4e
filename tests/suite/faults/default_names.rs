//! What becomes of a file that has the name which a build gives its output.

use image::ImageFormat;
use serde_json::json;

use crate::pixels::halves;
use crate::support::{Desk, assert_says, project};

const BOARD_AND_DECK: &str = "
    [board.map]
    grid = 'square'
    side = '30mm'
    rows = 3
    columns = 3

    [deck.cards]
    count = 10
    front = [{ kind = 'rect', fill = 'ivory' }]
";

/// Each of these writes `game.pdf`, though not as the whole game for home.
const OTHER_KINDS: [&str; 5] = [
    "--for pdfx4",
    "--ink low",
    "--only map",
    "--set deck.cards.filter={'card.number'=1}",
    "--since game.pdf --set board.map.rows=4",
];

fn printed_game() -> Desk {
    let desk = Desk::with(BOARD_AND_DECK);
    desk.ok("build game");
    desk
}

#[test]
fn the_whole_game_is_kept_when_another_kind_takes_its_name() {
    for flags in OTHER_KINDS {
        let desk = printed_game();
        let printed = desk.read("game.pdf");

        let summary = desk.ok(&format!("build game {flags}"));

        assert_says(&summary, &["Wrote game.pdf", "kept as game.old.pdf"]);
        assert!(desk.read("game.old.pdf") == printed, "{flags}");
        assert!(desk.read("game.pdf") != printed, "{flags}");
    }
}

#[test]
fn a_pdf_of_the_same_kind_is_simply_replaced() {
    for flags in ["", "--only map", "--for pdfx4", "--proof", "--ink low"] {
        let desk = Desk::with(BOARD_AND_DECK);
        desk.ok(&format!("build game {flags}"));

        let answer = desk.json(&format!("build game {flags} --set board.map.rows=4"));

        assert_eq!(answer["kept"], json!([]), "{flags}");
        assert_eq!(desk.names(".").len(), 2, "{flags}");
    }
}

#[test]
fn a_kept_file_is_never_replaced_by_the_next() {
    let desk = printed_game();
    let whole = desk.read("game.pdf");
    desk.ok("build game --only map");
    let map = desk.read("game.pdf");

    let answer = desk.json("build game --only cards");

    let kept = json!([{ "file": "game.pdf", "kept_as": "game.old-2.pdf" }]);
    assert_eq!(answer["kept"], kept);
    assert!(desk.read("game.old.pdf") == whole);
    assert!(desk.read("game.old-2.pdf") == map);
}

#[test]
fn an_update_is_kept_when_the_next_takes_its_name() {
    let desk = printed_game();
    desk.ok("build game --since game.pdf --set board.map.rows=4");
    let first_update = desk.read("game.pdf");

    desk.ok("build game --since game.pdf --set board.map.rows=4 --set deck.cards.count=11");

    assert!(desk.read("game.old-2.pdf") == first_update);
}

#[test]
fn the_same_bytes_are_kept_only_once() {
    let desk = printed_game();

    for _ in 0..3 {
        desk.ok("build game --only map");
        desk.ok("build game");
    }

    let names = ["game.old-2.pdf", "game.old.pdf", "game.pdf", "game.toml"];
    assert_eq!(desk.names("."), names);
}

#[test]
fn every_default_name_keeps_a_file_that_is_not_ours() {
    let commands = [
        ("build game", "game"),
        ("build game --proof", "game-proof"),
        ("tile map.png --width 9cm", "map-tiled"),
        ("calibrate", "calibration"),
    ];

    for (command, stem) in commands {
        let desk = Desk::with(BOARD_AND_DECK);
        desk.write("map.png", halves(ImageFormat::Png));
        desk.write(&format!("{stem}.pdf"), "the rule book");

        let summary = desk.ok(command);

        let kept = format!("{stem}.old.pdf");
        assert_says(&summary, &[&kept]);
        assert_eq!(desk.read_text(&kept), "the rule book");
    }
}

#[test]
fn a_pdf_of_ours_that_another_program_has_changed_is_kept() {
    let desk = printed_game();
    let mut pdf = lopdf::Document::load(desk.path("game.pdf")).unwrap();
    let info = pdf.trailer.get(b"Info").unwrap().as_reference().unwrap();
    let date = lopdf::Object::string_literal("D:20240101120000Z");
    pdf.get_dictionary_mut(info).unwrap().set("ModDate", date);
    pdf.save(desk.path("game.pdf")).unwrap();

    assert_says(&desk.ok("build game"), &["kept as game.old.pdf"]);
}

#[test]
fn a_pdf_of_the_first_version_counts_as_the_whole_game() {
    let stored = std::fs::read(project("tests/compat/since.pdf")).unwrap();
    let desk = Desk::with(BOARD_AND_DECK);

    desk.write("game.pdf", &stored);
    desk.ok("build game");
    assert_eq!(desk.names("."), ["game.pdf", "game.toml"]);

    desk.write("game.pdf", &stored);
    desk.ok("build game --only map");
    assert!(desk.read("game.old.pdf") == stored);
}

#[test]
fn a_name_given_with_o_is_replaced_as_asked() {
    let desk = printed_game();

    desk.ok("build game --only map -o game.pdf");

    assert_eq!(desk.names("."), ["game.pdf", "game.toml"]);
}

#[test]
fn a_build_that_fails_moves_nothing_aside() {
    let desk = printed_game();
    desk.write("game-cut-01-cards.svg/x", "");

    desk.fails("build game --only cards --cutter svg");

    assert!(!desk.path("game.old.pdf").exists());
}

#[test]
fn cutter_files_are_kept_with_their_pdf() {
    let desk = Desk::with(BOARD_AND_DECK);
    desk.ok("build game --only cards --cutter svg");
    let for_home = desk.read("game-cut-01-cards.svg");

    desk.ok("build game --only cards --cutter svg --for pdfx4");

    assert!(desk.read("game-cut-01-cards.old.svg") == for_home);
}

#[test]
fn a_cutter_file_for_a_sheet_that_is_gone_is_named() {
    let desk = Desk::with(BOARD_AND_DECK);
    desk.ok("build game --only cards --cutter svg");

    let answer = desk.json("build game --only cards --cutter svg --set deck.cards.count=1");

    assert_eq!(answer["left_over"], json!(["game-cut-02-cards.svg"]));
}

#[test]
fn the_picture_of_a_card_that_is_gone_is_named() {
    let desk = Desk::with("[deck.d]\ncards = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]");
    desk.ok("build game -o face.svg");

    let summary = desk.ok("build game -o face.svg --set deck.d.cards=[{name='a'},{name='b'}]");

    assert_says(&summary, &["though named like it: face-d-003-c.svg."]);
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_name_of_our_choosing_is_not_followed_to_another_file() {
        let cases = [
            ("build game", "game.pdf"),
            ("build game --proof", "game-proof.pdf"),
            ("calibrate", "calibration.pdf"),
            ("build game --cutter svg", "game-cut-02-cards.svg"),
            ("build game -o face.svg", "face-map.svg"),
            ("build game --for panda -o order", "order/cards.pdf"),
            ("build game --for panda -o order", "order/.punchboard-files"),
        ];

        for (command, link) in cases {
            let desk = Desk::with(BOARD_AND_DECK);
            desk.write("letters/thesis.txt", "years of work");
            desk.write("order/notes.txt", "");
            symlink(desk.path("letters/thesis.txt"), desk.path(link)).unwrap();

            let errors = desk.fails(command);

            assert_says(&errors, &["is a link to", "letters/thesis.txt"]);
            assert_eq!(desk.read_text("letters/thesis.txt"), "years of work");
        }
    }

    #[test]
    fn a_link_to_nothing_is_refused() {
        let desk = Desk::with(BOARD_AND_DECK);
        symlink("gone.pdf", desk.path("game.pdf")).unwrap();

        assert_says(&desk.fails("build game"), &["is a link to gone.pdf"]);
    }

    #[test]
    fn a_link_to_a_pdf_of_ours_is_followed() {
        let desk = Desk::with(BOARD_AND_DECK);
        desk.write("shared/notes.txt", "");
        desk.ok("build game -o shared/latest.pdf");
        let whole = desk.read("shared/latest.pdf");
        symlink("shared/latest.pdf", desk.path("game.pdf")).unwrap();

        desk.ok("build game --only map");

        assert!(desk.path("game.pdf").is_symlink());
        assert_eq!(desk.read_pdf("shared/latest.pdf").pages.len(), 1);
        assert!(desk.read("shared/latest.old.pdf") == whole);
    }

    #[test]
    fn a_link_given_with_o_is_followed() {
        let desk = Desk::with(BOARD_AND_DECK);
        desk.write("target.pdf", "earlier");
        symlink("target.pdf", desk.path("link.pdf")).unwrap();

        desk.ok("build game -o link.pdf");

        assert!(desk.read("target.pdf").starts_with(b"%PDF"));
    }

    #[test]
    fn a_shops_default_folder_is_not_followed_to_someone_elses() {
        let desk = Desk::with(BOARD_AND_DECK);
        desk.write("letters/cards.pdf", "invitations");
        symlink("letters", desk.path("game-panda")).unwrap();

        let errors = desk.fails("build game --for panda");

        assert_says(&errors, &["game-panda is a link to", "letters"]);
        assert_eq!(desk.names("letters"), ["cards.pdf"]);
    }
}
