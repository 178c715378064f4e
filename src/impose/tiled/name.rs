//! The parts of a sheet that are still there when it is joined, and so can hold its name.
//!
//! A sheet with straight seams is cut only where it meets the sheets before it, so its other margins
//! stay. One that is cut out all round needs a tab.

use kurbo::Rect;

use super::sheet::TileSheet;
use crate::geometry::grid::RectSide::{self, Bottom, Left, Right, Top};

/// Of sides that are as good as each other, the earlier one in this list is taken.
const SIDES: [RectSide; 4] = [Bottom, Right, Top, Left];

/// How well a margin suits the name, from the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Suitability {
    /// The next sheet hides it, or it goes with the board's outer edge.
    StaysToTheEnd,
    /// It has to be cut off before the board is finished.
    StaysUntilJoined,
    /// A tab here lies on top of a sheet that is already in place.
    InTheWay,
}

/// The sides of `sheet` on which its name can last, with the best first. There are none if it is
/// joined to nothing.
pub(super) fn lasting_sides(sheet: &TileSheet) -> Vec<RectSide> {
    if !sheet.needs_assembly() {
        return Vec::new();
    }

    let mut sides = SIDES.to_vec();
    if !sheet.tile.follows_cells() {
        sides.retain(|&side| !sheet.faces_earlier_sheet(side));
    }

    sides.sort_by_key(|&side| suitability(sheet, side));
    sides
}

fn suitability(sheet: &TileSheet, side: RectSide) -> Suitability {
    if sheet.faces_earlier_sheet(side) {
        return Suitability::InTheWay;
    }

    // A glue strip without a neighbour is for a blank sheet that was left out, so nothing hides it.
    let has_neighbor = sheet.tile.neighbors_on(side).next().is_some();
    if has_neighbor == sheet.has_glue_strip(side) {
        Suitability::StaysToTheEnd
    } else {
        Suitability::StaysUntilJoined
    }
}

/// What is left of a sheet with straight seams when it is ready to be joined. Each cut runs right
/// across the paper, and so takes the ends of two other margins with it.
pub(super) fn paper_after_cutting(sheet: &TileSheet) -> Rect {
    let mut trim = sheet.tile.trim + sheet.offset;
    let mut left_over = sheet.tile.paper.rect();

    for side in RectSide::ALL {
        if sheet.faces_earlier_sheet(side) {
            *side.coordinate(&mut left_over) = *side.coordinate(&mut trim);
        }
    }
    left_over
}
