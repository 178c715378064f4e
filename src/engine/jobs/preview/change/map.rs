//! Painting a board in its text map. A colour that the legend lacks gets a character of its own.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::paint::Paint;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::board::Board;
use crate::design::select::TextMap;
use crate::engine::jobs::edit::{LayoutText, cannot_edit};
use crate::engine::jobs::preview::scene::{Scene, gone, path_of_key};
use crate::engine::jobs::preview::slot::given_on_command_line;
use crate::engine::jobs::preview::working_copy::{Revision, read_text};
use crate::geometry::grid::Address;
use crate::input::toml::{Entry, KeyPath, Node};
use crate::model::cells::{Cells, NO_CELL};

/// The characters that a new entry of the legend may get, after the letters of its own name.
const SPARE_CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789+*=%&@$";

/// Gives the layout, and the map's own file if it has one.
pub(super) fn paint_map(
    map: &TextMap,
    board: &Board,
    painted: &BTreeSet<Address>,
    paint: &Paint,
    scene: &Scene,
) -> Result<(LayoutText, Vec<Revision>)> {
    let cells = board.unmerged_cells().ok_or_else(|| gone("these cells"))?;
    let legend = Legend::of(board, cells, scene)?;
    let known = legend.character_for(paint)?;
    let character = known
        .or_else(|| legend.spare_character(paint))
        .ok_or_else(legend_is_full)?;

    let after = with_character(map, cells, painted, character)?;
    let place = map.place();
    let (mut text, revisions) = match place.file() {
        Some(file) if Some(file) != scene.layout.written.place.file() => {
            let revision = Revision {
                path: PathBuf::from(file),
                before: place.whole_text().into(),
                after: after.into(),
            };
            (LayoutText::parse(scene.text())?, vec![revision])
        }
        _ => (LayoutText::parse(&after)?, Vec::new()),
    };

    let mut in_use = terrains(cells, |cell| !painted.contains(&cell));
    if known.is_none() {
        legend.add(character, paint, &in_use, &mut text)?;
    }
    in_use.insert(character);
    legend.remove_idle_additions(&in_use, &mut text, scene);
    Ok((text, revisions))
}

/// The text of the map's file, with `character` for each of the `painted` cells.
fn with_character(
    map: &TextMap,
    cells: &Cells,
    painted: &BTreeSet<Address>,
    character: char,
) -> Result<String> {
    let old = map.place().whole_text();
    let mut new = String::with_capacity(old.len());
    let mut copied = 0;

    for row in painted.iter().map(|cell| cell.row).collect::<BTreeSet<_>>() {
        let in_map = cells
            .address_space()
            .row(row)
            .filter(|&cell| cells.source().in_shape(cell));
        for (cell, range) in in_map.zip(map.ranges_in_row(row).ok_or_else(cannot_edit)?) {
            if painted.contains(&cell) && cells.terrain_of(cell) != Some(character) {
                new += old.get(copied..range.start).ok_or_else(cannot_edit)?;
                new.push(character);
                copied = range.end;
            }
        }
    }
    Ok(new + &old[copied..])
}

/// The characters that the map has for the cells which are `wanted`.
fn terrains(cells: &Cells, wanted: impl Fn(Address) -> bool) -> BTreeSet<char> {
    let chosen = cells.address_space().iter().filter(|&cell| wanted(cell));
    let characters = chosen.filter_map(|cell| cells.terrain_of(cell));
    characters
        .filter(|&character| character != NO_CELL)
        .collect()
}

/// What the characters of one board's map stand for.
struct Legend<'a> {
    entries: &'a [Entry],
    /// Where new entries go. That is beside the map, for all the boards that share it.
    path: KeyPath,
    in_map: BTreeSet<char>,
}

impl<'a> Legend<'a> {
    fn of(board: &Board, cells: &Cells, scene: &'a Scene) -> Result<Legend<'a>> {
        let keys = &scene.table(&board.name)?.keys;
        let map_key = ["map", "map-file"]
            .into_iter()
            .find_map(|key| path_of_key(key, keys.get(key)?, &scene.tables, &scene.layout.written));
        let owner = map_key.and_then(|path| Some(path.split_last()?.0));

        Ok(Legend {
            entries: keys.get("legend").map_or(&[], Node::entries),
            path: owner
                .ok_or_else(|| given_on_command_line("the map"))?
                .key("legend"),
            in_map: terrains(cells, |_| true),
        })
    }

    fn characters(&self) -> impl Iterator<Item = (char, &Entry)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry.key.chars().next()?, entry)))
    }

    fn has(&self, character: char) -> bool {
        self.in_map.contains(&character) || self.characters().any(|(known, _)| known == character)
    }

    /// The character that stands for `paint`, if any does yet.
    fn character_for(&self, paint: &Paint) -> Result<Option<char>> {
        if let &Paint::Terrain(character) = paint {
            let is_known = character == NO_CELL || self.has(character);
            return is_known
                .then_some(Some(character))
                .ok_or_else(|| gone("this terrain"));
        }
        let mut explained = self.characters();
        let found =
            explained.find(|(_, entry)| Paint::of_rule(&entry.node).as_ref() == Some(paint));
        Ok(found.map(|(character, _)| character))
    }

    fn spare_character(&self, paint: &Paint) -> Option<char> {
        let name = match paint {
            Paint::Fill(name) | Paint::Style(name) if !name.starts_with('#') => name,
            Paint::Eraser => "_",
            _ => "",
        };
        let own = name
            .chars()
            .filter(|&c| c.is_ascii_alphabetic() || c == '_');
        let mut candidates = own.chain(SPARE_CHARACTERS.chars());
        candidates.find(|c| !self.has(c.to_ascii_lowercase()) && !self.has(c.to_ascii_uppercase()))
    }

    /// A legend must explain every character, so a first entry brings plain ones for those `in_use`.
    fn add(
        &self,
        character: char,
        paint: &Paint,
        in_use: &BTreeSet<char>,
        text: &mut LayoutText,
    ) -> Result<()> {
        for other in in_use.iter().filter(|_| self.entries.is_empty()) {
            text.put(
                &self.path.key(&other.to_string()),
                Paint::Eraser.keys().into(),
            )?;
        }
        text.put(&self.path.key(&character.to_string()), paint.keys().into())
    }

    /// Removes the entries that painting has added since the last save, and then painted out again.
    fn remove_idle_additions(&self, in_use: &BTreeSet<char>, text: &mut LayoutText, scene: &Scene) {
        let on_disk = scene.origin.world.afresh().with_unsaved(Default::default());
        let saved = read_text(&scene.origin.path, &on_disk).unwrap_or(scene.text().into());

        for (_, entry) in self
            .characters()
            .filter(|(character, _)| !in_use.contains(character))
        {
            let ranges = entry
                .place
                .range_in_file()
                .zip(entry.node.place.range_in_file());
            let written = ranges.and_then(|(key, value)| scene.text().get(key.start..value.end));
            if written.is_some_and(|written| !saved.contains(written)) {
                text.remove(&self.path.key(&entry.key));
            }
        }
    }
}

fn legend_is_full() -> Diagnostic {
    Diagnostic::error(
        Code::BadLegend,
        "the legend has no letter or digit left for another colour",
    )
    .hint("add the colour to the legend yourself, under any other character")
}
