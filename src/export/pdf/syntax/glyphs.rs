//! Glyphs as operators.

use super::text::StreamText;
use crate::export::pdf::fonts::{FontSubset, UNITS_PER_EM};
use crate::model::frame::Glyph;

/// The least kern that is written, in thousandths of an em. A smaller one does not show, and is not
/// worth breaking a string for.
const MIN_KERN: f32 = 2.5;

/// Shows one or more glyphs on one line, the first at the start of that line.
pub(in crate::export::pdf) fn show_glyphs(
    glyphs: &[Glyph],
    subset: &FontSubset,
    text: &mut StreamText,
) {
    // This follows the position that a reader works out, so each kern makes up for the rounding of
    // the last.
    let mut position = glyphs[0].x * UNITS_PER_EM;

    text.verbatim(b"[(");
    for glyph in glyphs {
        // A positive kern moves the glyph back.
        let kern = position - glyph.x * UNITS_PER_EM;
        if kern.abs() >= MIN_KERN {
            let kern = kern.round();
            position -= kern;
            text.verbatim(b")");
            text.decimal::<0>(kern as i64);
            text.verbatim(b"(");
        }

        let embedded = subset.glyph(glyph.id);
        for byte in embedded.code.to_be_bytes() {
            text.byte_of_string(byte);
        }
        position += embedded.advance;
    }
    text.operator(")]TJ");
}

/// Says that the glyphs up to the next `EMC` are copied as `letters`.
pub(in crate::export::pdf) fn begin_actual_text(letters: &str, text: &mut StreamText) {
    let units: Vec<String> = letters
        .encode_utf16()
        .map(|unit| format!("{unit:04X}"))
        .collect();

    text.operator(&format!("/Span<</ActualText<FEFF{}>>>BDC", units.concat()));
}
