//! An entry of `[fonts]`, and the loading of the files that it names.

use super::font_style::{ByStyle, Weight};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::limits;
use crate::input::toml::{FromNode, Located, Node, Notation, Reader, keys, schema};
use crate::input::world::World;
use crate::model::asset::Font;

keys! {
    /// The files of one font.
    #[derive(Default)]
    #[schemars(rename = "Font")]
    struct FontFileKeys {
        /// A TTF, OTF or TTC file.
        file: Option<Located<String>>,
        /// The same as file, beside those of other styles.
        regular: Option<Located<String>>,
        /// The file for bold text.
        bold: Option<Located<String>>,
        /// The file for italic text.
        italic: Option<Located<String>>,
        /// The file for text that is both.
        bold_italic: Option<Located<String>>,
        /// For a variable font, the weight of text that is not bold.
        weight: Option<Located<Weight>>,
        /// Which font of a collection, from 0.
        index: Option<Located<i32>>,
    }
}

/// An entry of `[fonts]`: one file, or one for each style.
pub(crate) struct FontFiles {
    paths: ByStyle<Located<String>>,
    pub(super) weight: Option<Located<Weight>>,
    index: u32,
}

impl FontFiles {
    /// Reads the files, as far as the first that cannot be used. A variable font stands in for the
    /// styles that it has and that have no file.
    pub(super) fn load(&self, world: &dyn World, report: &mut Report) -> Result<ByStyle<Font>> {
        let mut load = |path: &Located<String>| {
            let bytes = world.read_lasting(path, &limits::FONT_BYTES);
            let font = bytes.and_then(|bytes| Font::open(bytes, self.index, path));
            if font.as_ref().is_ok_and(Font::is_restricted) {
                report.add(restricted(path));
            }
            font.map_err(|error| error.at(&path.place))
        };
        let if_bold = |font: &Font| Weight::BOLD.is_near_to_those_of(font).then(|| font.clone());
        let if_slanting = |font: &Font| font.can_slant().then(|| font.clone());

        let regular = load(&self.paths.regular)?;
        self.check_weight(&regular)?;
        let mut load_if_given =
            |path: &Option<Located<String>>| path.as_ref().map(&mut load).transpose();
        let bold = load_if_given(&self.paths.bold)?.or_else(|| if_bold(&regular));
        let italic = load_if_given(&self.paths.italic)?.or_else(|| if_slanting(&regular));
        let bold_italic = load_if_given(&self.paths.bold_italic)?
            .or_else(|| if_bold(italic.as_ref()?))
            .or_else(|| if_slanting(bold.as_ref()?));

        Ok(ByStyle {
            regular,
            bold,
            italic,
            bold_italic,
        })
    }

    fn check_weight(&self, font: &Font) -> Result<()> {
        let Some(weight) = self
            .weight
            .as_ref()
            .filter(|weight| !weight.is_one_of(font))
        else {
            return Ok(());
        };

        let hint = match font.weights() {
            Some(weights) => format!(
                "its weights run from {} to {}",
                weights.start(),
                weights.end()
            ),
            None => "it is not a variable font; name the file that has this weight".to_owned(),
        };
        let message = format!("{} has no weight {}", self.paths.regular.value, weight.0);
        Err(Diagnostic::error(Code::BadFont, message)
            .at(&weight.place)
            .hint(hint))
    }
}

impl FromNode for FontFiles {
    fn from_node(node: &Node, reader: &Reader) -> Result<FontFiles, Error> {
        let keys = if node.is_table() {
            reader.read(node)?
        } else {
            FontFileKeys {
                file: Some(reader.read(node)?),
                ..FontFileKeys::default()
            }
        };

        let regular = match (keys.file, keys.regular) {
            (Some(path), None) | (None, Some(path)) => path,
            (Some(_), Some(second)) => return Err(two_regular_files().at(&second.place).into()),
            (None, None) => return Err(no_regular_file().into()),
        };
        let index = match keys.index {
            Some(index) => {
                u32::try_from(index.value).map_err(|_| negative_index().at(&index.place))?
            }
            None => 0,
        };

        let paths = ByStyle {
            regular,
            bold: keys.bold,
            italic: keys.italic,
            bold_italic: keys.bold_italic,
        };
        Ok(FontFiles {
            paths,
            weight: keys.weight,
            index,
        })
    }

    fn notation() -> Notation {
        Notation {
            keeps_braces: true,
            ..FontFileKeys::notation()
        }
    }
}

schema!(FontFiles, |generator| {
    "anyOf": [{ "type": "string" }, generator.subschema_for::<FontFileKeys>()]
});

fn restricted(path: &Located<String>) -> Diagnostic {
    let message = format!(
        "{} says that its licence does not let it be embedded in a PDF",
        path.value
    );
    Diagnostic::advice(Code::FontLicense, message)
        .at(&path.place)
        .hint("it is embedded all the same; before you pass the PDF on, read the licence or choose another font")
}

fn two_regular_files() -> Diagnostic {
    Diagnostic::error(
        Code::ConflictingKeys,
        "file and regular both name the font's file",
    )
    .hint("keep one of the two")
}

fn no_regular_file() -> Diagnostic {
    Diagnostic::error(Code::MissingKey, "this font needs a file for regular text")
        .hint("add file = \"Title.ttf\"")
}

fn negative_index() -> Diagnostic {
    Diagnostic::error(Code::OutOfRange, "an index cannot be negative").hint("the first font is 0")
}
