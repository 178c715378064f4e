//! The keys of a rule for edges.

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::design::element::StrokeSetting;
use crate::design::select::{Addresses, Where};
use crate::geometry::grid::Compass;
use crate::input::toml::{Located, OneOrMany, keys};

keys! {
    /// Draws some of the cells' edges.
    #[derive(Clone)]
    pub(crate) struct EdgeRule {
        /// Cells by label, range or [row, column].
        pub(super) at: Option<Addresses>,
        /// Cells by what they are.
        #[serde(rename = "where")]
        pub(super) conditions: Option<Where>,
        /// The names of [style.NAME] tables to take keys from.
        // `Styled` applies the styles. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Only the edges that face these ways.
        pub(super) sides: Option<OneOrMany<Located<Compass>>>,
        /// Only the edges round the chosen cells as a whole.
        #[serde(default)]
        pub(super) outline: bool,
        /// Pairs of neighbours, for the edge between each.
        pub(super) between: Option<Vec<Located<Addresses>>>,
        /// Corners such as "C3 ne", joined along the edges by the shortest way.
        pub(super) through: Option<Vec<Located<String>>>,
        /// "none" takes the grid line away.
        pub(super) stroke: StrokeSetting,
    }
}

impl EdgeRule {
    /// Whether it takes the edges of cells, and not just those that it lists.
    pub(super) fn chooses_cells(&self) -> Result<bool> {
        let names_cells = self.at.is_some() || self.conditions.is_some();
        let lists_edges = self.between.is_some() || self.through.is_some();
        let is_only_a_list = lists_edges && !names_cells;

        if is_only_a_list && (self.sides.is_some() || self.outline) {
            return Err(sides_without_cells());
        }
        Ok(!is_only_a_list)
    }

    /// A solid line covers the grid line, but that would show between dashes.
    pub(super) fn hides_grid_line(&self) -> bool {
        let stroke = self.stroke.stroke.as_ref();
        stroke.is_none_or(|stroke| !stroke.dash.is_empty())
    }
}

fn sides_without_cells() -> Diagnostic {
    let message = "sides and outline do not apply to between or through";
    Diagnostic::error(Code::ConflictingKeys, message)
        .hint("add at or where for them, or make two rules")
}

pub(super) fn not_neighbors(place: &Place) -> Diagnostic {
    let message = "these are not two cells that share an edge";
    Diagnostic::error(Code::BadAddress, message)
        .at(place)
        .hint("write pairs of neighbours, as in between = [[\"A1\", \"B1\"]]")
}
