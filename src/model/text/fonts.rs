//! The fonts that one layout can use. The system's fonts are never among them.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::shape::{Shaper, Span, TextBlock, TextStyle};
use crate::base::color::Color;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::toml::Notation;
use crate::input::toml::keys;
use crate::input::toml::{FromNode, Located, Node, Reader, schema};
use crate::input::world::World;
use crate::model::asset::Font;

/// A font in up to four styles, by its position in [`Fonts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Family(usize);

impl Family {
    const SANS: Family = Family(0);
    const SYMBOLS: Family = Family(1);
}

/// Regular, bold, italic and bold italic.
type Styles = [Option<Font>; 4];

keys! {
    /// The files of one font.
    #[schemars(rename = "Font")]
    struct FontFileKeys {
        /// A TTF or OTF file.
        regular: Located<String>,
        /// The file for bold text.
        bold: Option<Located<String>>,
        /// The file for italic text.
        italic: Option<Located<String>>,
        /// The file for text that is both.
        bold_italic: Option<Located<String>>,
    }
}

/// An entry of `[fonts]`: one file, or one for each style.
pub(crate) struct FontFiles([Option<Located<String>>; 4]);

impl FromNode for FontFiles {
    fn from_node(node: &Node, reader: &Reader) -> Result<FontFiles, Error> {
        if !node.is_table() {
            return Ok(FontFiles([Some(reader.read(node)?), None, None, None]));
        }
        let keys: FontFileKeys = reader.read(node)?;
        Ok(FontFiles([
            Some(keys.regular),
            keys.bold,
            keys.italic,
            keys.bold_italic,
        ]))
    }

    fn notation() -> Notation {
        FontFileKeys::notation()
    }
}
schema!(FontFiles, |generator| { "anyOf": [{ "type": "string" }, generator.subschema_for::<FontFileKeys>()] });

pub(crate) struct Fonts {
    families: Vec<(String, Styles)>,
    /// For text that names no font.
    pub default: Family,
    /// Where characters that a text's own font lacks are looked for, before the bundled fonts.
    pub fallback: Vec<Family>,
    /// A shaper serves one thread at a time, and is worth keeping for its caches.
    idle: Mutex<Vec<Shaper>>,
    captions: Mutex<HashMap<String, TextBlock>>,
}

impl Fonts {
    pub fn bundled() -> Fonts {
        let font = |name, data| Some(Font::bundled(name, data));
        let sans = [
            font("NotoSans", notosans::REGULAR_TTF),
            font("NotoSans-Bold", notosans::BOLD_TTF),
            font("NotoSans-Italic", notosans::ITALIC_TTF),
            font("NotoSans-BoldItalic", notosans::BOLD_ITALIC_TTF),
        ];
        let symbols = [
            font("DejaVuSans", dejavu::sans::regular()),
            font("DejaVuSans-Bold", dejavu::sans::bold()),
            None,
            None,
        ];
        let serif = [
            font("DejaVuSerif", dejavu::serif::regular()),
            font("DejaVuSerif-Bold", dejavu::serif::bold()),
            font("DejaVuSerif-Italic", dejavu::serif::italic()),
            font("DejaVuSerif-BoldItalic", dejavu::serif::bold_italic()),
        ];
        let families = [("sans", sans), ("symbols", symbols), ("serif", serif)]
            .map(|(name, styles)| (name.to_owned(), styles));
        Fonts {
            families: families.into(),
            default: Family::SANS,
            fallback: vec![],
            idle: Mutex::default(),
            captions: Mutex::default(),
        }
    }

    /// If a file cannot be used, the name stands for the default font, so that its uses are not errors too.
    pub fn add(&mut self, name: &str, paths: &FontFiles, world: &dyn World) -> Result<()> {
        let open = |path: &Located<String>| {
            world
                .read(path, &limits::FONT_BYTES)
                .and_then(|bytes| Font::open(bytes, path))
                .map_err(|error| error.at(&path.place))
        };
        let styles: Result<Vec<Option<Font>>> = paths
            .0
            .iter()
            .map(|path| path.as_ref().map(open).transpose())
            .collect();
        let usable = styles
            .clone()
            .ok()
            .and_then(|styles| styles.try_into().ok());
        self.families.push((
            name.to_owned(),
            usable.unwrap_or_else(|| self.families[0].1.clone()),
        ));
        styles.map(|_| ())
    }

    /// The user's names hide the bundled ones.
    pub fn family(&self, name: &Located<String>) -> Result<Family> {
        let exact = self
            .families
            .iter()
            .rposition(|(known, _)| *known == name.value);
        let bundled = || {
            self.families[..3]
                .iter()
                .position(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        exact.or_else(bundled).map(Family).ok_or_else(|| {
            let names: Vec<&String> = self.families.iter().map(|(name, _)| name).collect();
            Diagnostic::error(Code::UnknownName, format!("there is no font \"{}\"", name.value))
                .at(&name.place)
                .suggest(name, &names, "fonts")
                .hint("fonts installed on the computer are not used; name a file under [fonts], as in title = \"Title.ttf\"")
        })
    }

    pub fn faces(&self) -> impl Iterator<Item = &Font> {
        self.families
            .iter()
            .flat_map(|(_, styles)| styles)
            .flatten()
    }

    /// A warning if `family` has no file for a style, as nothing is slanted or thickened by guesswork.
    pub fn lacks(&self, family: Family, bold: bool, italic: bool) -> Option<Diagnostic> {
        let (name, styles) = &self.families[family.0];
        let index = usize::from(bold) + 2 * usize::from(italic);
        let style = ["regular", "bold", "italic", "bold-italic"][index];
        styles[index].is_none().then(|| {
            Diagnostic::warning(
                Code::MissingFontStyle,
                format!("the font \"{name}\" has no {style} style, so the nearest one is used"),
            )
            .hint(format!(
                "under [fonts], write {name} = {{ regular = \"….ttf\", {style} = \"….ttf\" }}"
            ))
        })
    }

    /// The faces to try for each character: the nearest style of `family`, then of each fallback.
    pub(super) fn candidates(&self, family: Family, bold: bool, italic: bool) -> Vec<&Font> {
        let wanted = usize::from(bold) + 2 * usize::from(italic);
        let mut faces = Vec::new();
        for family in [family]
            .iter()
            .chain(&self.fallback)
            .chain(&[Family::SANS, Family::SYMBOLS])
        {
            let styles = &self.families[family.0].1;
            for face in [wanted, wanted & 1, wanted & 2, 0]
                .into_iter()
                .filter_map(|at| styles[at].as_ref())
            {
                if !faces.contains(&face) {
                    faces.push(face);
                }
            }
        }
        faces
    }

    /// Small black text for a margin. Sheets repeat theirs, so each is set once.
    pub fn caption(&self, text: &str) -> Result<TextBlock> {
        let mut known = self.captions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(block) = known.get(text) {
            return Ok(block.clone());
        }
        let block = self.set(
            &[Span::plain(text)],
            &TextStyle::new(Length::from_points(7.0), Color::BLACK),
            None,
        )?;
        Ok(known.entry(text.to_owned()).or_insert(block).clone())
    }

    pub(super) fn with_shaper<T>(&self, work: impl FnOnce(&mut Shaper) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut shaper = spare.unwrap_or_else(Shaper::new);
        let result = work(&mut shaper);
        idle().push(shaper);
        result
    }
}
