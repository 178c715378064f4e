//! TOML text to [`Node`]s, and syntax errors in plain words.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Entry, Keys, Node, Value};
use crate::diag::{Diagnostic, Place, Report, Result, Source};
use crate::limits;

/// After this many, further syntax errors are more likely echoes than news.
const MOST_ERRORS: usize = 20;

pub(crate) fn parse(source: &Arc<Source>, report: &mut Report) -> Option<Node> {
    let (table, errors) = DeTable::parse_recoverable(source.text());
    if errors.is_empty() {
        let tree = Tree { source, span: None }.table(table.get_ref(), Keys::Ours, 0);
        return report.check(tree).map(|entries| Node::table(entries, &Place::text(source, 0..0)));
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
pub(super) fn parse_value(source: &Arc<Source>, range: Range<usize>, keys: Keys) -> Result<Node> {
    let text = source.text()[range.clone()].trim();
    match DeValue::parse(text) {
        Ok(value) => Tree { source, span: Some(range) }.node(&value, keys, 0),
        Err(_) => Ok(Node { value: Value::Text(text.into()), place: Place::text(source, range) }),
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

    fn table(&self, table: &DeTable<'_>, keys: Keys, depth: usize) -> Result<Vec<Entry>> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut entries: Vec<Entry> = Vec::with_capacity(pairs.len());
        let mut seen = std::collections::HashMap::new();
        for (written, value) in pairs {
            let (key, place) = (keys.spell(written.get_ref()), self.place(written.span()));
            let node = self.node(value, keys.under(&key), depth + 1)?;
            let entry = Entry { key: key.clone(), place, node };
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

    fn node(&self, value: &Spanned<DeValue<'_>>, keys: Keys, depth: usize) -> Result<Node> {
        let place = self.place(value.span());
        limits::NESTING.check(depth, "this value").map_err(|error| error.at(&place))?;
        let out_of_range = || {
            Diagnostic::error("out-of-range", "this number is too large").at(&place).hint("use a smaller one")
        };
        let value = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.as_ref().into()),
            DeValue::Integer(number) => Value::Integer(
                i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| out_of_range())?,
            ),
            DeValue::Float(number) => Value::Float(number.as_str().parse().map_err(|_| out_of_range())?),
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Datetime(date) => Value::Text(date.to_string().into()),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.node(item, keys, depth + 1));
                Value::List(Arc::new(items.collect::<Result<_>>()?))
            }
            DeValue::Table(table) => Value::Table(Arc::new(self.table(table, keys, depth)?)),
        };
        Ok(Node { value, place })
    }
}

/// Unites two spellings of one key, as in `[Board.a]` and `[board.b]`.
fn join(earlier: &mut Entry, later: Entry) -> Result<()> {
    let (Value::Table(entries), Value::Table(more)) = (&mut earlier.node.value, &later.node.value) else {
        return Err(Diagnostic::error("duplicate-key", format!("\"{}\" is given twice", later.key))
            .at(&later.place)
            .note(format!("it is also at {}, in another spelling", earlier.place))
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

/// Names the likely cause of a syntax error, as the parser knows only the symptom.
fn explain(source: &Arc<Source>, span: Range<usize>, symptom: &str) -> Diagnostic {
    let place = Place::text(source, span.clone());
    let [before, marked, after] = place.excerpt().unwrap_or_default();
    let line = [before, marked, after].concat();
    let line_start = source.text().floor_char_boundary(span.start) - before.len();
    let error = |message: String, hint: &str| Diagnostic::error("syntax", message).hint(hint);
    if let Some((at, c, name, hint)) = stray_character(&line) {
        let message = format!("{name} (U+{:04X}) is not allowed here", u32::from(c));
        return error(message, hint)
            .at(&Place::text(source, line_start + at..line_start + at + c.len_utf8()));
    }
    if let Err(too_deep) =
        limits::NESTING.check(if symptom.contains("recursion") { u64::MAX } else { 0 }, "this value")
    {
        return too_deep.at(&place);
    }
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let bare = value.split(" #").next().unwrap_or(value).trim();
    let is_column = bare.starts_with('{') && bare.ends_with('}') && !bare.contains(['=', '"', ':']);
    let is_word = is_column || !bare.is_empty() && !bare.contains(['"', '\'', '[', '{']);
    let diagnostic = if symptom.contains("duplicate key") {
        Diagnostic::error("duplicate-key", format!("\"{marked}\" is given twice")).hint("keep one of the two")
    } else if symptom.contains("escape") || symptom.contains("unicode") {
        error(
            "a backslash starts an escape here".into(),
            "write / in paths, or put the text in 'single quotes'",
        )
    } else if matches!(bare.to_lowercase().as_str(), "true" | "false") && bare != bare.to_lowercase() {
        error(format!("{bare} must be in small letters"), &format!("write {}", bare.to_lowercase()))
    } else if line.trim_start().starts_with('[')
        && !line.contains(['=', '"', '\''])
        && (!line.is_ascii() || line.trim().contains(' ') && line.trim().ends_with(']'))
    {
        error(
            "a name with spaces or with letters beyond A to Z needs quotes".into(),
            "write it as in [deck.\"Épées longues\"]",
        )
    } else if is_word && DeValue::parse(bare).is_err() {
        error(format!("{bare} needs quotes around it"), &format!("write \"{bare}\""))
    } else if value.ends_with("\"\"") && value.len() > 3 {
        error("an inch mark ends the text too early".into(), "write in for inches, as in \"2.5in\"")
    } else if line.matches('"').count() % 2 == 1 {
        error("a quote is opened and not closed".into(), "end the text with \" on the same line")
    } else if !line.contains('=') && line.contains(':') {
        error("a key and its value are joined by =".into(), "write = in place of :")
    } else {
        let hint = "each line is key = value, a [header] or a # comment; lists have commas between items";
        error(format!("this is not valid TOML: {symptom}"), hint)
    };
    diagnostic.at(&place)
}

/// The first character outside strings and comments that a word processor is likely to have put in.
fn stray_character(line: &str) -> Option<(usize, char, &'static str, &'static str)> {
    let quotes = "type straight quotes (\"), and turn off smart quotes in your editor";
    let spaces = "delete it and type an ordinary space";
    let mut open: Option<char> = None;
    let mut curly_inside = None;
    for (at, c) in line.char_indices() {
        let is_curly = "“”„‘’‚«»".contains(c);
        match (open, c) {
            (Some(quote), _) if c == quote => (open, curly_inside) = (None, None),
            (Some(_), _) if is_curly => curly_inside = Some((at, c, "a curly quote", quotes)),
            (Some(_), _) => {}
            (None, '"' | '\'') => open = Some(c),
            (None, '#') => return None,
            (None, _) if is_curly => return Some((at, c, "a curly quote", quotes)),
            (None, '\u{a0}' | '\u{202f}' | '\u{2007}') => return Some((at, c, "a no-break space", spaces)),
            (None, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}') => {
                return Some((at, c, "an invisible character", "delete it, or type the line again"));
            }
            (None, '–' | '—' | '−' | '‑') => {
                return Some((at, c, "a dash", "type a plain hyphen (-)"));
            }
            (None, _) if c.is_whitespace() && !c.is_ascii() => {
                return Some((at, c, "a special space", spaces));
            }
            (None, _) => {}
        }
    }
    curly_inside
}
