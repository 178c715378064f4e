//! The other components that change with the fitted board.

use crate::base::length::Size;
use crate::design::board::Board;
use crate::design::component::Component;
use crate::design::layout::{Layout, boards_shown_on};

/// A component that follows the fitted board. If it keeps its measures, it has a picture of a board.
pub(crate) struct ChangedComponent {
    pub name: String,
    pub before: Measures,
    pub after: Measures,
}

/// All that a fit can change in a component.
#[derive(PartialEq)]
pub(crate) struct Measures {
    pub size: Size,
    pub cells: Option<CellMeasures>,
}

/// The number and size of a board's cells.
#[derive(PartialEq)]
pub(crate) struct CellMeasures {
    pub count: usize,
    pub size: Size,
}

impl Measures {
    fn of(component: &Component) -> Measures {
        let cells = component.as_board().and_then(Board::cells);

        Measures {
            size: component.size(),
            cells: cells.map(|cells| CellMeasures {
                count: cells.count(),
                size: cells.cell_size(),
            }),
        }
    }
}

/// The components that differ between two readings of a layout, but for the fitted board itself.
pub(super) fn changed_components(
    layout: &Layout,
    fitted: &Layout,
    board_name: &str,
) -> Vec<ChangedComponent> {
    let pairs = || layout.components().iter().zip(fitted.components());
    let resized: Vec<&str> = pairs()
        .filter(|(earlier, later)| Measures::of(earlier) != Measures::of(later))
        .map(|(earlier, _)| &**earlier.name())
        .collect();
    if resized.is_empty() {
        return Vec::new();
    }

    let is_resized = |name: &str| resized.contains(&name);
    let follows = |component: &Component| {
        let shown = || boards_shown_on(component, layout);
        is_resized(component.name()) || shown().iter().any(|name| is_resized(name))
    };

    pairs()
        .filter(|(earlier, _)| **earlier.name() != *board_name && follows(earlier))
        .map(|(earlier, later)| ChangedComponent {
            name: earlier.name().to_string(),
            before: Measures::of(earlier),
            after: Measures::of(later),
        })
        .collect()
}
