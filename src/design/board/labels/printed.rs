//! From the keys of `labels` to what is printed.

use super::border::draw_along;
use super::in_cells::CellLabels;
use super::keys::{Labels, Position};
use super::typeset::TypesetNames;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::design::element::DrawContext;
use crate::model::cells::Cells;
use crate::model::frame::SpatialIndex;

/// A board's labels, in whichever of the two places they go.
#[derive(Default)]
pub(crate) struct PrintedLabels {
    /// Labels in the cells can be very many, so they are drawn page by page.
    pub in_cells: Option<CellLabels>,
    pub on_border: SpatialIndex,
}

impl PrintedLabels {
    pub fn new(
        labels: &Labels,
        cells: &Cells,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<PrintedLabels> {
        let mut printed = PrintedLabels::default();
        let position = labels.keys.position;
        let naming = match cells.naming() {
            Some(naming) if position != Position::Hidden => naming,
            _ => return Ok(printed),
        };
        let names = TypesetNames::new(naming, labels, cells, context, report)?;

        if position == Position::Border {
            for &side in labels.sides() {
                draw_along(side, &names, cells, &mut printed.on_border)
                    .map_err(|error| error.at(&labels.place))?;
            }
            return Ok(printed);
        }

        if !names.widest_label().fits(cells.cell_size().width) {
            report.add(wider_than_cells(&labels.place));
        }
        printed.in_cells = Some(CellLabels::new(names, position, cells));
        Ok(printed)
    }
}

fn wider_than_cells(place: &Place) -> Diagnostic {
    Diagnostic::warning(Code::Overflow, "the labels are wider than their cells")
        .at(place)
        .hint("lower their font-size")
}
