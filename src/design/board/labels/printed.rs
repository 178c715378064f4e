//! From the keys of `labels` to what is printed.

use super::border::draw_along;
use super::in_cells::CellLabels;
use super::keys::Labels;
use super::names::Names;
use super::place_names::draw_place_names;
use super::region_names::draw_region_names;
use super::typeset::TypesetNames;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::design::board::appearance::Appearances;
use crate::design::board::label_position::Position;
use crate::design::element::DrawContext;
use crate::geometry::grid::Address;
use crate::geometry::plane::Band;
use crate::model::cells::{Arrangement, Cells};
use crate::model::frame::SpatialIndex;

/// A board's labels, wherever they go.
#[derive(Default)]
pub(crate) struct PrintedLabels {
    /// Labels in the cells can be very many, so they are drawn page by page.
    pub in_cells: Option<CellLabels>,
    /// Those along the border, and the names of places and regions.
    pub placed: SpatialIndex,
    /// Whether a region that has a text shows its name too.
    pub has_names_over_text: bool,
}

/// Makes the [`PrintedLabels`] of one board.
pub(crate) struct LabelPrinter<'a> {
    /// The board's `labels`.
    pub given: Option<&'a Labels>,
    /// Where the board is written.
    pub place: &'a Place,
    pub cells: &'a Cells,
    pub appearances: &'a Appearances,
    pub context: DrawContext<'a>,
}

impl LabelPrinter<'_> {
    /// `links` is the room that the board's links and elements take.
    pub fn print(&self, links: Vec<Band>, report: &mut Report) -> Result<PrintedLabels> {
        let arrangement = self.cells.arrangement();
        let usual = Labels::usual(self.place);
        let labels = match self.given {
            Some(labels) if labels.are_printed() => labels,
            None if matches!(arrangement, Arrangement::Places | Arrangement::Regions) => &usual,
            _ => return Ok(PrintedLabels::default()),
        };
        if !arrangement.has_names() {
            return self.print_in_rows(labels, report);
        }

        let names = Names {
            labels,
            cells: self.cells,
            appearances: self.appearances,
            context: self.context,
        };
        let mut printed = PrintedLabels::default();
        let drawn = if arrangement == Arrangement::Places {
            draw_place_names(names, links, &mut printed.placed, report)
        } else {
            // A text takes the place of the name, unless the layout asks for labels.
            printed.has_names_over_text = self.given.is_some();
            let is_kept =
                |&cell: &Address| self.given.is_some() || names.rule_of(cell).text.is_none();
            let shown: Vec<Address> = names.shown().filter(is_kept).collect();
            draw_region_names(names, &shown, &mut printed.placed, report)
        };

        drawn.map_err(|error| error.at(&labels.place))?;
        Ok(printed)
    }

    /// The labels of cells that are all much alike.
    fn print_in_rows(&self, labels: &Labels, report: &mut Report) -> Result<PrintedLabels> {
        let cells = self.cells;
        let mut printed = PrintedLabels::default();
        let Some(naming) = cells.naming() else {
            return Ok(printed);
        };
        let names = TypesetNames::new(naming, labels, cells, self.context, report)?;

        let position = labels.keys.position;
        if position == Position::Border {
            for &side in labels.sides() {
                draw_along(side, &names, cells, &mut printed.placed)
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
