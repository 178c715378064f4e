//! TOML text to [`Node`]s.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Entry, Node, Value};
use super::notation::Notation;
use super::syntax_errors::explain;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Source};
use crate::base::limits;

/// After this many, further syntax errors are more likely echoes than news.
const MOST_ERRORS: usize = 20;

pub(crate) fn parse(source: &Arc<Source>, notation: Notation, report: &mut Report) -> Option<Node> {
    let (table, errors) = DeTable::parse_recoverable(source.text());
    if errors.is_empty() {
        let tree = Tree { source, span: None }.table(table.get_ref(), notation, 0);
        return report
            .check(tree)
            .map(|entries| Node::table(entries, &Place::text(source, 0..0)));
    }
    let mut lines = Vec::new();
    for error in errors.iter().take(MOST_ERRORS * 10) {
        let diagnostic = explain(source, error.span().unwrap_or(0..0), error.message());
        if !lines.contains(&diagnostic.line()) && lines.len() < MOST_ERRORS {
            lines.push(diagnostic.line());
            report.add(diagnostic);
        }
    }
    None
}

/// The value that fills `range` of an argument: as TOML if it is valid, and else as a text.
pub(super) fn parse_value(
    source: &Arc<Source>,
    range: Range<usize>,
    notation: Notation,
) -> Result<Node> {
    let text = source.text()[range.clone()].trim();
    match DeValue::parse(text) {
        Ok(value) => Tree {
            source,
            span: Some(range),
        }
        .node(&value, notation, 0),
        Err(_) => Ok(Node {
            value: Value::Text(text.into()),
            place: Place::text(source, range),
        }),
    }
}

struct Tree<'a> {
    source: &'a Arc<Source>,
    /// The part of the source that was parsed, if not all of it.
    span: Option<Range<usize>>,
}

impl Tree<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        let start = self.span.as_ref().map_or(0, |whole| whole.start);
        Place::text(self.source, start + span.start..start + span.end)
    }

    fn table(&self, table: &DeTable<'_>, notation: Notation, depth: usize) -> Result<Vec<Entry>> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut entries: Vec<Entry> = Vec::with_capacity(pairs.len());
        let mut seen = std::collections::HashMap::new();
        for (written, value) in pairs {
            let (key, place) = (
                notation.spell(written.get_ref()),
                self.place(written.span()),
            );
            let node = self.node(value, (notation.under)(&key), depth + 1)?;
            let entry = Entry {
                key: key.clone(),
                place,
                node,
            };
            match seen.get(&key) {
                Some(&earlier) => join(&mut entries[earlier], entry)?,
                None => {
                    seen.insert(key, entries.len());
                    entries.push(entry);
                }
            }
        }
        Ok(entries)
    }

    fn node(&self, value: &Spanned<DeValue<'_>>, notation: Notation, depth: usize) -> Result<Node> {
        let place = self.place(value.span());
        limits::NESTING
            .check(depth, "this value")
            .map_err(|error| error.at(&place))?;
        let out_of_range = || {
            Diagnostic::error(Code::OutOfRange, "this number is too large")
                .at(&place)
                .hint("use a smaller one")
        };
        let value = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.as_ref().into()),
            DeValue::Integer(number) => Value::Integer(
                i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| out_of_range())?,
            ),
            DeValue::Float(number) => {
                Value::Float(number.as_str().parse().map_err(|_| out_of_range())?)
            }
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Datetime(date) => Value::Text(date.to_string().into()),
            DeValue::Array(items) => {
                let items = items
                    .iter()
                    .map(|item| self.node(item, notation, depth + 1));
                Value::List(Arc::new(items.collect::<Result<_>>()?))
            }
            DeValue::Table(table) => Value::Table(Arc::new(self.table(table, notation, depth)?)),
        };
        Ok(Node { value, place })
    }
}

/// Unites two spellings of one key, as in `[Board.a]` and `[board.b]`.
fn join(earlier: &mut Entry, later: Entry) -> Result<()> {
    let (Value::Table(entries), Value::Table(more)) = (&mut earlier.node.value, &later.node.value)
    else {
        return Err(Diagnostic::error(
            Code::DuplicateKey,
            format!("\"{}\" is given twice", later.key),
        )
        .at(&later.place)
        .note(format!(
            "it is also at {}, in another spelling",
            earlier.place
        ))
        .hint("keep one of the two"));
    };
    let entries = Arc::make_mut(entries);
    for entry in more.iter().cloned() {
        match entries.iter_mut().find(|other| other.key == entry.key) {
            Some(other) => join(other, entry)?,
            None => entries.push(entry),
        }
    }
    Ok(())
}
