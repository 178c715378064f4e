//! Fonts, cut down to the glyphs in use.

use lopdf::{Document, ObjectId};
use printpdf::{
    Codepoint, FontId, Op, ParsedFont, PdfDocument, PdfFont, PdfFontHandle, Pt, TextItem,
};
use rustc_hash::FxHashMap;
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::{failure, import, through_printpdf};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::model::asset::Font;
use crate::model::frame::{Glyphs, Letters};

/// The fonts of one file, in the order of their first use.
#[derive(Default)]
pub(super) struct FontBook(Vec<Subset>);

pub(super) struct Subset {
    font: Font,
    pub id: ObjectId,
    remapper: GlyphRemapper,
    /// For each glyph of the font: its number in the subset, and its advance as the PDF states it.
    codes: FxHashMap<u16, (u16, f32)>,
    letters: Vec<(u16, Letters)>,
}

impl FontBook {
    pub fn note(&mut self, glyphs: &Glyphs, pdf: &mut Document) {
        let index = self
            .0
            .iter()
            .position(|subset| subset.font == glyphs.font)
            .unwrap_or(self.0.len());
        if index == self.0.len() {
            let (font, id, remapper) = (
                glyphs.font.clone(),
                pdf.new_object_id(),
                GlyphRemapper::new(),
            );
            self.0.push(Subset {
                font,
                id,
                remapper,
                codes: FxHashMap::default(),
                letters: vec![],
            });
        }
        let subset = &mut self.0[index];
        for glyph in &glyphs.list {
            subset.codes.entry(glyph.id).or_insert_with(|| {
                let code = subset.remapper.remap(glyph.id);
                subset.letters.push((code, glyph.letters));
                // printpdf writes whole thousandths, rounded down.
                (
                    code,
                    (subset.font.advances([glyph.id].into_iter())[0] * 1000.0 + 0.001).floor(),
                )
            });
        }
    }

    pub fn get(&self, font: &Font) -> Option<&Subset> {
        self.0.iter().find(|subset| subset.font == *font)
    }

    pub fn embed(&self, pdf: &mut Document) -> Result<()> {
        self.0.iter().try_for_each(|subset| subset.embed(pdf))
    }
}

impl Subset {
    pub fn code(&self, glyph: u16) -> (u16, f32) {
        self.codes.get(&glyph).copied().unwrap_or_default()
    }

    fn embed(&self, pdf: &mut Document) -> Result<()> {
        let unusable = |cause: String| {
            Diagnostic::error(
                Code::BadFont,
                format!("the font {} cannot be embedded: {cause}", self.font.name()),
            )
            .hint("use another copy of the font, as a TTF or OTF file")
        };
        let bytes = subsetter::subset(self.font.data().as_ref(), 0, &self.remapper);
        let bytes = bytes.map_err(|error| unusable(error.to_string()))?;
        let mut parsed = ParsedFont::from_bytes(&bytes, 0, &mut vec![])
            .ok_or_else(|| unusable("it is damaged".into()))?;
        let tag: String = xxh3_64(&bytes).to_le_bytes()[..6]
            .iter()
            .map(|byte| char::from(b'A' + byte % 26))
            .collect();
        parsed.font_name = Some(format!("{tag}+{}", self.font.name()));
        let (mut scratch, id) = (PdfDocument::new(""), FontId("F".into()));
        scratch
            .resources
            .fonts
            .map
            .insert(id.clone(), PdfFont::new(parsed));
        // printpdf describes only the glyphs that a page shows.
        let all = self.letters.iter().map(|(gid, letters)| Codepoint {
            gid: *gid,
            offset: 0.0,
            cid: Some(
                if letters.as_str().is_empty() {
                    "\u{200b}"
                } else {
                    letters.as_str()
                }
                .to_owned(),
            ),
        });
        let ops = vec![
            Op::StartTextSection,
            Op::SetFont {
                font: PdfFontHandle::External(id),
                size: Pt(1.0),
            },
            Op::ShowText {
                items: vec![TextItem::GlyphIds(all.collect())],
            },
            Op::EndTextSection,
        ];
        let (mut written, page) = through_printpdf(scratch, ops)?;
        let fonts = written.get_page_fonts(page).map_err(failure)?;
        let font = fonts
            .into_values()
            .next()
            .ok_or_else(|| failure("a font is missing"))?;
        let font = import(font.clone().into(), &mut written, pdf);
        pdf.objects.insert(self.id, font);
        Ok(())
    }
}
