//! Elements that a rule places in a cell, or on a vertex.

use super::faults::refuse;
use crate::base::diagnostics::{Report, Result};
use crate::design::element::{DrawContext, Element, Surface};
use crate::input::template::Scope;
use crate::model::frame::Frame;

/// Fails for keys that place an element on the board as a whole.
pub(crate) fn check_in_cell(element: &Element) -> Result<()> {
    refuse(&element.at, "at", "is for the board's own draw list")?;
    refuse(&element.layer, "layer", "is for the board's own draw list")
}

/// Draws `elements` with the cell's centre at the origin.
pub(super) fn draw_in_cell(
    elements: &[Element],
    surface: &Surface,
    scope: &dyn Scope,
    context: DrawContext,
    report: &mut Report,
) -> Frame {
    for element in elements {
        report.check(check_in_cell(element));
    }
    context.draw_all(elements, surface, scope, report)
}
