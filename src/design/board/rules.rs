//! Applying a board's legend and its cell rules, in order.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::appearance::Appearances;
use super::cell_rule::CellRule;
use super::faults::matches_nothing;
use super::keys::BoardKeys;
use super::styled::Styled;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::design::select::{NO_CELL, TextMap, is_variation_selector, select_cells};
use crate::geometry::grid::Address;
use crate::input::toml::{Located, NamedValue};
use crate::model::cells::Cells;

/// Applies the legend and then the rules, and takes the cells that they remove off the board.
pub(super) fn apply_rules(
    keys: &BoardKeys,
    cells: &mut Cells,
    map: Option<&TextMap>,
    report: &mut Report,
) -> Appearances {
    let mut appearances = Appearances::plain(cells.address_space());
    apply_legend(keys, cells, map, &mut appearances, report);

    // Ranks count from 1, through the legend and on through the rules.
    let first_rank = legend(keys).len() + 1;
    for (rank, rule) in (first_rank..).zip(&keys.cells) {
        let place = &rule.place;
        match select_cells(cells, rule.at.as_deref(), rule.conditions.as_deref()) {
            Err(error) => report.add(error),
            Ok(selected) if selected.is_empty() => report.add(matches_nothing("cell", place)),
            Ok(selected) => appearances.apply(rule, rank, &selected),
        }

        let appearance_count = appearances.distinct().len();
        if let Err(error) = limits::CELL_APPEARANCES.check(appearance_count, "this board") {
            report.add(error.at(place));
            return appearances;
        }
    }
    warn_of_unused_colors(keys, &appearances, report);

    let removed: Vec<Address> = cells
        .iter()
        .filter(|&cell| appearances.of(cell).rule.remove == Some(true))
        .collect();
    cells.remove(&removed);
    appearances
}

/// The entries of the legend, in the order of the file.
fn legend(keys: &BoardKeys) -> &[NamedValue<Styled<CellRule>>] {
    match &keys.legend {
        Some(legend) => &legend.entries,
        None => &[],
    }
}

fn apply_legend(
    keys: &BoardKeys,
    cells: &Cells,
    map: Option<&TextMap>,
    appearances: &mut Appearances,
    report: &mut Report,
) {
    if legend(keys).is_empty() {
        return;
    }

    let mut unexplained = cells_by_terrain(cells);
    for (rank, NamedValue { name, value: rule }) in (1..).zip(legend(keys)) {
        let Some(terrain) = report.check(legend_character(name, rule, cells)) else {
            continue;
        };
        match unexplained.remove(&terrain) {
            Some(selected) => appearances.apply(rule, rank, &selected),
            None => report.add(matches_nothing("character of the map", &name.place)),
        }
    }

    if let Some(map) = map {
        for (terrain, selected) in unexplained {
            if !any_rule_mentions(keys, terrain) {
                report.add(not_in_legend(terrain, map.place_of(selected[0])));
            }
        }
    }
}

fn cells_by_terrain(cells: &Cells) -> BTreeMap<char, Vec<Address>> {
    let mut by_terrain: BTreeMap<char, Vec<Address>> = BTreeMap::new();
    for cell in cells.iter() {
        if let Some(terrain) = cells.terrain_of(cell) {
            by_terrain.entry(terrain).or_default().push(cell);
        }
    }
    by_terrain
}

/// The character of the map that an entry of the legend is for.
fn legend_character(name: &Located<String>, rule: &CellRule, cells: &Cells) -> Result<char> {
    if let Some(named) = &rule.at {
        return Err(legend_chooses_cells(&named.place));
    }
    if let Some(conditions) = &rule.conditions {
        return Err(legend_chooses_cells(&conditions.place));
    }
    if !cells.has_terrain() {
        return Err(bad_legend("a legend needs a map", &name.place).hint("add map or map-file"));
    }

    let characters: Vec<char> = name
        .chars()
        .filter(|&c| !is_variation_selector(c))
        .collect();
    match characters[..] {
        [NO_CELL] => Err(legend_for_no_cell(&name.place)),
        [character] => Ok(character),
        _ => Err(not_one_character(&name.place)),
    }
}

fn any_rule_mentions(keys: &BoardKeys, terrain: char) -> bool {
    keys.cells
        .iter()
        .filter_map(|rule| rule.conditions.as_ref())
        .any(|conditions| conditions.mentions(terrain))
}

/// Warns of a `color` that no text has, since that key is easily taken for the cell's own colour.
fn warn_of_unused_colors(keys: &BoardKeys, appearances: &Appearances, report: &mut Report) {
    let mut text_colors = FxHashSet::default();
    for appearance in appearances.distinct() {
        if appearance.rule.text.is_some()
            && let Some(color) = appearance.rule.font_keys.color
        {
            text_colors.insert(color.bits());
        }
    }

    let legend_rules = legend(keys)
        .iter()
        .map(|entry| (&entry.name.place, &entry.value));
    let cell_rules = keys.cells.iter().map(|rule| (&rule.place, &rule.value));
    for (place, rule) in legend_rules.chain(cell_rules) {
        if rule.text.is_none()
            && rule.fill.is_none()
            && let Some(color) = rule.font_keys.color
            && !text_colors.contains(&color.bits())
        {
            report.add(color_without_text(place));
        }
    }
}

fn bad_legend(message: &str, place: &Place) -> Diagnostic {
    Diagnostic::error(Code::BadLegend, message).at(place)
}

fn legend_chooses_cells(place: &Place) -> Diagnostic {
    bad_legend("in a legend, the character chooses the cells", place)
        .hint("use [[board.NAME.cells]] for at and where")
}

fn legend_for_no_cell(place: &Place) -> Diagnostic {
    bad_legend("a . in a map is no cell", place).hint("use another character for this kind of cell")
}

fn not_one_character(place: &Place) -> Diagnostic {
    bad_legend("each key of a legend is one character of the map", place)
        .hint("put a sign in quotes, as in \"~\" = { … }")
}

fn not_in_legend(terrain: char, place: &Place) -> Diagnostic {
    let message = format!("the map's \"{terrain}\" is not in the legend");
    let hint = format!("add \"{terrain}\" = {{}} to the legend for a plain cell");
    Diagnostic::warning(Code::NoLegend, message)
        .at(place)
        .hint(hint)
}

fn color_without_text(place: &Place) -> Diagnostic {
    let message = "color is for text, and these cells have none";
    Diagnostic::warning(Code::NoMatch, message)
        .at(place)
        .hint("a cell's own colour is fill")
}
