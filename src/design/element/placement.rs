//! Where an element's box lies.

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::keys::{ElementKeys, Kind};
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Measure, Size};
use crate::input::toml::{FromNode, Located, Node, Positive, Reader, normalize, schema};

/// A length, or a share of the piece or cell.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Fixed(Length),
    Share(f64),
}

impl Extent {
    /// In millimetres, where 100% is `whole`.
    pub fn of(self, whole: f64) -> f64 {
        match self {
            Extent::Fixed(length) => length.mm(),
            Extent::Share(share) => share * whole,
        }
    }
}

impl FromNode for Extent {
    fn from_node(node: &Node, reader: &Reader) -> Result<Extent, Error> {
        match node.as_text().map(Measure::parse) {
            Some(Ok(Measure::Percent(percent))) if percent.abs() <= 10_000.0 => {
                Ok(Extent::Share(percent / 100.0))
            }
            Some(Ok(Measure::Percent(_))) => Err(Diagnostic::error(
                Code::OutOfRange,
                "this percentage is too large",
            )
            .hint("use at most 10000%")
            .into()),
            _ => Length::from_node(node, reader).map(Extent::Fixed),
        }
    }
}
schema!(Extent, |generator| { "allOf": [generator.subschema_for::<crate::input::toml::Signed>()] });

#[derive(Clone, Copy)]
pub(super) enum Coordinate {
    At(Extent),
    Center,
}

impl Coordinate {
    pub fn is_center(self) -> bool {
        matches!(self, Coordinate::Center)
    }
}

impl FromNode for Coordinate {
    fn from_node(node: &Node, reader: &Reader) -> Result<Coordinate, Error> {
        if node
            .as_text()
            .is_some_and(|text| normalize(text) == "center")
        {
            return Ok(Coordinate::Center);
        }
        reader.read(node).map(Coordinate::At).map_err(|error| match node.as_text() {
            Some(word) if word.starts_with(char::is_alphabetic) => {
                error.hint("or write \"center\"; to measure from the far edge, use the key right or bottom")
            }
            _ => error,
        })
    }
}
schema!(Coordinate, |generator| { "allOf": [generator.subschema_for::<Extent>()] });

/// An x and a y.
pub(super) type Spot = [Extent; 2];

/// What elements are drawn on.
pub(crate) struct Surface {
    /// The piece as cut, or the box of the largest circle in a cell.
    pub area: Rect,
    pub bleed: Length,
    pub is_cell: bool,
    /// What "center" means. In a triangle, it is not the middle of `area`.
    pub middle: Point,
    /// Whether what has no position is centred.
    pub centers: bool,
    /// Where the piece is cut, if not round its box.
    pub outline: Option<BezPath>,
}

impl Surface {
    /// No cut is truer than this, and a j at the start of a line reaches about as far back.
    pub const KNIFE: Length = Length::from_mm(0.25);

    pub fn piece(size: Size, bleed: Length) -> Surface {
        Surface {
            area: size.rect(),
            bleed,
            is_cell: false,
            middle: size.rect().center(),
            centers: false,
            outline: None,
        }
    }

    /// With the cell's centre at the origin.
    pub fn cell(inner: Size) -> Surface {
        Surface {
            area: Rect::from_center_size(Point::ZERO, inner.rect().size()),
            bleed: Length::ZERO,
            is_cell: true,
            middle: Point::ZERO,
            centers: true,
            outline: None,
        }
    }

    pub(super) fn offset(&self, dx: Option<Extent>, dy: Option<Extent>) -> Vec2 {
        Vec2::new(
            dx.map_or(0.0, |dx| dx.of(self.area.width())),
            dy.map_or(0.0, |dy| dy.of(self.area.height())),
        )
    }

    pub(super) fn point(&self, [x, y]: Spot) -> Point {
        self.area.origin() + self.offset(Some(x), Some(y))
    }

    /// The width and the height, where they are given.
    fn lengths(&self, keys: &ElementKeys) -> [Option<f64>; 2] {
        let size = keys
            .size
            .as_ref()
            .map(|size| size.of(self.area.size().min_side()));
        let of = |key: &Option<Located<Extent>>, whole| {
            key.as_ref().map(|extent| extent.of(whole)).or(size)
        };
        [
            of(&keys.width, self.area.width()),
            of(&keys.height, self.area.height()),
        ]
    }

    fn place(&self, keys: &ElementKeys, [width, height]: [Option<f64>; 2]) -> Rect {
        let span = |near: Option<Coordinate>,
                    far: &Option<Located<Extent>>,
                    length: Option<f64>,
                    [low, middle, high]: [f64; 3]| {
            let end = far.as_ref().map_or(high, |far| high - far.of(high - low));
            let start = match near {
                Some(Coordinate::At(extent)) => low + extent.of(high - low),
                None if far.is_some() => length.map_or(low, |length| end - length),
                None if !self.centers || length.is_none() && keys.kind != Kind::Text => low,
                _ => length.map_or(2.0 * middle - high, |length| middle - length / 2.0),
            };
            (start, length.map_or(end, |length| start + length))
        };
        let ((x0, x1), (y0, y1)) = (
            span(
                keys.x,
                &keys.right,
                width,
                [self.area.x0, self.middle.x, self.area.x1],
            ),
            span(
                keys.y,
                &keys.bottom,
                height,
                [self.area.y0, self.middle.y, self.area.y1],
            ),
        );
        Rect { x0, y0, x1, y1 }
    }

    pub(super) fn check_lengths(&self, keys: &ElementKeys) -> Result<()> {
        [&keys.width, &keys.height, &keys.size]
            .into_iter()
            .flatten()
            .try_for_each(|key| {
                Positive::new(Length::from_mm(key.of(self.area.width())))
                    .map(drop)
                    .map_err(|error| error.at(&key.place))
            })
    }

    /// The element's box. With no width or height, it runs to the far edge.
    pub(super) fn area(&self, keys: &ElementKeys) -> Result<Rect> {
        let area = self.place(keys, self.lengths(keys));
        if area.width() <= 0.0 || area.height() <= 0.0 {
            return Err(
                Diagnostic::error(Code::NoRoom, "there is no room for this element's box")
                    .note(format!("the piece is {}", Size::from_rect(self.area)))
                    .hint("use a smaller x, y, right or bottom"),
            );
        }
        Ok(area)
    }

    /// The box of something with the proportions of `shape`: one side given decides the other.
    pub(super) fn proportional(&self, keys: &ElementKeys, shape: Size) -> Rect {
        let ratio = shape.width / shape.height;
        let ([width, height], between) = (self.lengths(keys), self.place(keys, [None; 2]));
        let width = width.or((keys.x.is_some() && keys.right.is_some()).then(|| between.width()));
        let height =
            height.or((keys.y.is_some() && keys.bottom.is_some()).then(|| between.height()));
        let [width, height] = match [width, height] {
            [Some(width), height] => [width, height.unwrap_or(width / ratio)],
            [None, Some(height)] => [height * ratio, height],
            [None, None] => [shape.width.mm(), shape.height.mm()],
        };
        self.place(
            keys,
            [width, height].map(|mm| Some(mm.max(crate::base::limits::SHORTEST.mm()))),
        )
    }

    /// Whether a point is on the piece as cut.
    pub(super) fn holds(&self, point: Point) -> bool {
        self.area.inset(Surface::KNIFE.mm()).contains(point)
            && self
                .outline
                .as_ref()
                .is_none_or(|outline| outline.contains(point))
    }

    /// `own`, out to the bleed on each side that `placed` puts on the piece's edge, if there is such a side.
    pub(super) fn bled(&self, own: Rect, placed: Affine) -> Option<Rect> {
        let ([a, b, ..], area) = (placed.as_coeffs(), placed.transform_rect_bbox(own));
        let push = |own: f64, edge: f64| {
            if (own - edge).abs() < Length::TOLERANCE.mm() {
                self.bleed.mm()
            } else {
                0.0
            }
        };
        let bled = Rect {
            x0: area.x0 - push(area.x0, self.area.x0),
            y0: area.y0 - push(area.y0, self.area.y0),
            x1: area.x1 + push(area.x1, self.area.x1),
            y1: area.y1 + push(area.y1, self.area.y1),
        };
        let is_square = (a * b).abs() < 1e-9;
        (is_square && bled != area).then(|| placed.inverse().transform_rect_bbox(bled))
    }
}
