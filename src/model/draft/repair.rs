//! A draft in which all that pale colours would lose is brought back.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Shape as _};

use super::canvas::Canvas;
use super::edges::Edges;
use super::pale::{
    Fading, dark, dark_text, is_letters, is_light_halo, is_small, lettering_on_gray, pale_picture,
    pale_shape, shaded_picture,
};
use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::Length;
use crate::geometry::plane::{closed_subpaths, grown, share_area};
use crate::model::asset::Bitmap;
use crate::model::frame::{
    ACCURACY, Frame, Group, Item, Join, Paint, Shape, Stroke, TextRun, UNIT_SQUARE,
};
use crate::model::raster::Renderer;

/// A lost shape gets an outline. A darker fill would cost more ink, hide what lies on the shape,
/// and make a white pip look like a black one.
const OUTLINE_WIDTH: Length = Length::from_mm(0.15);
const OUTLINE_COLOR: Color = Color::gray(0.35);

/// The room round a picture in which its silhouette is looked for.
const PICTURE_SURROUND: Length = Length::from_mm(1.0);

/// Makes the draft of one area of a face. In its methods, `to_face` is the transform from an item's
/// coordinates to those of the face.
pub(super) struct Repairer<'a> {
    /// The original, beside the draft as pale colours alone would make it.
    pub edges: Edges,
    pub fading: Fading,
    pub renderer: &'a Renderer,
}

/// A weak edge is enough to tell large areas apart, but a small shape with one is overlooked.
#[derive(Clone, Copy, PartialEq)]
enum ShapeSize {
    Small,
    Large,
}

impl Repairer<'_> {
    pub fn draft(&self, frame: &Frame) -> Result<Frame> {
        self.frame(frame, Affine::IDENTITY)
    }

    fn frame(&self, frame: &Frame, to_face: Affine) -> Result<Frame> {
        let mut items = Vec::with_capacity(frame.items().len());

        for item in frame.items() {
            match item {
                Item::Shape(shape) if is_light_halo(shape) => items.push(item.clone()),
                Item::Shape(shape) if is_letters(shape) => {
                    items.push(Item::Shape(self.lettering(shape, to_face)));
                }
                Item::Shape(shape) => self.add_shape(shape, to_face, &mut items),
                Item::Text(run) => items.push(Item::Text(self.text(run, to_face))),
                Item::Picture(bitmap) => self.add_picture(bitmap, to_face, &mut items)?,
                Item::Group(group) => self.add_group(group, to_face, &mut items)?,
            }
        }

        Ok(Frame::new(items))
    }

    fn add_group(&self, group: &Group, to_face: Affine, items: &mut Vec<Item>) -> Result<()> {
        let inner_to_face = to_face * group.transform;
        items.push(Item::Group(Group {
            frame: self.frame(&group.frame, inner_to_face)?,
            // The PDF page would not be pale.
            original: None,
            ..group.clone()
        }));

        // A clip can give a fill its shape. But most clips only touch what they hold.
        if let Some(clip) = group.clip.as_ref().filter(|_| !group.is_whole_face) {
            let placed = inner_to_face * &*clip.path;
            let lost = closed_subpaths(&placed)
                .filter(|part| self.edges.along(part, Length::ZERO).is_mostly_lost());
            items.extend(outline(lost.flatten().collect(), to_face));
        }
        Ok(())
    }

    fn add_shape(&self, shape: &Shape, to_face: Affine, items: &mut Vec<Item>) {
        let mut pale = pale_shape(shape, to_face);
        let placed = to_face * &*shape.figure.path;

        let stroke = shape
            .stroke
            .as_ref()
            .filter(|stroke| stroke.color.is_visible());
        if let Some(stroke) = stroke {
            let width = stroke.width * to_face.determinant().abs().sqrt();
            if self.is_any_part_lost(&placed, width) {
                pale.stroke = Some(stroke.with_color(dark(stroke.color)));
            }
        }
        items.push(Item::Shape(pale));

        // Where a solid line runs round a fill, the line is the edge.
        let is_filled = shape.fill.as_ref().is_some_and(Paint::is_visible);
        let is_edged =
            stroke.is_some_and(|stroke| stroke.dash.is_empty() && stroke.color.alpha >= 1.0);
        if is_filled && !is_edged {
            let size = if is_small(shape, to_face) {
                ShapeSize::Small
            } else {
                ShapeSize::Large
            };
            let edges = self.lost_edges(&placed, size);
            items.extend(outline(edges, to_face));
        }
    }

    /// Dark text is lost only on something as dark, such as a large symbol. There it keeps its own
    /// colour.
    fn text(&self, run: &TextRun, to_face: Affine) -> TextRun {
        let dark = dark_text(run);
        if dark.color == run.color {
            return dark;
        }

        let letters = to_face * run.outline();
        if self.edges.along(&letters, Length::ZERO).is_illegible() {
            run.clone()
        } else {
            dark
        }
    }

    /// Lettering is grey, and so is lost only on something as grey. An outline would clog it.
    fn lettering(&self, shape: &Shape, to_face: Affine) -> Shape {
        let letters = to_face * &*shape.figure.path;
        let tally = self.edges.along(&letters, Length::ZERO);

        if tally.is_illegible() || tally.is_mostly_lost() {
            lettering_on_gray(shape)
        } else {
            pale_shape(shape, to_face)
        }
    }

    fn add_picture(
        &self,
        bitmap: &Arc<Bitmap>,
        to_face: Affine,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        if !bitmap.has_alpha() {
            let border = to_face * UNIT_SQUARE.to_path(ACCURACY);
            items.push(pale_picture(bitmap, self.fading));
            items.extend(outline(self.lost_edges(&border, ShapeSize::Large), to_face));
        } else if self.is_silhouette_lost(bitmap, to_face)? {
            items.push(shaded_picture(bitmap));
        } else {
            items.push(pale_picture(bitmap, self.fading));
        }
        Ok(())
    }

    fn is_silhouette_lost(&self, bitmap: &Arc<Bitmap>, to_face: Affine) -> Result<bool> {
        let surround = grown(to_face.transform_rect_bbox(UNIT_SQUARE), PICTURE_SURROUND);
        if !share_area(surround, self.edges.area()) {
            return Ok(false);
        }

        let picture = Frame::single(Item::Picture(bitmap.clone()));
        let placed = Frame::single(picture.group().then(to_face));
        let alone = Canvas::transparent(
            self.renderer,
            &placed,
            surround.intersect(self.edges.area()),
        )?;
        Ok(self
            .edges
            .across(&alone.steps_across_silhouette())
            .is_lost())
    }

    fn is_any_part_lost(&self, placed: &BezPath, width: Length) -> bool {
        let mut parts = placed.subpaths().map(|part| part.to_path(ACCURACY));
        parts.any(|part| self.edges.along(&part, width).is_lost())
    }

    /// What is lost of the edge of a figure that is `placed` in the face's coordinates. A part that
    /// has kept most of its edge, such as a cell at the rim of a board, gets only the rest.
    fn lost_edges(&self, placed: &BezPath, size: ShapeSize) -> BezPath {
        let mut lost = BezPath::new();

        for part in closed_subpaths(placed) {
            let tally = self.edges.along(&part, Length::ZERO);
            if tally.is_mostly_lost() || (size == ShapeSize::Small && tally.is_mostly_weak()) {
                lost.extend(part);
            } else if tally.is_lost() {
                let segments = part.segments().map(|segment| segment.to_path(ACCURACY));
                let is_lost = |segment: &BezPath| self.edges.along(segment, Length::ZERO).is_lost();
                lost.extend(segments.filter(is_lost).flatten());
            }
        }
        lost
    }
}

/// A thin line along `edges`, if there are any. They are in the face's coordinates, and the line is
/// drawn in those too, so that no scaling changes its width.
fn outline(edges: BezPath, to_face: Affine) -> Option<Item> {
    let from_face = to_face.inverse();
    if edges.is_empty() || !from_face.is_finite() {
        return None;
    }

    let stroke = Stroke {
        join: Join::Round,
        ..Stroke::new(OUTLINE_COLOR, OUTLINE_WIDTH)
    };
    let line = Frame::single(Item::stroked(edges, stroke));
    Some(line.group().then(from_face).into())
}
