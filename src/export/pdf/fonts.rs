//! Fonts, cut down to the glyphs in use.

use std::borrow::Cow;
use std::iter;

use lopdf::{Document, Object, ObjectId};
use printpdf::{Codepoint, ParsedFont};
use rustc_hash::FxHashMap;
use subsetter::GlyphRemapper;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::error::failure;
use super::scratch;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::model::asset::Font;
use crate::model::frame::{Glyph, Glyphs, Letters};

/// A PDF measures glyphs in thousandths of an em.
pub(super) const UNITS_PER_EM: f32 = 1000.0;

/// Copying a glyph that stands for no characters of its own gives this.
const ZERO_WIDTH_SPACE: &str = "\u{200b}";

/// A subset is the only face of its file.
const FIRST_FACE: u32 = 0;

/// The fonts of one file, in the order of their first use.
#[derive(Default)]
pub(super) struct FontSubsets {
    subsets: Vec<FontSubset>,
}

impl FontSubsets {
    /// Adds `glyphs` to the subset of their font. A new font is given its number in `pdf`.
    pub fn register(&mut self, glyphs: &Glyphs, pdf: &mut Document) {
        let written = written_glyphs(glyphs);
        if written.is_empty() {
            return;
        }

        let index = match self.position(&glyphs.font) {
            Some(index) => index,
            None => {
                let subset = FontSubset::new(glyphs.font.clone(), pdf.new_object_id());
                self.subsets.push(subset);
                self.subsets.len() - 1
            }
        };

        let subset = &mut self.subsets[index];
        for cluster in Glyph::clusters(&written) {
            for glyph in cluster {
                subset.include(glyph, cluster[0].letters);
            }
        }
    }

    pub fn get(&self, font: &Font) -> Option<&FontSubset> {
        self.position(font).map(|index| &self.subsets[index])
    }

    fn position(&self, font: &Font) -> Option<usize> {
        self.subsets.iter().position(|subset| subset.font == *font)
    }

    /// Stores every font in `pdf`. This comes after the last page, when all glyphs are known.
    pub fn embed(&self, pdf: &mut Document) -> Result<()> {
        for subset in &self.subsets {
            subset.embed(pdf)?;
        }
        Ok(())
    }
}

/// Those of `glyphs` that are written to the file.
pub(super) fn written_glyphs(glyphs: &Glyphs) -> Cow<'_, [Glyph]> {
    let Glyphs { font, list, .. } = glyphs;
    if !list.iter().any(|glyph| is_idle(glyph, font)) {
        return Cow::Borrowed(list);
    }

    let written = list.iter().filter(|glyph| !is_idle(glyph, font));
    Cow::Owned(written.copied().collect())
}

/// Whether `glyph` neither prints nor stands for anything, like the blank of an unused soft hyphen.
/// Such a glyph is left out, as a reader would take it for a space.
fn is_idle(glyph: &Glyph, font: &Font) -> bool {
    glyph.letters.is_empty() && !font.has_ink(glyph.id)
}

/// The glyphs of one font that the file uses.
pub(super) struct FontSubset {
    font: Font,
    id: ObjectId,
    remapper: GlyphRemapper,
    /// Each glyph in use, by its number in the whole font.
    glyphs: FxHashMap<u16, EmbeddedGlyph>,
    /// The characters for each glyph, in the order of their first use.
    characters: Vec<Codepoint>,
}

/// A glyph as the PDF has it.
#[derive(Clone, Copy, Default)]
pub(super) struct EmbeddedGlyph {
    /// Its number in the subset.
    pub code: u16,
    /// Its advance as the PDF states it, in thousandths of an em.
    pub advance: f32,
    /// What the font's dictionary says that it stands for.
    letters: Letters,
}

impl FontSubset {
    fn new(font: Font, id: ObjectId) -> FontSubset {
        FontSubset {
            font,
            id,
            remapper: GlyphRemapper::new(),
            glyphs: FxHashMap::default(),
            characters: Vec::new(),
        }
    }

    /// The number of the font's dictionary in the file.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// Looks up a registered glyph by its number in the whole font.
    pub fn glyph(&self, glyph_id: u16) -> EmbeddedGlyph {
        self.glyphs.get(&glyph_id).copied().unwrap_or_default()
    }

    /// Whether the font's dictionary tells a reader the right letters for `cluster`. It has one
    /// meaning for each glyph, but a font may use a glyph for several characters.
    pub fn spells(&self, cluster: &[Glyph]) -> bool {
        if let [glyph] = cluster {
            let embedded = self.glyphs.get(&glyph.id);
            return embedded.is_some_and(|embedded| embedded.letters == glyph.letters);
        }

        let mut spelled = String::new();
        for glyph in cluster {
            spelled += copied_text(&self.glyph(glyph.id).letters);
        }
        spelled == cluster[0].letters.as_str()
    }

    /// Adds `glyph`, which is one of those that stand for `cluster_letters`.
    fn include(&mut self, glyph: &Glyph, cluster_letters: Letters) {
        if self.glyphs.contains_key(&glyph.id) {
            return;
        }

        let code = self.remapper.remap(glyph.id);
        let letters = self.usual_letters(glyph, cluster_letters);
        self.characters.push(codepoint(code, letters));

        let embedded = EmbeddedGlyph {
            code,
            advance: self.advance(glyph.id),
            letters,
        };
        self.glyphs.insert(glyph.id, embedded);
    }

    /// Some readers take only whole thousandths of an em.
    fn advance(&self, glyph_id: u16) -> f32 {
        (self.font.advances(iter::once(glyph_id))[0] * UNITS_PER_EM).round()
    }

    /// What `glyph` most often stands for. It may first be met as a part of an accented letter, or
    /// as a plain space in place of a thin one.
    fn usual_letters(&self, glyph: &Glyph, cluster_letters: Letters) -> Letters {
        let letters = cluster_letters.as_str();
        let mut candidates = iter::once(' ').chain(letters.chars()).chain(letters.nfd());

        match candidates.find(|&letter| self.font.glyph(letter) == Some(glyph.id)) {
            Some(letter) => Letters::new(&letter.to_string()),
            None => glyph.letters,
        }
    }

    fn embed(&self, pdf: &mut Document) -> Result<()> {
        let bytes = self
            .font
            .subset(&self.remapper)
            .map_err(|error| cannot_embed(&self.font, &error.to_string()))?;

        let mut warnings = Vec::new();
        let Some(mut parsed) = ParsedFont::from_bytes(&bytes, FIRST_FACE as usize, &mut warnings)
        else {
            return Err(cannot_embed(&self.font, "it is damaged"));
        };
        parsed.font_name = Some(format!("{}+{}", subset_tag(&bytes), self.font.name()));

        let mut dictionary = scratch::write_font(parsed, self.characters.clone())?.attach(pdf);
        self.state_advances(&mut dictionary).map_err(failure)?;
        pdf.objects.insert(self.id, dictionary);
        Ok(())
    }

    /// Puts the nearest advances into the `font`'s dictionary. printpdf rounds them down, and a kern
    /// would have to make up for that after every few glyphs.
    fn state_advances(&self, font: &mut Object) -> lopdf::Result<()> {
        let advances = self.remapper.remapped_gids().map(|id| self.advance(id));
        let advances: Vec<Object> = advances.map(|advance| (advance as i64).into()).collect();

        let descendants = font.as_dict_mut()?.get_mut(b"DescendantFonts")?;
        for descendant in descendants.as_array_mut()? {
            let from_first_code = vec![0.into(), advances.clone().into()];
            descendant.as_dict_mut()?.set("W", from_first_code);
        }
        Ok(())
    }
}

/// Says that the glyph `code` is copied as `letters`.
fn codepoint(code: u16, letters: Letters) -> Codepoint {
    Codepoint {
        gid: code,
        offset: 0.0,
        cid: Some(copied_text(&letters).to_owned()),
    }
}

fn copied_text(letters: &Letters) -> &str {
    match letters.as_str() {
        "" => ZERO_WIDTH_SPACE,
        text => text,
    }
}

/// The six capital letters by which PDF tells one subset of a font from another.
fn subset_tag(subset: &[u8]) -> String {
    let hash = xxh3_64(subset).to_le_bytes();
    let letters = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26));
    letters.collect()
}

fn cannot_embed(font: &Font, cause: &str) -> Diagnostic {
    let message = format!("the font {} cannot be embedded: {cause}", font.name());
    Diagnostic::error(Code::BadFont, message)
        .hint("use another copy of the font, as a TTF or OTF file")
}
