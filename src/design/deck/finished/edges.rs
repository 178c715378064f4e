//! The lines on a page that could be cuts: marks, outlines, and the edges of card-sized things.

use std::ops::Range;

use kurbo::{Affine, PathEl, PathSeg, Rect, Shape as _};

use crate::base::length::{Length, Size};
use crate::model::frame::{Group, Item, Shape};

/// No card's side is shorter than this, in millimetres.
pub(super) const SHORTEST_SIDE: f64 = 24.0;
/// A mark is at least this long, and a filled box that stands for a line is at most this thick.
const SHORTEST_MARK: f64 = 1.0;
const THICKEST_LINE: f64 = 0.6;
/// A stroke of such a length is more likely a rule on a card than a mark or a guide across the page.
const RULES_ON_CARDS: Range<f64> = 20.0..125.0;
/// Coordinates that differ by less than this are the same.
const SAME: f64 = 0.05;

/// Positions along one axis of a page, in order.
#[derive(Default)]
pub(super) struct Axis {
    /// Every line that crosses the axis.
    pub lines: Vec<f64>,
    /// Those among them that are strokes on their own, as crop marks are.
    pub marks: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Edges {
    pub across: Axis,
    pub down: Axis,
    /// The sizes of the pictures and shapes that are large enough to be cards.
    pub boxes: Vec<Size>,
}

impl Edges {
    pub fn of(page: &Group, size: Size) -> Edges {
        let mut edges = Edges::default();
        edges.add_group(page, Affine::IDENTITY, size.rect());
        for positions in [
            &mut edges.across.lines,
            &mut edges.across.marks,
            &mut edges.down.lines,
            &mut edges.down.marks,
        ] {
            positions.sort_by(f64::total_cmp);
            positions.dedup_by(|a, b| (*a - *b).abs() < SAME);
        }
        edges
            .boxes
            .sort_by(|a, b| b.rect().area().total_cmp(&a.rect().area()));
        edges
            .boxes
            .dedup_by(|a, b| a.is_near(*b, Length::from_mm(SAME)));
        edges
    }

    fn add_group(&mut self, group: &Group, outer: Affine, mut visible: Rect) {
        let transform = outer * group.transform;
        if let Some(clip) = &group.clip {
            visible = visible.intersect(transform.transform_rect_bbox(clip.path.bounding_box()));
        }
        for (item, bounds) in group.frame.bounded_items() {
            match item {
                Item::Group(inner) => self.add_group(inner, transform, visible),
                Item::Picture(_) => {
                    self.add_box(transform.transform_rect_bbox(bounds).intersect(visible))
                }
                Item::Shape(shape) if !shape.is_lettering => {
                    self.add_shape(shape, transform, visible)
                }
                Item::Shape(_) | Item::Text(_) => {}
            }
        }
    }

    fn add_shape(&mut self, shape: &Shape, transform: Affine, visible: Rect) {
        let path = transform * &*shape.figure.path;
        let bounds = path.bounding_box();
        let is_marks = path
            .elements()
            .chunks(2)
            .all(|pair| matches!(pair, [PathEl::MoveTo(_), PathEl::LineTo(_)]));
        if !is_marks {
            self.add_box(bounds.intersect(visible));
        }
        if shape.stroke.is_none() {
            return self.add_line(bounds, THICKEST_LINE, true);
        }
        for segment in path.segments() {
            if let PathSeg::Line(line) = segment
                && (is_marks || line.length() >= SHORTEST_SIDE / 2.0)
            {
                self.add_line(line.bounding_box(), SAME, is_marks);
            }
        }
    }

    /// Adds `bounds` if it is upright or level, and no thicker than `thickest`.
    fn add_line(&mut self, bounds: Rect, thickest: f64, is_mark: bool) {
        if bounds.size().min_side() > thickest || bounds.size().max_side() < SHORTEST_MARK {
            return;
        }
        let (axis, position) = if bounds.width() < bounds.height() {
            (&mut self.across, bounds.center().x)
        } else {
            (&mut self.down, bounds.center().y)
        };
        axis.lines.push(position);
        let is_on_card = RULES_ON_CARDS.contains(&bounds.size().max_side());
        axis.marks
            .extend((is_mark && !is_on_card).then_some(position));
    }

    fn add_box(&mut self, bounds: Rect) {
        if bounds.size().min_side() >= SHORTEST_SIDE {
            self.across.lines.extend([bounds.x0, bounds.x1]);
            self.down.lines.extend([bounds.y0, bounds.y1]);
            self.boxes.push(Size::from_rect(bounds));
        }
    }
}
