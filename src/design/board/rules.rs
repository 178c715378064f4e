//! Applying a board's legend and its cell rules, in order.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::appearance::Appearances;
use super::cell_rule::CellRule;
use super::faults::matches_nothing;
use super::keys::BoardKeys;
use super::written_rule::WrittenRule;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::design::select::{TextMap, is_variation_selector, select_cells};
use crate::geometry::grid::Address;
use crate::input::template::variable_name;
use crate::input::toml::{Located, NamedValue, Reader};
use crate::model::cells::{Cells, NO_CELL};

/// Applies the legend and then the rules, and takes the cells that they remove off the board.
pub(super) fn apply_rules(
    keys: &BoardKeys,
    cells: &mut Cells,
    map: Option<&TextMap>,
    reader: &Reader,
    report: &mut Report,
) -> Appearances {
    let mut ruling = Ruling {
        appearances: Appearances::plain(cells.address_space()),
        cells,
        reader,
    };
    ruling.apply_legend(keys, map, report);

    for rule in &keys.cells {
        let CellRule { at, conditions, .. } = &rule.common;
        if let Some(chosen) =
            report.check(select_cells(cells, at.as_deref(), conditions.as_deref()))
        {
            ruling.apply(rule, chosen, &rule.place, report);
        }

        let appearance_count = ruling.appearances.distinct().len();
        if let Err(error) = limits::CELL_APPEARANCES.check(appearance_count, "this board") {
            report.add(error.at(&rule.place));
            return ruling.appearances;
        }
    }

    let appearances = ruling.appearances;
    warn_of_unused_colors(keys, &appearances, report);

    let removed: Vec<Address> = cells
        .iter()
        .filter(|&cell| appearances.of(cell).rule.remove == Some(true))
        .collect();
    cells.remove(&removed);
    appearances
}

/// The cells of a board while its rules are applied.
struct Ruling<'a> {
    cells: &'a Cells,
    reader: &'a Reader,
    appearances: Appearances,
}

impl Ruling<'_> {
    /// Applies a `rule`, which is written at `place`, to the cells that it has `chosen`.
    fn apply(
        &mut self,
        rule: &WrittenRule,
        chosen: Vec<Address>,
        place: &Place,
        report: &mut Report,
    ) {
        let may_match_none = !chosen.is_empty() && is_switched(&rule.common);
        let variants = rule.variants(chosen, self.cells, self.reader);
        let Some(variants) = report.check_all(variants.map_err(|error| error.at(place))) else {
            return;
        };

        if variants.is_empty() && !may_match_none {
            report.add(matches_nothing("cell", place));
        }
        for variant in variants {
            self.appearances.apply(&variant.rule, &variant.cells);
        }
    }

    fn apply_legend(&mut self, keys: &BoardKeys, map: Option<&TextMap>, report: &mut Report) {
        if keys.legend().is_empty() {
            return;
        }

        let mut unexplained = cells_by_terrain(self.cells);
        for NamedValue { name, value: rule } in keys.legend() {
            let Some(terrain) = report.check(legend_character(name, &rule.common, self.cells))
            else {
                continue;
            };
            match unexplained.remove(&terrain) {
                Some(chosen) => self.apply(rule, chosen, &name.place, report),
                None => report.add(matches_nothing("character of the map", &name.place)),
            }
        }

        if let Some(map) = map {
            for terrain in unexplained.into_keys() {
                if !any_rule_mentions(keys, terrain) {
                    report.add(not_in_legend(terrain, map.place_of(terrain)));
                }
            }
        }
    }
}

/// Whether the rule's `when` tests a variable, which is a switch that may well be off.
fn is_switched(rule: &CellRule) -> bool {
    let mut names = rule.when.iter().flat_map(|condition| condition.names());
    names.any(|name| variable_name(name).is_some())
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
        .filter_map(|rule| rule.common.conditions.as_ref())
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

    let legend_rules = keys
        .legend()
        .iter()
        .map(|entry| (&entry.name.place, &entry.value));
    let cell_rules = keys.cells.iter().map(|rule| (&rule.place, &rule.value));
    for (place, written) in legend_rules.chain(cell_rules) {
        let rule = &written.common;
        if !written.is_varied()
            && rule.text.is_none()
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
