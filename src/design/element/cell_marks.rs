//! Marks on some cells of a placed board, such as the two towns of a ticket.

use kurbo::{Point, Rect};

use super::child::Fitting;
use super::context::PlacedBoard;
use super::fragment::{Drawn, Fragment};
use super::holder::{DrawList, Holder};
use super::panel::Panel;
use super::stroke::StrokeSetting;
use super::surface::Surface;
use super::target::DrawTarget;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::misplaced::{misplaced_key, refuse_if_given};
use crate::design::select::Addresses;
use crate::geometry::plane::{polyline, rect_to_rect};
use crate::input::toml::Located;
use crate::model::frame::{Frame, Item, Stroke};

/// What is drawn over a board. It keeps its size, however small the board is made.
pub(super) struct CellMarks {
    cells: Located<Addresses>,
    has_elements: bool,
    route: Option<Stroke>,
    /// Holds the board and its marks together.
    panel: Panel,
}

impl CellMarks {
    /// The marks that the keys of these names ask for, if any.
    pub fn check(
        cells: Option<Located<Addresses>>,
        draw: Option<Located<DrawList>>,
        route: Option<Located<StrokeSetting>>,
    ) -> Result<Option<CellMarks>> {
        let Some(cells) = cells else {
            refuse_if_given(&draw, "draw", "needs the cells to draw in")
                .and(refuse_if_given(
                    &route,
                    "route",
                    "needs the cells to run through",
                ))
                .map_err(|error| {
                    error.hint("or name them, as in cells = [\"{from}\", \"{to}\"]")
                })?;
            return Ok(None);
        };
        if draw.is_none() && route.is_none() {
            return Err(nothing_to_mark_with().at(&cells.place));
        }

        Ok(Some(CellMarks {
            cells,
            has_elements: draw.is_some(),
            route: route.and_then(|route| route.round_by_default()),
            panel: Panel::outlined(None, Length::ZERO),
        }))
    }

    pub fn holder(&self) -> Option<Holder<'_>> {
        self.has_elements.then_some(Holder {
            font_keys: &self.panel.font_keys,
            flow: None,
            part: None,
        })
    }

    /// The `picture` of `board`, scaled to `area`, with the marks over it.
    pub fn draw_over(
        &self,
        picture: &Frame,
        board: &PlacedBoard,
        area: Rect,
        target: &DrawTarget,
        report: &mut Report,
    ) -> Result<Fragment> {
        let place = &self.cells.place;
        let Some(cells) = &board.cells else {
            return Err(misplaced_key("cells", "needs a board with a grid", place));
        };
        let marked = self.cells.resolve(cells)?;
        limits::REPEATS
            .check(marked.len(), "this element")
            .map_err(|error| error.at(place))?;

        if !Size::from_rect(area).fits(Size::from_rect(target.surface.area)) {
            report.add(larger_than_its_room(area).at(target.input.place()));
        }

        let own_box = area.size().to_rect();
        let to_box = rect_to_rect(board.size.rect(), own_box);
        let centers: Vec<Point> = marked
            .iter()
            .map(|&cell| to_box * cells.center(cell))
            .collect();

        let mut ground = vec![picture.shared().then(to_box).into()];
        if let Some(stroke) = &self.route {
            let is_closed = false;
            let line = polyline(centers.iter().copied(), is_closed);
            ground.push(Item::stroked(line, stroke.clone()));
        }

        let origin = &target.input.origin;
        let ground = Fragment::new(Frame::new(ground), own_box);
        let mut layers = vec![Drawn::once(ground, origin)];
        for (&cell, center) in marked.iter().zip(centers) {
            let surface = Surface::cell(cells, cell);
            for child in &target.input.children {
                let drawn = child.draw(&surface, Fitting::scaled(1.0), report);
                layers.extend(drawn.map(|drawn| drawn.moved(center.to_vec2())));
            }
        }
        Ok(self.panel.fragment(area, layers, origin))
    }
}

fn nothing_to_mark_with() -> Diagnostic {
    Diagnostic::error(Code::MissingKey, "these cells need something to mark them").hint(
        "add draw = [{ kind = \"ellipse\", size = \"4mm\", fill = \"red\" }], or route = \"red\"",
    )
}

fn larger_than_its_room(area: Rect) -> Diagnostic {
    let size = Size::from_rect(area);
    let message = format!("this board is placed at {size}, and does not show whole");
    Diagnostic::advice(Code::OffPiece, message).hint("to shrink it, give it a width or a height")
}
