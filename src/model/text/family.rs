//! The font families of one layout, and the order in which their faces are tried.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::font_files::FontFiles;
use super::font_style::{ByStyle, FontStyle, Weight};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::input::toml::Located;
use crate::input::world::World;
use crate::model::asset::{Font, Variation};

/// A font in up to four styles, by its position in a [`FamilyTable`]. The default is "sans".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Family(usize);

impl Family {
    const SANS: Family = Family(0);
    const SYMBOLS: Family = Family(1);
    const SERIF: Family = Family(2);
    /// It has the letters of "sans", and prefers the bundled emoji to symbols.
    const EMOJI: Family = Family(3);

    const BUNDLED: [Family; 4] = [Family::SANS, Family::SYMBOLS, Family::SERIF, Family::EMOJI];
}

/// The bundled families, followed by those of `[fonts]`.
#[derive(Clone)]
pub(super) struct FamilyTable {
    families: Vec<NamedFamily>,
}

/// The faces of a family, and the name by which a layout asks for it.
#[derive(Clone)]
struct NamedFamily {
    name: String,
    faces: ByStyle<Font>,
    /// The weight of its regular text, if it is variable.
    weight: Weight,
}

impl FamilyTable {
    /// The families inside the binary, at the positions that [`Family`]'s constants give them.
    pub fn bundled() -> FamilyTable {
        let mut table = FamilyTable { families: vec![] };
        table.push("sans", sans_faces());
        table.push("symbols", symbol_faces());
        table.push("serif", serif_faces());
        table.push("emoji", table.get(Family::SANS).faces.clone());
        table
    }

    /// Adds a family. If one of its files cannot be used, the name stands for "sans", so that the
    /// uses of the name are not errors too.
    pub fn add(
        &mut self,
        name: &str,
        files: &FontFiles,
        world: &dyn World,
        report: &mut Report,
    ) -> Result<()> {
        match files.load(world, report) {
            Ok(faces) => {
                self.families.push(NamedFamily {
                    name: name.to_owned(),
                    faces,
                    weight: files.weight.as_deref().copied().unwrap_or(Weight::REGULAR),
                });
                Ok(())
            }
            Err(error) => {
                self.push(name, self.get(Family::SANS).faces.clone());
                Err(error)
            }
        }
    }

    /// A number that is the same for the same files under the same names.
    pub fn id(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for family in &self.families[Family::BUNDLED.len()..] {
            (&family.name, family.weight).hash(&mut hasher);
            for face in family.faces.iter() {
                face.id().hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// The family of that name. The user's names hide the bundled ones, which ignore letter case.
    pub fn find(&self, name: &Located<String>) -> Result<Family> {
        let mut families = self.families.iter();
        if let Some(position) = families.rposition(|family| family.name == name.value) {
            return Ok(Family(position));
        }

        Family::BUNDLED
            .into_iter()
            .find(|&family| self.get(family).name.eq_ignore_ascii_case(name))
            .ok_or_else(|| self.no_such_font(name))
    }

    /// Every family that has letters of its own, with the bundled ones first.
    pub fn all(&self) -> impl Iterator<Item = Family> {
        let all = (0..self.families.len()).map(Family);
        all.filter(|&family| family != Family::EMOJI)
    }

    /// Every face of every family.
    pub fn faces(&self) -> impl Iterator<Item = &Font> {
        self.all().flat_map(|family| self.get(family).faces.iter())
    }

    /// A warning if `family` has no file for `style`, as nothing is slanted or thickened by
    /// guesswork.
    pub fn missing_style_warning(
        &self,
        family: Family,
        style: FontStyle,
        weight: Option<Weight>,
    ) -> Option<Diagnostic> {
        let NamedFamily { name, faces, .. } = self.get(family);
        if let Some(face) = faces.get(style) {
            return missing_weight(name, face, weight?);
        }

        let key = style.key();
        let message = format!("the font \"{name}\" has no {key} style, so the nearest one is used");
        let hint =
            format!("under [fonts], write {name} = {{ regular = \"….ttf\", {key} = \"….ttf\" }}");
        Some(Diagnostic::warning(Code::MissingFontStyle, message).hint(hint))
    }

    fn get(&self, family: Family) -> &NamedFamily {
        &self.families[family.0]
    }

    fn push(&mut self, name: &str, faces: ByStyle<Font>) {
        self.families.push(NamedFamily {
            name: name.to_owned(),
            faces,
            weight: Weight::REGULAR,
        });
    }

    fn no_such_font(&self, name: &Located<String>) -> Diagnostic {
        let names: Vec<&String> = self.families.iter().map(|family| &family.name).collect();

        let message = format!("there is no font \"{}\"", name.value);
        Diagnostic::error(Code::UnknownName, message)
            .at(&name.place)
            .suggest(name, &names, "fonts")
            .hint(
                "fonts installed on the computer are not used; name a file under [fonts], \
                 as in title = \"Title.ttf\"",
            )
    }
}

/// A warning unless `face`, of the family called `name`, can be set in `weight`.
fn missing_weight(name: &str, face: &Font, weight: Weight) -> Option<Diagnostic> {
    let hint = match face.weights() {
        _ if weight.is_one_of(face) || [Weight::REGULAR, Weight::BOLD].contains(&weight) => {
            return None;
        }
        Some(weights) => format!(
            "its weights run from {} to {}",
            weights.start(),
            weights.end()
        ),
        None => "use 400 or 700, or a variable font".to_owned(),
    };

    let message = format!(
        "the font \"{name}\" has no weight {}, so the nearest one is used",
        weight.0
    );
    Some(Diagnostic::warning(Code::MissingFontStyle, message).hint(hint))
}

/// The faces to try for each character of some text, in order.
pub(super) struct FaceList {
    pub faces: Vec<Font>,
    /// What those of them that are variable are set to, if any is.
    pub variation: Option<Variation>,
}

/// The families in which the characters of one text are looked for.
#[derive(Clone, Copy)]
pub(super) struct FontStack<'a> {
    pub table: &'a FamilyTable,
    /// The family that the text asks for.
    pub first_choice: Family,
    /// The families that the layout names for characters that the first choice lacks.
    pub fallback: &'a [Family],
}

impl<'a> FontStack<'a> {
    /// The regular face of the family that the text asks for.
    pub fn main_face(self) -> &'a Font {
        &self.table.get(self.first_choice).faces.regular
    }

    /// The same, with another `family` as the first choice if one is given.
    pub fn starting_with(self, family: Option<Family>) -> FontStack<'a> {
        FontStack {
            first_choice: family.unwrap_or(self.first_choice),
            ..self
        }
    }

    /// The faces for text in this `style` and `weight`. A character keeps to its family before it
    /// keeps to its style, and the bundled fonts come last.
    pub fn faces(self, style: FontStyle, weight: Option<Weight>) -> FaceList {
        let mut list = FaceList {
            faces: Vec::new(),
            variation: None,
        };

        for family in self.families().map(|family| self.table.get(family)) {
            let substitutes = style.with_substitutes().iter();
            for face in substitutes.filter_map(|&substitute| family.faces.get(substitute)) {
                // parley sets all the faces of one list alike, so the first variable one decides.
                let face = if face.is_variable() {
                    let wanted = || style.variation(weight.unwrap_or(family.weight));
                    face.varied(*list.variation.get_or_insert_with(wanted))
                } else {
                    face.clone()
                };

                if !list.faces.contains(&face) {
                    list.faces.push(face);
                }
            }
        }
        list
    }

    /// Whether the bundled emoji come before the symbols of the bundled fonts.
    pub fn prefers_emoji(self) -> bool {
        self.families().any(|family| family == Family::EMOJI)
    }

    /// Whether any of the fonts has `character`.
    pub fn has(self, character: char) -> bool {
        self.families().any(|family| self.is_in(family, character))
    }

    /// Whether one of the layout's own fonts has `character`.
    pub fn has_in_own_font(self, character: char) -> bool {
        let mut own = self
            .families()
            .filter(|family| !Family::BUNDLED.contains(family));
        own.any(|family| self.is_in(family, character))
    }

    fn is_in(self, family: Family, character: char) -> bool {
        let mut faces = self.table.get(family).faces.iter();
        faces.any(|face| face.glyph(character).is_some_and(|glyph| glyph != 0))
    }

    fn families(self) -> impl Iterator<Item = Family> {
        let fallback = self.fallback.iter().copied();
        [self.first_choice]
            .into_iter()
            .chain(fallback)
            .chain([Family::SANS, Family::SYMBOLS])
    }
}

/// The font whose blank of one em stands for characters that are drawn as pictures.
pub(super) fn font_with_blank(table: &FamilyTable) -> &Font {
    &table.get(Family::SYMBOLS).faces.regular
}

fn sans_faces() -> ByStyle<Font> {
    ByStyle {
        regular: Font::bundled("NotoSans", notosans::REGULAR_TTF),
        bold: Some(Font::bundled("NotoSans-Bold", notosans::BOLD_TTF)),
        italic: Some(Font::bundled("NotoSans-Italic", notosans::ITALIC_TTF)),
        bold_italic: Some(Font::bundled(
            "NotoSans-BoldItalic",
            notosans::BOLD_ITALIC_TTF,
        )),
    }
}

fn symbol_faces() -> ByStyle<Font> {
    ByStyle {
        regular: Font::bundled("DejaVuSans", dejavu::sans::regular()),
        bold: Some(Font::bundled("DejaVuSans-Bold", dejavu::sans::bold())),
        italic: None,
        bold_italic: None,
    }
}

fn serif_faces() -> ByStyle<Font> {
    ByStyle {
        regular: Font::bundled("DejaVuSerif", dejavu::serif::regular()),
        bold: Some(Font::bundled("DejaVuSerif-Bold", dejavu::serif::bold())),
        italic: Some(Font::bundled("DejaVuSerif-Italic", dejavu::serif::italic())),
        bold_italic: Some(Font::bundled(
            "DejaVuSerif-BoldItalic",
            dejavu::serif::bold_italic(),
        )),
    }
}
