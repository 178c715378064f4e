//! What a reader of the PDF gets by copying text.

use lopdf::content::Content;

use crate::fixtures::drawn;
use crate::reader::Pdf;

fn pdf_of(keys: &str) -> Pdf {
    drawn(&format!("{{ kind = 'text', {keys} }}")).pdf("game --marks none")
}

fn copied(keys: &str) -> String {
    pdf_of(keys).pages[0].text().replace('\n', "")
}

#[test]
fn emphasis_in_a_style_that_the_font_lacks_is_printed_once() {
    let text = copied("text = 'Take *one* die', font = 'symbols', markup = true");

    assert_eq!(text, "Take one die");
}

#[test]
fn spaces_are_copied_as_spaces_after_an_unseen_character() {
    for unseen in ['\u{ad}', '\u{200b}', '\u{2060}', '\u{200e}'] {
        assert_eq!(copied(&format!("text = 'a{unseen}b c d'")), "ab c d");
    }
}

#[test]
fn a_glyph_that_serves_several_characters_is_copied_as_each() {
    // DejaVu Sans has one glyph for the character of the ligature and for its two letters.
    for text in ["\u{fb01}re fire", "fire \u{fb01}re"] {
        assert_eq!(copied(&format!("text = '{text}', font = 'symbols'")), text);
    }
}

#[test]
fn a_letter_is_copied_without_the_accent_that_it_had_before() {
    let text = "q\u{301} q x\u{301} x";

    assert_eq!(copied(&format!("text = '{text}'")), text);
}

#[test]
fn a_letter_with_many_marks_is_copied_whole() {
    let text = format!("q{}", "\u{301}".repeat(10));

    assert_eq!(copied(&format!("text = '{text}'")), text);
}

#[test]
fn a_text_of_only_unseen_characters_leaves_no_text_object_open() {
    let pdf = pdf_of("text = '\u{200b}' }, { kind = 'text', text = 'a'");

    let content = pdf.document.get_page_content(pdf.pages[0].id);
    let operations = Content::decode(&content).unwrap().operations;
    let operators = operations.iter().map(|step| step.operator.as_str());
    let brackets: Vec<&str> = operators
        .filter(|operator| matches!(*operator, "BT" | "ET"))
        .collect();

    assert_eq!(brackets, ["BT", "ET"]);
}
