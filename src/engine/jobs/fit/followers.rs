//! The other components that change with the fitted board.

use crate::base::length::Size;
use crate::design::board::Board;
use crate::design::component::Component;
use crate::design::layout::Layout;

/// A component that follows the fitted board.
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
    let mut changed = Vec::new();

    for (earlier, later) in layout.components().iter().zip(fitted.components()) {
        let component = ChangedComponent {
            name: earlier.name().to_string(),
            before: Measures::of(earlier),
            after: Measures::of(later),
        };
        if component.name != board_name && component.before != component.after {
            changed.push(component);
        }
    }

    changed
}
