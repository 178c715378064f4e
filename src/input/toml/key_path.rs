//! The way from the top of a layout to one of its values.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::node::Node;
use crate::base::diagnostics::Place;

/// Such as `deck.spells.front.2.text`. Keys are in the spelling that nodes have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyPath(Vec<PathStep>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PathStep {
    Key(Arc<str>),
    /// A position in a list, from 0.
    Item(usize),
}

impl KeyPath {
    pub fn of_keys<'a>(keys: impl IntoIterator<Item = &'a str>) -> KeyPath {
        let steps = keys.into_iter().map(|key| PathStep::Key(key.into()));
        KeyPath(steps.collect())
    }

    /// The path of the variable called `name`, such as `sizes.hex`.
    pub fn of_variable(name: &str) -> KeyPath {
        KeyPath::of_keys(["vars"].into_iter().chain(name.split('.')))
    }

    /// The path of the innermost value that `place` lies in, if it is in the file of `root`.
    pub fn of_place(place: &Place, root: &Node) -> Option<KeyPath> {
        let range = place.range_in_file()?;
        if place.file() != root.place.file() {
            return None;
        }

        let mut steps = steps_outward(&range, root)?;
        steps.reverse();
        Some(KeyPath(steps))
    }

    pub fn key(&self, key: &str) -> KeyPath {
        self.then(PathStep::Key(key.into()))
    }

    pub fn item(&self, position: usize) -> KeyPath {
        self.then(PathStep::Item(position))
    }

    pub fn steps(&self) -> &[PathStep] {
        &self.0
    }

    /// The path of the table or list that holds the value, and the step from there.
    pub fn split_last(&self) -> Option<(KeyPath, &PathStep)> {
        let (last, others) = self.0.split_last()?;
        Some((KeyPath(others.to_vec()), last))
    }

    pub fn starts_with(&self, start: &KeyPath) -> bool {
        self.0.starts_with(&start.0)
    }

    /// The first two keys, such as "style" and "title".
    pub fn section_and_name(&self) -> Option<(&str, &str)> {
        match &self.0[..] {
            [PathStep::Key(section), PathStep::Key(name), ..] => Some((section, name)),
            _ => None,
        }
    }

    /// The value that the path leads to from `root`.
    pub fn find<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        self.0.iter().try_fold(root, |node, step| match step {
            PathStep::Key(key) => node.get(key),
            PathStep::Item(position) => node.as_list()?.get(*position),
        })
    }

    fn then(&self, step: PathStep) -> KeyPath {
        KeyPath([&self.0[..], &[step]].concat())
    }
}

/// The steps between `node` and the value at `range`, with the last one first. A table that has a
/// header covers only that, so every value is searched.
fn steps_outward(range: &Range<usize>, node: &Node) -> Option<Vec<PathStep>> {
    let holds = |place: &Place| {
        let own = place.range_in_file();
        own.is_some_and(|own| own.start <= range.start && range.end <= own.end)
    };

    for (position, item) in node.as_list().unwrap_or_default().iter().enumerate() {
        if let Some(mut steps) = steps_outward(range, item) {
            steps.push(PathStep::Item(position));
            return Some(steps);
        }
    }
    for entry in node.entries() {
        let inside = steps_outward(range, &entry.node);
        if let Some(mut steps) = inside.or_else(|| holds(&entry.place).then(Vec::new)) {
            steps.push(PathStep::Key(entry.key.clone()));
            return Some(steps);
        }
    }
    holds(&node.place).then(Vec::new)
}

/// Shows the path as `--set` takes it, where items count from 1.
impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.0.iter().map(|step| match step {
            PathStep::Key(key) if key.contains(['.', '=']) => format!("\"{key}\""),
            PathStep::Key(key) => key.to_string(),
            PathStep::Item(position) => (position + 1).to_string(),
        });
        f.write_str(&words.collect::<Vec<_>>().join("."))
    }
}
