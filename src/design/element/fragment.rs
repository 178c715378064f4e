//! What an element looks like before it is turned and repeated.

use kurbo::{Affine, Rect};

use super::surface::Surface;
use crate::base::length::Length;
use crate::model::frame::{Frame, Group};

/// One drawing of an element, with the measures that are needed to place it.
pub(super) struct Fragment<'a> {
    /// The drawing, in the coordinates of the surface.
    pub frame: Frame,
    /// The element's box, which gives its size. It turns about the middle of this.
    pub area: Rect,
    /// How far the first line's baseline is below the top of the box. Only text has one.
    pub baseline: Option<Length>,
    /// The boxes of a track's spaces, each of which must be on the piece.
    pub spaces: Vec<Rect>,
    /// How much it counts towards the limit on shapes, texts and pictures.
    pub leaf_count: u64,
    bleed: Option<BleedPainter<'a>>,
}

/// The means to draw a fragment anew so that it runs on into the bleed.
struct BleedPainter<'a> {
    /// The box that the fragment fills.
    filled: Rect,
    /// Draws it so that it fills a larger box.
    paint: Box<dyn Fn(Rect) -> Frame + 'a>,
}

impl<'a> Fragment<'a> {
    pub fn new(frame: Frame, area: Rect) -> Fragment<'a> {
        Fragment {
            leaf_count: frame.leaf_count(),
            frame,
            area,
            baseline: None,
            spaces: Vec::new(),
            bleed: None,
        }
    }

    /// The fragment of a picture, which counts once however much is in it.
    pub fn picture(frame: Frame, area: Rect) -> Fragment<'a> {
        Fragment {
            frame,
            area,
            baseline: None,
            spaces: Vec::new(),
            leaf_count: 1,
            bleed: None,
        }
    }

    pub fn with_baseline(mut self, baseline: Length) -> Fragment<'a> {
        self.baseline = Some(baseline);
        self
    }

    pub fn with_spaces(mut self, spaces: Vec<Rect>) -> Fragment<'a> {
        self.spaces = spaces;
        self
    }

    /// Lets the fragment run on into the bleed where a side of `filled` lies on the piece's edge.
    /// `paint` draws it so that it fills a larger box.
    pub fn with_bleed(mut self, filled: Rect, paint: impl Fn(Rect) -> Frame + 'a) -> Fragment<'a> {
        let paint = Box::new(paint);
        self.bleed = Some(BleedPainter { filled, paint });
        self
    }

    /// One copy, put in its place by `transform`, and with any bleed that it needs there.
    pub fn place(&self, transform: Affine, surface: &Surface) -> Group {
        if let Some(bleed) = &self.bleed
            && let Some(extended) = surface.extend_into_bleed(bleed.filled, transform)
        {
            return (bleed.paint)(extended).group().then(transform);
        }
        self.frame.group().then(transform)
    }
}
