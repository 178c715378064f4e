//! Variable fonts and collections. The I of each is a bar, which the text sets at 100 mm to the em.

use crate::fixtures::lettered;
use crate::pixels::{BLACK, View};
use crate::support::{Desk, assert_close, assert_says};

fn bar(font: &str, keys: &str) -> Desk {
    let keys = format!(
        "text = 'I'\nfont = 'f'\nfont-size = '100mm'\nline-height = 1\nwidth = '200mm'\n{keys}"
    );
    lettered(&format!("fonts.f = {font}"), &keys)
}

/// Where the ink starts and how wide it is, at a height of `y`, in thousandths of an em.
fn ink(view: &View, y: f64) -> [f64; 2] {
    let inked: Vec<u32> = (0..1000)
        .filter(|&x| view.at(f64::from(x) / 10.0, y) == BLACK)
        .collect();
    [inked[0].into(), inked.len() as f64]
}

#[track_caller]
fn assert_stem(font: &str, keys: &str, expected: f64) {
    let view = View::of_layout(&bar(font, keys), "game --strict");
    assert_close(ink(&view, 50.0)[1], expected, 6.0);
}

#[test]
fn regular_is_400_and_bold_700_in_both_formats() {
    for font in ["'variable.ttf'", "'cubic.otf'"] {
        assert_stem(font, "", 170.0);
        assert_stem(font, "bold = true", 320.0);
        assert_stem(font, "weight = 900", 420.0);
    }
}

#[test]
fn a_fonts_own_weight_is_that_of_its_regular_text() {
    let font = "{ file = 'variable.ttf', weight = 200 }";

    assert_stem(font, "", 70.0);
    assert_stem(font, "bold = true", 320.0);
}

#[test]
fn pictures_have_the_same_weight_as_the_pdf() {
    let desk = bar("'variable.ttf'", "bold = true");

    desk.ok("build game -o out.svg");

    assert_close(
        ink(&View::of_svg(&desk.read("out.svg"), 4.0), 50.0)[1],
        320.0,
        6.0,
    );
}

#[test]
fn the_advance_follows_the_weight() {
    let page = lettered(
        "fonts.f = 'variable.ttf'",
        "text = 'II'\nfont = 'f'\nfont-size = '10mm'\nbold = true",
    )
    .first_piece("game");

    let glyphs = &page.texts[0].glyphs;
    assert_close(glyphs[1].start.x - glyphs[0].start.x, 13.0, 0.02);
}

#[test]
fn italics_come_from_the_slant_axis() {
    let view = View::of_layout(&bar("'variable.ttf'", "italic = true"), "game --strict");

    assert_close(ink(&view, 50.0)[0], 100.0, 6.0);
}

#[test]
fn a_weight_or_style_that_the_font_lacks_warns() {
    for (font, keys) in [
        ("'variable.ttf'", "weight = 950"),
        ("'pair.ttc'", "weight = 300"),
        ("'cubic.otf'", "italic = true"),
    ] {
        assert_eq!(
            bar(font, keys).warnings("game"),
            ["missing-font-style"],
            "{keys}"
        );
    }
}

#[test]
fn index_chooses_a_face_of_a_collection() {
    assert_stem("'pair.ttc'", "", 100.0);
    assert_stem("{ file = 'pair.ttc', index = 1 }", "", 500.0);

    let message = bar("{ file = 'pair.ttc', index = 2 }", "").fails("build game");
    assert_says(&message, &["0 is Narrow, 1 is Wide"]);
}

#[test]
fn since_sees_a_change_of_weight() {
    let desk = bar("'variable.ttf'", "");
    desk.ok("build game -o old.pdf");

    assert_eq!(desk.json("build game --since old.pdf")["sheets"], 0);
    assert_eq!(
        desk.json("build game --since old.pdf --set board.b.draw.1.weight=410")["sheets"],
        1
    );
}
