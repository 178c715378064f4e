//! Colour fonts and emoji. Each glyph is a square of 40 mm, whose top left corner is at 0, 5.

use crate::fixtures::lettered;
use crate::pixels::{BLUE, LIME, PAPER, PURPLE, RED, View};
use crate::support::{Desk, texts_of};

fn glyph(font: &str, letter: char) -> Desk {
    let keys = format!(
        "text = '{letter}'\nfont = 'f'\nfont-size = '50mm'\nline-height = 1\ncolor = 'lime'"
    );
    lettered(&format!("fonts.f = '{font}'"), &keys)
}

#[test]
fn each_kind_of_colour_font_is_drawn_in_each_output() {
    for font in ["layered.ttf", "drawn.ttf", "bitmap.ttf"] {
        let desk = glyph(font, 'A');
        desk.ok("build game -o out.svg");
        desk.ok("build game -o out.png --dpi 101.6");

        let svg = View::of_svg(&desk.read("out.svg"), 4.0);
        let png = View::of_png(&desk.read("out.png"), 4.0);
        for view in [View::of_layout(&desk, "game"), svg, png] {
            view.expect(&[
                (10.0, 7.0, RED),
                (30.0, 43.0, BLUE),
                (30.0, 47.0, PAPER),
                (10.0, 3.0, PAPER),
            ]);
        }
        assert_eq!(desk.first_piece("game").text(), "A");
    }
}

#[test]
fn a_layer_may_take_the_colour_of_the_text() {
    View::of_layout(&glyph("layered.ttf", 'B'), "game")
        .expect(&[(10.0, 25.0, RED), (30.0, 25.0, LIME)]);
}

#[test]
fn gradients_and_blends_are_drawn() {
    for (letter, spots) in [
        ('C', [(0.5, 25.0, RED), (20.0, 25.0, PURPLE)]),
        ('D', [(28.0, 25.0, RED), (35.0, 25.0, PURPLE)]),
        ('F', [(15.0, 25.0, PURPLE), (20.0, 25.0, RED)]),
        ('H', [(10.0, 25.0, PAPER), (30.0, 25.0, BLUE)]),
    ] {
        View::of_layout(&glyph("layered.ttf", letter), "game").expect(&spots);
    }
}

#[test]
fn coloured_glyphs_pass_a_press_check() {
    for (font, letter) in [
        ("layered.ttf", 'C'),
        ("layered.ttf", 'H'),
        ("drawn.ttf", 'A'),
        ("layered.ttf", '🐉'),
    ] {
        let desk = glyph(font, letter);
        desk.ok("build game --for pdfx1a --set board.b.draw.1.x=20mm --set board.b.draw.1.y=20mm");

        assert_eq!(
            desk.json("check game.pdf")["passed"],
            true,
            "{font} {letter}"
        );
    }
}

fn emoji(text: &str, keys: &str) -> Desk {
    lettered("", &format!("text = '{text}'\n{keys}"))
}

#[test]
fn emoji_copy_out_as_typed_and_their_credit_is_named_once() {
    let text = "a🐉b👍🏽c👨‍👩‍👧‍👦d🇩🇪e1️⃣";
    let desk = emoji(text, "");

    assert_eq!(desk.first_piece("game").text().replace('\n', ""), text);
    assert_eq!(
        texts_of(&desk.json("build game --strict")["notes"], "code"),
        ["emoji-credit"]
    );
}

#[test]
fn a_sequence_is_one_picture() {
    let end = |text| {
        emoji(text, "").first_piece("game").run("x").glyphs[0]
            .start
            .x
    };

    assert_eq!(end("👨‍👩‍👧‍👦x"), end("🐉x"));
    assert_eq!(end("🐈‍⬛x"), end("🐉x"));
}

#[test]
fn symbols_of_the_bundled_fonts_keep_their_look_unless_emoji_are_asked_for() {
    let fills = |keys| emoji("☀❤️😀", keys).first_piece("game").fills().count();

    assert_eq!(fills(""), 0);
    assert!(fills("font = 'emoji'") >= 3);
}
