//! Where lines break: at soft hyphens, and beside icons.

use super::lines::{lines_of_text, wording};
use crate::fixtures::{DIGIT, EM, drawn};
use crate::support::{assert_close, assert_says};

/// The width of the hyphen of Noto Sans at 10 pt.
const HYPHEN: f64 = 0.322 * EM;

/// The width that a square icon takes in a line of 10 pt.
const ICON_WIDTH: f64 = 0.93 * EM;

/// The lines of `text` in a box that is `width` millimetres wide.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let keys = format!("text = '{text}', width = '{width}mm'");
    wording(&lines_of_text(&keys))
}

#[test]
fn a_line_that_breaks_at_a_soft_hyphen_ends_with_a_hyphen() {
    assert_eq!(wrapped("1111\u{ad}2222", 6.0 * DIGIT), ["1111-", "2222"]);
}

#[test]
fn a_soft_hyphen_within_a_line_is_not_seen_or_copied() {
    assert_eq!(wrapped("11\u{ad}22 33 44", 40.0), ["1122 33 44"]);
}

#[test]
fn a_line_breaks_earlier_if_its_hyphen_would_not_fit() {
    let text = "11\u{ad}22\u{ad}33";
    let just_enough = 4.0 * DIGIT + HYPHEN;

    assert_eq!(wrapped(text, just_enough + 0.05), ["1122-", "33"]);
    assert_eq!(wrapped(text, just_enough - 0.05), ["11-", "2233"]);
}

#[test]
fn a_hyphen_that_cannot_fit_is_an_overflow() {
    let width = 4.0 * DIGIT + HYPHEN / 2.0;
    let desk = drawn(&format!(
        "{{ kind = 'text', text = '1111\u{ad}22', width = '{width}mm' }}"
    ));

    assert_says(&desk.fails("build game"), &["does not fit"]);
}

#[test]
fn a_line_is_aligned_with_its_hyphen() {
    for align in ["right", "justify"] {
        let lines = lines_of_text(&format!(
            "text = '1 22\u{ad}3333333', width = '20mm', align = '{align}'"
        ));

        assert_eq!(lines[0].text(), "1 22-");
        assert_close(lines[0].right(), 25.0, 0.02);
    }
}

#[test]
fn a_soft_hyphen_parts_a_ligature() {
    assert_eq!(wrapped("Schiff\u{ad}fahrt", 12.0), ["Schiff-", "fahrt"]);
    assert_eq!(wrapped("Auf\u{ad}lage", 9.0), ["Auf-", "lage"]);
}

#[test]
fn the_hyphen_of_writing_from_the_right_is_on_the_left() {
    let lines = lines_of_text("text = 'ورد\u{ad}زرادورد', font = 'symbols', width = '13mm'");

    assert_eq!(lines[0].text(), "-درو");
    assert_close(lines[0].left(), 5.0, 0.02);
    assert_close(lines[0].glyphs[0].end.x, lines[0].glyphs[1].start.x, 0.02);
}

#[test]
fn icons_keep_to_what_adjoins_them_as_letters_do() {
    for word in ["@@.", "(@)", "2@", "+@", "-@", "@,", "@s", "@\u{a0}2"] {
        let text = format!("111111 {}", word.replace('@', ":gem:"));
        let expected = word.replace('\u{a0}', " ");

        // The first line has room for some of the word, but not for all of it.
        assert_eq!(wrapped(&text, 16.9), ["111111", &expected]);
    }
}

#[test]
fn a_line_may_break_at_a_space_between_icons() {
    assert_eq!(wrapped(":gem: :gem:", 1.5 * ICON_WIDTH), ["@", "@"]);
}

#[test]
fn a_row_of_icons_that_is_longer_than_a_line_is_broken() {
    let lines = wrapped(&":gem:".repeat(5), 3.5 * ICON_WIDTH);

    assert_eq!(lines, ["@@@", "@@"]);
}
