//! The four sides of a rectangle.

use kurbo::{Line, Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Side")]
pub(crate) enum RectSide {
    Top,
    Right,
    Bottom,
    Left,
}

impl RectSide {
    pub const ALL: [RectSide; 4] = [
        RectSide::Top,
        RectSide::Right,
        RectSide::Bottom,
        RectSide::Left,
    ];

    /// Whether the side runs along x, as the top and the bottom do.
    pub fn is_horizontal(self) -> bool {
        matches!(self, RectSide::Top | RectSide::Bottom)
    }

    /// The unit step out of a rectangle through this side.
    pub fn outward(self) -> Vec2 {
        match self {
            RectSide::Top => Vec2::new(0.0, -1.0),
            RectSide::Right => Vec2::new(1.0, 0.0),
            RectSide::Bottom => Vec2::new(0.0, 1.0),
            RectSide::Left => Vec2::new(-1.0, 0.0),
        }
    }

    /// The x or y of `rect` that says where this side lies.
    pub fn coordinate(self, rect: &mut Rect) -> &mut f64 {
        match self {
            RectSide::Top => &mut rect.y0,
            RectSide::Right => &mut rect.x1,
            RectSide::Bottom => &mut rect.y1,
            RectSide::Left => &mut rect.x0,
        }
    }

    /// This side of `rect`, as a line from its left or top end.
    pub fn of(self, rect: Rect) -> Line {
        let Rect { x0, y0, x1, y1 } = rect;
        match self {
            RectSide::Top => Line::new((x0, y0), (x1, y0)),
            RectSide::Right => Line::new((x1, y0), (x1, y1)),
            RectSide::Bottom => Line::new((x0, y1), (x1, y1)),
            RectSide::Left => Line::new((x0, y0), (x0, y1)),
        }
    }
}
