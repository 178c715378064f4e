//! The drawing tree. Everything in it is resolved; coordinates are millimetres, with y down.

mod paint;
mod text;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Vec2};

pub(crate) use paint::{Cap, Join, Stroke};
pub(crate) use text::{Glyph, Glyphs, Letters, Run};

use crate::color::Color;

/// How closely curves follow circles, in millimetres.
pub(crate) const ACCURACY: f64 = 0.001;

/// Items painted in order. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Frame(Arc<Vec<Item>>);

#[derive(Clone)]
pub(crate) enum Item {
    Shape(Shape),
    Text(Run),
    Group(Group),
}

#[derive(Clone)]
pub(crate) struct Shape {
    pub path: Arc<BezPath>,
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone)]
pub(crate) struct Group {
    pub frame: Frame,
    /// From the frame's coordinates to those around it.
    pub transform: Affine,
    /// In the frame's coordinates.
    pub clip: Option<Arc<BezPath>>,
}

impl Frame {
    pub fn new(items: Vec<Item>) -> Frame {
        Frame(Arc::new(items))
    }

    pub fn items(&self) -> &[Item] {
        &self.0
    }

    pub fn group(&self) -> Group {
        Group { frame: self.clone(), transform: Affine::IDENTITY, clip: None }
    }
}

impl Item {
    pub fn filled(path: impl kurbo::Shape, fill: Color) -> Item {
        Item::Shape(Shape { path: Arc::new(path.into_path(ACCURACY)), fill: Some(fill), stroke: None })
    }

    pub fn stroked(path: impl kurbo::Shape, stroke: Stroke) -> Item {
        Item::Shape(Shape { path: Arc::new(path.into_path(ACCURACY)), fill: None, stroke: Some(stroke) })
    }
}

impl Group {
    /// Applies `transform` after the present one.
    pub fn then(self, transform: Affine) -> Group {
        Group { transform: transform * self.transform, ..self }
    }

    pub fn moved(self, by: impl Into<Vec2>) -> Group {
        self.then(Affine::translate(by))
    }

    pub fn clipped(self, clip: impl kurbo::Shape) -> Group {
        Group { clip: Some(Arc::new(clip.into_path(ACCURACY))), ..self }
    }
}

impl From<Group> for Item {
    fn from(group: Group) -> Item {
        Item::Group(group)
    }
}

/// Whether two rectangles share some area, and not just an edge.
pub(crate) fn meet(a: Rect, b: Rect) -> bool {
    const NOISE: f64 = 1e-6;
    a.x0 < b.x1 - NOISE && b.x0 < a.x1 - NOISE && a.y0 < b.y1 - NOISE && b.y0 < a.y1 - NOISE
}
