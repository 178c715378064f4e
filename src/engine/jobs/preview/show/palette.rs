//! What a board can be painted with.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::base::color::Color;
use crate::design::board::{Board, cell_rule_notation};
use crate::design::element::styled;
use crate::design::layout::Layout;
use crate::engine::jobs::preview::change::Paint;
use crate::engine::jobs::preview::scene::Scene;
use crate::input::toml::{Node, Notation};
use crate::model::cells::NO_CELL;

#[derive(Serialize)]
pub(super) struct Swatch {
    name: String,
    paint: Paint,
    /// The colour that it gives a cell, if it gives one.
    rgba: Option<[u8; 4]>,
}

pub(super) fn color_swatches(layout: &Layout) -> Vec<Swatch> {
    let swatch = |(name, color): (&String, &Color)| Swatch {
        name: name.clone(),
        paint: Paint::Fill(name.clone()),
        rgba: Some(color.rgba8()),
    };
    layout.reader.colors.iter().map(swatch).collect()
}

/// The terrains of its map, and then the styles that suit a cell.
pub(super) fn swatches_of_board(board: &Board, scene: &Scene) -> Vec<Swatch> {
    let layout = &scene.layout;
    let legend = scene
        .table(&board.name)
        .ok()
        .and_then(|table| table.keys.get("legend"));
    let mut swatches = Vec::new();

    if let Some(cells) = board.unmerged_cells().filter(|cells| cells.has_terrain()) {
        let mut unexplained: BTreeSet<char> = cells
            .iter()
            .filter_map(|cell| cells.terrain_of(cell))
            .collect();
        for entry in legend.map_or(&[][..], Node::entries) {
            let character = entry.key.chars().next().unwrap_or(NO_CELL);
            unexplained.remove(&character);
            swatches.push(terrain(
                character,
                &name_of_rule(&entry.node),
                fill_of(&entry.node, layout),
            ));
        }
        swatches.extend(
            unexplained
                .into_iter()
                .map(|character| terrain(character, "", None)),
        );
        swatches.push(terrain(NO_CELL, "no cell", None));
    }

    let suits_cell = |style: &Node| {
        let mut entries = style.entries().iter();
        let shows = ["fill", "image", "dot", "text"]
            .iter()
            .any(|key| style.get(key).is_some());
        shows && entries.all(|entry| cell_rule_notation(&entry.key).is_some())
    };
    for (name, style) in layout
        .reader
        .styles
        .iter()
        .filter(|(_, style)| suits_cell(style))
    {
        if !swatches.iter().any(|swatch| swatch.name == *name) {
            swatches.push(Swatch {
                name: name.clone(),
                paint: Paint::Style(name.clone()),
                rgba: fill_of(style, layout),
            });
        }
    }
    swatches
}

fn terrain(character: char, name: &str, rgba: Option<[u8; 4]>) -> Swatch {
    Swatch {
        name: name.to_owned(),
        paint: Paint::Terrain(character),
        rgba,
    }
}

/// The word in an entry of the legend that tells most about it.
fn name_of_rule(rule: &Node) -> String {
    let mut texts = ["style", "image", "text", "fill"]
        .into_iter()
        .filter_map(|key| rule.get(key)?.as_text());
    let text = texts
        .find(|text| !text.starts_with('#'))
        .unwrap_or_default();
    let file = text.rsplit('/').next().unwrap_or(text);
    file.split('.').next().unwrap_or(file).to_owned()
}

fn fill_of(rule: &Node, layout: &Layout) -> Option<[u8; 4]> {
    let keys = styled(rule, Notation::PLAIN, &layout.reader).ok()?;
    let color: Color = layout.reader.read(keys.get("fill")?).ok()?;
    Some(color.rgba8())
}
