//! Where the letters that usvg has set differ from a browser's.
//!
//! If a font lacks a character, usvg sets the whole text again in a font that has it. If that font
//! has all the others too, it takes their place. If not, the two settings are merged glyph by glyph,
//! and where they differ in length, the character stays an empty box.

use std::collections::BTreeSet;

use resvg::usvg::fontdb::Database;
use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{Group, Node, Text, Tree};

use super::faces::{family_name, has_small_capitals};
use super::findings::{Fallback, Findings};
use crate::base::diagnostics::{Code, Diagnostic};

/// The glyph that a font shows for a character which it lacks.
const MISSING_GLYPH: u32 = 0;

/// Adds to `findings` what differs in the texts of the file called `name`.
pub(super) fn check_lettering(tree: &Tree, name: &str, findings: &Findings) {
    let checker = Checker {
        fallbacks: findings.fallbacks(),
        database: tree.fontdb(),
        name,
        findings,
    };
    checker.check_group(tree.root());
}

struct Checker<'a> {
    fallbacks: BTreeSet<Fallback>,
    database: &'a Database,
    name: &'a str,
    findings: &'a Findings,
}

impl Checker<'_> {
    fn check_group(&self, group: &Group) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.check_group(inner),
                Node::Text(text) => {
                    let spans = text.layouted().iter().filter(|span| span.visible);
                    let glyphs: Vec<_> = spans.flat_map(|span| &span.positioned_glyphs).collect();
                    self.check_fallbacks(&glyphs);
                    self.check_small_capitals(text, &glyphs);
                }
                Node::Path(_) | Node::Image(_) => {}
            }
        }
    }

    /// A browser makes small capitals for a font that has none, and usvg does not.
    fn check_small_capitals(&self, text: &Text, glyphs: &[&PositionedGlyph]) {
        let mut spans = text.chunks().iter().flat_map(|chunk| chunk.spans());
        if !spans.any(|span| span.is_visible() && span.small_caps()) {
            return;
        }

        let fonts: BTreeSet<_> = glyphs
            .iter()
            .filter(|glyph| glyph.text.starts_with(char::is_lowercase))
            .map(|glyph| glyph.font)
            .collect();
        let can_be_set = fonts
            .iter()
            .any(|id| has_small_capitals(self.database, *id));
        if !fonts.is_empty() && !can_be_set {
            self.findings.add(self.no_small_capitals());
        }
    }

    fn check_fallbacks(&self, glyphs: &[&PositionedGlyph]) {
        if let Some(missing) = glyphs.iter().find(|glyph| glyph.id.0 == MISSING_GLYPH) {
            self.findings.add(self.left_as_a_box(&missing.text));
            return;
        }

        let Some(fallback) = glyphs.iter().find_map(|glyph| self.fallback_of(glyph)) else {
            return;
        };
        let has_taken_letters = glyphs.iter().any(|glyph| {
            glyph.font == fallback.font
                && glyph.text.starts_with(|c: char| c.is_ascii_alphanumeric())
        });
        if has_taken_letters && let Some(face) = self.database.face(fallback.font) {
            let note = self.set_in_another_font(family_name(face), fallback.character);
            self.findings.add(note);
        }
    }

    fn fallback_of(&self, glyph: &PositionedGlyph) -> Option<Fallback> {
        let fallback = Fallback {
            character: glyph.text.chars().next()?,
            font: glyph.font,
        };
        self.fallbacks.get(&fallback).copied()
    }

    fn no_small_capitals(&self) -> Diagnostic {
        let message = format!(
            "small capitals in {} are set as lower case, as their font has none",
            self.name
        );
        Diagnostic::warning(Code::MissingFontStyle, message)
            .hint("type them as capitals, or turn the text into paths")
    }

    fn left_as_a_box(&self, letters: &str) -> Diagnostic {
        let message = format!(
            "\"{letters}\" in {} is drawn as an empty box, as the font of its text lacks it",
            self.name
        );
        Diagnostic::warning(Code::SvgFont, message)
            .hint("make it a text of its own, or turn the text into paths")
    }

    fn set_in_another_font(&self, family: &str, character: char) -> Diagnostic {
        let message = format!(
            "a whole text in {} is set in {family}, as its own font lacks \"{character}\"",
            self.name
        );
        Diagnostic::advice(Code::SvgFont, message)
            .hint("make that character a text of its own, or turn the text into paths")
    }
}
