//! The piece or cell that elements are drawn on.

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::extent::{Extent, Spot};
use super::rim::Rim;
use crate::base::length::{Length, Size};
use crate::geometry::clipping::runs_through;
use crate::geometry::grid::Address;
use crate::geometry::plane::{grown, share_area};
use crate::geometry::spaces::ContentBox;
use crate::model::cells::Cells;
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::PieceKind;

/// No cut is truer than this, and a j at the start of a line reaches about as far back.
const CUT_TOLERANCE: Length = Length::from_mm(0.25);

/// What elements are drawn on.
pub(crate) struct Surface {
    /// The piece as cut, or the box of the largest circle in a cell.
    pub area: Rect,
    /// What "center" means. In a triangle, it is not the middle of `area`.
    pub middle: Point,
    rim: Rim,
    kind: SurfaceKind,
    bleed: Length,
    /// The line just outside the cut, for a piece that is not cut round its box.
    shaped_cut: Option<BezPath>,
}

/// The sorts of surface, which differ in where they put an element that has no position.
#[derive(Clone, Copy, PartialEq)]
enum SurfaceKind {
    /// A board or a rectangular card, which is filled from its top left corner.
    RectangularPiece,
    /// A token, or a card of another shape, which is filled from its middle.
    CenteredPiece,
    /// A cell of a board, which is filled from its middle and is not cut out.
    Cell,
    /// The box of a group, or the one that a row or column gives an element. It is filled from its
    /// top left corner.
    Box,
}

impl Surface {
    /// A piece that is cut round its box.
    pub fn piece(size: Size, bleed: Length) -> Surface {
        Surface {
            area: size.rect(),
            middle: size.rect().center(),
            rim: Rim::of_box(size.rect()),
            kind: SurfaceKind::RectangularPiece,
            bleed,
            shaped_cut: None,
        }
    }

    /// A card or token that is cut along `outline`.
    pub fn cut_out(outline: &Outline, piece_kind: PieceKind, bleed: Length) -> Surface {
        let mut surface = Surface::piece(outline.size(), bleed);
        surface.middle = outline.middle();
        surface.rim = Rim::of_piece(outline);

        let is_rectangle = matches!(outline.shape(), CutShape::Rectangle { .. });
        if piece_kind == PieceKind::Token || !is_rectangle {
            surface.kind = SurfaceKind::CenteredPiece;
        }
        if outline.shape() != CutShape::SQUARE {
            surface.shaped_cut = Some(outline.offset_path(CUT_TOLERANCE));
        }
        surface
    }

    /// One of `cells`, with its centre at the origin.
    pub fn cell(cells: &Cells, cell: Address) -> Surface {
        let content_box = cells.content_box(cell);
        if cells.lattice().is_none() {
            return Surface::space(content_box);
        }

        let center = cells.center(cell).to_vec2();
        let corners = cells.corners(cell).into_iter();

        Surface {
            rim: Rim::of_cell(corners.map(|corner| corner - center).collect()),
            ..Surface::vertex(content_box.size)
        }
    }

    /// A cell whose edges are those of its box, or of the ellipse in that, about the origin.
    pub fn space(content_box: ContentBox) -> Surface {
        let mut surface = Surface::vertex(content_box.size);
        if !content_box.is_filled {
            surface.rim = Rim::of_ellipse(surface.area);
        }
        surface
    }

    /// A point where cells meet, at the origin. It has a box of the `size` that those cells have.
    pub fn vertex(size: Size) -> Surface {
        let area = Rect::from_center_size(Point::ZERO, size.rect().size());

        Surface {
            area,
            middle: Point::ZERO,
            rim: Rim::of_box(area),
            kind: SurfaceKind::Cell,
            bleed: Length::ZERO,
            shaped_cut: None,
        }
    }

    /// The inside of the box `area`, with its top left corner at the origin.
    pub(super) fn inside(area: Rect) -> Surface {
        Surface {
            kind: SurfaceKind::Box,
            ..Surface::piece(Size::from_rect(area), Length::ZERO)
        }
    }

    /// The inside of a group whose box is `area`. One that fills this surface keeps its edges.
    pub(super) fn inside_group(&self, area: Rect) -> Surface {
        let mut inside = Surface::inside(area);
        if self.is_filled_by(area) {
            inside.rim = self.rim.moved(-area.origin().to_vec2());
        }
        inside
    }

    pub(super) fn rim(&self) -> &Rim {
        &self.rim
    }

    /// What a message calls it.
    pub(super) fn name(&self) -> &'static str {
        match self.kind {
            SurfaceKind::Box => "the box that it is in",
            _ => "the piece",
        }
    }

    pub(super) fn is_cell(&self) -> bool {
        self.kind == SurfaceKind::Cell
    }

    /// Whether `area` is the box of a whole piece.
    pub(super) fn is_whole_piece(&self, area: Rect) -> bool {
        !matches!(self.kind, SurfaceKind::Cell | SurfaceKind::Box) && self.is_filled_by(area)
    }

    fn is_filled_by(&self, area: Rect) -> bool {
        grown(area, Length::TOLERANCE).contains_rect(self.area)
            && grown(self.area, Length::TOLERANCE).contains_rect(area)
    }

    /// Whether an element that has no position is centred.
    pub(super) fn centers_by_default(&self) -> bool {
        matches!(self.kind, SurfaceKind::CenteredPiece | SurfaceKind::Cell)
    }

    /// A step to the right and down, with percentages taken of this surface.
    pub(super) fn offset(&self, dx: Extent, dy: Extent) -> Vec2 {
        Vec2::new(dx.of(self.area.width()), dy.of(self.area.height()))
    }

    pub(super) fn point(&self, spot: Spot) -> Point {
        self.area.origin() + self.offset(spot.x, spot.y)
    }

    pub(super) fn points(&self, spots: &[Spot]) -> Vec<Point> {
        spots.iter().map(|&spot| self.point(spot)).collect()
    }

    /// Whether a point is on the piece as cut.
    pub(super) fn contains(&self, point: Point) -> bool {
        if !grown(self.area, CUT_TOLERANCE).contains(point) {
            return false;
        }
        match &self.shaped_cut {
            Some(cut) => cut.contains(point),
            None => true,
        }
    }

    /// Whether the cut may run through `area` although all its corners are on the piece.
    pub(super) fn has_bay_in(&self, area: Rect) -> bool {
        self.shaped_cut
            .as_ref()
            .is_some_and(|cut| runs_through(cut, area))
    }

    /// Whether any of the box `ink` is on the piece as cut.
    pub fn is_reached_by(&self, ink: Rect) -> bool {
        if !share_area(ink, self.area) {
            return false;
        }

        match &self.shaped_cut {
            Some(cut) => {
                ink.contains(self.middle) || cut.contains(ink.center()) || runs_through(cut, ink)
            }
            None => true,
        }
    }

    /// Whether the box `ink` may come as far as the edge of a piece that has bleed.
    pub(super) fn meets_bleed(&self, ink: Rect) -> bool {
        let is_inside = self.area.contains_rect(grown(ink, Length::TOLERANCE));
        self.bleed > Length::ZERO && !(is_inside && self.rim.is_box())
    }

    /// The width of the bleed, if there is any and `point` is on the cut. `outside` is a point
    /// beyond the edge that it would be on.
    pub(super) fn bleed_at(&self, point: Point, outside: Point) -> Option<Length> {
        let just_outside = point + (outside - point).normalize() * CUT_TOLERANCE.mm() * 1.1;
        let is_on_cut = self.contains(point) && !self.contains(just_outside);
        (is_on_cut && self.bleed > Length::ZERO).then_some(self.bleed)
    }

    /// Extends `area` into the bleed on each side that `transform` puts on the piece's edge. Gives
    /// `None` if there is no such side. Both boxes are as they are before the transform.
    pub(super) fn extend_into_bleed(&self, area: Rect, transform: Affine) -> Option<Rect> {
        const NOISE: f64 = 1e-9;

        // Only a turn by a multiple of 90° leaves the sides parallel to the edges.
        let [cosine, sine, ..] = transform.as_coeffs();
        let is_parallel = (cosine * sine).abs() < NOISE;

        let placed = transform.transform_rect_bbox(area);
        let extended = Rect {
            x0: placed.x0 - self.bleed_beyond(placed.x0, self.area.x0),
            y0: placed.y0 - self.bleed_beyond(placed.y0, self.area.y0),
            x1: placed.x1 + self.bleed_beyond(placed.x1, self.area.x1),
            y1: placed.y1 + self.bleed_beyond(placed.y1, self.area.y1),
        };

        if !is_parallel || extended == placed {
            return None;
        }
        Some(transform.inverse().transform_rect_bbox(extended))
    }

    /// How far a box's side moves outward: by the bleed if it lies on the piece's `edge`.
    fn bleed_beyond(&self, side: f64, edge: f64) -> f64 {
        if (side - edge).abs() < Length::TOLERANCE.mm() {
            self.bleed.mm()
        } else {
            0.0
        }
    }
}
