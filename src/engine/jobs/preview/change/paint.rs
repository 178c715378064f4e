//! What cells are painted with.

use serde::{Deserialize, Serialize};
use toml_edit::InlineTable;

use crate::input::toml::Node;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "with", content = "value", rename_all = "kebab-case")]
pub(crate) enum Paint {
    /// A character of the board's map.
    Terrain(char),
    Fill(String),
    Style(String),
    /// Leaves a plain cell.
    Eraser,
}

impl Paint {
    /// What a rule or an entry of the legend paints, if it does nothing else.
    pub(super) fn of_rule(rule: &Node) -> Option<Paint> {
        let mut entries = rule.entries().iter().filter(|entry| &*entry.key != "at");
        let Some(entry) = entries.next() else {
            return Some(Paint::Eraser);
        };
        let value = entry
            .node
            .as_text()
            .filter(|_| entries.next().is_none())?
            .to_owned();
        match &*entry.key {
            "fill" => Some(Paint::Fill(value)),
            "style" => Some(Paint::Style(value)),
            _ => None,
        }
    }

    /// The keys of a rule that paints with it.
    pub(super) fn keys(&self) -> InlineTable {
        match self {
            Paint::Fill(color) => InlineTable::from_iter([("fill", color)]),
            Paint::Style(name) => InlineTable::from_iter([("style", name)]),
            Paint::Terrain(_) | Paint::Eraser => InlineTable::new(),
        }
    }

    /// Whether it takes the place of an `earlier` paint. A colour leaves a style, which may put a
    /// mark in the cell.
    pub(super) fn covers(&self, earlier: &Paint) -> bool {
        matches!(earlier, Paint::Fill(_)) || matches!(self, Paint::Style(_) | Paint::Eraser)
    }
}
