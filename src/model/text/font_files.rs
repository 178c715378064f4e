//! An entry of `[fonts]`, and the loading of the files that it names.

use super::font_style::ByStyle;
use crate::base::diagnostics::{Error, Result};
use crate::base::limits;
use crate::input::toml::{FromNode, Located, Node, Notation, Reader, keys, schema};
use crate::input::world::World;
use crate::model::asset::Font;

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
pub(crate) struct FontFiles {
    paths: ByStyle<Located<String>>,
}

impl FontFiles {
    /// Reads the files, as far as the first that cannot be used.
    pub(super) fn load(&self, world: &dyn World) -> Result<ByStyle<Font>> {
        let paths = &self.paths;

        Ok(ByStyle {
            regular: load_face(&paths.regular, world)?,
            bold: load_optional_face(paths.bold.as_ref(), world)?,
            italic: load_optional_face(paths.italic.as_ref(), world)?,
            bold_italic: load_optional_face(paths.bold_italic.as_ref(), world)?,
        })
    }
}

impl FromNode for FontFiles {
    fn from_node(node: &Node, reader: &Reader) -> Result<FontFiles, Error> {
        let paths = if node.is_table() {
            let keys: FontFileKeys = reader.read(node)?;
            ByStyle {
                regular: keys.regular,
                bold: keys.bold,
                italic: keys.italic,
                bold_italic: keys.bold_italic,
            }
        } else {
            ByStyle {
                regular: reader.read(node)?,
                bold: None,
                italic: None,
                bold_italic: None,
            }
        };

        Ok(FontFiles { paths })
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

fn load_face(path: &Located<String>, world: &dyn World) -> Result<Font> {
    world
        .read(path, &limits::FONT_BYTES)
        .and_then(|bytes| Font::open(bytes, path))
        .map_err(|error| error.at(&path.place))
}

fn load_optional_face(path: Option<&Located<String>>, world: &dyn World) -> Result<Option<Font>> {
    path.map(|path| load_face(path, world)).transpose()
}
