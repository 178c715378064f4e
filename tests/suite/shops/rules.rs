//! What single shops ask for, and what a press must be warned of.

use super::card::card;
use crate::reader::dimensions;
use crate::support::{Desk, assert_near, assert_says, list, project, string, texts_of};

const BLACK_CARD: &str = "{ kind = 'rect', fill = 'black' }";

fn file_names(desk: &Desk, flags: &str) -> Vec<String> {
    let answer = desk.json(&format!("build game --strict {flags}"));
    list(&answer["files"])
        .iter()
        .map(|name| string(name).replace('\\', "/"))
        .collect()
}

#[test]
fn mb_print_gets_one_pdf_for_one_format_with_white_backs_and_its_rich_black() {
    let desk = card(BLACK_CARD);

    assert_eq!(file_names(&desk, "--for mbprint"), ["game.pdf"]);

    let pages = desk.read_pdf("game.pdf").pages;
    assert_near(&pages[0].paths[0].color, &[0.3, 0.3, 0.0, 1.0], 0.005);
    assert!(pages[1].paths.is_empty());
}

#[test]
fn mb_print_gets_a_pdf_for_each_format() {
    let desk = Desk::with("deck.a.count = 2\ndeck.b.size = 'euro-poker'\ndeck.c.count = 3");

    assert_eq!(
        file_names(&desk, "--for mbprint -o out"),
        ["out/63_5x88_9mm.pdf", "out/63x88mm.pdf"]
    );
    assert_eq!(
        desk.read_pdf("out/63_5x88_9mm.pdf").pages.len(),
        2 * (2 + 3)
    );
}

#[test]
fn meinspiel_always_gets_a_file_of_backs() {
    let desk = card(BLACK_CARD);

    assert_eq!(
        file_names(&desk, "--for meinspiel -o out"),
        ["out/d.pdf", "out/d-backs.pdf"]
    );
    assert_eq!(
        file_names(&desk, "--for meinspiel -o a.pdf"),
        ["a.pdf", "a-backs.pdf"]
    );
    assert_eq!(desk.read_pdf("a.pdf").pages.len(), 1);
    assert!(desk.read_pdf("a-backs.pdf").pages[0].paths.is_empty());
}

#[test]
fn meinspiel_warns_of_small_reversed_text_and_of_crop_marks() {
    let desk = card(
        "{ kind = 'text', text = 'a', x = '9mm', y = '9mm', font-size = '6.5pt', color = 'white' }",
    );

    assert_eq!(
        desk.warnings("game --for meinspiel --marks crop"),
        ["forbidden-marks", "tiny-text"]
    );
}

fn two_sided_board(width: &str) -> Desk {
    Desk::with(&format!(
        "board.a = {{ grid = 'none', width = '{width}', height = '700mm', back = 'b' }}
         board.b = {{ grid = 'none', print = false, draw = [{{ kind = 'rect', x = '10mm', y = '20mm', size = '5mm', fill = 'red' }}] }}"
    ))
}

#[test]
fn longpack_cuts_a_boards_back_smaller() {
    let pages = two_sided_board("400mm").pdf("game --for longpack").pages;

    assert_near(&dimensions(pages[0].media), &[440.0, 740.0], 0.01);
    assert_near(&dimensions(pages[1].trim), &[394.0, 694.0], 0.01);
    assert_near(&dimensions(pages[1].media), &[400.0, 700.0], 0.01);

    let square = pages[1].on_piece(pages[1].fills().last().unwrap().bounds());
    assert_near(&[square.x0, square.y0], &[7.0, 17.0], 0.01);
}

#[test]
fn longpack_refuses_a_board_that_is_too_large() {
    assert_says(
        &two_sided_board("690mm").fails("build game --for longpack"),
        &["680 × 950 mm"],
    );
}

#[test]
fn a_wide_line_must_run_on_into_the_bleed() {
    for (keys, is_short) in [
        ("from = ['50%', '0%'], to = ['50%', '50%']", true),
        ("from = ['50%', '-1mm'], to = ['50%', '50%']", true),
        ("from = ['50%', '-3mm'], to = ['50%', '50%']", false),
        ("from = ['50%', '4mm'], to = ['50%', '50%']", false),
        ("from = 'n', to = 'e'", false),
    ] {
        let desk = card(&format!(
            "{{ kind = 'line', {keys}, stroke = {{ width = '2mm' }} }}"
        ));

        assert_eq!(
            desk.warnings("game --for pdfx4") == ["short-bleed"],
            is_short,
            "{keys}"
        );
    }
}

#[test]
fn a_font_that_must_not_be_embedded_gets_a_note() {
    let mut font = dejavu::serif::regular().to_vec();
    let entry = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let table = u32::from_be_bytes(font[entry + 8..entry + 12].try_into().unwrap()) as usize;
    font[table + 9] = 2;
    let desk = Desk::with(
        "fonts.f = 'f.ttf'\ndeck.d.front = [{ kind = 'text', text = 'a', font = 'f', x = '9mm', y = '9mm' }]",
    );
    desk.write("f.ttf", font);

    assert_eq!(
        texts_of(
            &desk.json("build game --for pdfx4 --strict")["notes"],
            "code"
        ),
        ["font-license"]
    );
}

#[test]
fn a_profile_of_ones_own_claims_no_registry_and_must_suit_the_standard() {
    let desk = Desk::with("deck.d.count = 1\nshop.s = { extends = 'pdfx1a', profile = 'a.icc' }");
    let mut profile = std::fs::read(project("src/base/color/icc/swop.icc")).unwrap();
    desk.write("a.icc", &profile);
    assert!(!desk.pdf("game --for s").holds_bytes(b"RegistryName"));

    profile[8] = 4;
    desk.write("a.icc", &profile);
    assert_says(
        &desk.fails("build game --for s"),
        &["version 4", "game.toml:2"],
    );
}
