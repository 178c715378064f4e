//! One face of a font.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use kurbo::{Affine, BezPath, PathEl, Point, Rect};
use parley::fontique::Blob;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::world::Bytes;

/// The height of capitals in a font that states none, in em.
const USUAL_CAP_HEIGHT: f32 = 0.72;
/// A stated height of capitals is believed only if it is more than this, in em.
const LEAST_CAP_HEIGHT: f32 = 0.3;

/// A PostScript name is cut off after this many characters.
const MAX_NAME_LENGTH: usize = 60;

/// A file may hold several faces, and only the first is used.
const FIRST_FACE: u32 = 0;

/// A font file. It is cheap to clone, and two are equal if their files are.
#[derive(Clone, Debug)]
pub(crate) struct Font(Arc<Face>);

/// What the clones of a [`Font`] share.
#[derive(Debug)]
struct Face {
    data: Blob<u8>,
    id: u64,
    cap_height: OnceLock<f32>,
    /// A place for the ink of each glyph, which is filled when it is first asked for.
    inks: OnceLock<Vec<OnceLock<GlyphInk>>>,
}

/// What is remembered of a glyph's outline.
#[derive(Clone, Copy, Debug)]
struct GlyphInk {
    bounds: Option<Rect>,
    encloses_anything: bool,
}

impl Font {
    /// A font inside the binary. `name` stands for its contents, which are then never read whole.
    pub fn bundled(name: &str, data: &'static [u8]) -> Font {
        Font::new(xxh3_64(name.as_bytes()), Blob::new(Arc::new(data)))
    }

    /// The font in the file called `name`, if text can be set in it and embedded in a PDF.
    pub fn open(bytes: Bytes, name: &str) -> Result<Font> {
        let id = xxh3_64(&bytes);
        let font = Font::new(id, Blob::new(Arc::new(bytes)));

        if !font.is_usable() {
            return Err(unusable_font(name));
        }
        Ok(font)
    }

    fn new(id: u64, data: Blob<u8>) -> Font {
        Font(Arc::new(Face {
            data,
            id,
            cap_height: OnceLock::new(),
            inks: OnceLock::new(),
        }))
    }

    /// A number that follows from the contents. It goes into the fingerprints that PDFs store, so
    /// the way to work it out must not change.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The bytes of the file.
    pub fn data(&self) -> &Blob<u8> {
        &self.0.data
    }

    /// The PostScript name, in the letters that a PDF name may hold.
    pub fn name(&self) -> String {
        let name: String = self
            .postscript_name()
            .unwrap_or_default()
            .chars()
            .filter(|&character| character.is_ascii_alphanumeric() || character == '-')
            .take(MAX_NAME_LENGTH)
            .collect();

        if name.is_empty() {
            return "Font".to_owned();
        }
        name
    }

    /// The height of capital letters, in em.
    pub fn cap_height(&self) -> f32 {
        *self
            .0
            .cap_height
            .get_or_init(|| match self.stated_cap_height() {
                Some(height) if height > LEAST_CAP_HEIGHT => height,
                _ => USUAL_CAP_HEIGHT,
            })
    }

    /// The glyph that the font gives `character` when it stands alone.
    pub fn glyph(&self, character: char) -> Option<u16> {
        let glyph = self.tables()?.charmap().map(character)?;
        u16::try_from(glyph.to_u32()).ok()
    }

    /// Whether filling the [`outline`](Self::outline) of `glyph` leaves a mark.
    pub fn has_ink(&self, glyph: u16) -> bool {
        self.ink(glyph).is_some_and(|ink| ink.encloses_anything)
    }

    /// Whether the font has `glyph` as coloured layers, as an SVG drawing or as a bitmap.
    pub fn is_in_color(&self, glyph: u16) -> bool {
        let Some(tables) = self.tables() else {
            return false;
        };
        let glyph = GlyphId::from(glyph);

        let has_layers = tables.color_glyphs().get(glyph).is_some();
        let has_drawing = tables
            .svg()
            .is_ok_and(|svg| svg.glyph_data(glyph).is_some());
        let strikes = tables.bitmap_strikes();
        has_layers || has_drawing || strikes.glyph_for_size(Size::unscaled(), glyph).is_some()
    }

    /// A glyph's shape in em, with y down from the baseline.
    pub fn outline(&self, glyph: u16) -> BezPath {
        let Some(tables) = self.tables() else {
            return BezPath::new();
        };

        let mut pen = PathPen::default();
        if let Some(outline) = tables.outline_glyphs().get(glyph.into()) {
            // A glyph that cannot be drawn in full is drawn as far as it goes, as PDF readers do.
            let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
            let _ = outline.draw(settings, &mut pen);
        }

        let em = f64::from(units_per_em(&tables));
        Affine::scale_non_uniform(1.0 / em, -1.0 / em) * pen.path
    }

    /// A box that holds a glyph's [outline](Self::outline), unless the glyph is blank.
    pub fn ink_box(&self, glyph: u16) -> Option<Rect> {
        self.ink(glyph)?.bounds
    }

    /// How much of its line each of `glyphs` takes, in em.
    pub fn advances(&self, glyphs: impl Iterator<Item = u16>) -> Vec<f32> {
        let Some(tables) = self.tables() else {
            return glyphs.map(|_| 0.0).collect();
        };

        let em = f32::from(units_per_em(&tables));
        let metrics = tables.glyph_metrics(Size::unscaled(), LocationRef::default());
        glyphs
            .map(|glyph| metrics.advance_width(GlyphId::from(glyph)).unwrap_or(0.0) / em)
            .collect()
    }

    /// The tables of the file's first font, or `None` if the file is no font.
    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data().as_ref(), FIRST_FACE).ok()
    }

    /// Whether the font maps characters to outlines, and a subset of it can be made for a PDF.
    fn is_usable(&self) -> bool {
        let Some(tables) = self.tables() else {
            return false;
        };
        let has_table = |tag| tables.table_data(Tag::new(tag)).is_some();

        tables.charmap().has_map()
            && (has_table(b"glyf") || has_table(b"CFF "))
            && subsetter::subset(self.data().as_ref(), FIRST_FACE, &GlyphRemapper::new()).is_ok()
    }

    /// Gives `None` if the font has no such glyph.
    fn ink(&self, glyph: u16) -> Option<&GlyphInk> {
        let empty_places = || vec![OnceLock::new(); self.glyph_count()];
        let place = self
            .0
            .inks
            .get_or_init(empty_places)
            .get(usize::from(glyph))?;

        Some(place.get_or_init(|| {
            let outline = self.outline(glyph);
            GlyphInk {
                bounds: (!outline.is_empty()).then(|| outline.control_box()),
                encloses_anything: encloses_anything(&outline),
            }
        }))
    }

    fn glyph_count(&self) -> usize {
        let profile = self.tables().and_then(|tables| tables.maxp().ok());
        profile.map_or(0, |profile| profile.num_glyphs().into())
    }

    fn postscript_name(&self) -> Option<String> {
        let names = self.tables()?.localized_strings(StringId::POSTSCRIPT_NAME);
        Some(names.english_or_first()?.chars().collect())
    }

    fn stated_cap_height(&self) -> Option<f32> {
        let metrics = self
            .tables()?
            .metrics(Size::new(1.0), LocationRef::default());
        metrics.cap_height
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

/// How many of the font's own units make an em. It is never zero, so that one can divide by it.
fn units_per_em(tables: &FontRef) -> u16 {
    let metrics = tables.metrics(Size::unscaled(), LocationRef::default());
    metrics.units_per_em.max(1)
}

/// Whether a contour of `outline` has three points or more. Colour fonts give a glyph a contour of
/// one or two, only to mark the corners of its picture.
fn encloses_anything(outline: &BezPath) -> bool {
    let mut start = Point::ZERO;
    let mut has_second_point = false;

    for step in outline.iter() {
        match step {
            PathEl::MoveTo(point) => {
                start = point;
                has_second_point = false;
            }
            PathEl::LineTo(point) if point == start => {}
            PathEl::LineTo(_) if !has_second_point => has_second_point = true,
            PathEl::LineTo(_) | PathEl::QuadTo(..) | PathEl::CurveTo(..) => return true,
            PathEl::ClosePath => {}
        }
    }
    false
}

fn unusable_font(name: &str) -> Diagnostic {
    let message = format!("{name} is not a font that can be used");

    Diagnostic::error(Code::BadFont, message).hint(
        "use a TTF or OTF file with outlines; web fonts (WOFF), variable OTF fonts (CFF2) and \
         bitmap emoji fonts are not read",
    )
}

/// Collects the outline that skrifa draws.
#[derive(Default)]
struct PathPen {
    path: BezPath,
}

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
