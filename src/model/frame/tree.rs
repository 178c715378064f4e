//! Frames, the items in them, and the groups that place one frame in another.

use std::sync::{Arc, LazyLock, OnceLock};

use kurbo::{Affine, Rect, Shape as _, Vec2};

use super::figure::Figure;
use super::line_type::LineType;
use super::origin::ElementOrigin;
use super::paint::Paint;
use super::stroke::Stroke;
use super::text::TextRun;
use crate::model::asset::{Bitmap, PdfPage};

/// The square that a picture fills.
pub(crate) const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// Items painted in order. A frame never changes, and is cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Frame(Arc<Contents>);

/// A frame's items, and the facts about them that are worked out once, when first asked for.
#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    bounds: OnceLock<Option<Rect>>,
    item_bounds: OnceLock<Box<[Option<Rect>]>>,
    leaf_count: OnceLock<u64>,
    has_stamps: OnceLock<bool>,
    has_pictures: OnceLock<bool>,
    has_cuts_or_folds: OnceLock<bool>,
    fingerprint_v1: OnceLock<u128>,
    fingerprint_v2: FingerprintCache,
}

/// What version 2 of the fingerprints remembers of a frame.
#[derive(Default)]
pub(crate) struct FingerprintCache {
    pub as_face: OnceLock<u64>,
    pub as_image_file: OnceLock<u64>,
}

impl Frame {
    pub fn new(items: Vec<Item>) -> Frame {
        Frame(Arc::new(Contents {
            items,
            ..Contents::default()
        }))
    }

    pub fn single(item: impl Into<Item>) -> Frame {
        Frame::new(vec![item.into()])
    }

    pub fn items(&self) -> &[Item] {
        &self.0.items
    }

    /// A number that no other frame has while this one, or a clone of it, is alive.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// A box that holds all its ink, if it has any.
    pub fn bounds(&self) -> Option<Rect> {
        *self.0.bounds.get_or_init(|| {
            let boxes = self.items().iter().filter_map(Item::bounds);
            boxes.reduce(|so_far, next| so_far.union(next))
        })
    }

    /// The items that have any ink, each with a box that holds it.
    pub fn bounded_items(&self) -> impl DoubleEndedIterator<Item = (&Item, Rect)> {
        let boxes = self
            .0
            .item_bounds
            .get_or_init(|| self.items().iter().map(Item::bounds).collect());
        self.items()
            .iter()
            .zip(boxes)
            .filter_map(|(item, bounds)| Some((item, (*bounds)?)))
    }

    /// How many shapes, texts and pictures it draws, each as often as it is placed.
    pub fn leaf_count(&self) -> u64 {
        *self.0.leaf_count.get_or_init(|| {
            let counts = self.items().iter().map(Item::leaf_count);
            counts.fold(0, u64::saturating_add)
        })
    }

    /// Whether any group in it, however deep, is a stamp.
    pub fn has_stamps(&self) -> bool {
        *self.0.has_stamps.get_or_init(|| {
            self.items().iter().any(|item| match item {
                Item::Group(group) => group.is_stamp || group.frame.has_stamps(),
                Item::Shape(_) | Item::Text(_) | Item::Picture(_) => false,
            })
        })
    }

    /// Whether there is a bitmap in it, however deep.
    pub fn has_pictures(&self) -> bool {
        *self.0.has_pictures.get_or_init(|| {
            self.items().iter().any(|item| match item {
                Item::Picture(_) => true,
                Item::Group(group) => group.frame.has_pictures(),
                Item::Shape(_) | Item::Text(_) => false,
            })
        })
    }

    /// Whether any group in it, however deep, is to be cut or folded along.
    pub fn has_cuts_or_folds(&self) -> bool {
        *self.0.has_cuts_or_folds.get_or_init(|| {
            self.items().iter().any(|item| match item {
                Item::Group(group) => {
                    group.line_type != LineType::Paint || group.frame.has_cuts_or_folds()
                }
                Item::Shape(_) | Item::Text(_) | Item::Picture(_) => false,
            })
        })
    }

    /// Where version 1 of the fingerprints remembers its result for this frame.
    pub fn fingerprint_v1_cache(&self) -> &OnceLock<u128> {
        &self.0.fingerprint_v1
    }

    pub fn fingerprint_v2_cache(&self) -> &FingerprintCache {
        &self.0.fingerprint_v2
    }

    /// A group that shows the frame as it is.
    pub fn group(&self) -> Group {
        Group {
            frame: self.clone(),
            transform: Affine::IDENTITY,
            clip: None,
            opacity: 1.0,
            shared: false,
            is_stamp: false,
            line_type: LineType::Paint,
            is_mirrored_bleed: false,
            is_whole_face: false,
            origin: None,
            canvas: None,
            original: None,
            frame_v1: None,
        }
    }

    /// A group that shows the frame as it is, and tells exporters to expect it again.
    pub fn shared(&self) -> Group {
        Group {
            shared: true,
            ..self.group()
        }
    }
}

impl FromIterator<Item> for Frame {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Frame {
        Frame::new(items.into_iter().collect())
    }
}

/// One thing in a frame. All but groups are the leaves of the tree.
#[derive(Clone)]
pub(crate) enum Item {
    Shape(Shape),
    Text(TextRun),
    /// A bitmap that fills [`UNIT_SQUARE`]. A group around it gives it its place and size.
    Picture(Arc<Bitmap>),
    Group(Group),
}

impl Item {
    /// A shape with the outline `path`. A fill that would not show is dropped.
    pub fn shape(path: impl kurbo::Shape, fill: Option<Paint>, stroke: Option<Stroke>) -> Item {
        Item::Shape(Shape {
            figure: Figure::new(path),
            fill: fill.filter(Paint::is_visible),
            stroke,
            is_lettering: false,
        })
    }

    pub fn filled(path: impl kurbo::Shape, fill: impl Into<Paint>) -> Item {
        Item::shape(path, Some(fill.into()), None)
    }

    pub fn stroked(path: impl kurbo::Shape, stroke: Stroke) -> Item {
        Item::shape(path, None, Some(stroke))
    }

    /// A box that holds all its ink, if it has any.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Item::Shape(shape) => shape.bounds(),
            Item::Text(run) => Some(run.bounds()),
            Item::Picture(_) => Some(UNIT_SQUARE),
            Item::Group(group) => group.bounds(),
        }
    }

    fn leaf_count(&self) -> u64 {
        match self {
            Item::Group(group) => group.frame.leaf_count(),
            Item::Shape(_) | Item::Text(_) | Item::Picture(_) => 1,
        }
    }
}

impl From<Group> for Item {
    fn from(group: Group) -> Item {
        Item::Group(group)
    }
}

/// A figure that is filled first, and then stroked.
#[derive(Clone)]
pub(crate) struct Shape {
    pub figure: Figure,
    pub fill: Option<Paint>,
    pub stroke: Option<Stroke>,
    /// Whether it is text from an SVG or a PDF, which a draft must keep readable.
    pub is_lettering: bool,
}

impl Shape {
    fn bounds(&self) -> Option<Rect> {
        let is_painted = self.fill.is_some() || self.stroke.is_some();
        if !is_painted || self.figure.path.is_empty() {
            return None;
        }

        let reach = match &self.stroke {
            Some(stroke) => stroke.reach().mm(),
            None => 0.0,
        };
        Some(self.figure.path.control_box().inflate(reach, reach))
    }
}

/// A frame that is placed in another.
#[derive(Clone)]
pub(crate) struct Group {
    pub frame: Frame,
    /// The transform from the frame's coordinates to those around it.
    pub transform: Affine,
    /// The part of the frame that shows, in the frame's coordinates.
    pub clip: Option<Figure>,
    /// The opacity of the frame as a whole: its items do not show through each other.
    pub opacity: f32,
    /// Whether the frame is likely to be placed again, so that exporters store it once.
    pub shared: bool,
    /// Whether the fingerprints of sheets and pieces pass over it, as they do a version number.
    pub is_stamp: bool,
    /// What the frame's shapes stand for. All but paint is taken out before a face is printed.
    pub line_type: LineType,
    /// Whether the frame's last item is a bitmap, and the others are its mirror images. They reach
    /// a little under it, where they must not show through.
    pub is_mirrored_bleed: bool,
    /// Whether it is one of several faces on a piece. Its clip is then no edge of the artwork.
    pub is_whole_face: bool,
    /// Where the element that it was drawn from is written, for preflight to point at.
    pub origin: Option<Arc<ElementOrigin>>,
    /// If the frame is all of an image file, the file's own box, in the frame's coordinates.
    pub canvas: Option<Rect>,
    /// The PDF page that the frame was read from. A PDF takes that page in the frame's place.
    pub original: Option<Arc<PdfPage>>,
    /// The frame by which version 1 of the fingerprints knows that page, if it is another.
    pub frame_v1: Option<Arc<FrameV1>>,
}

/// A PDF page as version 1 of the fingerprints reads it. This is hashed, but never drawn.
pub(crate) struct FrameV1 {
    pub bounds: Option<Rect>,
    /// It may have to be rendered, which waits until it is asked for.
    pub frame: LazyLock<Frame, Box<dyn FnOnce() -> Frame + Send>>,
}

impl Group {
    /// Applies `transform` after the present one.
    pub fn then(self, transform: Affine) -> Group {
        Group {
            transform: transform * self.transform,
            ..self
        }
    }

    /// The frame that version 1 of the fingerprints hashes in the place of its own, if any.
    pub fn stand_in_v1(&self) -> Option<&FrameV1> {
        self.original.as_ref().and(self.frame_v1.as_deref())
    }

    /// A box round the part of its frame that shows, if no more than `visible` does of the group.
    pub fn visible_inside(&self, visible: Rect) -> Rect {
        let inside = self.transform.inverse().transform_rect_bbox(visible);
        match &self.clip {
            Some(clip) => inside.intersect(clip.path.bounding_box()),
            None => inside,
        }
    }

    pub fn moved(self, by: impl Into<Vec2>) -> Group {
        self.then(Affine::translate(by))
    }

    /// Clips to a figure in the coordinates around the group.
    pub fn clipped(self, clip: impl kurbo::Shape) -> Group {
        // A group holds one clip, in its frame's coordinates. Any other needs a group around it.
        let can_hold_clip = self.clip.is_none() && self.transform == Affine::IDENTITY;
        let mut group = if can_hold_clip {
            self
        } else {
            Frame::single(self).group()
        };

        group.clip = Some(Figure::new(clip));
        group
    }

    /// The group as one of several faces on a piece, which may paint `region`.
    pub fn face_within(self, region: impl kurbo::Shape) -> Group {
        Group {
            is_whole_face: true,
            ..self.clipped(region)
        }
    }

    fn bounds(&self) -> Option<Rect> {
        let mut shown = match self.stand_in_v1() {
            Some(stand_in) => stand_in.bounds?,
            None => self.frame.bounds()?,
        };
        if let Some(clip) = &self.clip {
            shown = shown.intersect(clip.path.bounding_box());
        }
        Some(self.transform.transform_rect_bbox(shown))
    }
}
