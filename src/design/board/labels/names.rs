//! What it takes to print the names of places or regions.

use kurbo::Vec2;

use super::keys::Labels;
use crate::base::diagnostics::{Place, Report, Result};
use crate::base::length::Length;
use crate::design::board::appearance::Appearances;
use crate::design::board::cell_rule::CellRule;
use crate::design::element::DrawContext;
use crate::geometry::grid::Address;
use crate::model::cells::Cells;
use crate::model::text::{Align, Span, TextStyle};

/// However small or large the cells are, a name that has no `font-size` stays within these.
const USUAL_SIZES: (Length, Length) = (Length::from_points(6.0), Length::from_points(16.0));

/// The names of one board's cells.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub labels: &'a Labels,
    pub cells: &'a Cells,
    pub appearances: &'a Appearances,
    pub context: DrawContext<'a>,
}

impl<'a> Names<'a> {
    /// Unless the layout gives a size, the letters are this `share` of a typical cell.
    pub fn style(self, share: f64, report: &mut Report) -> Result<TextStyle> {
        let (smallest, largest) = USUAL_SIZES;
        let usual_size = (self.cells.typical_inner_size().height * share)
            .max(smallest)
            .min(largest);

        let font_keys = &self.labels.keys.font_keys;
        let style = font_keys.style(self.context.fonts, usual_size)?;
        font_keys.warn_of_missing_style(self.context.fonts, &style, self.place(), report);
        Ok(TextStyle {
            align: Align::Center,
            ..style
        })
    }

    /// The cells whose rules let them show their names.
    pub fn shown(self) -> impl Iterator<Item = Address> + 'a {
        self.cells
            .iter()
            .filter(move |&cell| self.rule_of(cell).shows_label())
    }

    pub fn rule_of(self, cell: Address) -> &'a CellRule {
        &self.appearances.of(cell).rule
    }

    /// The way from the cell's middle in which the layout wants its name, if it says.
    pub fn pinned(self, cell: Address) -> Option<Vec2> {
        let own = self.rule_of(cell).label_position().direction();
        own.or(self.labels.keys.position.direction())
    }

    pub fn spans(self, cell: Address) -> [Span; 1] {
        [self.labels.keys.font_keys.span(&self.cells.label(cell))]
    }

    /// Where the labels are written.
    pub fn place(self) -> &'a Place {
        &self.labels.place
    }
}
