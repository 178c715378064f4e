//! The key `copies` of a deck: how many pieces each row makes.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::{parse_number, rounded};
use crate::base::limits;
use crate::input::template::Scope;
use crate::input::toml::{FromNode, Node, NodeTemplate, Notation, Reader, schema};

/// A number of copies, or a template that gives one for each row.
#[derive(Clone)]
pub(super) struct Copies {
    template: NodeTemplate,
    /// The name between the braces, if the template is nothing else.
    column: Option<String>,
}

impl Copies {
    /// The columns that it uses.
    pub fn names(&self) -> Vec<&str> {
        self.template.names()
    }

    /// How many copies `row` has.
    pub fn count(&self, row: &dyn Scope) -> Result<usize> {
        let filled = self.template.fill(row)?;
        let Some(shown) = filled.scalar() else {
            return Err(filled.mismatch("a number, or a column such as \"{qty}\""));
        };

        // A workbook may show 0 as nothing, or 2 as "2x".
        let text = match self.stored_number(row) {
            Some(number) => rounded(number, 9).to_string(),
            None => shown,
        };

        let text = text.trim();
        parse_copies(text).ok_or_else(|| not_a_count(text).at(&filled.place))
    }

    /// The number behind the text that a workbook shows in the column.
    fn stored_number(&self, row: &dyn Scope) -> Option<f64> {
        let column = self.column.as_ref()?;
        row.field(column).ok()?.stored
    }
}

/// Any value is taken here. Whether it is a count shows once a row has filled it in.
impl FromNode for Copies {
    fn from_node(node: &Node, reader: &Reader) -> Result<Copies, Error> {
        Ok(Copies {
            template: NodeTemplate::parse(node, Notation::PLAIN, reader),
            column: node.as_text().and_then(between_braces).map(String::from),
        })
    }

    fn notation() -> Notation {
        Node::notation()
    }
}

schema!(Copies, |_| {});

fn between_braces(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{')?.strip_suffix('}')
}

/// Reads a whole number in plain digits. A blank is one.
fn parse_copies(text: &str) -> Option<usize> {
    if text.is_empty() {
        return Some(1);
    }

    // "1,000" and "1.000" are a thousand in one country and one in another.
    let is_ambiguous = text
        .rsplit_once([',', '.'])
        .is_some_and(|(_, digits)| digits.len() == 3);
    if is_ambiguous || text.contains('/') {
        return None;
    }

    let count = parse_number(text)?;
    let is_in_range = (0.0..=limits::COPIES as f64).contains(&count);
    if count.fract() != 0.0 || !is_in_range {
        return None;
    }
    Some(count as usize)
}

fn not_a_count(text: &str) -> Diagnostic {
    let message = format!("\"{text}\" is not a number of copies");
    Diagnostic::error(Code::BadCopies, message).hint(
        "write a whole number from 0 to 10000 in plain digits; blank is one. \
         A column goes in braces: \"{qty}\"",
    )
}
