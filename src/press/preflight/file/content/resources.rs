//! The resources that content streams name: graphics states, fonts and shadings.

use lopdf::{Dictionary, Document, Object};

use super::color_space::ColorSpace;
use super::state::GraphicsState;
use crate::press::preflight::file::objects::{dictionary, follow, items, resolved, text};

/// What surrounds one content stream.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// The dictionary in which the stream's names are looked up.
    pub resources: &'a Dictionary,
    /// How many forms and patterns the stream is within.
    pub depth: usize,
}

impl<'a> Scope<'a> {
    /// The resource in `category` that an operator's `operands` name. The name comes last after a
    /// pattern's colour, and first before a font's size.
    pub fn find(
        self,
        document: &'a Document,
        category: &str,
        operands: &[Object],
    ) -> Option<&'a Object> {
        let name = match operands.last() {
            Some(last @ Object::Name(_)) => last,
            _ => operands.first()?,
        };

        follow(document, self.resources, &[category, &text(name)?])
    }

    /// The scope of a form, a pattern or a font that is used in this one, and is described by `owner`.
    pub fn inside(self, document: &'a Document, owner: &'a Dictionary) -> Scope<'a> {
        let resources = follow(document, owner, &["Resources"]).and_then(dictionary);
        Scope {
            resources: resources.unwrap_or(self.resources),
            depth: self.depth + 1,
        }
    }

    /// The colour space that `space` is, or that it names among the resources.
    pub fn color_space(self, document: &Document, space: &Object) -> ColorSpace {
        let resource = self.find(document, "ColorSpace", std::slice::from_ref(space));
        self.with_default(
            document,
            ColorSpace::read(document, resource.unwrap_or(space)),
        )
    }

    /// `space` as it is meant here, where a profile may stand in for the device's RGB.
    pub fn with_default(self, document: &Document, space: ColorSpace) -> ColorSpace {
        match follow(document, self.resources, &["ColorSpace", "DefaultRGB"]) {
            Some(default) => space.with_default_rgb(&ColorSpace::read(document, default)),
            None => space,
        }
    }

    pub fn find_dictionary(
        self,
        document: &'a Document,
        category: &str,
        operands: &[Object],
    ) -> Option<&'a Dictionary> {
        dictionary(self.find(document, category, operands)?)
    }
}

/// A dictionary that sets several parts of the graphics state at once.
pub(super) struct ExtGState<'a> {
    pub document: &'a Document,
    pub dictionary: &'a Dictionary,
}

impl ExtGState<'_> {
    pub fn has_transparency(&self) -> bool {
        self.is_below_one("ca")
            || self.is_below_one("CA")
            || self.is_other_than("SMask", &["None"])
            || self.is_other_than("BM", &["Normal", "Compatible"])
    }

    pub fn has_transfer_curve(&self) -> bool {
        self.get("TR").is_some() || self.is_other_than("TR2", &["Default"])
    }

    /// `OP` is for stroking, and for filling too unless there is an `op`.
    pub fn set_overprint(&self, state: &mut GraphicsState) {
        let for_stroking = self.get("OP");
        let for_filling = self.get("op").or(for_stroking);

        if let Some(&Object::Boolean(overprints)) = for_filling {
            state.fill.overprints = overprints;
        }
        if let Some(&Object::Boolean(overprints)) = for_stroking {
            state.stroke.overprints = overprints;
        }
        if let Some(&Object::Integer(mode)) = self.get("OPM") {
            state.keeps_underlying_inks = mode == 1;
        }
    }

    fn get(&self, key: &str) -> Option<&Object> {
        follow(self.document, self.dictionary, &[key])
    }

    fn is_below_one(&self, key: &str) -> bool {
        matches!(self.get(key).map(Object::as_float), Some(Ok(number)) if number < 1.0)
    }

    /// Whether `key` is given, and is anything but one of the `harmless` names.
    fn is_other_than(&self, key: &str, harmless: &[&str]) -> bool {
        let Some(value) = self.get(key) else {
            return false;
        };
        text(value).is_none_or(|name| !harmless.contains(&name.as_str()))
    }
}

pub(super) fn font_name(document: &Document, font: &Dictionary) -> String {
    follow(document, font, &["BaseFont"])
        .and_then(text)
        .unwrap_or_else(|| "a font without a name".into())
}

pub(super) fn is_font_embedded(document: &Document, font: &Dictionary) -> bool {
    // A Type 3 font draws its glyphs with content streams of its own.
    if font.has(b"CharProcs") {
        return true;
    }

    let described = descendant_font(document, font).unwrap_or(font);
    ["FontFile", "FontFile2", "FontFile3"]
        .into_iter()
        .any(|key| follow(document, described, &["FontDescriptor", key]).is_some())
}

/// The font that holds the glyphs of a composite font.
fn descendant_font<'a>(document: &'a Document, font: &'a Dictionary) -> Option<&'a Dictionary> {
    let descendant = items(document, font, &["DescendantFonts"]).first()?;
    dictionary(resolved(document, descendant)?)
}

/// The shading with which `pattern` paints, unless it repeats a tile.
pub(super) fn pattern_shading<'a>(
    document: &'a Document,
    pattern: &'a Object,
) -> Option<&'a Dictionary> {
    dictionary(follow(document, dictionary(pattern)?, &["Shading"])?)
}
