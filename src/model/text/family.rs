//! The font families of one layout, and the order in which their faces are tried.

use super::font_files::FontFiles;
use super::font_style::{ByStyle, FontStyle};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::toml::Located;
use crate::input::world::World;
use crate::model::asset::Font;

/// A font in up to four styles, by its position in a [`FamilyTable`]. The default is "sans".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Family(usize);

impl Family {
    const SANS: Family = Family(0);
    const SYMBOLS: Family = Family(1);
    const SERIF: Family = Family(2);

    const BUNDLED: [Family; 3] = [Family::SANS, Family::SYMBOLS, Family::SERIF];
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
}

impl FamilyTable {
    /// The families inside the binary, at the positions that [`Family`]'s constants give them.
    pub fn bundled() -> FamilyTable {
        let mut table = FamilyTable { families: vec![] };
        table.push("sans", sans_faces());
        table.push("symbols", symbol_faces());
        table.push("serif", serif_faces());
        table
    }

    /// Adds a family. If one of its files cannot be used, the name stands for "sans", so that the
    /// uses of the name are not errors too.
    pub fn add(&mut self, name: &str, files: &FontFiles, world: &dyn World) -> Result<()> {
        match files.load(world) {
            Ok(faces) => {
                self.push(name, faces);
                Ok(())
            }
            Err(error) => {
                self.push(name, self.get(Family::SANS).faces.clone());
                Err(error)
            }
        }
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

    /// Every family, with the bundled ones first.
    pub fn all(&self) -> impl Iterator<Item = Family> {
        (0..self.families.len()).map(Family)
    }

    /// Every face of every family.
    pub fn faces(&self) -> impl Iterator<Item = &Font> {
        self.families.iter().flat_map(|family| family.faces.iter())
    }

    /// A warning if `family` has no file for `style`, as nothing is slanted or thickened by
    /// guesswork.
    pub fn missing_style_warning(&self, family: Family, style: FontStyle) -> Option<Diagnostic> {
        let NamedFamily { name, faces } = self.get(family);
        if faces.get(style).is_some() {
            return None;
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

    /// The faces to try for each character, in order. A character keeps to its family before it
    /// keeps to its style, and the bundled fonts come last.
    pub fn faces(self, style: FontStyle) -> Vec<&'a Font> {
        let families = std::iter::once(&self.first_choice)
            .chain(self.fallback)
            .chain(&[Family::SANS, Family::SYMBOLS]);

        let mut faces = Vec::new();
        for &family in families {
            for &substitute in style.with_substitutes() {
                if let Some(face) = self.table.get(family).faces.get(substitute)
                    && !faces.contains(&face)
                {
                    faces.push(face);
                }
            }
        }

        faces
    }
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
