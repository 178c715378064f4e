//! One face of a font.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::{Affine, BezPath, Rect};
use parley::fontique::Blob;
use skrifa::instance::{Location, LocationRef, Size};
use skrifa::outline::DrawSettings;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::font_collection::with_face_first;
use super::font_variation::Variation;
use super::glyph_path::{PathPen, encloses_anything};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::world::Bytes;

/// The height of capitals in a font that states none, in em.
const USUAL_CAP_HEIGHT: f32 = 0.72;
/// A stated height of capitals is believed only if it is more than this, in em.
const LEAST_CAP_HEIGHT: f32 = 0.3;

/// The top and the thickness of an underline in a font that states none, in em.
const USUAL_UNDERLINE: (f64, f64) = (0.1, 0.05);

/// A PostScript name is cut off after this many characters.
const MAX_NAME_LENGTH: usize = 60;

/// A collection is rewritten so that the face in use comes first.
const FIRST_FACE: u32 = 0;

/// One face of a font file, at one weight if it is variable. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Font(Arc<Face>);

/// What the clones of a [`Font`] share.
#[derive(Debug)]
struct Face {
    data: Blob<u8>,
    id: u64,
    /// Where a variable font is set on its axes, unless it is at its default.
    variation: Option<(Variation, Location)>,
    /// The same face at each variation that has been asked for, or `None` where that is this one.
    instances: Mutex<Vec<(Variation, Option<Font>)>>,
    traits: OnceLock<Traits>,
    cap_height: OnceLock<f32>,
    /// A place for the ink of each glyph, which is filled when it is first asked for. Most stay
    /// empty, and the box keeps those small.
    inks: OnceLock<Vec<OnceLock<Box<GlyphInk>>>>,
}

/// What kind of font a face is.
#[derive(Clone, Debug, Default)]
struct Traits {
    is_variable: bool,
    weights: Option<RangeInclusive<f32>>,
    can_slant: bool,
    has_color: bool,
    has_outlines: bool,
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

    /// The font in the file called `name`, if text can be set in it and embedded in a PDF. `index`
    /// chooses a face of a collection.
    pub fn open(bytes: Bytes, index: u32, name: &str) -> Result<Font> {
        let bytes = with_face_first(bytes, index, name)?;
        let id = xxh3_64(&bytes);
        let font = Font::new(id, Blob::new(Arc::new(bytes)));

        if !font.is_usable() {
            return Err(unusable_font(name));
        }
        Ok(font)
    }

    fn new(id: u64, data: Blob<u8>) -> Font {
        Font::at(None, id, data)
    }

    fn at(variation: Option<(Variation, Location)>, id: u64, data: Blob<u8>) -> Font {
        Font(Arc::new(Face {
            data,
            id,
            variation,
            instances: Mutex::default(),
            traits: OnceLock::new(),
            cap_height: OnceLock::new(),
            inks: OnceLock::new(),
        }))
    }

    /// The face at another weight and slant, as far as it is variable.
    pub fn varied(&self, variation: Variation) -> Font {
        if !self.is_variable() {
            return self.clone();
        }

        let mut instances = self
            .0
            .instances
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let known = instances.iter().position(|(known, _)| *known == variation);
        let position = known.unwrap_or_else(|| {
            instances.push((variation, self.instance(variation)));
            instances.len() - 1
        });
        instances[position]
            .1
            .clone()
            .unwrap_or_else(|| self.clone())
    }

    fn instance(&self, variation: Variation) -> Option<Font> {
        let settings = variation
            .settings()
            .map(|(axis, value)| (Tag::new(&axis), value));
        let location = self.tables()?.axes().location(settings);
        if location
            .coords()
            .iter()
            .all(|coordinate| coordinate.to_bits() == 0)
        {
            return None;
        }

        let coordinates = location.coords().iter();
        let bytes: Vec<u8> = coordinates
            .flat_map(|one| one.to_bits().to_le_bytes())
            .collect();
        let id = xxh3_64_with_seed(&bytes, self.id());

        // parley tells fonts apart by their blobs, so each instance has one of its own.
        let data = Blob::new(Arc::new(self.data().clone()));
        Some(Font::at(Some((variation, location)), id, data))
    }

    pub fn is_variable(&self) -> bool {
        self.traits().is_variable
    }

    /// The weights that it can take, if it has an axis for them.
    pub fn weights(&self) -> Option<RangeInclusive<f32>> {
        self.traits().weights.clone()
    }

    /// Whether it has an axis for italics or for slant.
    pub fn can_slant(&self) -> bool {
        self.traits().can_slant
    }

    /// Whether any of its glyphs may be in colour.
    pub fn has_color(&self) -> bool {
        self.traits().has_color
    }

    /// A font of bitmaps alone has none, and cannot go into a PDF.
    pub fn has_outlines(&self) -> bool {
        self.traits().has_outlines
    }

    /// A font file that has only the `glyphs` in use, and is not variable.
    pub fn subset(&self, glyphs: &GlyphRemapper) -> Result<Vec<u8>, subsetter::Error> {
        let data = self.data().as_ref();
        let is_cff2 = self.tables().is_some_and(|tables| tables.cff2().is_ok());
        if self.0.variation.is_none() && !is_cff2 {
            return subsetter::subset(data, FIRST_FACE, glyphs);
        }

        let settings = self
            .0
            .variation
            .iter()
            .flat_map(|(variation, _)| variation.settings());
        let settings: Vec<_> = settings
            .map(|(axis, value)| (subsetter::Tag::new(&axis), value))
            .collect();
        subsetter::subset_with_variations(data, FIRST_FACE, &settings, glyphs)
    }

    /// How far below the baseline an underline has its top, and how thick it is, in em.
    pub fn underline(&self) -> (f64, f64) {
        let metrics = self
            .tables()
            .map(|tables| tables.metrics(Size::new(1.0), self.location()));
        match metrics.and_then(|metrics| metrics.underline) {
            Some(line) if line.thickness > 0.0 && line.offset < 0.0 => {
                (f64::from(-line.offset), f64::from(line.thickness))
            }
            _ => USUAL_UNDERLINE,
        }
    }

    pub fn location(&self) -> LocationRef<'_> {
        let variation = self.0.variation.as_ref();
        variation.map_or(LocationRef::default(), |(_, location)| location.into())
    }

    fn traits(&self) -> &Traits {
        self.0.traits.get_or_init(|| {
            let Some(tables) = self.tables() else {
                return Traits::default();
            };
            let has_any = |tags: &[&[u8; 4]]| {
                tags.iter()
                    .any(|tag| tables.table_data(Tag::new(tag)).is_some())
            };
            let axis = |tag| tables.axes().get_by_tag(Tag::new(tag));

            Traits {
                is_variable: !tables.axes().is_empty(),
                weights: axis(b"wght").map(|axis| axis.min_value()..=axis.max_value()),
                can_slant: axis(b"ital").is_some()
                    || axis(b"slnt").is_some_and(|axis| axis.min_value() < 0.0),
                has_color: has_any(&[b"COLR", b"SVG ", b"CBDT", b"sbix"]),
                has_outlines: has_any(&[b"glyf", b"CFF ", b"CFF2"]),
            }
        })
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

        let name = if name.is_empty() {
            "Font".to_owned()
        } else {
            name
        };
        match &self.0.variation {
            Some((variation, _)) => format!("{name}-{variation}"),
            None => name,
        }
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

    /// A glyph's shape in em, with y down from the baseline.
    pub fn outline(&self, glyph: u16) -> BezPath {
        let Some(tables) = self.tables() else {
            return BezPath::new();
        };

        let mut pen = PathPen::default();
        if let Some(outline) = tables.outline_glyphs().get(glyph.into()) {
            // A glyph that cannot be drawn in full is drawn as far as it goes, as PDF readers do.
            let settings = DrawSettings::unhinted(Size::unscaled(), self.location());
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
        let metrics = tables.glyph_metrics(Size::unscaled(), self.location());
        glyphs
            .map(|glyph| metrics.advance_width(GlyphId::from(glyph)).unwrap_or(0.0) / em)
            .collect()
    }

    /// The tables of the file's first font, or `None` if the file is no font.
    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data().as_ref(), FIRST_FACE).ok()
    }

    /// Whether the font says that it must not be embedded without its owner's leave.
    pub fn is_restricted(&self) -> bool {
        const USAGE_BITS: u16 = 0xf;
        const RESTRICTED: u16 = 2;

        let metrics = self.tables().and_then(|tables| tables.os2().ok());
        metrics.is_some_and(|metrics| metrics.fs_type() & USAGE_BITS == RESTRICTED)
    }

    /// Whether the font maps characters to bitmaps, or to outlines that can go into a PDF.
    fn is_usable(&self) -> bool {
        let Some(tables) = self.tables() else {
            return false;
        };
        let can_be_drawn = if self.has_outlines() {
            self.subset(&GlyphRemapper::new()).is_ok()
        } else {
            self.has_color()
        };
        tables.charmap().has_map() && can_be_drawn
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
            Box::new(GlyphInk {
                bounds: (!outline.is_empty()).then(|| outline.control_box()),
                encloses_anything: encloses_anything(&outline),
            })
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
pub(crate) fn units_per_em(tables: &FontRef) -> u16 {
    let metrics = tables.metrics(Size::unscaled(), LocationRef::default());
    metrics.units_per_em.max(1)
}

fn unusable_font(name: &str) -> Diagnostic {
    let message = format!("{name} is not a font that can be used");

    Diagnostic::error(Code::BadFont, message)
        .hint("use a TTF, OTF or TTC file; web fonts (WOFF) are not read")
}
