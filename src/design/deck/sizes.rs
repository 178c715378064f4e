//! The key `size` of a deck, and the card sizes that have names.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::{FromNode, Node, Positive, Reader, normalize, schema};
use crate::model::settings::papers;

pub(crate) const POKER: Size = inches(2.5, 3.5);

const NAMED_SIZES: [(&str, Size); 10] = [
    ("poker", POKER),
    ("bridge", inches(2.25, 3.5)),
    ("tarot", inches(2.75, 4.75)),
    ("mini", inches(1.75, 2.5)),
    ("square", inches(3.5, 3.5)),
    ("small-square", inches(2.5, 2.5)),
    ("euro-poker", Size::from_mm(63.0, 88.0)),
    ("mini-american", Size::from_mm(41.0, 63.0)),
    ("mini-euro", Size::from_mm(44.0, 68.0)),
    ("japanese", Size::from_mm(59.0, 86.0)),
];

const fn inches(width: f64, height: f64) -> Size {
    Size::new(Length::from_inches(width), Length::from_inches(height))
}

/// Each card size that has a name, with that name.
pub(crate) fn card_sizes() -> impl Iterator<Item = (&'static str, Size)> {
    NAMED_SIZES.into_iter()
}

/// The sizes that have a name, the most usual first.
pub(crate) fn named_sizes() -> Vec<Size> {
    card_sizes().map(|(_, size)| size).collect()
}

fn size_names() -> Vec<&'static str> {
    card_sizes().map(|(name, _)| name).collect()
}

/// The size of a piece, as a layout gives it.
#[derive(Clone, Copy)]
pub(crate) enum PieceSize {
    /// A width and a height.
    Box(Size),
    /// A square's or triangle's side, a circle's diameter, or a hex across its flats.
    Regular(Length),
}

impl PieceSize {
    /// The box that an outline of the designer's own is fitted into.
    pub fn room(self) -> Size {
        match self {
            PieceSize::Box(size) => size,
            PieceSize::Regular(length) => Size::new(length, length),
        }
    }
}

impl FromNode for PieceSize {
    fn from_node(node: &Node, reader: &Reader) -> Result<PieceSize, Error> {
        if node.as_list().is_some() {
            let [Positive(width), Positive(height)] = reader.read(node)?;
            return Ok(PieceSize::Box(Size::new(width, height)));
        }

        if let Some(text) = node.as_text() {
            if text.trim().starts_with(char::is_alphabetic) {
                return Ok(PieceSize::Box(named_size(text)?));
            }
            if let Some(size) = reader.size(text)? {
                return Ok(PieceSize::Box(size));
            }
        }

        let Positive(length) = reader.read(node)?;
        Ok(PieceSize::Regular(length))
    }
}

schema!(PieceSize, |generator| {
    "anyOf": [
        { "type": "string", "examples": size_names() },
        generator.subschema_for::<[Positive; 2]>()
    ]
});

fn named_size(written: &str) -> Result<Size> {
    let wanted = normalize(written).replace(' ', "-");
    if let Some((_, size)) = card_sizes().find(|(name, _)| *name == wanted) {
        return Ok(size);
    }
    if let Some((_, size)) = papers().find(|(name, _)| name.eq_ignore_ascii_case(&wanted)) {
        return Ok(size);
    }

    let message = format!("\"{written}\" is not a size that we know");
    Err(Diagnostic::error(Code::UnknownName, message)
        .suggest(written, &size_names(), "sizes")
        .hint("for any other, write [\"63mm\", \"88mm\"]"))
}
