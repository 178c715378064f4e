//! Rules for vertices, the points where the cells of a lattice meet.

use std::collections::BTreeMap;

use super::directions::{Directions, corner_directions};
use super::dot::Dot;
use super::faults::{matches_nothing, needs_lattice};
use super::in_cell::draw_in_cell;
use super::styled::Styled;
use crate::base::diagnostics::{Report, Result};
use crate::design::element::{DrawContext, Element, Surface};
use crate::design::select::{Addresses, Where, select_cells};
use crate::geometry::grid::{Compass, Grid, LatticePoint};
use crate::input::template::NoFields;
use crate::input::toml::{Located, OneOrMany, keys};
use crate::model::cells::Cells;
use crate::model::frame::{Frame, SpatialIndex};

keys! {
    /// Marks some of the cells' corners.
    #[derive(Clone)]
    pub(super) struct VertexRule {
        /// Cells by label, range or [row, column].
        at: Option<Addresses>,
        /// Cells by what they are.
        #[serde(rename = "where")]
        conditions: Option<Where>,
        /// The names of [style.NAME] tables to take keys from.
        // `Styled` applies the styles. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Only the corners that lie these ways from their cell's centre.
        corners: Option<OneOrMany<Located<Compass>>>,
        /// true, a diameter, or a table.
        dot: Option<Dot>,
        /// Elements, placed as in a cell centred on the vertex.
        draw: Option<Vec<Element>>,
    }
}

impl VertexRule {
    /// The vertices that it chooses, each once for every chosen cell that has it.
    fn select(&self, cells: &Cells, grid: &Grid) -> Result<impl Iterator<Item = LatticePoint>> {
        let corners = Directions::new(self.corners.as_ref());
        corners.check(&corner_directions(grid), "corner")?;
        let selected = select_cells(cells, self.at.as_ref(), self.conditions.as_ref())?;

        let vertices = selected
            .into_iter()
            .flat_map(|cell| grid.vertices(cell))
            .filter(move |&(direction, _)| corners.includes(direction))
            .map(|(_, vertex)| vertex);
        Ok(vertices)
    }

    /// Draws its mark about the origin. A rule that gives neither a dot nor elements marks with a
    /// plain dot.
    fn draw_mark(&self, surface: &Surface, context: DrawContext, report: &mut Report) -> Frame {
        let dot = match (&self.dot, &self.draw) {
            (Some(dot), _) => dot.draw(surface),
            (None, None) => Dot::plain().draw(surface),
            (None, Some(_)) => None,
        };

        let mut items = Vec::new();
        if let Some(dot) = dot {
            items.push(dot);
        }
        if let Some(elements) = &self.draw {
            let drawn = draw_in_cell(elements, surface, &NoFields, context, report);
            items.extend_from_slice(drawn.items());
        }
        Frame::new(items)
    }
}

/// Draws the marks of the vertices into `layer`, each as its last rule says.
pub(super) fn draw_vertices(
    rules: &[Located<Styled<VertexRule>>],
    cells: &Cells,
    context: DrawContext,
    layer: &mut SpatialIndex,
    report: &mut Report,
) {
    let Some(grid) = cells.lattice() else {
        report.extend(
            rules
                .iter()
                .map(|rule| needs_lattice("vertices", &rule.place)),
        );
        return;
    };

    let surface = Surface::vertex(cells.typical_inner_size());
    let mut marks: BTreeMap<LatticePoint, Frame> = BTreeMap::new();
    for rule in rules {
        let Some(vertices) = report.check(rule.select(cells, grid)) else {
            continue;
        };
        let mark = rule.draw_mark(&surface, context, report);

        let mut vertices = vertices.peekable();
        if vertices.peek().is_none() {
            report.add(matches_nothing("vertex", &rule.place));
        }
        for vertex in vertices {
            marks.insert(vertex, mark.clone());
        }
    }

    for (vertex, mark) in marks {
        layer.push(mark.shared().moved(grid.position(vertex).to_vec2()));
    }
}
