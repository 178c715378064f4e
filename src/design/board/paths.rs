//! Rules for paths, such as roads, which run through the centres of cells.

use kurbo::Point;

use super::styled::Styled;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::design::element::{Arrow, Route, StrokeSetting};
use crate::design::select::Addresses;
use crate::input::toml::{Located, OneOrMany, keys};
use crate::model::cells::Cells;
use crate::model::frame::{Item, SpatialIndex};

keys! {
    /// A line through the centres of cells.
    #[derive(Clone)]
    pub(super) struct PathRule {
        /// The cells, in order.
        through: Located<Addresses>,
        /// The names of [style.NAME] tables to take keys from.
        // `Styled` applies the styles. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// The line.
        #[serde(default)]
        stroke: StrokeSetting,
        /// A curve, rather than straight stretches.
        #[serde(default)]
        smooth: bool,
        /// Joins the last cell to the first.
        #[serde(default)]
        closed: bool,
        /// Where to put arrowheads.
        #[serde(default)]
        arrow: Arrow,
    }
}

impl PathRule {
    fn draw(&self, cells: &Cells, report: &mut Report) -> Result<Vec<Item>> {
        let stops = self.through.resolve_as_path(cells, report)?;
        if stops.len() < 2 {
            return Err(too_few_cells(&self.through.place));
        }

        // A path with `stroke = "none"` has its cells checked, but draws nothing.
        let Some(stroke) = self.stroke.round_by_default() else {
            return Ok(Vec::new());
        };

        let points: Vec<Point> = stops.into_iter().map(|cell| cells.center(cell)).collect();
        let route = Route {
            points: &points,
            is_smooth: self.smooth,
            is_closed: self.closed,
        };
        Ok(route.stroked(self.arrow, stroke))
    }
}

/// Draws the paths into `layer`, in order.
pub(super) fn draw_paths(
    rules: &[Located<Styled<PathRule>>],
    cells: &Cells,
    layer: &mut SpatialIndex,
    report: &mut Report,
) {
    for rule in rules {
        let drawn = rule.draw(cells, report);
        let Some(items) = report.check(drawn) else {
            continue;
        };
        for item in items {
            layer.push(item);
        }
    }
}

fn too_few_cells(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::ShortList, "a path needs two cells or more")
        .at(place)
        .hint("add another")
}
