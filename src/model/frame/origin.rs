//! Which element of the layout has drawn something, for messages to point at.

use std::sync::Arc;

use crate::base::diagnostics::{Diagnostic, Place};

/// Where an element is written.
pub(crate) struct ElementOrigin {
    pub place: Place,
    /// If the element belongs to a part, the use of that part.
    pub part_use: Option<Arc<PartUse>>,
}

/// One element of the kind "part".
pub(crate) struct PartUse {
    /// The name of the part that it places.
    pub name: String,
    /// Where the element is written.
    pub place: Place,
    /// If the element itself belongs to a part, the use of that one.
    pub outer: Option<Arc<PartUse>>,
}

impl ElementOrigin {
    /// The origin of what is written at `place`, outside any part.
    pub fn at(place: &Place) -> Arc<ElementOrigin> {
        Arc::new(ElementOrigin {
            place: place.clone(),
            part_use: None,
        })
    }

    /// The uses of parts that the element is in, from the innermost outward.
    pub fn part_uses(&self) -> impl Iterator<Item = &PartUse> {
        std::iter::successors(self.part_use.as_deref(), |inner| inner.outer.as_deref())
    }

    /// Points `diagnostic` at the element, and names the parts that the element is in.
    pub fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        let mut diagnostic = diagnostic.at(&self.place);
        diagnostic.whereabouts_mut().name_element(&self.place);

        for PartUse { name, place, .. } in self.part_uses() {
            let note = format!("in the part \"{name}\", which is placed at {place}");
            if !diagnostic.notes().any(|told| told == note) {
                diagnostic = diagnostic.note(note);
            }
        }
        diagnostic
    }
}
