//! Placing marks and captions in a sheet's margins, where they hit nothing.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Line, Point, Rect, Vec2};

use crate::base::length::{Length, Size};
use crate::geometry::grid::RectSide;
use crate::geometry::plane::{share_area, shrunk};
use crate::model::frame::Item;
use crate::model::settings::Registration;
use crate::model::text::TextBlock;

/// Home printers leave a strip this wide along the paper's edge blank.
const UNPRINTABLE: Length = Length::from_mm(4.0);
/// Differences below this many millimetres are rounding noise.
const NOISE: f64 = 1e-6;

const CROP_MARK_LENGTH: Length = Length::from_mm(5.0);
const SHORTEST_CROP_MARK: Length = Length::from_mm(1.0);
/// The room that is kept free round a mark.
const MARK_CLEARANCE: Length = Length::from_mm(1.5);

/// The room that is kept free before and after a caption.
const CAPTION_SPACING: Length = Length::from_mm(4.5);
/// The room that is kept free above and below a caption.
const LINE_SPACING: Length = Length::from_mm(0.2);
/// How far in from the artwork's corner a caption at the end of a side would like to be.
const CORNER_INDENT: Length = Length::from_mm(3.0);

/// Captions are tried in lanes that run beside the artwork, each this much further out.
const LANE_PITCH: Length = Length::from_mm(1.8);
const MAX_LANES: u32 = 12;
/// Within a lane, a caption is shifted by steps of this length.
const STEP: Length = Length::from_mm(2.0);
const MAX_STEPS: f64 = 200.0;
/// A shift of fewer steps than this leaves a caption near to where it was wanted.
const NEAR_STEPS: i32 = 6;

/// The part of `paper` that a home printer reaches.
pub(crate) fn printable_area(paper: Size) -> Rect {
    shrunk(paper.rect(), UNPRINTABLE)
}

/// Where along a side of the artwork a caption is wanted. A side starts at its left or top end.
#[derive(Clone, Copy)]
pub(crate) enum Along {
    Start,
    Middle,
    End,
}

impl Along {
    /// The share of the side's spare length that lies before the caption.
    fn share(self) -> f64 {
        match self {
            Along::Start => 0.0,
            Along::Middle => 0.5,
            Along::End => 1.0,
        }
    }
}

/// The room round a page's artwork. Whatever is placed first gets the best of it.
#[derive(Clone)]
pub(crate) struct Margins {
    printable: Rect,
    artwork: Rect,
    /// The areas that further captions must keep off.
    taken: Vec<Rect>,
    captions: Vec<Item>,
}

impl Margins {
    pub fn new(paper: Size, artwork: Rect, registration: Registration) -> Margins {
        Margins {
            printable: registration.frame(paper).unwrap_or(printable_area(paper)),
            artwork,
            taken: registration.blank_squares(paper),
            captions: Vec::new(),
        }
    }

    /// Keeps captions off a mark that has this box.
    pub fn avoid(&mut self, mark: Rect) {
        let clearance = MARK_CLEARANCE.mm();
        self.taken.push(mark.inflate(clearance, clearance));
    }

    /// Takes the room for a crop mark that runs outward from the artwork's `side`, in line with
    /// `corner`. Gives the line for the caller to draw, or `None` if the margin is too narrow.
    pub fn reserve_crop_mark(&mut self, side: RectSide, corner: Point) -> Option<Line> {
        let length = self.depth(side).min(CROP_MARK_LENGTH);
        if length < SHORTEST_CROP_MARK {
            return None;
        }

        let edge = side.of(self.artwork).p0;
        let start = if side.is_horizontal() {
            Point::new(corner.x, edge.y)
        } else {
            Point::new(edge.x, corner.y)
        };
        let end = start + side.outward() * length.mm();

        self.avoid(Rect::from_points(start, end));
        Some(Line::new(start, end))
    }

    /// Puts `caption` on the first of `sides` that has room, as near as it can to where it is
    /// wanted `along` that side. Returns whether there was room.
    pub fn place(&mut self, caption: &TextBlock, sides: &[RectSide], along: Along) -> bool {
        let anywhere = self.printable;
        sides
            .iter()
            .any(|&side| self.place_within(anywhere, caption, side, along).is_some())
    }

    /// Puts `caption` on one `side`, and inside `bounds`. Gives the area that it takes there.
    pub fn place_within(
        &mut self,
        bounds: Rect,
        caption: &TextBlock,
        side: RectSide,
        along: Along,
    ) -> Option<Rect> {
        let area = self.find_room(bounds, caption.size, side, along)?;
        self.add(caption, side, area);
        Some(area)
    }

    /// The captions that were placed, in the page's coordinates.
    pub fn into_captions(self) -> Vec<Item> {
        self.captions
    }

    /// How far the printer reaches beyond the artwork's `side`.
    fn depth(&self, side: RectSide) -> Length {
        let across_margin = side.of(self.printable).p0 - side.of(self.artwork).p0;
        Length::from_mm(across_margin.dot(side.outward()))
    }

    /// Draws `caption` in `area`. On the left and right, it is turned with its feet to the artwork.
    fn add(&mut self, caption: &TextBlock, side: RectSide, area: Rect) {
        let transform = match side {
            RectSide::Top | RectSide::Bottom => Affine::translate((area.x0, area.y0)),
            RectSide::Left => Affine::translate((area.x0, area.y1)) * Affine::rotate(-FRAC_PI_2),
            RectSide::Right => Affine::translate((area.x1, area.y0)) * Affine::rotate(FRAC_PI_2),
        };
        let placed = caption.frame.group().then(transform);
        self.captions.push(placed.into());

        self.taken.push(if side.is_horizontal() {
            area.inflate(CAPTION_SPACING.mm(), LINE_SPACING.mm())
        } else {
            area.inflate(LINE_SPACING.mm(), CAPTION_SPACING.mm())
        });
    }

    /// The best free area on one `side` for a caption of `size`, inside `bounds`.
    fn find_room(&self, bounds: Rect, size: Size, side: RectSide, along: Along) -> Option<Rect> {
        let bounds = bounds.intersect(self.printable).inflate(NOISE, NOISE);
        let direction = direction_along(side);
        let wanted = self.wanted_position(size.width, side, along);
        let area_size = if side.is_horizontal() {
            size.rect().size()
        } else {
            size.turned().rect().size()
        };

        let spare_length = self.printable.size().to_vec2().dot(direction) - size.width.mm();
        let step_count = (spare_length / STEP.mm()).clamp(0.0, MAX_STEPS) as i32 + 1;
        let near = 0..NEAR_STEPS.min(step_count);
        let far = NEAR_STEPS..step_count;

        // A lane further out is better than a long way along, so every lane is searched near the
        // wanted position before any is searched far from it.
        for steps in [near, far] {
            for lane in self.lanes(side, size.height) {
                let outward = side.outward() * (lane + size.height / 2.0).mm();

                for step in steps.clone().flat_map(|step| [step, -step]) {
                    let shift = direction * (STEP * f64::from(step)).mm();
                    let area = Rect::from_center_size(wanted + shift + outward, area_size);
                    if bounds.contains_rect(area) && self.is_free(area) {
                        return Some(area);
                    }
                }
            }
        }
        None
    }

    /// The point on the artwork's `side` that a caption of this `length` would be centred beside,
    /// if nothing were in its way.
    fn wanted_position(&self, length: Length, side: RectSide, along: Along) -> Point {
        let edge = side.of(self.artwork);
        let inset = (length / 2.0 + CORNER_INDENT).mm();
        let spare_length = (edge.p1 - edge.p0).hypot() - 2.0 * inset;

        edge.p0 + direction_along(side) * (inset + spare_length * along.share())
    }

    /// How far from the artwork each lane on `side` is that holds a caption of this `height`.
    fn lanes(&self, side: RectSide, height: Length) -> impl Iterator<Item = Length> {
        let depth = self.depth(side).mm() + NOISE;
        (0..MAX_LANES)
            .map(|lane| LINE_SPACING + LANE_PITCH * f64::from(lane))
            .take_while(move |&distance| (distance + height).mm() <= depth)
    }

    fn is_free(&self, area: Rect) -> bool {
        !self.taken.iter().any(|&taken| share_area(taken, area))
    }
}

/// A step of 1 mm along a side, from its start towards its end.
fn direction_along(side: RectSide) -> Vec2 {
    if side.is_horizontal() {
        Vec2::new(1.0, 0.0)
    } else {
        Vec2::new(0.0, 1.0)
    }
}
