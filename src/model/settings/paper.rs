//! Paper sizes.

use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::toml::{FromNode, Node, Positive, Reader, normalize, schema};

const fn inches(width: f64, height: f64) -> Size {
    Size::new(Length::from_inches(width), Length::from_inches(height))
}

const PAPERS: &[(&str, Size)] = &[
    ("A0", Size::from_mm(841.0, 1189.0)),
    ("A1", Size::from_mm(594.0, 841.0)),
    ("A2", Size::from_mm(420.0, 594.0)),
    ("A3", Size::from_mm(297.0, 420.0)),
    ("A3+", Size::from_mm(329.0, 483.0)),
    ("A4", Size::from_mm(210.0, 297.0)),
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

pub(crate) fn papers() -> impl Iterator<Item = (&'static str, Size)> {
    PAPERS.iter().copied()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paper {
    /// Upright: no wider than high.
    Sheet(Size),
    /// One page for each piece, as large as it needs.
    Fit,
}

const USUAL: Size = Size::from_mm(210.0, 297.0);

impl Paper {
    /// For a page that has no piece to be fitted to.
    pub fn or_usual(self) -> Size {
        if let Paper::Sheet(size) = self {
            size
        } else {
            USUAL
        }
    }
}

impl Default for Paper {
    fn default() -> Paper {
        Paper::Sheet(USUAL)
    }
}

impl std::fmt::Display for Paper {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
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
        let size = if node.as_list().is_some() {
            let [Positive(width), Positive(height)] = reader.read(node)?;
            Size::new(width, height)
        } else {
            let text = node.text("a paper such as \"A4\" or [\"330mm\", \"483mm\"]")?;
            let word = normalize(text).replace(' ', "-");
            if word == "fit" {
                return Ok(Paper::Fit);
            }
            match papers().find(|(name, _)| normalize(name) == word.trim_start_matches("us-")) {
                Some((_, size)) => size,
                None => reader.size(text).unwrap_or_else(|| {
                    let names: Vec<&str> = papers().map(|(name, _)| name).chain(["fit"]).collect();
                    Err(Diagnostic::error(
                        Code::UnknownName,
                        format!("\"{text}\" is not a paper that we know"),
                    )
                    .suggest(text, &names, "papers")
                    .hint("for any other paper give its size, as in \"330mmx483mm\"")
                    .into())
                })?,
            }
        };
        limits::check_page(size, "this paper")?;
        Ok(Paper::Sheet(if size.width > size.height {
            size.turned()
        } else {
            size
        }))
    }
}
schema!(Paper, |generator| { "anyOf": [
    { "type": "string", "examples": papers().map(|(name, _)| name).chain(["fit"]).collect::<Vec<_>>() },
    generator.subschema_for::<[Positive; 2]>(),
] });
