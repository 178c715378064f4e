//! Shaping, wrapping and fonts.

use crate::boards::drawn;
use crate::support::{Desk, assert_near, assert_says};

/// A digit of Noto Sans at 10 pt, in millimetres.
pub const DIGIT: f64 = 0.572 * 10.0 * 25.4 / 72.0;

fn fonts(desk: &Desk, arguments: &str) -> Vec<String> {
    let pdf = desk.pdf(&format!("{arguments} --marks none"));
    let name = |font: &lopdf::Dictionary| {
        String::from_utf8_lossy(&font.get(b"FontName").unwrap().as_name().unwrap()[7..]).into()
    };
    let mut names: Vec<String> = pdf
        .all("Type", "FontDescriptor")
        .into_iter()
        .map(name)
        .collect();
    names.sort();
    names
}

#[test]
fn text_is_aligned_both_ways_and_wraps() {
    let at = |keys: &str| {
        drawn(&format!("{{ kind = 'text', text = '1234', {keys} }}"))
            .pdf("game")
            .pages[0]
            .find("1234")
    };
    let (first, middle, last) = (
        at("x = 0"),
        at("align = 'centre', valign = 'middle'"),
        at("align = 'right', valign = 'bottom'"),
    );
    assert_near(
        &[first.x, middle.x, last.x],
        &[0.0, 25.0 - 2.0 * DIGIT, 50.0 - 4.0 * DIGIT],
        0.02,
    );
    let spare = 50.0 - 12.0 * 25.4 / 72.0;
    assert_near(
        &[middle.y - first.y, last.y - first.y],
        &[spare / 2.0, spare],
        0.02,
    );
    let page = &drawn("{ kind = 'text', text = '111 222 333', width = '14mm', line-height = 2 }")
        .pdf("game")
        .pages[0];
    assert_near(
        &[page.find("333").y - page.find("111 222").y],
        &[20.0 * 25.4 / 72.0],
        0.02,
    );
}

#[test]
fn text_can_be_copied_with_its_ligatures_accents_and_braces() {
    let desk = drawn("{ kind = 'text', text = 'office Épée (\\) {{x}} ♠⚄ Жук' }");
    assert_eq!(
        desk.pdf("game --marks none").pages[0]
            .text()
            .replace('\n', ""),
        "office Épée (\\) {x} ♠⚄ Жук"
    );
    assert_eq!(fonts(&desk, "game"), ["DejaVuSans", "NotoSans"]);
}

#[test]
fn the_users_fonts_and_fallbacks_come_first() {
    let desk = drawn("{ kind = 'text', text = 'a ⚄' }");
    desk.write("My Fonts/mono.ttf", dejavu::sans_mono::regular());
    let own = "game --set fonts.mono=My~Fonts/mono.ttf";
    assert_eq!(
        fonts(&desk, &format!("{own} --set fallback-fonts=mono")),
        ["DejaVuSansMono", "NotoSans"]
    );
    assert_eq!(
        fonts(&desk, &format!("{own} --set font=mono")),
        ["DejaVuSansMono"]
    );
    assert_eq!(
        desk.warnings(&format!(
            "{own} --set font=mono --set board.b.draw.1.bold=true"
        )),
        ["missing-font-style"]
    );
    desk.write("My Fonts/mono.ttf", &dejavu::sans_mono::regular()[..2000]);
    assert_says(&desk.fails(&format!("build {own}")), &["is not a font"]);
}

#[test]
fn a_missing_character_or_a_system_font_is_an_error() {
    assert_says(
        &drawn("{ kind = 'text', text = 'a 龍' }").fails("build game"),
        &["U+9F8D", "game.toml:7"],
    );
    assert_says(
        &drawn("{ kind = 'text', text = 'a', font = 'Arial' }").fails("build game"),
        &["no font \"Arial\"", "[fonts]"],
    );
}
