//! One link, as it has been read.

use std::sync::Arc;

use super::signs::Signs;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Place};
use crate::base::length::{Length, Size};
use crate::design::element::{Arrow, StrokeSetting};
use crate::geometry::grid::Address;
use crate::model::cells::Cells;

/// The colour of spaces where `lanes` gives none.
pub(super) const PLAIN_SPACE: Color = Color::WHITE;

#[derive(Clone)]
pub(crate) struct Link {
    pub ends: [Address; 2],
    /// How many boxes each lane has. With none, it is a line.
    pub(super) spaces: usize,
    /// How far its middle lies to the left, as seen from its first end.
    pub(super) bend: Length,
    /// The colours of its lanes, from the left. With none, it has one plain lane.
    pub(super) lanes: Vec<Color>,
    pub(super) look: Arc<Look>,
    /// Where it is written.
    pub(super) place: Place,
}

/// What all the links of one entry have in common.
#[derive(Default)]
pub(super) struct Look {
    pub stroke: Option<StrokeSetting>,
    /// A box's length along the link, and its width.
    pub space_size: Option<Size>,
    pub signs: Signs,
    /// The room between two lanes.
    pub gap: Option<Length>,
    pub arrow: Arrow,
    /// The distance between the bars that join its outer lanes.
    pub rungs: Option<Length>,
    /// The waves of a line that is drawn as a snake.
    pub snake: Option<usize>,
}

impl Link {
    pub(super) fn lane_count(&self) -> usize {
        self.lanes.len().max(1)
    }

    /// The colour of each lane, from the left. A link that names none has one that is `plain`.
    pub(super) fn lane_colors(&self, plain: Color) -> impl Iterator<Item = Color> {
        (0..self.lane_count()).map(move |index| self.lanes.get(index).copied().unwrap_or(plain))
    }

    /// What messages call it.
    pub(super) fn subject(&self, cells: &Cells) -> String {
        let [from, to] = self.ends.map(|end| cells.label(end));
        format!("the link from \"{from}\" to \"{to}\"")
    }

    /// An error if a rule has taken one of its ends off the board.
    pub fn lost_end(&self, cells: &Cells) -> Option<Diagnostic> {
        let lost = self.ends.into_iter().find(|&end| !cells.has(end))?;

        let message = format!("the board has no cell \"{}\"", cells.label(lost));
        let error = Diagnostic::error(Code::BadAddress, message)
            .at(&self.place)
            .note("a rule with remove = true takes it off the board")
            .hint("remove this link too, or leave the cell out of that rule");
        Some(error)
    }
}
