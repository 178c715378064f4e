//! A value that is given on the command line, in place of the layout's own.

use std::ops::Range;
use std::sync::Arc;

use super::merge::{drop_replaced, merge, written_in_full};
use super::node::{Entry, Node, Value};
use super::notation::Notation;
use super::parse::parse_value;
use crate::base::diagnostics::{Code, Diagnostic, Located, Place, Result, Source};
use crate::base::limits;

/// One step of a setting's path: a key of a table, or the number of an item in a list.
pub(crate) type Step = Located<Arc<str>>;

/// A value, and the path to where it belongs.
#[derive(Clone)]
pub(crate) struct Setting {
    path: Vec<Step>,
    value: Node,
    /// The notation of the whole layout.
    root_notation: Notation,
}

impl Setting {
    /// Reads an `assignment` such as `board.outer.rows=12`. Messages show it after `flag`.
    pub fn parse(flag: &str, assignment: &str, root_notation: Notation) -> Result<Setting> {
        let source = Source::argument(format!("{flag} {assignment}"));
        let text = source.text();
        let start = flag.len() + 1;

        let mut path = Vec::new();
        let mut notation = root_notation;
        for range in split_path(text, start) {
            let key = notation.spell(text[range.clone()].trim().trim_matches('"'));
            if key.is_empty() || path.len() as u64 > limits::NESTING.max {
                break;
            }

            if !is_item_number(&key, notation) {
                notation = (notation.under)(&key);
            }
            path.push(Step {
                value: key,
                place: Place::text(&source, range.clone()),
            });

            if text[range.end..].starts_with('=') {
                let value = parse_value(&source, range.end + 1..text.len(), notation)?;
                return Ok(Setting {
                    path,
                    value,
                    root_notation,
                });
            }
        }

        let message = format!("{flag} takes a path, = and a value");
        Err(Diagnostic::error(Code::BadSetting, message)
            .at(&Place::text(&source, start..text.len()))
            .hint(format!("for example: {flag} board.outer.rows=12")))
    }

    /// Reads `--name value`, a flag that stands for the key of the same name in a `table`, or else at
    /// the top level.
    pub fn flag(
        table: Option<&str>,
        name: &str,
        value: &str,
        root_notation: Notation,
    ) -> Result<Setting> {
        let flag = format!("--{name}");
        let source = Source::argument(format!("{flag} {value}"));
        let path = table.into_iter().chain([name]).map(|key| Step {
            value: key.into(),
            place: Place::text(&source, 0..flag.len()),
        });

        let value_range = flag.len() + 1..source.text().len();
        Ok(Setting {
            path: path.collect(),
            value: parse_value(&source, value_range, Notation::PLAIN)?,
            root_notation,
        })
    }

    pub fn path(&self) -> &[Step] {
        &self.path
    }

    /// The layout `root` with this setting made. Tables along the path are created as needed.
    pub fn apply(&self, root: &Node) -> Result<Node> {
        self.set(root, &self.path, self.root_notation)
    }

    fn set(&self, node: &Node, path: &[Step], notation: Notation) -> Result<Node> {
        let [step, rest @ ..] = path else {
            return Ok(merge(node, &self.value, notation));
        };

        if let Some(items) = node.as_list() {
            let index = item_index(step, items.len(), &node.place)?;
            let mut items = items.to_vec();
            items[index] = self.set(&items[index], rest, notation)?;
            return Ok(Node {
                value: Value::List(Arc::new(items)),
                place: node.place.clone(),
            });
        }

        let inner = (notation.under)(step);
        let old_child = match node.get(step) {
            Some(child) => written_in_full(child, inner),
            None => Node::table(vec![], &step.place),
        };
        let child = self.set(&old_child, rest, inner)?;

        let mut entries = node.entries().to_vec();
        drop_replaced(&mut entries, step, notation);
        match entries.iter_mut().find(|entry| entry.key == step.value) {
            Some(entry) => entry.node = child,
            None => entries.push(Entry {
                key: step.value.clone(),
                place: step.place.clone(),
                node: child,
            }),
        }
        Ok(Node::table(entries, &node.place))
    }
}

/// The ranges of `text`, from `start` on, that end at a `.` or `=` outside quotes.
fn split_path(text: &str, mut start: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut is_quoted = false;

    for (position, character) in text.char_indices().skip(start) {
        match character {
            '"' => is_quoted = !is_quoted,
            '.' | '=' if !is_quoted => {
                ranges.push(start..position);
                start = position + 1;
            }
            _ => {}
        }
    }

    ranges
}

/// Whether a step picks an item of a list. No key of the layout format is a number.
fn is_item_number(step: &str, notation: Notation) -> bool {
    !notation.has_user_keys && step.parse::<usize>().is_ok()
}

/// The index of the item that `step` names, in a list of `count` items. Users count from 1.
fn item_index(step: &Step, count: usize, list_place: &Place) -> Result<usize> {
    match step.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => {
            let message = format!("the list at {list_place} has no item {}", step.value);
            Err(Diagnostic::error(Code::BadSetting, message)
                .at(&step.place)
                .hint(format!("its items are numbered from 1 to {count}")))
        }
    }
}
