//! What is said once of all the text that has been drawn.

use super::loaded::Layout;
use crate::base::diagnostics::{Code, Diagnostic, Report, counted};
use crate::input::template::Gap;
use crate::model::text::Language;

pub(super) fn remark_on_text(layout: &Layout, report: &mut Report) {
    let mut gaps = layout.untranslated();
    gaps.sort_by(|one, other| {
        (one.place.file(), &one.name).cmp(&(other.place.file(), &other.name))
    });
    let columns =
        gaps.chunk_by(|one, next| (one.place.file(), &one.name) == (next.place.file(), &next.name));
    report.extend(columns.map(not_translated));

    if !layout.reader.variables.translator.has_printed() {
        report.extend(layout.asked_language.map(nothing_translated));
    }
    if layout.fonts.has_drawn_emoji() {
        report.add(emoji_credit());
    }
}

/// The warning for the `gaps` of one column or variable.
fn not_translated(gaps: &[Gap]) -> Diagnostic {
    let message = format!("\"{}\" is blank, so the original is printed", gaps[0].name);
    let warning = Diagnostic::warning(Code::Untranslated, message)
        .at(&gaps[0].place)
        .hint("fill it in, even if the words are the same in both languages");

    match gaps.len() {
        1 => warning,
        count => warning.note(format!(
            "so it is in {}; `punchboard info` lists them",
            counted(count - 1, "more row")
        )),
    }
}

/// This is only a note, as the language may be that of the original.
fn nothing_translated(language: Language) -> Diagnostic {
    let code = language.code();
    let message = format!(
        "no printed column or variable has a twin that ends in _{code}, so the words are the original ones"
    );
    Diagnostic::advice(Code::Untranslated, message).hint(format!(
        "to translate a column \"rules\", add \"rules_{code}\""
    ))
}

fn emoji_credit() -> Diagnostic {
    Diagnostic::advice(Code::EmojiCredit, "the emoji are from Twemoji, whose licence asks for credit if you share or sell the game")
        .hint("put this in its rules: \"Emoji: Twemoji, by Twitter, Inc. and other contributors, CC BY 4.0\"")
}
