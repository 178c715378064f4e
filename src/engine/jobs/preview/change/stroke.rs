//! One stroke of the brush or the eraser, or one use of the bucket.

use std::collections::BTreeSet;

use super::map::paint_map;
use super::outcome::{Change, revision_of_layout};
use super::paint::Paint;
use super::rules::{BoardRules, paint_rules};
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Result, counted};
use crate::design::board::Board;
use crate::engine::jobs::edit::LayoutText;
use crate::engine::jobs::preview::scene::{Scene, gone};
use crate::geometry::grid::Address;
use crate::model::cells::Cells;

pub(super) fn paint(
    board: &Board,
    mut painted: BTreeSet<Address>,
    paint: &Paint,
    is_bucket: bool,
    scene: &Scene,
) -> Result<Change> {
    let cells = board.unmerged_cells().ok_or_else(|| gone("these cells"))?;
    if painted.is_empty() || !painted.iter().all(|&cell| cells.has_place_for(cell)) {
        return Err(gone("these cells"));
    }
    if is_bucket {
        flood(&mut painted, cells, board);
    }

    let (mut text, mut revisions) = match board.map() {
        Some(map) => paint_map(map, board, &painted, paint, scene)?,
        None => (LayoutText::parse(scene.text())?, Vec::new()),
    };
    // A rule for a cell of a map would hide its new terrain. Merged cells have no rules of their own.
    if board
        .cells()
        .is_some_and(|own| own.arrangement() == cells.arrangement())
    {
        let rules = BoardRules::of(&board.name, &scene.tables, &scene.layout)?;
        paint_rules(&rules, cells, &painted, paint, &mut text)?;
    }
    revisions.push(revision_of_layout(&text, scene));

    let is_idle = revisions
        .iter()
        .all(|revision| revision.before == revision.after);
    if is_idle
        && *paint == Paint::Eraser
        && board.map().is_none()
        && painted.iter().any(|&cell| board.ruled_fill(cell).is_some())
    {
        return Err(not_painted());
    }
    let verb = if *paint == Paint::Eraser {
        "erase"
    } else {
        "paint"
    };
    Ok(Change::new(
        format!("{verb} {}", counted(painted.len(), "cell")),
        revisions,
    ))
}

/// Adds all the cells that can be reached through ones of the same terrain, or else the same colour.
fn flood(reached: &mut BTreeSet<Address>, cells: &Cells, board: &Board) {
    let look = |cell| match cells.terrain_of(cell) {
        Some(terrain) => (Some(terrain), None),
        None => (None, board.ruled_fill(cell).map(Color::bits)),
    };

    let mut frontier: Vec<Address> = reached.iter().copied().collect();
    while let Some(cell) = frontier.pop() {
        let mut adjacent = cells.neighbors(cell);
        cells.source().add_adjacent(cell, &mut adjacent);
        for other in adjacent {
            if cells.has_place_for(other) && look(other) == look(cell) && reached.insert(other) {
                frontier.push(other);
            }
        }
    }
}

fn not_painted() -> Diagnostic {
    let message = "this colour comes from a rule that does more than paint these cells";
    Diagnostic::error(Code::NoMatch, message)
        .hint("paint over it, or change that rule in the layout")
}
