//! The marks that a frame makes in an area, hashed in the order of painting.

use std::sync::LazyLock;

use kurbo::{Affine, Rect};

use super::fill::{EVERYTHING, inside};
use super::hash::{NOTHING, append, hash, numbers_key, placement_key, point_key};
use super::paint::{color_key, paint_key};
use super::stroke::inked;
use crate::model::frame::{Figure, Frame, Group, Item, Shape, TextRun, UNIT_SQUARE};

/// What reaches no further than this into an area, in millimetres, only touches its edge.
const NOISE: f64 = 0.001;

/// An area that holds any drawing.
pub(super) const EVERYWHERE: Rect = Rect::new(-1e12, -1e12, 1e12, 1e12);

/// An image file's drawing is hashed at this length, in millimetres, whatever size it is placed at.
const CANVAS_SIDE: f64 = 10_000.0;

static PICTURE_OUTLINE: LazyLock<Figure> = LazyLock::new(|| Figure::new(UNIT_SQUARE));

/// The fingerprint of what `frame` shows in `area`, which is 0 if nothing shows there.
pub(crate) fn of_area(frame: &Frame, area: Rect) -> u64 {
    let mut marks = Marks::new(area.inflate(-NOISE, -NOISE));
    marks.add_frame(frame, Affine::IDENTITY);
    marks.hash
}

/// The fingerprint of all that a face draws. It is remembered, as many cards share a back.
pub(super) fn of_face(frame: &Frame) -> u64 {
    let cache = &frame.fingerprint_v2_cache().as_face;
    *cache.get_or_init(|| of_area(frame, EVERYWHERE))
}

/// The hash of all that an image file draws on its `canvas`. It is remembered, as the file may be
/// placed in thousands of cells.
fn of_image_file(frame: &Frame, canvas: Rect) -> u64 {
    let cache = &frame.fingerprint_v2_cache().as_image_file;

    *cache.get_or_init(|| {
        let mut marks = Marks::new(EVERYWHERE);
        marks.add_frame(frame, Affine::scale(CANVAS_SIDE / canvas.size().max_side()));
        marks.hash
    })
}

/// The marks so far. Each `transform` here leads to the coordinates of the area.
#[derive(Clone, Copy)]
struct Marks {
    area: Rect,
    /// Whether the frames' bounds can be relied on. Those of text are a guess, which a large glyph
    /// may exceed, but an image file's text is shapes.
    are_bounds_sure: bool,
    hash: u64,
}

impl Marks {
    fn new(area: Rect) -> Marks {
        Marks {
            area,
            are_bounds_sure: false,
            hash: NOTHING,
        }
    }

    /// Adds a mark, which has the key of `what` is painted and that of its `place`.
    fn add(&mut self, what: u64, place: u64) {
        self.hash = append(self.hash, hash(what, place));
    }

    fn add_frame(&mut self, frame: &Frame, transform: Affine) {
        for item in frame.items() {
            match item {
                Item::Shape(shape) => self.add_shape(shape, transform),
                Item::Text(run) => self.add_text(run, transform),
                Item::Picture(bitmap) => {
                    if inside(&PICTURE_OUTLINE, transform, self.area) != NOTHING {
                        self.add(bitmap.id(), placement_key(UNIT_SQUARE, transform));
                    }
                }
                Item::Group(group) => self.add_group(group, transform * group.transform),
            }
        }
    }

    fn add_shape(&mut self, shape: &Shape, transform: Affine) {
        if let Some(paint) = &shape.fill
            && paint.is_visible()
        {
            let place = inside(&shape.figure, transform, self.area);
            if place != NOTHING {
                self.add(paint_key(paint, transform), place);
            }
        }

        if let Some(stroke) = &shape.stroke
            && stroke.color.is_visible()
        {
            let place = inked(&shape.figure, stroke, transform, self.area);
            if place != NOTHING {
                self.add(color_key(stroke.color), place);
            }
        }
    }

    fn add_text(&mut self, run: &TextRun, transform: Affine) {
        if !run.color.is_visible() {
            return;
        }

        let font = &run.glyphs.font;
        let from_em = transform
            .pre_translate(run.at.to_vec2())
            .pre_scale(run.size.mm());
        let size_and_turn = numbers_key(&from_em.as_coeffs()[..4]);
        let style = hash(append(font.id(), color_key(run.color)), size_and_turn);

        for glyph in &run.glyphs.list {
            let Some(ink) = font.ink_box(glyph.id) else {
                continue;
            };

            let offset = glyph.offset();
            let place = from_em * offset.to_point();
            if self.area.contains(place) || self.is_reached_by(ink + offset, from_em) {
                self.add(append(style, glyph.id.into()), point_key(place));
            }
        }
    }

    /// `transform` includes the group's own.
    fn add_group(&mut self, group: &Group, transform: Affine) {
        let kept = match &group.clip {
            Some(clip) => inside(clip, transform, self.area),
            None => EVERYTHING,
        };
        if kept == NOTHING || group.opacity <= 0.0 || group.is_stamp {
            return;
        }

        // A group that only places its items leaves no trace of its own.
        if kept == EVERYTHING && group.opacity >= 1.0 {
            self.add_contents(group, transform);
            return;
        }

        let mut contents = Marks {
            hash: NOTHING,
            ..*self
        };
        contents.add_contents(group, transform);
        if contents.hash != NOTHING {
            let opacity = numbers_key(&[group.opacity.into()]);
            self.add(append(contents.hash, opacity), kept);
        }
    }

    fn add_contents(&mut self, group: &Group, transform: Affine) {
        if let Some(canvas) = group.canvas {
            self.add_image_file(group, canvas, transform);
            return;
        }

        if self.are_bounds_sure {
            let bounds = group.frame.bounds();
            if !bounds.is_some_and(|bounds| self.is_reached_by(bounds, transform)) {
                return;
            }
        }
        self.add_frame(&group.frame, transform);
    }

    /// An image file is one mark, unless it is a drawing that lies only partly in the area.
    fn add_image_file(&mut self, group: &Group, canvas: Rect, transform: Affine) {
        // A PDF page is printed in its frame's place, and cannot be taken apart.
        if let Some(page) = &group.original {
            if inside(&Figure::new(canvas), transform, self.area) != NOTHING {
                self.add(page.content_id(), placement_key(canvas, transform));
            }
            return;
        }

        let placed = transform.transform_rect_bbox(canvas);
        if self.area.contains_rect(placed) {
            let drawing = of_image_file(&group.frame, canvas);
            self.add(drawing, placement_key(canvas, transform));
            return;
        }

        let mut with_file = Marks {
            are_bounds_sure: true,
            ..*self
        };
        with_file.add_frame(&group.frame, transform);
        self.hash = with_file.hash;
    }

    fn is_reached_by(&self, bounds: Rect, transform: Affine) -> bool {
        transform.transform_rect_bbox(bounds).overlaps(self.area)
    }
}
