//! Words, signs and rulers in a sheet's margin, placed where they hit nothing.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2};

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::geometry::grid::RectSide;
use crate::geometry::plane::share_area;
use crate::model::frame::{ACCURACY, Frame, Item, Stroke};
use crate::model::text::{Fonts, Span, TextBlock, TextStyle};

/// Home printers leave a strip along the paper's edge blank.
pub(super) const UNPRINTABLE: Length = Length::from_mm(4.0);
pub(super) const HAIRLINE: Length = Length::from_points(0.3);
/// Kept free around a caption, in millimetres.
const AIR: f64 = 1.5;

pub(super) fn hairline() -> Stroke {
    Stroke::new(Color::BLACK, HAIRLINE)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sign {
    Scissors,
    Glue,
}

/// `text` after a small picture.
pub(super) fn signed(fonts: &Fonts, sign: Sign, text: &str) -> Result<TextBlock> {
    const INDENT: Length = Length::from_mm(4.6);
    let block = fonts.caption(text)?;
    let mut path = BezPath::new();
    match sign {
        Sign::Scissors => {
            for (grip, tip) in [(0.75, 2.3), (2.25, 0.7)] {
                path.extend(Circle::new((0.6, grip), 0.48).path_elements(ACCURACY * 10.0));
                path.move_to((1.0, grip + (tip - grip) * 0.15));
                path.line_to((3.6, tip));
            }
        }
        Sign::Glue => {
            path.move_to((2.3, 0.2));
            path.curve_to((4.4, 3.4), (0.2, 3.4), (2.3, 0.2));
        }
    }
    let picture = match sign {
        Sign::Scissors => Item::stroked(path, Stroke::new(Color::BLACK, Length::from_mm(0.2))),
        Sign::Glue => Item::filled(path, Color::BLACK),
    };
    Ok(TextBlock {
        frame: Frame::new(vec![
            picture,
            block.frame.group().moved((INDENT.mm(), 0.0)).into(),
        ]),
        size: Size::new(block.size.width + INDENT, block.size.height),
    })
}

/// A line with `centimetres` marked above it and whole inches below.
pub(super) fn ruler(fonts: &Fonts, centimetres: u32) -> Result<TextBlock> {
    const HALF: f64 = 2.0;
    let inches = (f64::from(centimetres) / 2.5).round() as u32;
    let style = TextStyle::new(Length::from_points(4.5), Color::BLACK);
    let (mut ticks, mut items, mut width) = (BezPath::new(), Vec::new(), 0.0_f64);
    // Ticks in all, ticks to a number, a tick's length, what a number counts, its unit, and up or down.
    let scales = [
        (centimetres * 10, 10, Length::from_mm(1.0), 10, " mm", -1.0),
        (inches * 8, 8, Length::from_inches(0.125), 1, " in", 1.0),
    ];
    for (count, major, tick, worth, unit, way) in scales {
        for n in 0..=count {
            let x = tick.mm() * f64::from(n);
            let height = [(major, HALF), (major / 2, 1.1), (1, 0.55)]
                .into_iter()
                .find(|(every, _)| n % every == 0);
            ticks.move_to((x, HALF));
            ticks.line_to((x, HALF + way * height.map_or(0.0, |(_, height)| height)));
            if n % major == 0 {
                let text = format!(
                    "{}{}",
                    n / major * worth,
                    if n == count { unit } else { "" }
                );
                let number = fonts.set(&[Span::plain(text)], &style, None)?;
                items.push(
                    number
                        .frame
                        .group()
                        .moved((x + 0.3, if way < 0.0 { -0.25 } else { 2.3 }))
                        .into(),
                );
                width = width.max(x + 0.3 + number.size.width.mm());
            }
        }
    }
    ticks.move_to((0.0, HALF));
    ticks.line_to((
        Length::from_inches(inches.into())
            .mm()
            .max(f64::from(centimetres) * 10.0),
        HALF,
    ));
    items.push(Item::stroked(ticks, hairline()));
    Ok(TextBlock {
        frame: Frame::single(Frame::new(items).shared()),
        size: Size::from_mm(width, HALF * 2.0),
    })
}

/// The room around a page's artwork.
pub(super) struct Margins {
    printable: Rect,
    artwork: Rect,
    taken: Vec<Rect>,
    pub items: Vec<Item>,
}

impl Margins {
    pub fn new(paper: Size, artwork: Rect) -> Margins {
        Margins {
            printable: paper.rect().inset(-UNPRINTABLE.mm()),
            artwork,
            taken: vec![],
            items: vec![],
        }
    }

    /// Keeps captions off something that is drawn already.
    pub fn avoid(&mut self, mark: Rect) {
        self.taken.push(mark.inflate(AIR, AIR));
    }

    /// A mark that starts off the artwork's `side` and runs outward, in line with `point`.
    /// Returns whether there was room for it.
    pub fn mark(&mut self, side: RectSide, point: Point, path: &mut BezPath) -> bool {
        const LENGTH: f64 = 5.0;
        let (edge, limit) = (side.of(self.artwork).p0, side.of(self.printable).p0);
        let length = (limit - edge).dot(side.outward()).min(LENGTH);
        if length < 1.0 {
            return false;
        }
        let start = if side.is_horizontal() {
            Point::new(point.x, edge.y)
        } else {
            Point::new(edge.x, point.y)
        };
        let end = start + side.outward() * length;
        path.move_to(start);
        path.line_to(end);
        self.taken
            .push(Rect::from_points(start, end).inflate(AIR, AIR));
        true
    }

    /// Puts `block` on the first of `sides` with room, as near as it can to a point `along` that side
    /// (0 for its left or top end, 1 for the other). Returns whether there was room.
    pub fn put(&mut self, block: &TextBlock, sides: &[RectSide], along: f64) -> bool {
        let Some((side, spot)) = sides
            .iter()
            .find_map(|&side| Some((side, self.find(block.size, side, along)?)))
        else {
            return false;
        };
        let transform = match side {
            RectSide::Top | RectSide::Bottom => Affine::translate((spot.x0, spot.y0)),
            RectSide::Left => Affine::translate((spot.x0, spot.y1)) * Affine::rotate(-FRAC_PI_2),
            RectSide::Right => Affine::translate((spot.x1, spot.y0)) * Affine::rotate(FRAC_PI_2),
        };
        self.items.push(block.frame.group().then(transform).into());
        self.taken.push(if side.is_horizontal() {
            spot.inflate(AIR * 3.0, 0.2)
        } else {
            spot.inflate(0.2, AIR * 3.0)
        });
        true
    }

    fn find(&self, size: Size, side: RectSide, along: f64) -> Option<Rect> {
        const STEP: f64 = 2.0;
        let (length, depth) = (size.width.mm(), size.height.mm());
        let edge = side.of(self.artwork);
        let (run, extent) = if side.is_horizontal() {
            (Vec2::new(1.0, 0.0), size)
        } else {
            (Vec2::new(0.0, 1.0), size.turned())
        };
        let inset = length / 2.0 + AIR * 2.0;
        let wanted = edge.p0 + run * (inset + ((edge.p1 - edge.p0).hypot() - 2.0 * inset) * along);
        let slack = (self.printable.size().to_vec2().dot(run) - length) / STEP;
        let shifts = || {
            (0..=slack.clamp(0.0, 200.0) as i32)
                .flat_map(|n| [n, -n])
                .map(|n| f64::from(n) * STEP)
        };
        let room = (side.of(self.printable).p0 - edge.p0).dot(side.outward());
        let lanes = (0..12)
            .map(|lane| 0.2 + f64::from(lane) * 1.8)
            .take_while(|away| away + depth <= room + 1e-6);
        // A lane further out is better than a long way along.
        let lanes: Vec<f64> = lanes.collect();
        let near = lanes
            .iter()
            .flat_map(|&away| shifts().take(12).map(move |shift| (away, shift)));
        let far = lanes
            .iter()
            .flat_map(|&away| shifts().skip(12).map(move |shift| (away, shift)));
        let spots = near.chain(far).map(|(away, shift)| {
            let center = wanted + run * shift + side.outward() * (away + depth / 2.0);
            Rect::from_center_size(center, extent.rect().size())
        });
        let printable = self.printable.inflate(1e-6, 1e-6);
        spots.into_iter().find(|&spot| {
            printable.contains_rect(spot) && !self.taken.iter().any(|&t| share_area(t, spot))
        })
    }
}
