//! TOML text to [`Node`]s.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Entry, Node, Value};
use super::notation::Notation;
use super::syntax_errors::explain;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Source};
use crate::base::limits;

/// After this many lines with syntax errors, further ones are more likely echoes than news.
const MOST_FAULTY_LINES: usize = 20;

/// One line can give the parser many errors. No more than this are looked at in all.
const MOST_PARSER_ERRORS: usize = MOST_FAULTY_LINES * 10;

/// Parses a whole file, whose keys are respelt as `notation` says.
pub(crate) fn parse(source: &Arc<Source>, notation: Notation, report: &mut Report) -> Option<Node> {
    let (table, errors) = DeTable::parse_recoverable(source.text());
    if !errors.is_empty() {
        report_syntax_errors(source, &errors, report);
        return None;
    }

    let builder = NodeBuilder { source, offset: 0 };
    let entries = report.check(builder.entries(table.get_ref(), notation, 0))?;
    Some(Node::table(entries, &Place::text(source, 0..0)))
}

/// Reports the first error of each line.
fn report_syntax_errors(source: &Arc<Source>, errors: &[toml::de::Error], report: &mut Report) {
    let mut faulty_lines = Vec::new();

    for error in errors.iter().take(MOST_PARSER_ERRORS) {
        let diagnostic = explain(source, error.span().unwrap_or(0..0), error.message());
        if faulty_lines.contains(&diagnostic.line()) {
            continue;
        }

        faulty_lines.push(diagnostic.line());
        report.add(diagnostic);
        if faulty_lines.len() == MOST_FAULTY_LINES {
            break;
        }
    }
}

/// The value that fills `range` of an argument: as TOML if it is valid, and else as a text.
pub(super) fn parse_value(
    source: &Arc<Source>,
    range: Range<usize>,
    notation: Notation,
) -> Result<Node> {
    let text = source.text()[range.clone()].trim();
    let Ok(value) = DeValue::parse(text) else {
        return Ok(Node {
            value: Value::Text(text.into()),
            place: Place::text(source, range),
        });
    };

    let builder = NodeBuilder {
        source,
        offset: range.start,
    };
    builder.node(&value, notation, 0)
}

/// Turns the parser's values into nodes.
struct NodeBuilder<'a> {
    source: &'a Arc<Source>,
    /// Where in the source the parsed text starts.
    offset: usize,
}

impl NodeBuilder<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        let range = self.offset + span.start..self.offset + span.end;
        Place::text(self.source, range)
    }

    /// The entries of a table in the order of the file, with each key in its one spelling.
    fn entries(&self, table: &DeTable<'_>, notation: Notation, depth: usize) -> Result<Vec<Entry>> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);

        let mut entries: Vec<Entry> = Vec::with_capacity(pairs.len());
        let mut positions = HashMap::new();
        for (written_key, value) in pairs {
            let key = notation.spell(written_key.get_ref());
            let entry = Entry {
                key: key.clone(),
                place: self.place(written_key.span()),
                node: self.node(value, (notation.under)(&key), depth + 1)?,
            };

            if let Some(&earlier) = positions.get(&key) {
                join(&mut entries[earlier], entry)?;
            } else {
                positions.insert(key, entries.len());
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    fn node(&self, value: &Spanned<DeValue<'_>>, notation: Notation, depth: usize) -> Result<Node> {
        let place = self.place(value.span());
        let value = self
            .value(value.get_ref(), notation, depth)
            .map_err(|error| error.at(&place))?;
        Ok(Node { value, place })
    }

    fn value(&self, value: &DeValue<'_>, notation: Notation, depth: usize) -> Result<Value> {
        limits::NESTING.check(depth, "this value")?;

        match value {
            DeValue::String(text) => Ok(Value::Text(text.as_ref().into())),
            DeValue::Boolean(truth) => Ok(Value::Bool(*truth)),
            DeValue::Datetime(date) => Ok(Value::Text(date.to_string().into())),
            DeValue::Integer(digits) => {
                let number = i64::from_str_radix(digits.as_str(), digits.radix());
                number.map(Value::Integer).map_err(|_| too_large())
            }
            DeValue::Float(digits) => {
                let number = digits.as_str().parse();
                number.map(Value::Float).map_err(|_| too_large())
            }
            DeValue::Array(items) => {
                let nodes = items
                    .iter()
                    .map(|item| self.node(item, notation, depth + 1));
                Ok(Value::List(Arc::new(nodes.collect::<Result<_>>()?)))
            }
            DeValue::Table(table) => {
                let entries = self.entries(table, notation, depth)?;
                Ok(Value::Table(Arc::new(entries)))
            }
        }
    }
}

/// Unites two spellings of one key, as in `[Board.a]` and `[board.b]`.
fn join(earlier: &mut Entry, later: Entry) -> Result<()> {
    let (Value::Table(entries), Value::Table(more)) = (&mut earlier.node.value, &later.node.value)
    else {
        return Err(given_twice(earlier, &later));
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

fn given_twice(earlier: &Entry, later: &Entry) -> Diagnostic {
    let message = format!("\"{}\" is given twice", later.key);
    let note = format!("it is also at {}, in another spelling", earlier.place);
    Diagnostic::error(Code::DuplicateKey, message)
        .at(&later.place)
        .note(note)
        .hint("keep one of the two")
}

fn too_large() -> Diagnostic {
    Diagnostic::error(Code::OutOfRange, "this number is too large").hint("use a smaller one")
}
