//! Elements that a rule places in a cell, or on a vertex.

use crate::base::diagnostics::Report;
use crate::design::element::{DrawContext, Element, Surface};
use crate::input::template::Scope;
use crate::model::frame::Frame;

/// Draws `elements` with the cell's centre at the origin.
pub(super) fn draw_in_cell(
    elements: &[Element],
    surface: &Surface,
    scope: &dyn Scope,
    context: DrawContext,
    report: &mut Report,
) -> Frame {
    for element in elements {
        report.check(element.check_in_cell());
    }
    context.draw_all(elements, surface, scope, report)
}
