//! The texts of a table, from the layout or from a data file.

use crate::base::diagnostics::{Error, Report, Result};
use crate::design::element::context::DrawContext;
use crate::input::table::TextRows;
use crate::input::template::TextUse;
use crate::input::toml::{Blank, FromNode, Located, Node, Notation, Reader, schema};

/// The words of one cell, with any template filled in.
pub(crate) struct CellWords(Located<String>);

impl FromNode for CellWords {
    fn from_node(node: &Node, _: &Reader) -> Result<CellWords, Error> {
        let words = node.scalar();
        Ok(CellWords(Located {
            value: words.ok_or_else(|| node.mismatch("a text or a number"))?,
            place: node.place.clone(),
        }))
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            text_use: TextUse::Words,
            ..Notation::VERBATIM
        }
    }
}

schema!(CellWords, |_| { "type": ["string", "number", "boolean"] });

/// Where a table has its rows.
pub(crate) enum TableSource {
    Written(TextRows),
    File {
        path: Located<String>,
        sheet: Option<Located<String>>,
    },
}

impl TableSource {
    pub fn written(rows: Vec<Vec<CellWords>>) -> TableSource {
        let texts = |row: Vec<CellWords>| row.into_iter().map(|words| words.0).collect();
        TableSource::Written(rows.into_iter().map(texts).collect())
    }

    pub fn rows(&self, context: DrawContext, report: &mut Report) -> Result<TextRows> {
        match self {
            TableSource::Written(rows) => Ok(rows.clone()),
            TableSource::File { path, sheet } => context.tables.get(path, sheet.as_ref(), report),
        }
    }
}
