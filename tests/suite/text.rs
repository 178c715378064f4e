//! Shaping, wrapping and fonts.

use kurbo::Point;

use crate::fixtures::{DIGIT, EM, drawn};
use crate::support::{Desk, assert_close, assert_says};

/// Where four digits start on a board of 50 × 50 mm when they are placed by `keys`.
fn start_of_digits(keys: &str) -> Point {
    let desk = drawn(&format!("{{ kind = 'text', text = '1234', {keys} }}"));
    desk.first_page("game").find("1234")
}

#[test]
fn text_is_aligned_both_ways() {
    let first = start_of_digits("x = 0");
    let middle = start_of_digits("align = 'centre', valign = 'middle'");
    let last = start_of_digits("align = 'right', valign = 'bottom'");

    assert_close(first.x, 0.0, 0.02);
    assert_close(middle.x, 25.0 - 2.0 * DIGIT, 0.02);
    assert_close(last.x, 50.0 - 4.0 * DIGIT, 0.02);

    // A line is 1.2 em high.
    let spare_height = 50.0 - 1.2 * EM;
    assert_close(middle.y - first.y, spare_height / 2.0, 0.02);
    assert_close(last.y - first.y, spare_height, 0.02);
}

#[test]
fn text_wraps_at_its_width_and_keeps_its_line_height() {
    let desk = drawn("{ kind = 'text', text = '111 222 333', width = '14mm', line-height = 2 }");

    let page = desk.first_page("game");

    assert_close(page.find("333").y - page.find("111 222").y, 2.0 * EM, 0.02);
}

#[test]
fn stars_inside_words_are_no_markup() {
    let desk = drawn("{ kind = 'text', text = '2*3 or 4*5', markup = true }");

    assert_eq!(desk.first_piece("game").text(), "2*3 or 4*5");
}

/// The names of the embedded fonts, sorted.
fn fonts(desk: &Desk, arguments: &str) -> Vec<String> {
    let pdf = desk.pdf(&format!("{arguments} --marks none"));

    let mut names = Vec::new();
    for font in pdf.all("Type", "FontDescriptor") {
        // The name of a subset starts with six letters and a plus.
        let name = font.get(b"FontName").unwrap().as_name().unwrap();
        names.push(String::from_utf8_lossy(&name[7..]).into_owned());
    }

    names.sort();
    names
}

fn mixed_text() -> Desk {
    drawn(r"{ kind = 'text', text = 'office Épée (\) {{x}} ♠⚄ Жук' }")
}

#[test]
fn text_can_be_copied_with_its_ligatures_accents_and_braces() {
    let page = mixed_text().first_page("game --marks none");

    assert_eq!(page.text().replace('\n', ""), r"office Épée (\) {x} ♠⚄ Жук");
}

#[test]
fn symbols_fall_back_to_the_second_built_in_font() {
    assert_eq!(fonts(&mixed_text(), "game"), ["DejaVuSans", "NotoSans"]);
}

/// These arguments declare the font that `desk_with_font` holds.
const WITH_MONO: &str = "game --set fonts.mono=My~Fonts/mono.ttf";

/// A letter and a die, which Noto Sans lacks, beside a font file with these `bytes`.
fn desk_with_font(bytes: &[u8]) -> Desk {
    let desk = drawn("{ kind = 'text', text = 'a ⚄' }");
    desk.write("My Fonts/mono.ttf", bytes);
    desk
}

#[test]
fn the_users_fallback_comes_before_the_built_in_one() {
    let desk = desk_with_font(dejavu::sans_mono::regular());

    let fonts = fonts(&desk, &format!("{WITH_MONO} --set fallback-fonts=mono"));

    assert_eq!(fonts, ["DejaVuSansMono", "NotoSans"]);
}

#[test]
fn the_users_font_comes_before_all_others() {
    let desk = desk_with_font(dejavu::sans_mono::regular());

    let fonts = fonts(&desk, &format!("{WITH_MONO} --set font=mono"));

    assert_eq!(fonts, ["DejaVuSansMono"]);
}

#[test]
fn bold_text_warns_in_a_font_that_has_no_bold() {
    let desk = desk_with_font(dejavu::sans_mono::regular());

    let warnings = desk.warnings(&format!(
        "{WITH_MONO} --set font=mono --set board.b.draw.1.bold=true"
    ));

    assert_eq!(warnings, ["missing-font-style"]);
}

#[test]
fn a_damaged_font_is_an_error() {
    let desk = desk_with_font(&dejavu::sans_mono::regular()[..2000]);

    let errors = desk.fails(&format!("build {WITH_MONO}"));

    assert_says(&errors, &["is not a font"]);
}

#[test]
fn a_character_that_no_font_has_is_an_error_with_its_place() {
    let desk = drawn("{ kind = 'text', text = 'a 龍' }");

    let errors = desk.fails("build game");

    assert_says(&errors, &["U+9F8D", &desk.place_of("龍")]);
}

#[test]
fn a_system_font_is_an_error() {
    let desk = drawn("{ kind = 'text', text = 'a', font = 'Arial' }");

    let errors = desk.fails("build game");

    assert_says(&errors, &["no font \"Arial\"", "[fonts]"]);
}
