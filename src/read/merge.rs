//! `--set` and `extends`: one table laid over another.

use std::sync::Arc;

use super::node::{Entry, Keys, Node, Value, fold};
use super::parse::parse_value;
use crate::diag::{Diagnostic, Place, Report, Result, Source};
use crate::limits;

/// Ways to say the same thing. Giving one way drops the others; the keys within one way keep each other.
const RIVALS: &[&[&[&str]]] = &[
    &[&["side"], &["across-flats"], &["across-corners"], &["cell-width", "cell-height"]],
    &[&["map"], &["map-file"]],
    &[&["data", "sheet"], &["cards"], &["combine"], &["count"]],
    &[&["size", "shape", "top", "radius"], &["cell-of", "clearance"]],
    &[&["mm-per-px"], &["dpi"]],
];

/// Whether giving the key `b` drops `a`.
pub(crate) fn are_rivals(a: &str, b: &str) -> bool {
    // These say too little to take the place of cell-of.
    !["shape", "top", "radius"].contains(&b)
        && RIVALS.iter().any(|ways| {
            let way = |key: &str| ways.iter().position(|keys| keys.contains(&key));
            matches!((way(a), way(b)), (Some(a), Some(b)) if a != b)
        })
}

/// The table that the value of `key` is short for, as `stroke = "red"` is; else the value itself.
fn in_full(key: &str, node: &Node) -> Node {
    let inner = match (key, &node.value) {
        ("stroke", Value::Text(color)) if fold(color) != "none" => "color",
        ("labels", Value::Text(format)) if fold(format) != "none" => "format",
        ("dot", Value::Text(_)) => "size",
        _ => return node.clone(),
    };
    Node::table(vec![Entry { key: inner.into(), place: node.place.clone(), node: node.clone() }], &node.place)
}

/// `over` on top of `base`: tables merge, and anything else replaces.
fn merge(base: &Node, over: &Node, keys: Keys) -> Node {
    if !base.is_table() || !over.is_table() {
        return over.clone();
    }
    let mut entries = base.entries().to_vec();
    if keys == Keys::Ours {
        entries.retain(|old| !over.entries().iter().any(|new| are_rivals(&old.key, &new.key)));
    }
    for new in over.entries() {
        match entries.iter_mut().find(|old| old.key == new.key) {
            Some(old) => {
                let base = if keys == Keys::Ours { in_full(&old.key, &old.node) } else { old.node.clone() };
                old.node = merge(&base, &new.node, keys.under(&new.key));
                if !old.node.is_table() {
                    old.place = new.place.clone();
                }
            }
            None => entries.push(new.clone()),
        }
    }
    Node::table(entries, &base.place)
}

impl Node {
    /// This table with the keys of `base` that it does not give itself.
    pub fn over(&self, base: &Node) -> Node {
        Node { place: self.place.clone(), ..merge(base, self, Keys::Ours) }
    }
}

/// One value given on the command line.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    path: Vec<(Arc<str>, Place)>,
    node: Node,
}

impl Setting {
    /// From `board.outer.rows=12`, as it follows `flag`.
    pub fn parse(flag: &str, assignment: &str) -> Result<Setting> {
        let source = Source::argument(format!("{flag} {assignment}"));
        let (start, end) = (flag.len() + 1, source.text().len());
        let mut path = Vec::new();
        let (mut keys, mut from, mut quoted) = (Keys::Ours, start, false);
        for (at, c) in source.text().char_indices().skip(start) {
            quoted ^= c == '"';
            if quoted || (c != '.' && c != '=') {
                continue;
            }
            let key = keys.spell(source.text()[from..at].trim().trim_matches('"'));
            if key.is_empty() || limits::NESTING.check(path.len(), "").is_err() {
                break;
            }
            keys = keys.under(&key);
            path.push((key, Place::text(&source, from..at)));
            from = at + 1;
            if c == '=' {
                return Ok(Setting { path, node: parse_value(&source, from..end, keys)? });
            }
        }
        Err(Diagnostic::error("bad-setting", format!("{flag} takes a path, = and a value"))
            .at(&Place::text(&source, start..end))
            .hint(format!("for example: {flag} board.outer.rows=12")))
    }

    /// From a flag that stands for the key of the same name in `[print]`.
    pub fn flag(name: &str, value: &str) -> Result<Setting> {
        let source = Source::argument(format!("--{name} {value}"));
        let place = Place::text(&source, 0..name.len() + 2);
        let node = parse_value(&source, name.len() + 3..source.text().len(), Keys::Ours)?;
        Ok(Setting { path: vec![("print".into(), place.clone()), (name.into(), place)], node })
    }

    pub fn apply(&self, root: &Node) -> Result<Node> {
        // A misspelt name would otherwise start a new component, and the error would be about that.
        if let [(kind, _), (name, place), _, ..] = &self.path[..]
            && matches!(&**kind, "board" | "deck" | "tokens")
            && root.get(kind).and_then(|all| all.get(name)).is_none()
        {
            let names: Vec<_> = root.get(kind).iter().flat_map(|all| all.entries()).map(|e| &e.key).collect();
            return Err(Diagnostic::error("unknown-name", format!("the layout has no [{kind}.{name}]"))
                .at(place)
                .suggest(name, &names, "names"));
        }
        self.set(root, 0, Keys::Ours)
    }

    fn set(&self, node: &Node, depth: usize, keys: Keys) -> Result<Node> {
        let Some((key, place)) = self.path.get(depth) else { return Ok(merge(node, &self.node, keys)) };
        if let Some(items) = node.as_list() {
            let index =
                key.parse::<usize>().ok().filter(|n| (1..=items.len()).contains(n)).ok_or_else(|| {
                    Diagnostic::error("bad-setting", format!("the list at {} has no item {key}", node.place))
                        .at(place)
                        .hint(format!("its items are numbered from 1 to {}", items.len()))
                })?;
            let mut items = items.to_vec();
            items[index - 1] = self.set(&items[index - 1], depth + 1, keys)?;
            return Ok(Node { value: Value::List(Arc::new(items)), place: node.place.clone() });
        }
        let full = |old: &Node| if keys == Keys::Ours { in_full(key, old) } else { old.clone() };
        let child = self.set(
            &node.get(key).map_or_else(|| Node::table(vec![], place), full),
            depth + 1,
            keys.under(key),
        )?;
        let mut entries = node.entries().to_vec();
        entries.retain(|old| keys != Keys::Ours || !are_rivals(&old.key, key));
        match entries.iter_mut().find(|old| old.key == *key) {
            Some(old) => old.node = child,
            None => entries.push(Entry { key: key.clone(), place: place.clone(), node: child }),
        }
        Ok(Node::table(entries, &node.place))
    }
}

/// The components of one `kind`, each with what it inherits. One whose parent is at fault is left out.
pub(crate) fn resolve_extends(kind: &str, all: &[Entry], report: &mut Report) -> Vec<Entry> {
    let resolved = all.iter().map(|entry| Ok(Entry { node: inherit(kind, entry, all)?, ..entry.clone() }));
    resolved.filter_map(|entry| report.check(entry)).collect()
}

fn inherit(kind: &str, entry: &Entry, all: &[Entry]) -> Result<Node> {
    let mut chain = vec![entry];
    while let Some(parent) = chain[chain.len() - 1].node.get("extends") {
        let name = parent.text("a name in quotes")?;
        if let Some(start) = chain.iter().position(|link| &*link.key == name) {
            // Every member of the circle reports it in the same words, so that it is shown once.
            let mut circle = chain.split_off(start);
            let first = (0..circle.len()).min_by_key(|&at| &circle[at].key).unwrap_or(0);
            circle.rotate_left(first);
            let names: Vec<&str> = circle.iter().chain(&circle[..1]).map(|link| &*link.key).collect();
            return Err(Diagnostic::error(
                "extends-cycle",
                format!("extends goes in a circle: {}", names.join(" → ")),
            )
            .at(&circle[0].node.get("extends").unwrap_or(parent).place)
            .hint("remove one of these extends"));
        }
        limits::NESTING
            .check(chain.len(), "this chain of extends")
            .map_err(|error| error.at(&parent.place))?;
        chain.push(all.iter().find(|other| &*other.key == name).ok_or_else(|| {
            let others: Vec<_> =
                all.iter().map(|other| &other.key).filter(|key| **key != entry.key).collect();
            Diagnostic::error("unknown-name", format!("there is no [{kind}.{name}] to extend"))
                .at(&parent.place)
                .suggest(name, &others, "other names")
        })?);
    }
    let start = Node::table(vec![], &entry.node.place);
    Ok(chain.iter().rev().fold(start, |base, link| merge(&base, &link.node, Keys::Ours)))
}
