//! Elements that a rule places in a cell, or on a vertex.

use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::design::element::{DrawContext, Element, Surface};
use crate::geometry::grid::Address;
use crate::input::template::Scope;
use crate::model::cells::Cells;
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

/// The text that does not fit in one drawing of a cell, which many cells may share.
pub(super) struct Overflows(Vec<Diagnostic>);

impl Overflows {
    /// Keeps the overflows among what was `found`, and passes the rest on to `report`.
    pub fn set_apart(found: Report, report: &mut Report) -> Overflows {
        let mut overflows = Vec::new();
        for diagnostic in found.into_vec() {
            if diagnostic.kind() == Code::Overflow {
                overflows.push(diagnostic);
            } else {
                report.add(diagnostic);
            }
        }
        Overflows(overflows)
    }

    /// Reports them for one `cell` that shows the drawing.
    pub fn report_in(&self, cell: Address, cells: &Cells, report: &mut Report) {
        for overflow in &self.0 {
            report.add(overflow.clone().note(in_cell_note(cell, cells)));
        }
    }
}

/// The note that says which cell a message is about.
pub(super) fn in_cell_note(cell: Address, cells: &Cells) -> String {
    match cells.unique_label(cell) {
        Some(label) => format!("in cell \"{label}\""),
        None => format!("in cell [{}, {}]", cell.row, cell.column),
    }
}
