//! parley's runs of glyphs as a frame holds them, each glyph with the letters that it stands for.

use parley::{Cluster, GlyphRun, Run};

use super::blanks::{is_ignorable, missing_character};
use crate::base::diagnostics::Result;
use crate::model::asset::Font;
use crate::model::frame::{Glyph, Glyphs, Letters};

/// The glyph that a font gives for a character that it does not have.
const MISSING_GLYPH: u32 = 0;

const NO_BREAK_SPACE: &str = "\u{a0}";

/// The glyphs of the whole run that `glyph_run` begins. The run is part of `text`, and is set in one
/// of `fonts`.
pub(super) fn glyphs_of(
    glyph_run: &GlyphRun<'_, ()>,
    text: &str,
    fonts: &[Font],
) -> Result<Glyphs> {
    let data_id = glyph_run.run().font().data.id();
    let font = fonts
        .iter()
        .find(|font| font.data().id() == data_id)
        .unwrap_or(&fonts[0]);

    let row = match letter_by_letter(glyph_run, text) {
        Some(row) => row,
        None => cluster_by_cluster(glyph_run, text)?,
    };

    Ok(Glyphs {
        font: font.clone(),
        list: row.glyphs,
        width: row.advance / row.em,
    })
}

/// Where in the text each of the run's [glyphs](glyphs_of) comes from, in bytes.
pub(super) fn offsets_of(glyph_run: &GlyphRun<'_, ()>) -> Vec<usize> {
    let clusters = glyph_run.run().visual_clusters();
    let offsets = clusters.flat_map(|cluster| {
        let offset = cluster.text_range().start;
        cluster.glyphs().map(move |_| offset)
    });
    offsets.collect()
}

/// Glyphs that are being set one after another.
struct GlyphRow {
    glyphs: Vec<Glyph>,
    /// Where the next glyph begins, in parley's units.
    advance: f32,
    /// How many of those make an em.
    em: f32,
}

impl GlyphRow {
    fn new(run: &Run<'_, ()>) -> GlyphRow {
        GlyphRow {
            glyphs: Vec::with_capacity(run.text_range().len()),
            advance: 0.0,
            em: run.font_size(),
        }
    }

    fn push(&mut self, glyph: parley::Glyph, letters: &str) {
        self.glyphs.push(Glyph {
            id: glyph.id as u16,
            x: (self.advance + glyph.x) / self.em,
            y: glyph.y / self.em,
            letters: Letters::new(letters),
        });
        self.advance += glyph.advance;
    }
}

/// The glyphs of a run of ASCII that has one for each letter, or `None` for any other run. The slow
/// walk through the clusters would tell nothing more about such a run.
fn letter_by_letter(glyph_run: &GlyphRun<'_, ()>, text: &str) -> Option<GlyphRow> {
    let run = glyph_run.run();
    let letters = &text[run.text_range()];
    if !letters.is_ascii() || run.is_rtl() {
        return None;
    }

    let mut row = GlyphRow::new(run);
    for (index, glyph) in glyph_run.glyphs().enumerate() {
        if glyph.id == MISSING_GLYPH {
            break;
        }
        row.push(glyph, letters.get(index..=index).unwrap_or_default());
    }

    if row.glyphs.len() == letters.len() {
        Some(row)
    } else {
        None
    }
}

/// The glyphs of any run. The letters of a cluster go to its first glyph, as far as it has room.
fn cluster_by_cluster(glyph_run: &GlyphRun<'_, ()>, text: &str) -> Result<GlyphRow> {
    let run = glyph_run.run();
    let mut row = GlyphRow::new(run);

    for cluster in run.visual_clusters() {
        let mut letters = copied_letters(&cluster, text);
        for glyph in cluster.glyphs() {
            if glyph.id == MISSING_GLYPH {
                return Err(missing_character(&text[cluster.text_range()]));
            }
            let (first, rest) = letters.split_at(Letters::fitting_length(letters));
            row.push(glyph, first);
            letters = rest;
        }
    }

    Ok(row)
}

/// What a reader gets by copying `cluster`. The start of a ligature gives all of its letters, and a
/// soft hyphen or the like gives none.
fn copied_letters<'t>(cluster: &Cluster<'_, ()>, text: &'t str) -> &'t str {
    let mut range = cluster.text_range();

    if cluster.is_ligature_start() {
        let mut next = cluster.next_logical();
        while let Some(part) = next
            && part.is_ligature_continuation()
        {
            range.end = part.text_range().end;
            next = part.next_logical();
        }
    }

    match &text[range] {
        NO_BREAK_SPACE => " ",
        letters if letters.chars().all(is_ignorable) => "",
        letters => letters,
    }
}
