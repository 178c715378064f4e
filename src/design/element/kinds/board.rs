//! Another board of the layout, placed on a piece or at a cell.

use kurbo::{Point, Rect, Shape};

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Size;
use crate::design::element::cell_marks::CellMarks;
use crate::design::element::child::{Nature, Room};
use crate::design::element::common::CommonKeys;
use crate::design::element::context::PlacedBoard;
use crate::design::element::deferred::Deferred;
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::{DrawList, Holder};
use crate::design::element::paint::{FigurePaint, PaintKeys};
use crate::design::element::placement::BoxKeys;
use crate::design::element::stroke::StrokeSetting;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::design::select::Addresses;
use crate::geometry::plane::rect_to_rect;
use crate::input::toml::{Located, keys};
use crate::model::cells::Cells;
use crate::model::frame::{ACCURACY, Frame};

keys! {
    /// The keys of a board that is placed as an element.
    pub(super) struct PlacedBoardKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        /// The board or part to place.
        name: Option<Located<String>>,
        /// Draws only that board's outline.
        outline: Option<bool>,
        /// The cell of that board which lies on the cell in at.
        anchor: Option<Addresses>,
        /// Cells of that board, which are marked with draw and joined by route.
        cells: Option<Located<Addresses>>,
        /// The elements that mark each of those cells, at their true size.
        draw: Option<Located<DrawList>>,
        /// The line from each of those cells to the next.
        route: Option<Located<StrokeSetting>>,
        #[serde(flatten)]
        paint_keys: PaintKeys,
    }
}

/// Another board, at its own size or scaled to a box.
pub(crate) struct BoardElement {
    name: Located<String>,
    anchor: Option<Addresses>,
    view: Deferred<BoardView>,
    marks: Option<CellMarks>,
}

/// How much of a placed board is shown.
enum BoardView {
    Whole,
    Outline(Box<FigurePaint>),
}

impl ElementKind for BoardElement {
    type Keys = PlacedBoardKeys;

    const NATURE: Nature = Nature::Board;

    fn common_keys(keys: &PlacedBoardKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &PlacedBoardKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: PlacedBoardKeys) -> Result<BoardElement> {
        let is_painted = keys.paint_keys.fill.is_some() || keys.paint_keys.stroke.is_some();
        let paint = keys.paint_keys.check()?;

        let view = if keys.outline == Some(true) {
            Ok(BoardView::Outline(Box::new(paint)))
        } else if is_painted {
            Err(paint_needs_outline())
        } else {
            Ok(BoardView::Whole)
        };

        Ok(BoardElement {
            name: needed(keys.name, "name")?,
            anchor: keys.anchor,
            view: Deferred::new(view),
            marks: CellMarks::check(keys.cells, keys.draw, keys.route)?,
        })
    }

    fn holder(&self) -> Option<Holder<'_>> {
        self.marks.as_ref()?.holder()
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        let board = (input.context.boards)(&self.name, report)?;
        Ok(Some(room.in_proportion_to(board.size)))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let board = (target.input.context.boards)(&self.name, report)?;
        let anchoring_cells = self.anchoring_cells(&board, target)?;

        let frame = match self.view.get()? {
            BoardView::Whole => board.frame.clone(),
            BoardView::Outline(paint) => outline_frame(&board, paint),
        };

        // A board may overhang the surface, unless it is measured from the far edge.
        if target.placement.has_far_edge() {
            target.area()?;
        }

        let natural = board.size.rect();
        let room = target
            .placement
            .proportional_area(target.surface, board.size);
        let scale = f64::min(
            room.width() / natural.width(),
            room.height() / natural.height(),
        );
        let mut area = Rect::from_center_size(room.center(), natural.size() * scale);

        if let Some(cells) = anchoring_cells {
            let anchor = self.anchor_point(cells)?.unwrap_or(natural.center());
            area = area.with_origin(target.surface.area.center() - anchor.to_vec2() * scale);
        }

        if let Some(marks) = &self.marks {
            return marks.draw_over(&frame, &board, area, target, report);
        }

        let placed = frame.shared().then(rect_to_rect(natural, area));
        Ok(Fragment::new(Frame::single(placed), area))
    }
}

impl BoardElement {
    /// The board's cells, if one of them is to lie on the cell that the element is drawn in.
    fn anchoring_cells<'a>(
        &self,
        board: &'a PlacedBoard,
        target: &DrawTarget,
    ) -> Result<Option<&'a Cells>> {
        let is_at_cell = target.surface.is_cell() && !target.placement.has_position();
        let cells = if is_at_cell {
            board.cells.as_deref()
        } else {
            None
        };

        if let Some(anchor) = &self.anchor
            && (cells.is_none() || anchor.names.len() != 1)
        {
            return Err(misplaced_anchor());
        }
        Ok(cells)
    }

    /// The centre of the cell that `anchor` names, or else that of the board's first cell.
    fn anchor_point(&self, cells: &Cells) -> Result<Option<Point>> {
        let named = match &self.anchor {
            Some(anchor) => anchor.resolve(cells)?.first().copied(),
            None => None,
        };

        let cell = named.or_else(|| cells.iter().next());
        Ok(cell.map(|cell| cells.center(cell)))
    }
}

/// The line round a board's cells, or round the board itself if it has none.
fn outline_frame(board: &PlacedBoard, paint: &FigurePaint) -> Frame {
    let area = board.size.rect();
    let outline = match &board.cells {
        Some(cells) => cells.silhouette(),
        None => area.to_path(ACCURACY),
    };
    Frame::single(paint.item(outline, area))
}

fn misplaced_anchor() -> Diagnostic {
    let message = "\"anchor\" is one cell of a board that is placed at a cell";
    Diagnostic::error(Code::MisplacedKey, message)
        .hint("add at and leave out x and y, or remove anchor")
}

fn paint_needs_outline() -> Diagnostic {
    let message = "fill and stroke are for a board's outline";
    Diagnostic::error(Code::MisplacedKey, message).hint("add outline = true")
}
