//! The edges of cells that lie on no lattice.

use kurbo::ParamCurve;

use super::rule::{EdgeRule, not_neighbors};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::design::board::directions::Directions;
use crate::design::select::{Addresses, select_cells};
use crate::geometry::grid::Compass;
use crate::input::toml::Located;
use crate::model::cells::{CellBorder, Cells};

/// The borders that `rule` chooses. A border may be in the list twice.
pub(super) fn select_borders<'a>(rule: &EdgeRule, cells: &'a Cells) -> Result<Vec<CellBorder<'a>>> {
    if rule.through.is_some() {
        let message = "only hexes, squares and triangles have corners to run through";
        let error = Diagnostic::error(Code::MisplacedKey, message);
        return Err(error.hint("name the cells on both sides, with between"));
    }

    let mut borders = Vec::new();
    for pair in rule.between.as_deref().unwrap_or_default() {
        borders.extend(borders_between(pair, cells)?);
    }
    if !rule.chooses_cells()? {
        return Ok(borders);
    }

    let sides = Directions::new(rule.sides.as_ref());
    let selected = select_cells(cells, rule.at.as_ref(), rule.conditions.as_ref())?;
    for border in selected
        .iter()
        .flat_map(|&cell| cells.source().borders(cell))
    {
        let is_inside_outline = rule.outline && selected.binary_search(&border.beyond).is_ok();
        let is_on_side =
            rule.sides.is_none() || facing(border).is_some_and(|way| sides.includes(way));
        if is_on_side && !is_inside_outline {
            borders.push(border);
        }
    }
    Ok(borders)
}

fn borders_between<'a>(pair: &Located<Addresses>, cells: &'a Cells) -> Result<Vec<CellBorder<'a>>> {
    let [first, second] = pair.resolve(cells)?[..] else {
        return Err(not_neighbors(&pair.place));
    };

    let mut borders = cells.source().borders(first);
    borders.retain(|border| border.beyond == second);
    if borders.is_empty() {
        return Err(not_neighbors(&pair.place));
    }
    Ok(borders)
}

/// The way that a border faces on the whole. One that runs all the way round faces none.
fn facing(border: CellBorder) -> Option<Compass> {
    let line = border.clockwise();
    let along = line.segments().last()?.end() - line.segments().next()?.start();
    (along.length() > Length::TOLERANCE.mm()).then(|| Compass::of(-along.normalize().turn_90()))
}
