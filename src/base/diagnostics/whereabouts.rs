//! Where a problem shows, as opposed to where its cause is written.

use std::sync::Arc;

use super::place::Place;

/// The pieces and the element that have a problem, as far as they are known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Whereabouts {
    pub pieces: Vec<PieceName>,
    /// Where the element is written.
    pub element: Option<Place>,
}

/// The pieces of one row of data, or all those of a component.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PieceName {
    pub component: Arc<str>,
    /// The row's position in its table, from 1.
    pub row: Option<usize>,
}

impl Whereabouts {
    /// Names the element, unless one inside it is known to be at fault.
    pub fn name_element(&mut self, place: &Place) {
        self.element.get_or_insert_with(|| place.clone());
    }

    /// Names the piece, unless any are known already.
    pub fn name_piece(&mut self, component: &Arc<str>, row: Option<usize>) {
        if self.pieces.is_empty() {
            let component = component.clone();
            self.pieces.push(PieceName { component, row });
        }
    }
}
