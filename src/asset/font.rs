//! One face of a font.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use parley::fontique::Blob;
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use xxhash_rust::xxh3::xxh3_64;

/// Cheap to clone; equal if the files are.
#[derive(Clone, Debug)]
pub(crate) struct Font(Arc<Face>);

#[derive(Debug)]
struct Face {
    data: Blob<u8>,
    id: u64,
}

impl Font {
    /// A font inside the binary. `name` stands for its contents, which are then never read whole.
    pub fn bundled(name: &str, data: &'static [u8]) -> Font {
        Font(Arc::new(Face { data: Blob::new(Arc::new(data)), id: xxh3_64(name.as_bytes()) }))
    }

    pub fn id(&self) -> u64 {
        self.0.id
    }

    pub fn data(&self) -> &Blob<u8> {
        &self.0.data
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.0.data.as_ref(), 0).ok()
    }

    /// The PostScript name, in the letters that a PDF name may hold.
    pub fn name(&self) -> String {
        let name = self
            .tables()
            .and_then(|font| font.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first());
        let letters = name.iter().flat_map(|name| name.chars());
        let name: String = letters.filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(60).collect();
        if name.is_empty() { "Font".to_owned() } else { name }
    }

    /// How far each of `glyphs` moves the pen, in em.
    pub fn advances(&self, glyphs: impl Iterator<Item = u16>) -> Vec<f32> {
        let Some(font) = self.tables() else { return glyphs.map(|_| 0.0).collect() };
        let em = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em.max(1));
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        glyphs.map(|glyph| metrics.advance_width(GlyphId::from(glyph)).unwrap_or(0.0) / em).collect()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Font) -> bool {
        self.id() == other.id()
    }
}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.id().to_le_bytes());
    }
}
