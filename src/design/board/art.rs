//! Painting any part of a board: its background, its cells and its own list of elements.

use kurbo::{Rect, Vec2};

use super::cell_art::{CellArt, OVERSHOOT, has_items_inside};
use super::cells::RuledCells;
use super::cover::hides_a_place;
use super::in_cell::Overflows;
use super::keys::BoardKeys;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::element::{DrawContext, Element, Layer, Surface};
use crate::design::misplaced::misplaced_key;
use crate::design::select::{Addresses, CellScope};
use crate::geometry::grid::Address;
use crate::geometry::plane::{grown, share_area};
use crate::input::template::NoFields;
use crate::input::toml::Located;
use crate::model::cells::{Arrangement, Cells};
use crate::model::frame::{Frame, Item, SpatialIndex};
use crate::model::outline::Outline;
use crate::model::piece::FaceArt;

/// The face of a board, in layers from the bottom up.
pub(super) struct BoardArt {
    background: Option<Background>,
    under: SpatialIndex,
    cells: Option<CellArt>,
    over: SpatialIndex,
}

/// The colour under the whole board.
struct Background {
    color: Color,
    /// The board with its bleed.
    area: Rect,
}

impl BoardArt {
    /// Reports what rules draw outside the board, which is lost when the board is cut out.
    pub fn report_marks_off_board(&self, report: &mut Report) {
        if let Some(cells) = &self.cells {
            cells.report_marks_off_board(report);
        }
    }

    /// Reports the elements of the board's own list that lie in its box, but outside its `outline`.
    pub fn report_elements_cut_away(&self, outline: &Outline, report: &mut Report) {
        if outline.is_box() {
            return;
        }

        let board = outline.size().rect();
        let inside = outline.area();
        for item in self.under.within(board).chain(self.over.within(board)) {
            if let Item::Group(group) = item
                && let (Some(origin), Some(bounds)) = (&group.origin, item.bounds())
                && inside.intersect(&bounds.into()).is_empty()
            {
                report.add(cut_away(&origin.place));
            }
        }
    }
}

impl FaceArt for BoardArt {
    fn frame(&self, area: Rect) -> Frame {
        let mut items = Vec::new();

        if let Some(background) = &self.background {
            let shown = background.area.intersect(grown(area, OVERSHOOT));
            items.push(Item::filled(shown, background.color));
        }
        items.extend(self.under.within(area).cloned());
        if let Some(cells) = &self.cells {
            cells.draw(area, &mut items);
        }
        items.extend(self.over.within(area).cloned());

        Frame::new(items)
    }

    fn occupies(&self, area: Rect) -> bool {
        // A board of artwork alone is wanted whole, even where it is blank.
        let Some(cells) = &self.cells else {
            return true;
        };

        self.background.is_some()
            || cells.occupies(area)
            || has_items_inside(&self.under, area)
            || has_items_inside(&self.over, area)
    }
}

/// Makes the [`BoardArt`] of one board.
pub(super) struct BoardPainter<'a> {
    pub keys: &'a BoardKeys,
    /// Where the board is written.
    pub place: &'a Place,
    pub size: Size,
    pub ruled: Option<&'a RuledCells>,
    pub bleed: Length,
    pub context: DrawContext<'a>,
}

impl BoardPainter<'_> {
    pub fn paint(&self, report: &mut Report) -> BoardArt {
        let mut art = BoardArt {
            background: self.background(),
            under: SpatialIndex::default(),
            cells: None,
            over: SpatialIndex::default(),
        };

        for element in &self.keys.draw {
            if self.leaves_out_backdrops() && is_background(element) {
                continue;
            }

            let layer = match element.layer.as_deref() {
                Some(Layer::Under) => &mut art.under,
                _ => &mut art.over,
            };
            match &element.at {
                Some(named) => self.draw_at_cells(element, named, layer, report),
                None => self.draw_on_board(element, layer, report),
            }
        }

        // The names of places keep clear of the elements, and so come after them.
        if let Some(ruled) = self.ruled {
            art.cells = Some(CellArt::new(
                ruled,
                &art.over,
                self.keys,
                self.place,
                self.context,
                report,
            ));
        }

        art
    }

    /// Without a grid, the artwork is the board and not its backdrop, so it stays even to save ink.
    fn leaves_out_backdrops(&self) -> bool {
        self.context.saves_ink && self.ruled.is_some()
    }

    fn background(&self) -> Option<Background> {
        let mut color = self.keys.background.filter(|color| color.is_visible())?;

        // The background stays, without paint, so that saving ink takes the same sheets.
        if self.leaves_out_backdrops() {
            color = Color::NONE;
        }

        let area = self.size.grown(self.bleed).rect() - Vec2::splat(self.bleed.mm());
        Some(Background { color, area })
    }

    fn draw_on_board(&self, element: &Element, layer: &mut SpatialIndex, report: &mut Report) {
        let items = match self.page_of_drawing(element) {
            Some(page) => {
                let surface = Surface::piece(Size::from_rect(page), Length::ZERO);
                let frame = Frame::new(self.context.draw(element, &surface, &NoFields, report));
                vec![frame.group().moved(page.origin().to_vec2()).into()]
            }
            None => {
                let surface = Surface::piece(self.size, self.bleed);
                self.context.draw(element, &surface, &NoFields, report)
            }
        };

        let inked_boxes = items.iter().filter_map(Item::bounds);
        self.report_if_off_board(element, inked_boxes, report);
        if let Some(RuledCells { cells, .. }) = self.ruled
            && cells.arrangement() == Arrangement::Places
            && element.layer.as_deref() != Some(&Layer::Under)
        {
            report.extend(hides_a_place(&items, cells).map(|note| note.at(element.place())));
        }

        for item in items {
            layer.push(item);
        }
    }

    /// Where the page of the regions' drawing lies, if `element` shows that drawing and it does not
    /// fill the board. The picture must stay under its regions.
    fn page_of_drawing(&self, element: &Element) -> Option<Rect> {
        let file = self.keys.regions_file.as_ref()?;
        let page = self.ruled?.cells.source().field();
        let fills_board = grown(page, Length::TOLERANCE).contains_rect(self.size.rect());
        (element.fills_piece_with(file) && !fills_board).then_some(page)
    }

    /// Draws an element once in each of the cells that its `at` names.
    fn draw_at_cells(
        &self,
        element: &Element,
        named: &Located<Addresses>,
        layer: &mut SpatialIndex,
        report: &mut Report,
    ) {
        let Some(RuledCells { cells, .. }) = self.ruled else {
            report.add(misplaced_key("at", "needs a grid", &named.place));
            return;
        };

        let Some(addresses) = report.check(cells_to_draw_at(named, cells)) else {
            return;
        };
        if addresses.is_empty() && !named.names.is_empty() {
            report.add(range_without_cells(&named.place));
        }

        for cell in addresses {
            let surface = Surface::cell(cells, cell);
            let scope = CellScope { cells, cell };

            let mut found = Report::default();
            let frame = Frame::new(self.context.draw(element, &surface, &scope, &mut found));
            Overflows::set_apart(found, report).report_in(cell, cells, report);

            let to_cell = cells.center(cell).to_vec2();
            let inked_boxes = frame.items().iter().filter_map(Item::bounds);
            self.report_if_off_board(element, inked_boxes.map(|ink| ink + to_cell), report);
            layer.push(Item::from(frame.group().moved(to_cell)));
        }
    }

    /// Each of `inked_boxes` is the box of one repeat of the element.
    fn report_if_off_board(
        &self,
        element: &Element,
        inked_boxes: impl Iterator<Item = Rect>,
        report: &mut Report,
    ) {
        let mut is_any_on = false;
        let mut is_any_off = false;
        for ink in inked_boxes {
            if share_area(ink, self.size.rect()) {
                is_any_on = true;
            } else {
                is_any_off = true;
            }
        }

        if is_any_off && is_any_on {
            report.add(repeats_off_board(element.place(), self.size));
        } else if is_any_off {
            report.add(off_board(element.place(), self.size));
        }
    }
}

/// Whether a draft can do without `element`. An image over the grid, or in chosen cells, is part
/// of the game.
fn is_background(element: &Element) -> bool {
    let is_under = element.layer.as_deref() == Some(&Layer::Under);
    element.is_backdrop() && element.at.is_none() && (is_under || !element.is_image())
}

fn cells_to_draw_at(named: &Located<Addresses>, cells: &Cells) -> Result<Vec<Address>> {
    let addresses = named.resolve(cells)?;
    limits::CELL_APPEARANCES
        .check(addresses.len(), "this element")
        .map_err(|error| error.at(&named.place))?;
    Ok(addresses)
}

fn range_without_cells(place: &Place) -> Diagnostic {
    let message = "the board has no cell in this range, so the element is not drawn";
    Diagnostic::warning(Code::NoMatch, message)
        .at(place)
        .hint("`punchboard cells` lists the cells that it has")
}

fn off_board(place: &Place, board_size: Size) -> Diagnostic {
    Diagnostic::warning(Code::OffPiece, "this element lies outside the board")
        .at(place)
        .hint(format!(
            "the board is {board_size}; move the element onto it"
        ))
}

fn cut_away(place: &Place) -> Diagnostic {
    Diagnostic::warning(
        Code::OffPiece,
        "this element lies outside the board's outline",
    )
    .at(place)
    .hint("move it onto the cells, or make the border wider")
}

/// This is a note, since a pattern may well be meant to run past the edge.
fn repeats_off_board(place: &Place, board_size: Size) -> Diagnostic {
    let message = "a repeat of this element lies outside the board";
    Diagnostic::advice(Code::OffPiece, message)
        .at(place)
        .hint(format!(
            "the board is {board_size}; if all are to show, use a lower count or a shorter step"
        ))
}
