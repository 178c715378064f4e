//! A polar board: rings of sectors.

use super::ground::laid_anywhere;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, counted};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::board::faults::board_needs;
use crate::design::board::keys::BoardKeys;
use crate::geometry::spaces::{Ring, polar};
use crate::model::cells::FreeGrid;

pub(crate) fn polar_board(keys: &BoardKeys) -> Result<FreeGrid> {
    let Some(written) = keys.rings.as_ref().filter(|rings| !rings.is_empty()) else {
        return Err(board_needs(
            "rings",
            "rings = [1, 8, 16], the sectors in each from the centre",
        ));
    };

    let sectors: Vec<usize> = written.iter().map(|count| count.get() as usize).collect();
    check_limits(&sectors).map_err(|error| error.at(&written.place))?;

    let rings = sectors.iter().zip(depths(keys, sectors.len())?);
    let rings: Vec<Ring> = rings
        .map(|(&sectors, depth)| Ring { sectors, depth })
        .collect();
    let hole = keys.hole.unwrap_or_default().length();
    let spaces = polar(&rings, hole, keys.start_angle.unwrap_or(0.0) % 360.0);

    let (spaces, ground) = laid_anywhere(spaces, keys)?;
    Ok(FreeGrid::polar(spaces, &sectors, ground))
}

fn check_limits(sectors: &[usize]) -> Result<()> {
    limits::OWN_CELLS.check(sectors.iter().sum::<usize>(), "this board")?;

    // Every ring has as many addresses as the one with the most sectors.
    let most = sectors.iter().max().copied().unwrap_or(0);
    limits::CELLS.check(sectors.len() * most, &format!("{} × {most}", sectors.len()))
}

/// The depth of each of `count` rings.
fn depths(keys: &BoardKeys, count: usize) -> Result<Vec<Length>> {
    let Some(heights) = &keys.cell_heights else {
        return Err(board_needs(
            "the depth of its rings",
            "cell-height = \"30mm\"",
        ));
    };

    match heights[..] {
        [only] => Ok(vec![only.length(); count]),
        _ if heights.len() == count => Ok(heights.iter().map(|one| one.length()).collect()),
        _ => Err(other_count(heights.len(), count, &heights.place)),
    }
}

fn other_count(depths: usize, rings: usize, place: &Place) -> Diagnostic {
    let message = format!(
        "this is {} for {}",
        counted(depths, "depth"),
        counted(rings, "ring")
    );
    Diagnostic::error(Code::ShortList, message)
        .at(place)
        .hint("give one for each ring, or one for all")
}
