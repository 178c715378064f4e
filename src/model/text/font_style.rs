//! The four styles that a font can come in.

/// Which face of a family is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FontStyle {
    Regular,
    Bold,
    Italic,
    BoldItalic,
}

impl FontStyle {
    /// The style's key in an entry of `[fonts]`.
    pub fn key(self) -> &'static str {
        match self {
            FontStyle::Regular => "regular",
            FontStyle::Bold => "bold",
            FontStyle::Italic => "italic",
            FontStyle::BoldItalic => "bold-italic",
        }
    }

    /// This style, and then those that may stand in for it, with the nearest first.
    pub fn with_substitutes(self) -> &'static [FontStyle] {
        use FontStyle::{Bold, BoldItalic, Italic, Regular};

        match self {
            Regular => &[Regular],
            Bold => &[Bold, Regular],
            Italic => &[Italic, Regular],
            BoldItalic => &[BoldItalic, Bold, Italic, Regular],
        }
    }
}

/// One face for each style that a family has. Every family has a regular one.
#[derive(Clone)]
pub(super) struct ByStyle<Face> {
    pub regular: Face,
    pub bold: Option<Face>,
    pub italic: Option<Face>,
    pub bold_italic: Option<Face>,
}

impl<Face> ByStyle<Face> {
    pub fn get(&self, style: FontStyle) -> Option<&Face> {
        match style {
            FontStyle::Regular => Some(&self.regular),
            FontStyle::Bold => self.bold.as_ref(),
            FontStyle::Italic => self.italic.as_ref(),
            FontStyle::BoldItalic => self.bold_italic.as_ref(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Face> {
        let styles = [
            FontStyle::Regular,
            FontStyle::Bold,
            FontStyle::Italic,
            FontStyle::BoldItalic,
        ];
        styles.into_iter().filter_map(|style| self.get(style))
    }
}
