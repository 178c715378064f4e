//! What an element looks like before it is turned and repeated, and after.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use super::surface::Surface;
use crate::base::length::Length;
use crate::model::frame::{ElementOrigin, Frame, Group, Item, LineType};

/// With more copies than this, exporters store the drawing once and refer to it.
const MOST_UNSHARED_COPIES: usize = 4;

/// Draws a fragment anew so that it runs on into the bleed, given the transform from its
/// coordinates to those of the piece. Gives `None` if it needs no bleed there.
type BleedPainter = dyn Fn(Affine, &Surface) -> Option<Frame> + Send + Sync;

/// One drawing of an element, with the measures that are needed to place it.
#[derive(Clone)]
pub(super) struct Fragment {
    /// The drawing, in the coordinates of the surface.
    pub frame: Frame,
    /// The element's box, which gives its size.
    pub area: Rect,
    /// The point that it turns about, which as a rule is the middle of its box.
    pub pivot: Point,
    /// How far the first line's baseline is below the top of the box. Only text has one.
    pub baseline: Option<Length>,
    /// The boxes of a track's spaces, each of which must be on the piece.
    pub spaces: Vec<Rect>,
    /// How much it counts towards the limit on shapes, texts and pictures.
    pub leaf_count: u64,
    /// The elements inside it, if it is a kind that holds others.
    pub inner: Option<Inner>,
    bleed: Option<Arc<BleedPainter>>,
}

/// The elements inside another. Their coordinates start at the top left corner of its box.
#[derive(Clone)]
pub(super) struct Inner {
    pub children: Arc<[Drawn]>,
    /// Whether they are cut to that box.
    pub is_clipped: bool,
}

impl Fragment {
    pub fn new(frame: Frame, area: Rect) -> Fragment {
        let leaf_count = frame.leaf_count();
        Fragment::picture(frame, area).with_leaf_count(leaf_count)
    }

    /// The fragment of a picture, which counts once however much is in it.
    pub fn picture(frame: Frame, area: Rect) -> Fragment {
        Fragment {
            frame,
            area,
            pivot: area.center(),
            baseline: None,
            spaces: Vec::new(),
            leaf_count: 1,
            inner: None,
            bleed: None,
        }
    }

    /// The fragment of an element that has nothing to show.
    pub fn empty(area: Rect) -> Fragment {
        Fragment::new(Frame::default(), area)
    }

    pub fn with_leaf_count(mut self, leaf_count: u64) -> Fragment {
        self.leaf_count = leaf_count;
        self
    }

    pub fn turning_about(mut self, pivot: Point) -> Fragment {
        self.pivot = pivot;
        self
    }

    pub fn with_baseline(mut self, baseline: Length) -> Fragment {
        self.baseline = Some(baseline);
        self
    }

    pub fn with_spaces(mut self, spaces: Vec<Rect>) -> Fragment {
        self.spaces = spaces;
        self
    }

    pub fn with_inner(mut self, inner: Inner) -> Fragment {
        self.inner = Some(inner);
        self
    }

    /// Lets the fragment run on into the bleed where a side of `filled` lies on the piece's edge.
    /// `paint` draws it so that it fills a larger box.
    pub fn with_bleed(
        self,
        filled: Rect,
        paint: impl Fn(Rect) -> Frame + Send + Sync + 'static,
    ) -> Fragment {
        self.with_bleed_painter(move |to_piece, piece| {
            piece.extend_into_bleed(filled, to_piece).map(&paint)
        })
    }

    /// Leaves it to `painter` to tell whether and how the fragment runs on into the bleed.
    pub fn with_bleed_painter(
        mut self,
        painter: impl Fn(Affine, &Surface) -> Option<Frame> + Send + Sync + 'static,
    ) -> Fragment {
        self.bleed = Some(Arc::new(painter));
        self
    }

    /// The same figure, to be cut or folded along. It does not run on into the bleed.
    pub fn into_lines(self, line_type: LineType) -> Fragment {
        Fragment {
            frame: Frame::single(Group {
                line_type,
                ..self.frame.group()
            }),
            bleed: None,
            ..self
        }
    }

    /// The drawing, with any bleed that it needs where `to_piece` puts it.
    fn frame_on(&self, to_piece: Affine, piece: &Surface) -> Frame {
        let bleed = self.bleed.as_ref();
        let with_bleed = bleed.and_then(|paint| paint(to_piece, piece));
        with_bleed.unwrap_or_else(|| self.frame.clone())
    }
}

/// An element with all its copies.
#[derive(Clone)]
pub(crate) struct Drawn {
    pub(super) fragment: Fragment,
    /// For each copy, the transform that puts the fragment in its place.
    pub(super) copies: Vec<Affine>,
    pub(super) opacity: f32,
    pub(super) is_stamp: bool,
    pub(super) origin: Arc<ElementOrigin>,
}

impl Drawn {
    /// A fragment that is shown once, as it is.
    pub(super) fn once(fragment: Fragment, origin: &Arc<ElementOrigin>) -> Drawn {
        Drawn {
            fragment,
            copies: vec![Affine::IDENTITY],
            opacity: 1.0,
            is_stamp: false,
            origin: origin.clone(),
        }
    }

    pub(super) fn moved(mut self, by: Vec2) -> Drawn {
        for copy in &mut self.copies {
            *copy = copy.then_translate(by);
        }
        self
    }

    /// How much all its copies count towards the limit on shapes, texts and pictures.
    pub(super) fn leaf_count(&self) -> u64 {
        let copy_count = self.copies.len() as u64;
        self.fragment.leaf_count.saturating_mul(copy_count)
    }

    /// An item for each copy, without any bleed.
    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        let copies = self.copies.iter();
        copies.map(|&copy| self.item(&self.fragment.frame, copy))
    }

    /// An item for each copy, with the bleed that it needs. `to_piece` leads from the coordinates
    /// of the element's surface to those of the piece.
    pub(super) fn items_on(&self, to_piece: Affine, piece: &Surface) -> impl Iterator<Item = Item> {
        self.copies.iter().map(move |&copy| {
            let frame = self.fragment.frame_on(to_piece * copy, piece);
            self.item(&frame, copy)
        })
    }

    fn item(&self, frame: &Frame, copy: Affine) -> Item {
        Item::Group(Group {
            opacity: self.opacity,
            is_stamp: self.is_stamp,
            shared: self.copies.len() > MOST_UNSHARED_COPIES,
            origin: Some(self.origin.clone()),
            ..frame.group().then(copy)
        })
    }
}
