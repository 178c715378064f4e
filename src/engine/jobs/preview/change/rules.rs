//! Painting a board that has no map, with rules such as `{ at = ["A1:C1"], fill = "red" }`.
//!
//! A cell is named in one such rule at most, however often it is painted.

use std::collections::BTreeSet;

use toml_edit::{Array, InlineTable};

use super::cell_names::names_of;
use super::paint::Paint;
use crate::base::diagnostics::Result;
use crate::design::layout::{ComponentTable, Layout};
use crate::design::select::Addresses;
use crate::engine::jobs::edit::{LayoutText, ListChange};
use crate::engine::jobs::preview::scene::{gone, path_of_key};
use crate::engine::jobs::preview::slot::given_on_command_line;
use crate::geometry::grid::Address;
use crate::input::toml::{KeyPath, Node, has_templates};
use crate::model::cells::Cells;

const RULES: &str = "cells";

/// The rules that count on one board.
pub(super) struct BoardRules<'a> {
    pub list: &'a [Node],
    /// Where the board's own list stands, or would stand.
    pub own: KeyPath,
    /// Where `list` is written, if there is one.
    written_at: Option<KeyPath>,
    table: &'a ComponentTable,
    tables: &'a [ComponentTable],
    layout: &'a Layout,
}

/// A rule that only paints the cells that it names.
struct PlainRule {
    paint: Paint,
    cells: BTreeSet<Address>,
}

impl<'a> BoardRules<'a> {
    /// The rules of the `board`, whose table is among `tables`.
    pub fn of(
        board: &str,
        tables: &'a [ComponentTable],
        layout: &'a Layout,
    ) -> Result<BoardRules<'a>> {
        let table = tables
            .iter()
            .find(|table| *table.name == *board)
            .ok_or_else(|| gone(board))?;
        let rules = table.keys.get(RULES);
        let find = |rules| {
            path_of_key(RULES, rules, tables, &layout.written)
                .ok_or_else(|| given_on_command_line(RULES))
        };

        Ok(BoardRules {
            list: rules.and_then(Node::as_list).unwrap_or_default(),
            own: table.path.key(RULES),
            written_at: rules.map(find).transpose()?,
            table,
            tables,
            layout,
        })
    }

    pub fn is_inherited(&self) -> bool {
        self.written_at
            .as_ref()
            .is_some_and(|path| *path != self.own)
    }

    /// A list of its own replaces the one that a board inherits, so it starts as a copy of that.
    pub fn make_own(&self, text: &mut LayoutText) -> Result<()> {
        match &self.written_at {
            Some(inherited) if self.is_inherited() => text.copy(inherited, &self.own),
            _ => Ok(()),
        }
    }

    /// Gives each board that would inherit a change the rules as they are now.
    fn spare_heirs(&self, text: &mut LayoutText) -> Result<()> {
        for other in self.tables {
            let Some(own_keys) = other.path.find(&self.layout.written) else {
                continue;
            };
            let parent = own_keys.get("extends").and_then(Node::as_text);
            if parent != Some(&self.table.name) || own_keys.get(RULES).is_some() {
                continue;
            }
            match &self.written_at {
                Some(path) => text.copy(path, &other.path.key(RULES))?,
                None => text.put(&other.path.key(RULES), Array::new().into())?,
            }
        }
        Ok(())
    }

    fn plain(&self, rule: &Node, cells: &Cells) -> Option<PlainRule> {
        let at = rule.get("at").filter(|at| !has_templates(at))?;
        let addresses: Addresses = self.layout.reader.read(at).ok()?;
        Some(PlainRule {
            paint: Paint::of_rule(rule)?,
            cells: addresses.resolve(cells).ok()?.into_iter().collect(),
        })
    }

    /// Removes the list if that changes nothing.
    pub fn remove_empty_list(&self, text: &mut LayoutText) {
        if self.table.keys.get("extends").is_none() {
            text.remove(&self.own);
        }
    }
}

/// Takes the `painted` cells out of the rules that they had, and gives them one with `paint`. On a
/// map, they need none.
pub(super) fn paint_rules(
    rules: &BoardRules,
    cells: &Cells,
    painted: &BTreeSet<Address>,
    paint: &Paint,
    text: &mut LayoutText,
) -> Result<()> {
    let plain: Vec<Option<PlainRule>> = rules
        .list
        .iter()
        .map(|rule| rules.plain(rule, cells))
        .collect();
    let needs_rule = !cells.has_terrain() && *paint != Paint::Eraser;
    let joined = rule_to_join(&plain, painted, paint).filter(|_| needs_rule);

    // From the last rule back, so that removing one leaves the positions of the others.
    let mut changes = Vec::new();
    for (position, rule) in plain.iter().enumerate().rev() {
        let Some(rule) = rule else { continue };
        let new_cells = match joined == Some(position) {
            true => &rule.cells | painted,
            false if paint.covers(&rule.paint) => &rule.cells - painted,
            false => continue,
        };
        if new_cells != rule.cells {
            changes.push((position, new_cells));
        }
    }
    let is_new_rule = needs_rule && joined.is_none();
    if changes.is_empty() && !is_new_rule {
        return Ok(());
    }

    rules.spare_heirs(text)?;
    rules.make_own(text)?;
    if is_new_rule {
        let mut rule = InlineTable::from_iter([("at", names_of(painted, cells))]);
        rule.extend(paint.keys());
        text.change_list(&rules.own, ListChange::Append(rule))?;
    }
    let mut rule_count = plain.len() + usize::from(is_new_rule);
    for (position, new_cells) in changes {
        if new_cells.is_empty() {
            text.change_list(&rules.own, ListChange::Remove(position))?;
            rule_count -= 1;
        } else {
            text.put(
                &rules.own.item(position).key("at"),
                names_of(&new_cells, cells),
            )?;
        }
    }
    if rule_count == 0 {
        rules.remove_empty_list(text);
    }
    Ok(())
}

/// The last rule with this `paint`, unless one after it could hide the `painted` cells.
fn rule_to_join(
    plain: &[Option<PlainRule>],
    painted: &BTreeSet<Address>,
    paint: &Paint,
) -> Option<usize> {
    for (position, rule) in plain.iter().enumerate().rev() {
        let rule = rule.as_ref()?;
        if rule.paint == *paint {
            return Some(position);
        }
        if !paint.covers(&rule.paint) && !rule.cells.is_disjoint(painted) {
            return None;
        }
    }
    None
}
