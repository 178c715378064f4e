//! The drawing tree. Everything in it is resolved; coordinates are millimetres, with y down.

mod paint;
mod recolor;
mod spatial_index;
mod text;

use std::sync::{Arc, OnceLock};

use kurbo::{Affine, BezPath, PathEl, Rect, Shape as _, Vec2};

pub(crate) use paint::{Cap, Gradient, Join, Paint, Ramp, Stroke};
pub(crate) use spatial_index::SpatialIndex;
pub(crate) use text::{Glyph, Glyphs, Letters, TextRun};

use crate::base::diagnostics::Place;
use crate::model::asset::{Bitmap, PdfPage};

/// How closely curves follow circles, in millimetres.
pub(crate) const ACCURACY: f64 = 0.001;
/// The square that a picture fills.
pub(crate) const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// Items painted in order. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Frame(Arc<Contents>);

#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    bounds: OnceLock<Option<Rect>>,
    digest: OnceLock<u128>,
    leaf_count: OnceLock<u64>,
}

#[derive(Clone)]
pub(crate) enum Item {
    Shape(Shape),
    Text(TextRun),
    /// Fills [`UNIT`].
    Picture(Arc<Bitmap>),
    Group(Group),
}

/// A path, and the rule that says what is inside it.
#[derive(Clone)]
pub(crate) struct Figure {
    pub path: Arc<BezPath>,
    pub even_odd: bool,
}

#[derive(Clone)]
pub(crate) struct Shape {
    pub figure: Figure,
    pub fill: Option<Paint>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone)]
pub(crate) struct Group {
    pub frame: Frame,
    /// From the frame's coordinates to those around it.
    pub transform: Affine,
    /// In the frame's coordinates.
    pub clip: Option<Figure>,
    /// Of the frame as a whole.
    pub opacity: f32,
    /// The frame is likely to be placed again, so exporters store it once and refer to it.
    pub shared: bool,
    /// The element that it was drawn from, for preflight to point at.
    pub origin: Option<Arc<Place>>,
    /// The PDF page that the frame was read from. A PDF takes that in its place.
    pub original: Option<Arc<PdfPage>>,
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

    /// A box that holds all its ink, if it has any.
    pub fn bounds(&self) -> Option<Rect> {
        *self.0.bounds.get_or_init(|| {
            self.items()
                .iter()
                .filter_map(Item::bounds)
                .reduce(|a, b| a.union(b))
        })
    }

    /// How many shapes, texts and pictures it draws, each as often as it is placed.
    pub fn leaf_count(&self) -> u64 {
        let leaf_count = |item: &Item| {
            if let Item::Group(group) = item {
                group.frame.leaf_count()
            } else {
                1
            }
        };
        *self.0.leaf_count.get_or_init(|| {
            self.items()
                .iter()
                .map(leaf_count)
                .fold(0, u64::saturating_add)
        })
    }

    /// The frame's fingerprint, which `compute` works out on the first call only.
    pub fn remembered_fingerprint(&self, compute: impl FnOnce() -> u128) -> u128 {
        *self.0.digest.get_or_init(compute)
    }

    pub fn group(&self) -> Group {
        Group {
            frame: self.clone(),
            transform: Affine::IDENTITY,
            clip: None,
            opacity: 1.0,
            shared: false,
            original: None,
            origin: None,
        }
    }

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

impl Figure {
    pub fn new(path: impl kurbo::Shape) -> Figure {
        Figure {
            path: Arc::new(path.into_path(ACCURACY)),
            even_odd: false,
        }
    }

    /// Whether it is an upright rectangle that holds all of `area`.
    pub fn surrounds(&self, area: Rect) -> bool {
        let [
            PathEl::MoveTo(a),
            PathEl::LineTo(b),
            PathEl::LineTo(c),
            PathEl::LineTo(d),
            PathEl::ClosePath,
        ] = *self.path.elements()
        else {
            return false;
        };
        let own = Rect::from_points(a, c);
        (self.path.area().abs() - own.area()).abs() < 1e-6
            && (own.union_pt(b).union_pt(d).area() - own.area()).abs() < 1e-6
            && own.inset(1e-6).contains_rect(area)
    }
}

impl Item {
    pub fn shape(path: impl kurbo::Shape, fill: Option<Paint>, stroke: Option<Stroke>) -> Item {
        Item::Shape(Shape {
            figure: Figure::new(path),
            fill: fill.filter(Paint::is_visible),
            stroke,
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
            Item::Shape(Shape {
                figure,
                fill,
                stroke,
            }) => {
                let is_drawn = !figure.path.is_empty() && (fill.is_some() || stroke.is_some());
                let reach = stroke.as_ref().map_or(0.0, |stroke| stroke.reach().mm());
                is_drawn.then(|| figure.path.control_box().inflate(reach, reach))
            }
            Item::Text(run) => Some(run.bounds()),
            Item::Picture(_) => Some(UNIT),
            Item::Group(group) => {
                let all = group.frame.bounds()?;
                let shown = group
                    .clip
                    .as_ref()
                    .map_or(all, |clip| all.intersect(clip.path.bounding_box()));
                Some(group.transform.transform_rect_bbox(shown))
            }
        }
    }
}

impl Group {
    /// Applies `transform` after the present one.
    pub fn then(self, transform: Affine) -> Group {
        Group {
            transform: transform * self.transform,
            ..self
        }
    }

    pub fn moved(self, by: impl Into<Vec2>) -> Group {
        self.then(Affine::translate(by))
    }

    /// Clips to a figure in the coordinates around the group.
    pub fn clipped(self, clip: impl kurbo::Shape) -> Group {
        let is_plain = self.clip.is_none() && self.transform == Affine::IDENTITY;
        Group {
            clip: Some(Figure::new(clip)),
            ..if is_plain {
                self
            } else {
                Frame::single(self).group()
            }
        }
    }
}

impl From<Group> for Item {
    fn from(group: Group) -> Item {
        Item::Group(group)
    }
}
