//! The boxes that a row or column gives its children.

use kurbo::{Rect, Vec2};

use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::length::{Length, Size};
use crate::design::element::child::{Child, Fitting, Nature};
use crate::design::element::fragment::Drawn;
use crate::design::element::nesting::Direction;
use crate::design::element::surface::Surface;

/// One child, and where it goes.
pub(crate) struct Slot<'a> {
    pub child: &'a dyn Child,
    /// Its box, from the top left corner inside the padding.
    pub area: Rect,
    pub fitting: Fitting,
}

/// All the children that one card shows.
pub(crate) struct Arrangement<'a> {
    pub slots: Vec<Slot<'a>>,
    /// The room that they take together, which may be more than there is.
    pub size: Size,
}

impl Slot<'_> {
    /// Draws the child, with the padding's corner at `corner`.
    pub fn draw(&self, corner: Vec2, report: &mut Report) -> Option<Drawn> {
        // What only takes up the room that is left has nothing to do where none is.
        let behavior = self.child.behavior();
        let is_flat = self.area.size().min_side() < Length::TOLERANCE.mm();
        if is_flat && behavior.grows() && behavior.nature != Nature::Picture {
            return None;
        }

        let surface = Surface::inside(self.area);
        let drawn = self.child.draw(&surface, self.fitting, report)?;
        Some(drawn.moved(corner + self.area.origin().to_vec2()))
    }
}

/// The `children` that take room.
pub(super) fn shown<'a>(
    children: &'a [Box<dyn Child + 'a>],
    report: &mut Report,
) -> Vec<&'a dyn Child> {
    let children = children.iter().map(Box::as_ref);
    children.filter(|child| !child.is_blank(report)).collect()
}

/// The error for a `child` that has nothing to take its length from.
pub(super) fn lacks_length(child: &dyn Child, direction: Direction) -> Diagnostic {
    let (key, parent) = match direction {
        Direction::Across => ("width", "row"),
        Direction::Down => ("height", "column"),
    };

    let message = format!("in a {parent}, this element needs a {key}");
    let error = Diagnostic::error(Code::MissingKey, message).hint(format!(
        "add {key} = … or grow = true, or put it in a group that has one of them"
    ));
    child.origin().blame(error)
}
