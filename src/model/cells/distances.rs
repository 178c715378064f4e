//! Counting steps between cells: from chosen ones, and from the middle of the board.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{AddressSpace, PerCell};
use super::source::CellSource;
use crate::geometry::grid::Address;

/// The steps to each address from the nearest of `starts`, as far as `max_steps`. Holes in the
/// board are no obstacle, and their addresses are counted too.
pub(super) fn steps_from(
    space: AddressSpace,
    add_adjacent: impl Fn(Address, &mut Vec<Address>),
    starts: Vec<Address>,
    max_steps: i32,
) -> FxHashMap<Address, i32> {
    let mut steps: FxHashMap<Address, i32> = starts.iter().map(|&cell| (cell, 0)).collect();
    let mut queue = VecDeque::from(starts);
    let mut adjacent = Vec::new();

    while let Some(cell) = queue.pop_front() {
        let next_step = steps[&cell] + 1;
        if next_step > max_steps {
            break;
        }

        add_adjacent(cell, &mut adjacent);
        for other in adjacent.drain(..) {
            if space.contains(other)
                && let Entry::Vacant(entry) = steps.entry(other)
            {
                entry.insert(next_step);
                queue.push_back(other);
            }
        }
    }

    steps
}

/// The ring of each address. The cells that are deepest inside the board are ring 0.
pub(super) fn measure_rings(source: &dyn CellSource) -> PerCell<i32> {
    let depths = measure_depths(source);
    let deepest = depths.values().max().unwrap_or(0);
    depths.map(|depth| deepest - depth)
}

/// The depth of an address that the peeling has not come to.
const UNREACHED: i32 = -1;

/// Peels the board from its outer edge inward, across any holes. The first layer has depth 0.
fn measure_depths(source: &dyn CellSource) -> PerCell<i32> {
    let mut depths = PerCell::filled(source.address_space(), UNREACHED);
    let mut queue: VecDeque<_> = rim(source).into_iter().map(|cell| (cell, 0)).collect();
    let mut seen_from_outside = FxHashSet::default();
    let mut touching = Vec::new();

    while let Some((cell, depth)) = queue.pop_front() {
        if depths.get(cell) != Some(UNREACHED) {
            continue;
        }
        depths.set(cell, depth);

        // Crossing the empty space outside the board adds no depth.
        let is_outside = depth == 0 && !source.has(cell);

        source.add_touching(cell, &mut touching);
        for other in touching.drain(..) {
            if depths.get(other) != Some(UNREACHED) {
                continue;
            }
            if !is_outside {
                queue.push_back((other, depth + 1));
            } else if seen_from_outside.insert(other) {
                queue.push_front((other, 0));
            }
        }
    }

    depths
}

/// The addresses that touch one beyond the board's rows and columns.
fn rim(source: &dyn CellSource) -> Vec<Address> {
    let space = source.address_space();
    let mut rim = Vec::new();
    let mut touching = Vec::new();

    for cell in space.iter() {
        touching.clear();
        source.add_touching(cell, &mut touching);
        if touching.iter().any(|&other| !space.contains(other)) {
            rim.push(cell);
        }
    }

    rim
}
