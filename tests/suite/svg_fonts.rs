//! What is said when the text in an SVG cannot have the font or the style that it asks for.

use serde_json::{Value, json};

use crate::fixtures::svg;
use crate::support::{Desk, assert_says, list, texts_of};

/// What `info` answers for an SVG with `body`, where DejaVu Sans Mono has its regular style only.
fn info(body: &str) -> Value {
    info_with_font(body, dejavu::sans_mono::regular())
}

fn info_with_font(body: &str, font: &[u8]) -> Value {
    let desk = Desk::with(
        "fonts.mono = 'mono.ttf'
        deck.d.front = [{ kind = 'image', file = 'a.svg' }]",
    );
    desk.write("mono.ttf", font);
    desk.write("a.svg", svg(200, 280, body));
    desk.json("info game")
}

/// DejaVu Sans Mono with an axis of weights, in an `fvar` table that takes the place of `gasp`.
fn variable_font() -> Vec<u8> {
    let header = [1, 0, 16, 2, 1, 20, 0, 8].map(u16::to_be_bytes);
    let weights = [100 << 16, 400 << 16, 900 << 16].map(u32::to_be_bytes);
    let flags_and_name = [0, 256].map(u16::to_be_bytes);
    let table = [
        header.as_flattened(),
        b"wght",
        weights.as_flattened(),
        flags_and_name.as_flattened(),
    ]
    .concat();

    let mut font = dejavu::sans_mono::regular().to_vec();
    let checksum_offset_length = [0, font.len() as u32, table.len() as u32].map(u32::to_be_bytes);
    let record = font.windows(4).position(|tag| tag == b"gasp").unwrap();
    font[record..record + 4].copy_from_slice(b"fvar");
    font[record + 4..record + 16].copy_from_slice(checksum_offset_length.as_flattened());
    font.extend(table);
    font
}

fn text(attributes: &str, words: &str) -> String {
    format!("<text x='20' y='50' {attributes}>{words}</text>")
}

#[test]
fn a_style_that_the_font_lacks_is_named() {
    for (attributes, style) in [
        ("font-style='italic'", "no italic style"),
        ("font-weight='700'", "no bold style"),
        (
            "font-weight='bold' font-style='oblique'",
            "no bold-italic style",
        ),
    ] {
        let attributes = format!("font-family='DejaVu Sans Mono' {attributes}");

        let answer = info(&text(&attributes, "Ford"));

        assert_eq!(
            texts_of(&answer["warnings"], "code"),
            ["missing-font-style"]
        );
        let messages = texts_of(&answer["warnings"], "message");
        assert_says(&messages[0], &["DejaVu Sans Mono", style, "a.svg"]);
    }
}

#[test]
fn nothing_is_said_of_text_that_is_set_as_it_asks_or_is_hidden() {
    for body in [
        text("font-family='DejaVu Sans Mono' font-weight='500'", "Ford"),
        text(
            "font-family='serif' font-weight='bold' font-style='italic'",
            "Ford",
        ),
        text(
            "font-family='sans-serif' font-weight='600' font-style='oblique'",
            "Ford",
        ),
        text(
            "font-family='DejaVu Sans Mono' font-style='italic' opacity='0'",
            "Ford",
        ),
        text("font-variant='small-caps'", "FORD 2"),
        text("font-variant='small-caps' opacity='0'", "Ford"),
        text("font-family='serif'", "♞"),
        text("font-family='serif' opacity='0'", "Ford ♞"),
    ] {
        let answer = info(&body);

        assert_eq!(answer["warnings"], json!([]), "{body}");
        assert_eq!(answer["notes"], json!([]), "{body}");
    }
}

#[test]
fn a_symbol_that_changes_the_font_of_its_whole_text_is_named() {
    let answer = info(&text("font-family='sans-serif'", "Ford ♞"));

    assert_eq!(answer["warnings"], json!([]));
    let notes = texts_of(&answer["notes"], "message");
    assert_says(&notes[0], &["a whole text in a.svg", "DejaVu", "♞"]);
}

#[test]
fn a_variable_font_has_the_styles_of_its_axes() {
    for (style, warnings) in [("font-weight='bold'", 0), ("font-style='italic'", 1)] {
        let body = text(&format!("font-family='DejaVu Sans Mono' {style}"), "Ford");

        let answer = info_with_font(&body, &variable_font());

        assert_eq!(list(&answer["warnings"]).len(), warnings, "{style}");
    }
}

#[test]
fn small_capitals_that_the_font_lacks_are_named() {
    let answer = info(&text("font-variant='small-caps'", "Ford"));

    let warnings = texts_of(&answer["warnings"], "message");
    assert_says(&warnings[0], &["small capitals in a.svg"]);
}

#[test]
fn a_character_that_stays_an_empty_box_is_named() {
    // No font has both symbols, and the one that has the second joins "fi" into one glyph.
    let answer = info(&text("font-family='DejaVu Sans Mono'", "fig ⌶ ⠿"));

    let warnings = texts_of(&answer["warnings"], "message");
    assert_says(&warnings[0], &["⠿", "a.svg", "empty box"]);
}

#[test]
fn a_font_answers_to_the_name_that_menus_show() {
    let body = "<text x='10' y='50' font-family='DejaVu Sans Condensed'>Harbour</text>";

    let answer = info_with_font(body, dejavu::sans_condensed::regular());

    assert_eq!(answer["warnings"], json!([]));
}
