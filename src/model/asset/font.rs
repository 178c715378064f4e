//! One face of a font.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use kurbo::{Affine, BezPath};
use parley::fontique::Blob;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::world::Bytes;

/// Cheap to clone; equal if the files are.
#[derive(Clone, Debug)]
pub(crate) struct Font(Arc<Face>);

#[derive(Debug)]
struct Face {
    data: Blob<u8>,
    id: u64,
    cap_height: OnceLock<f32>,
}

impl Font {
    /// A font inside the binary. `name` stands for its contents, which are then never read whole.
    pub fn bundled(name: &str, data: &'static [u8]) -> Font {
        Font(Arc::new(Face {
            data: Blob::new(Arc::new(data)),
            id: xxh3_64(name.as_bytes()),
            cap_height: OnceLock::new(),
        }))
    }

    pub fn open(bytes: Bytes, name: &str) -> Result<Font> {
        let font = Font(Arc::new(Face {
            id: xxh3_64(&bytes),
            data: Blob::new(Arc::new(bytes)),
            cap_height: OnceLock::new(),
        }));
        let has_outlines = |tables: FontRef| {
            [b"glyf", b"CFF "]
                .iter()
                .any(|tag| tables.table_data(Tag::new(tag)).is_some())
        };
        let is_usable = font
            .tables()
            .is_some_and(|tables| tables.charmap().has_map() && has_outlines(tables))
            && subsetter::subset(font.data().as_ref(), 0, &subsetter::GlyphRemapper::new()).is_ok();
        if !is_usable {
            return Err(Diagnostic::error(Code::BadFont, format!("{name} is not a font that can be used"))
                .hint("use a TTF or OTF file with outlines; web fonts (WOFF), variable OTF fonts (CFF2) and bitmap emoji fonts are not read"));
        }
        Ok(font)
    }

    /// The height of capital letters, in em.
    pub fn cap_height(&self) -> f32 {
        let height = || {
            self.tables().and_then(|font| {
                font.metrics(Size::new(1.0), LocationRef::default())
                    .cap_height
            })
        };
        *self
            .0
            .cap_height
            .get_or_init(|| height().filter(|height| *height > 0.3).unwrap_or(0.72))
    }

    /// A glyph's shape in em, with y down from the baseline.
    pub fn outline(&self, glyph: u16) -> BezPath {
        let mut pen = Pen(BezPath::new());
        let Some(font) = self.tables() else {
            return pen.0;
        };
        if let Some(outline) = font.outline_glyphs().get(glyph.into()) {
            // A glyph that cannot be drawn in full is drawn as far as it goes, as PDF readers do.
            _ = outline.draw(
                DrawSettings::unhinted(Size::unscaled(), LocationRef::default()),
                &mut pen,
            );
        }
        let em = f64::from(
            font.metrics(Size::unscaled(), LocationRef::default())
                .units_per_em
                .max(1),
        );
        Affine::scale_non_uniform(1.0 / em, -1.0 / em) * pen.0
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
        let name = self.tables().and_then(|font| {
            font.localized_strings(StringId::POSTSCRIPT_NAME)
                .english_or_first()
        });
        let letters = name.iter().flat_map(|name| name.chars());
        let name: String = letters
            .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
            .take(60)
            .collect();
        if name.is_empty() {
            "Font".to_owned()
        } else {
            name
        }
    }

    /// How far each of `glyphs` moves the pen, in em.
    pub fn advances(&self, glyphs: impl Iterator<Item = u16>) -> Vec<f32> {
        let Some(font) = self.tables() else {
            return glyphs.map(|_| 0.0).collect();
        };
        let em = f32::from(
            font.metrics(Size::unscaled(), LocationRef::default())
                .units_per_em
                .max(1),
        );
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        glyphs
            .map(|glyph| metrics.advance_width(GlyphId::from(glyph)).unwrap_or(0.0) / em)
            .collect()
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

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to((ax, ay), (bx, by), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
