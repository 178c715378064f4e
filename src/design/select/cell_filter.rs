//! Finding the cells that a rule's `at` and `where` choose.

use rustc_hash::FxHashMap;

use super::addresses::Addresses;
use super::cell_conditions::Where;
use super::numbers::Numbers;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::geometry::grid::{Address, Parity};
use crate::input::toml::{Located, OneOrMany};
use crate::model::cells::{AddressSpace, Cells};

/// The cells that are `named` and meet the `conditions`, each once and in reading order. With
/// neither, that is every cell.
pub(crate) fn select_cells(
    cells: &Cells,
    named: Option<&Addresses>,
    conditions: Option<&Where>,
) -> Result<Vec<Address>> {
    let mut selected = match (named, conditions) {
        (None, None) => cells.iter().collect(),
        (Some(named), None) => named.resolve(cells)?,
        (None, Some(conditions)) => CellFilter::new(conditions, cells)?.search(),
        (Some(named), Some(conditions)) => {
            let filter = CellFilter::new(conditions, cells)?;
            filter.keep_passing(named.resolve(cells)?)
        }
    };

    selected.sort_unstable();
    selected.dedup();
    Ok(selected)
}

/// A `where` that has been checked against one board, with what it takes to test a cell quickly.
struct CellFilter<'a> {
    cells: &'a Cells,
    conditions: &'a Where,
    /// The steps from the cells that `near` names to each address that is close enough to matter.
    steps: Option<FxHashMap<Address, i32>>,
    /// The characters that `terrain` asks for.
    terrains: Option<Vec<char>>,
    /// The filter that `not` gives, which a cell must fail.
    exception: Option<Box<CellFilter<'a>>>,
}

impl<'a> CellFilter<'a> {
    /// Fails for a condition that means nothing on this board.
    fn new(conditions: &'a Where, cells: &'a Cells) -> Result<CellFilter<'a>> {
        let steps = steps_from_near(conditions, cells)?;

        if let Some(pointing) = &conditions.pointing
            && cells.source().pointing(AddressSpace::FIRST).is_none()
        {
            let message = "only triangles point up or down";
            return Err(misplaced(message, &pointing.place).hint("remove pointing"));
        }

        let terrains = match &conditions.terrain {
            Some(OneOrMany(names)) => Some(terrain_characters(names, cells)?),
            None => None,
        };
        let exception = match &conditions.not {
            Some(not) => Some(Box::new(CellFilter::new(not, cells)?)),
            None => None,
        };

        Ok(CellFilter {
            cells,
            conditions,
            steps,
            terrains,
            exception,
        })
    }

    /// The cells of the whole board that pass, in any order. A large board may have many rules, so
    /// this looks only where `near`, `row` or `column` allows a match.
    fn search(&self) -> Vec<Address> {
        let space = self.cells.address_space();

        if let Some(steps) = &self.steps {
            self.keep_passing(steps.keys().copied())
        } else if let Some(wanted) = &self.conditions.row {
            let rows = (1..=space.rows).filter(|&row| wanted.contains(row));
            self.keep_passing(rows.flat_map(|row| space.row(row)))
        } else if let Some(wanted) = &self.conditions.column {
            let columns = (1..=space.columns).filter(|&column| wanted.contains(column));
            self.keep_passing(columns.flat_map(|column| space.column(column)))
        } else {
            self.keep_passing(space.iter())
        }
    }

    /// Those of `addresses` where the board has a cell that passes.
    fn keep_passing(&self, addresses: impl IntoIterator<Item = Address>) -> Vec<Address> {
        addresses
            .into_iter()
            .filter(|&cell| self.cells.has(cell) && self.passes(cell))
            .collect()
    }

    fn passes(&self, cell: Address) -> bool {
        self.matches_address(cell)
            && self.matches_ring(cell)
            && self.matches_distance(cell)
            && self.matches_terrain(cell)
            && self.matches_pointing(cell)
            && self.matches_outer(cell)
            && !self.is_exception(cell)
    }

    fn matches_address(&self, cell: Address) -> bool {
        let Where {
            row,
            column,
            parity,
            ..
        } = self.conditions;

        allows(row.as_ref(), cell.row)
            && allows(column.as_ref(), cell.column)
            && parity.is_none_or(|parity| parity == Parity::of(cell.row + cell.column))
    }

    fn matches_ring(&self, cell: Address) -> bool {
        let Some(wanted) = &self.conditions.ring else {
            return true;
        };
        let ring = self.cells.ring_of(cell);
        ring.is_some_and(|ring| wanted.contains(ring))
    }

    fn matches_distance(&self, cell: Address) -> bool {
        let Some(steps) = &self.steps else {
            return true;
        };
        let wanted = self.conditions.distance.as_deref();
        steps.get(&cell).is_some_and(|&steps| allows(wanted, steps))
    }

    fn matches_terrain(&self, cell: Address) -> bool {
        let Some(wanted) = &self.terrains else {
            return true;
        };
        let terrain = self.cells.terrain_of(cell);
        terrain.is_some_and(|terrain| wanted.contains(&terrain))
    }

    fn matches_pointing(&self, cell: Address) -> bool {
        let Some(wanted) = &self.conditions.pointing else {
            return true;
        };
        self.cells.source().pointing(cell) == Some(wanted.value)
    }

    fn matches_outer(&self, cell: Address) -> bool {
        let Some(wanted) = self.conditions.outer else {
            return true;
        };
        self.cells.source().is_outer(cell) == wanted
    }

    fn is_exception(&self, cell: Address) -> bool {
        self.exception.as_ref().is_some_and(|not| not.passes(cell))
    }
}

/// A set that is not given allows every number.
fn allows(wanted: Option<&Numbers>, number: i32) -> bool {
    wanted.is_none_or(|wanted| wanted.contains(number))
}

/// The steps from the cells of `near`, as far as `distance` can ask.
fn steps_from_near(conditions: &Where, cells: &Cells) -> Result<Option<FxHashMap<Address, i32>>> {
    let Some(near) = &conditions.near else {
        if let Some(distance) = &conditions.distance {
            let message = "distance needs a cell to measure from";
            return Err(misplaced(message, &distance.place).hint("add near = \"D4\""));
        }
        return Ok(None);
    };

    let max_steps = match &conditions.distance {
        Some(distance) => distance.upper_bound(),
        None => 1,
    };
    let starts = near.resolve(cells)?;
    Ok(Some(cells.steps_from(starts, max_steps)))
}

fn terrain_characters(names: &[Located<String>], cells: &Cells) -> Result<Vec<char>> {
    let mut characters = Vec::new();

    for name in names {
        if !cells.has_terrain() {
            return Err(misplaced("terrain needs a map", &name.place).hint("add map or map-file"));
        }

        let Ok(character) = name.parse::<char>() else {
            let message = "a terrain is one character of the map";
            return Err(misplaced(message, &name.place).hint("list several as [\"f\", \"h\"]"));
        };
        characters.push(character);
    }

    Ok(characters)
}

fn misplaced(message: &str, place: &Place) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, message).at(place)
}
