//! Paper sizes.

use std::fmt;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::toml::{FromNode, Node, Positive, Reader, normalize, schema};

/// The word that asks for [`Paper::Fit`].
const FIT: &str = "fit";

/// The paper that is used unless another is asked for.
const A4: Size = Size::from_mm(210.0, 297.0);

/// Where two names have the same size, messages use the first.
const PAPERS: &[(&str, Size)] = &[
    ("A0", Size::from_mm(841.0, 1189.0)),
    ("A1", Size::from_mm(594.0, 841.0)),
    ("A2", Size::from_mm(420.0, 594.0)),
    ("A3", Size::from_mm(297.0, 420.0)),
    ("A3+", Size::from_mm(329.0, 483.0)),
    ("A4", A4),
    ("A5", Size::from_mm(148.0, 210.0)),
    ("A6", Size::from_mm(105.0, 148.0)),
    ("B0", Size::from_mm(1000.0, 1414.0)),
    ("B1", Size::from_mm(707.0, 1000.0)),
    ("B2", Size::from_mm(500.0, 707.0)),
    ("B3", Size::from_mm(353.0, 500.0)),
    ("B4", Size::from_mm(250.0, 353.0)),
    ("B5", Size::from_mm(176.0, 250.0)),
    ("SRA3", Size::from_mm(320.0, 450.0)),
    ("SRA4", Size::from_mm(225.0, 320.0)),
    ("Letter", inches(8.5, 11.0)),
    ("Legal", inches(8.5, 14.0)),
    ("Tabloid", inches(11.0, 17.0)),
    ("Ledger", inches(11.0, 17.0)),
    ("Executive", inches(7.25, 10.5)),
    ("Half-Letter", inches(5.5, 8.5)),
];

const fn inches(width: f64, height: f64) -> Size {
    Size::new(Length::from_inches(width), Length::from_inches(height))
}

/// The name and upright size of every paper that has a name.
pub(crate) fn papers() -> impl Iterator<Item = (&'static str, Size)> {
    PAPERS.iter().copied()
}

/// What is printed on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paper {
    /// Sheets of one size, which is upright: no wider than high.
    Sheet(Size),
    /// One page for each piece, as large as it needs.
    Fit,
}

impl Paper {
    /// The size of a page that has no piece to be fitted to.
    pub fn or_a4(self) -> Size {
        match self {
            Paper::Sheet(size) => size,
            Paper::Fit => A4,
        }
    }
}

impl Default for Paper {
    fn default() -> Paper {
        Paper::Sheet(A4)
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Paper::Sheet(size) = self else {
            return f.write_str("fitted");
        };

        match papers().find(|(_, known)| known == size) {
            Some((name, _)) => f.write_str(name),
            None => size.fmt(f),
        }
    }
}

impl FromNode for Paper {
    fn from_node(node: &Node, reader: &Reader) -> Result<Paper, Error> {
        if node.as_list().is_some() {
            let [Positive(width), Positive(height)] = reader.read(node)?;
            return upright_sheet(Size::new(width, height));
        }

        let text = node.text("a paper such as \"A4\" or [\"330mm\", \"483mm\"]")?;
        let word = normalize(text).replace(' ', "-");
        if word == FIT {
            return Ok(Paper::Fit);
        }
        if let Some(size) = named_size(&word) {
            return upright_sheet(size);
        }

        match reader.size(text)? {
            Some(size) => upright_sheet(size),
            None => Err(unknown_paper(text).into()),
        }
    }
}

schema!(Paper, |generator| { "anyOf": [
    { "type": "string", "examples": known_words() },
    generator.subschema_for::<[Positive; 2]>(),
] });

/// The size of the paper that a normalized `word` names. "US Letter" is Letter.
fn named_size(word: &str) -> Option<Size> {
    let word = word.trim_start_matches("us-");
    let (_, size) = papers().find(|(name, _)| normalize(name) == word)?;
    Some(size)
}

/// Sheets of `size`, whichever way round it is given.
fn upright_sheet(size: Size) -> Result<Paper, Error> {
    limits::check_page(size, "this paper")?;

    if size.width > size.height {
        Ok(Paper::Sheet(size.turned()))
    } else {
        Ok(Paper::Sheet(size))
    }
}

/// Every word that stands for a paper.
fn known_words() -> Vec<&'static str> {
    papers().map(|(name, _)| name).chain([FIT]).collect()
}

fn unknown_paper(text: &str) -> Diagnostic {
    let message = format!("\"{text}\" is not a paper that we know");
    Diagnostic::error(Code::UnknownName, message)
        .suggest(text, &known_words(), "papers")
        .hint("for any other paper give its size, as in \"330mmx483mm\"")
}
