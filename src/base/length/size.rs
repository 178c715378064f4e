//! A width and a height.

use std::fmt;

use kurbo::Rect;

use super::distance::Length;
use super::number::rounded;

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub(crate) width: Length,
    pub(crate) height: Length,
}

impl Size {
    /// The size of this `width` and `height`.
    pub const fn new(width: Length, height: Length) -> Size {
        Size { width, height }
    }

    pub(crate) const fn from_mm(width: f64, height: f64) -> Size {
        Size::new(Length::from_mm(width), Length::from_mm(height))
    }

    /// The extent from left to right.
    pub fn width(self) -> Length {
        self.width
    }

    /// The extent from top to bottom.
    pub fn height(self) -> Length {
        self.height
    }

    /// The same size after a quarter turn.
    pub(crate) fn turned(self) -> Size {
        Size::new(self.height, self.width)
    }

    /// Whether this size is at most `room` each way, give or take 0.001 mm.
    pub(crate) fn fits(self, room: Size) -> bool {
        self.width.fits(room.width) && self.height.fits(room.height)
    }

    /// Whether neither side differs from that of `other` by more than `tolerance`.
    pub(crate) fn is_near(self, other: Size, tolerance: Length) -> bool {
        (self.width - other.width)
            .abs()
            .max((self.height - other.height).abs())
            .fits(tolerance)
    }

    /// This size with `margin` added on every side.
    pub(crate) fn grown(self, margin: Length) -> Size {
        Size::new(self.width + margin * 2.0, self.height + margin * 2.0)
    }

    /// The rectangle of this size at the origin. All plane geometry is in millimetres.
    pub(crate) fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.width.mm(), self.height.mm())
    }

    pub(crate) fn from_rect(rect: Rect) -> Size {
        Size::from_mm(rect.width(), rect.height())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", rounded(self.width.mm(), 2), self.height)
    }
}
