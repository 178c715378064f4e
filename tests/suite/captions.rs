//! The words in margins, guides, proofs and comparisons: captions, titles and names.

use std::fs;

use crate::fixtures::{frozen_files, numbered_cards, squares};
use crate::pixels::{PAPER, View};
use crate::reader::{Page, bounds};
use crate::support::{Desk, assert_close, assert_says, project, texts_of};

/// The words of a page, however they are broken into lines and runs.
fn words(page: &Page) -> String {
    let text = page.text();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The codes of the notes of a strict build.
fn notes(desk: &Desk, arguments: &str) -> Vec<String> {
    let answer = desk.json(&format!("build {arguments} --strict -o out.pdf"));
    texts_of(&answer["notes"], "code")
}

#[test]
fn boards_decks_and_tokens_have_their_captions_in_the_margin() {
    let pdf = frozen_files().pdf("captions.toml");
    let captions = [
        "Mount the field on card.",
        "Sleeve the orders.",
        "Punch out the coins.",
    ];

    assert_eq!(pdf.pages.len(), captions.len());
    for (page, caption) in pdf.pages.iter().zip(captions) {
        let start = page.trim.origin() + page.find(caption).to_vec2();
        assert!(!page.trim.contains(start), "{caption}");
    }
}

#[test]
fn every_sheet_and_guide_of_mapp_says_how_the_boards_lie() {
    for layout in ["mapp-s34", "mapp-s40"] {
        for settings in ["", "--paper Letter", "--paper A3", "--seams cells"] {
            for page in Desk::new()
                .pdf(&format!("{layout} --guide {settings}"))
                .pages
            {
                assert_says(&words(&page), &["its hexes cover rows 2 to 9"]);
            }
        }
    }
}

#[test]
fn a_proof_has_the_captions_and_a_shops_pages_do_not() {
    let desk = frozen_files();

    assert_says(
        &words(&desk.first_page("captions.toml --proof")),
        &["Sleeve the orders."],
    );
    let for_shop = desk.pdf("captions.toml --only orders --for pdfx4");
    assert!(!for_shop.page_texts().concat().contains("Sleeve"));
}

#[test]
fn a_caption_is_plain_text() {
    let desk = squares("caption = '{row} *and* :pearl: <b>'");

    assert_says(
        &words(&desk.first_page("game")),
        &["{row} *and* :pearl: <b>"],
    );
}

#[test]
fn an_empty_caption_removes_an_inherited_one() {
    let desk = squares("caption = 'Mount it'\n[board.c]\nextends = 'b'\ncaption = ''");

    assert!(!desk.first_page("game --only c").text().contains("Mount"));
}

#[test]
fn a_caption_on_a_shared_sheet_says_whose_it_is() {
    let desk = Desk::with(
        "
        [tokens.gold]
        caption = 'Use thick card.'
        size = '20mm'
        count = 2

        [tokens.wood]
        size = '20mm'
        count = 2
        ",
    );

    assert_says(&words(&desk.first_page("game")), &["gold: Use thick card."]);
}

#[test]
fn a_caption_of_two_lines_or_past_the_limit_is_refused() {
    let too_long = squares(&format!("caption = '{}'", "é".repeat(121)));
    let two_lines = squares("caption = \"one\\ntwo\"");

    assert_says(
        &too_long.fails("build game"),
        &["120 characters", &too_long.place_of("caption")],
    );
    assert_says(
        &two_lines.fails("build game"),
        &["single line", &two_lines.place_of("caption")],
    );
}

#[test]
fn a_caption_that_has_no_room_gets_a_note() {
    let desk = squares(&format!("caption = '{}'", "W".repeat(120)));

    assert_eq!(notes(&desk, "game --paper A5"), ["small-margin"]);
}

#[test]
fn a_sheet_of_cards_notes_what_its_margin_has_no_room_for() {
    let desk = numbered_cards(4);

    let answer = desk.json("build game --paper 140mmx190mm --backs none --strict");

    let messages = texts_of(&answer["notes"], "message").concat();
    assert_says(
        &messages,
        &["the sheet's name", "Print at 100%", "the ruler"],
    );
}

/// A board whose title, name and caption each hold a character that no built-in font has.
const MOUNTAIN: &str = "
    title = '山 game'

    [board.'山b']
    caption = 'Climb the 山'
    grid = 'square'
    side = '60mm'
    rows = 6
    columns = 3
";

#[test]
fn margins_guides_and_proofs_take_characters_from_the_layouts_fonts() {
    let desk = Desk::with(&format!("{MOUNTAIN}[fonts]\nblocks = 'blocks.ttf'"));
    desk.write(
        "blocks.ttf",
        fs::read(project("tests/reference/files/blocks.ttf")).unwrap(),
    );

    let sheets = desk.pdf("game --guide").page_texts();
    let proof = desk.pdf("game --proof").page_texts();

    let mountains = |text: &String| text.matches('山').count();
    assert_eq!(sheets.iter().map(mountains).collect::<Vec<_>>(), [2, 3, 3]);
    assert_eq!(proof.iter().map(mountains).collect::<Vec<_>>(), [3, 1]);
}

#[test]
fn words_that_no_font_has_are_left_out_with_a_note() {
    let desk = Desk::with(MOUNTAIN);

    for arguments in ["game --guide", "game --proof"] {
        assert_eq!(notes(&desk, arguments), ["missing-character"; 3]);

        let text = desk.read_pdf("out.pdf").page_texts().concat();
        assert!(!text.contains("U+") && !text.contains("Climb"), "{text}");
    }
}

#[test]
fn a_comparison_keeps_the_values_of_a_board_whose_name_no_font_has() {
    let desk = Desk::with(MOUNTAIN);

    let output = desk.run("compare game --vary board.\"山b\".rows=2,3 -o out.pdf");

    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        &["the word \"山b:\""],
    );
    assert_says(
        &desk.read_pdf("out.pdf").pages[0].text(),
        &["… rows = 2", "… rows = 3"],
    );
}

#[test]
fn no_line_of_a_proof_ends_between_a_number_and_its_unit() {
    let summary = Desk::new().first_page("lighthouse --proof");

    for line in summary.text().lines() {
        assert!(!line.starts_with("mm"), "{line}");
    }
    assert_says(&summary.text(), &["3 mm from the cut"]);
}

#[test]
fn the_starter_games_hexes_lie_in_the_middle_of_its_board() {
    let page = Desk::new().first_piece("lighthouse --only bay");

    let grid = bounds(page.points(0.6));

    assert_close(grid.center().x, page.trim.center().x, 0.01);
    assert_close(grid.center().y, page.trim.center().y, 0.01);
}

#[test]
fn the_starter_games_outer_lines_are_whole_on_both_sides() {
    let pdf = Desk::new().pdf("lighthouse --only bay --paper fit --marks none");
    let view = View::of_page(&pdf, 0, 8.0);

    // The border is 14 mm, seven hexes are 210 mm, and the white lines reach 0.3 mm beyond them.
    view.expect(&[(13.85, 31.0, PAPER), (224.15, 31.0, PAPER)]);
}

#[test]
fn a_title_that_is_left_off_gets_a_note_at_its_line() {
    let cases = [
        ("Harbour ".repeat(40), "small-margin"),
        ("山".to_owned(), "missing-character"),
    ];

    for (title, code) in cases {
        let desk = squares("");
        let board = desk.read_text("game.toml");
        desk.write("game.toml", format!("\ntitle = '{title}'\n{board}"));

        let answer = desk.json("build game --strict -o out.pdf");

        assert_eq!(texts_of(&answer["notes"], "code"), [code]);
        assert_eq!(answer["notes"][0]["line"], 2);
    }
}
