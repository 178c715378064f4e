//! The board's own `fill`: one colour, or a list in which no two neighbours match.

use super::appearance::Appearances;
use super::faults::too_few_fills;
use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::geometry::coloring::color_apart;
use crate::geometry::grid::Address;
use crate::input::toml::{Located, OneOrMany};
use crate::model::cells::{Arrangement, Cells, PerCell};

/// Advice on a list that is too short looks no further than this many colours.
const MOST_ADVISED: usize = 12;

/// The colours of the cells that no rule gives one.
#[derive(Default)]
pub(super) struct Tints {
    colors: Vec<Color>,
    /// Each cell's position in that list. A lattice has a formula for it.
    choices: Option<PerCell<usize>>,
}

impl Tints {
    pub fn new(
        fill: &Located<OneOrMany<Color>>,
        cells: &Cells,
        appearances: &Appearances,
    ) -> Result<Tints> {
        let colors = fill.to_vec();
        if cells.lattice().is_some() || colors.len() < 2 {
            return Ok(Tints {
                colors,
                choices: None,
            });
        }

        // All cells count at first, so that a rule for one of them leaves the others as they were.
        let mut chosen: Vec<Address> = cells.iter().collect();
        let mut found = color_apart(&neighbors_among(&chosen, cells), colors.len());
        if found.is_none() {
            chosen.retain(|&cell| appearances.of(cell).rule.fill.is_none());
            found = color_apart(&neighbors_among(&chosen, cells), colors.len());
        }

        let Some(found) = found else {
            let neighbors = neighbors_among(&chosen, cells);
            let is_enough =
                |&count: &usize| count >= MOST_ADVISED || color_apart(&neighbors, count).is_some();
            let needed = (colors.len() + 1..).find(is_enough).unwrap_or(MOST_ADVISED);
            return Err(too_few_fills(needed, &fill.place));
        };

        let mut choices = PerCell::filled(cells.address_space(), 0);
        for (cell, choice) in chosen.into_iter().zip(found) {
            choices.set(cell, choice);
        }
        Ok(Tints {
            colors,
            choices: Some(choices),
        })
    }

    pub fn of(&self, cell: Address, cells: &Cells) -> Option<Color> {
        let choice = match (&self.choices, cells.lattice()) {
            _ if self.colors.is_empty() => return None,
            (Some(choices), _) => choices.get(cell)?,
            (None, Some(grid)) => grid.tint(cell, self.colors.len()),
            (None, None) => 0,
        };
        Some(self.colors[choice])
    }
}

/// For each of the `chosen` cells, the positions of its neighbours in that list. A link counts only
/// between places, which have no other neighbours.
fn neighbors_among(chosen: &[Address], cells: &Cells) -> Vec<Vec<usize>> {
    let neighbors_of = |&cell: &Address| {
        let mut adjacent = Vec::new();
        if cells.arrangement() == Arrangement::Places {
            adjacent = cells.neighbors(cell);
        } else {
            cells.source().add_adjacent(cell, &mut adjacent);
        }
        adjacent
            .iter()
            .filter_map(|other| chosen.binary_search(other).ok())
            .collect()
    };
    chosen.iter().map(neighbors_of).collect()
}
