//! The colours of the cells.

use kurbo::BezPath;
use rustc_hash::FxHashMap;

use super::cells::RuledCells;
use super::tints::Tints;
use crate::base::color::Color;
use crate::geometry::grid::Address;
use crate::model::frame::Item;

/// All the cells of one colour.
struct Patch {
    color: Color,
    path: BezPath,
}

/// Fills the `visible` cells. Those that no rule gives a fill take the board's `tints`.
///
/// There is one shape for each colour, so that no seam shows between cells of that colour.
pub(super) fn draw_fills(visible: &[Address], ruled: &RuledCells, tints: &Tints) -> Vec<Item> {
    let source = ruled.cells.source();
    let mut patches = FxHashMap::default();

    for &cell in visible {
        let own = ruled.appearances.of(cell).rule.fill;
        let Some(color) = own.or_else(|| tints.of(cell, &ruled.cells)) else {
            continue;
        };

        if color.is_visible() {
            let patch = patches.entry(color.bits()).or_insert_with(|| Patch {
                color,
                path: BezPath::new(),
            });
            source.trace(cell, &mut patch.path);
        }
    }

    // The order must not depend on which cells are visible, or sheets would differ where they meet.
    let mut patches: Vec<Patch> = patches.into_values().collect();
    patches.sort_by_key(|patch| patch.color.bits());
    patches
        .into_iter()
        .map(|patch| Item::filled(patch.path, patch.color))
        .collect()
}
