//! A frame as a content stream.

use kurbo::{Affine, Vec2};
use lopdf::{Dictionary, Stream};

use super::compress::compressed_stream;
use super::registry::{ObjectKey, Registry};
use super::resources::{Compositing, resource_dictionary};
use super::stream::{GraphicsState, StreamBuilder};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, POINTS_PER_MM};
use crate::model::asset::Bitmap;
use crate::model::fingerprint;
use crate::model::frame::{Figure, Frame, Gradient, Group, Item, Paint, Shape, TextRun};

/// What a page or form draws, and the resources that it names.
pub(super) struct Content {
    pub stream: Stream,
    pub resources: Dictionary,
}

/// Encodes a frame that has been registered. `height` is how far y = 0 of the frame lies above
/// y = 0 of the stream.
pub(super) fn encode(frame: &Frame, height: Length, registry: &Registry) -> Result<Content> {
    let mut encoder = FrameEncoder {
        registry,
        stream: StreamBuilder::new(Vec2::new(0.0, -height.mm())),
        restore_follows: false,
    };
    encoder.frame(frame);

    let written = encoder.stream.finish()?;
    let die_line = registry.setup().die_line.as_deref().unwrap_or_default();
    Ok(Content {
        stream: compressed_stream(Dictionary::new(), written.text.as_bytes()),
        resources: resource_dictionary(&written.resources, die_line),
    })
}

/// Walks a frame, and paints its items on a stream.
struct FrameEncoder<'a> {
    registry: &'a Registry<'a>,
    stream: StreamBuilder,
    /// Whether the graphics state is restored right after the item that is being written. That
    /// item then need not save and restore it itself.
    restore_follows: bool,
}

/// A part of the stream whose changes to the graphics state do not outlast it.
#[must_use]
enum Scope {
    /// It has saved this state, and must restore it.
    Saved(GraphicsState),
    /// It ends with the scope around it, which restores the state for both.
    Inherited,
}

impl FrameEncoder<'_> {
    fn frame(&mut self, frame: &Frame) {
        let restore_follows_frame = self.restore_follows;

        for (index, item) in frame.items().iter().enumerate() {
            let is_last = index + 1 == frame.items().len();
            self.restore_follows = restore_follows_frame && is_last;

            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(run) => self.text(run),
                Item::Picture(bitmap) => self.picture(bitmap),
                Item::Group(group) => self.group(group),
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let figure = &shape.figure;
        if figure.path.is_empty() {
            return;
        }
        self.stream.end_text();

        match &shape.fill {
            Some(Paint::Solid(color)) => self.stream.fill(figure, *color),
            Some(Paint::Gradient(gradient)) => {
                // The stroke comes after the gradient, and must be outside its clip.
                if shape.stroke.is_some() {
                    self.restore_follows = false;
                }
                self.gradient(figure, gradient);
            }
            None => {}
        }

        if let Some(stroke) = &shape.stroke {
            self.stream.stroke(&figure.path, stroke);
        }
    }

    fn gradient(&mut self, figure: &Figure, gradient: &Gradient) {
        let scope = self.begin_scope();
        self.stream.set_compositing(Compositing::OPAQUE);
        self.stream.clip(figure);
        self.stream.transform(gradient.transform);

        let fingerprint = fingerprint::of_gradient(gradient);
        if !gradient.is_opaque() {
            let mask = self.registry.id(ObjectKey::SoftMask(fingerprint));
            self.stream.set_soft_mask(mask);
        }

        let shading = self.registry.id(ObjectKey::Shading(fingerprint));
        self.stream.paint_shading(shading);
        self.end_scope(scope);
    }

    fn text(&mut self, run: &TextRun) {
        if let Some(subset) = self.registry.fonts().get(&run.glyphs.font) {
            self.stream.show_text(run, subset);
        }
    }

    fn picture(&mut self, bitmap: &Bitmap) {
        // An image is one point wide and stands on its origin. A picture is one millimetre wide
        // and hangs from it.
        let placement = Affine::translate((0.0, 1.0)) * Affine::scale(POINTS_PER_MM);
        let image = self.registry.id(ObjectKey::Image(bitmap.id()));

        let scope = self.begin_scope();
        self.stream.transform(placement);
        self.stream.paint_xobject(image, Compositing::OPAQUE);
        self.end_scope(scope);
    }

    fn group(&mut self, group: &Group) {
        if shows_nothing(group) {
            return;
        }

        let form = self.registry.form_for(group);
        let clip = needed_clip(group);

        // A move costs no operator if it is added to the points. But a shared frame keeps its
        // own coordinates, which then repeat and compress well.
        let shifts_points = form.is_none() && !group.shared && is_translation(group.transform);
        if shifts_points && clip.is_none() {
            self.moved_frame(&group.frame, group.transform.translation());
            return;
        }

        let scope = self.begin_scope();
        if shifts_points {
            self.stream.shift_by(group.transform.translation());
        } else {
            self.stream.transform(group.transform);
        }
        if let Some(clip) = clip {
            self.stream.clip(clip);
        }

        match form {
            Some(form) => {
                let id = self.registry.id(form);
                let compositing = Compositing::with_opacity(group.opacity);
                self.stream.paint_xobject(id, compositing);
            }
            None => self.frame(&group.frame),
        }
        self.end_scope(scope);
    }

    /// Writes `frame` with `offset` added to its points, which needs no scope.
    fn moved_frame(&mut self, frame: &Frame, offset: Vec2) {
        let outer_shift = self.stream.shift();
        self.stream.shift_by(offset);
        self.frame(frame);
        self.stream.set_shift(outer_shift);
    }

    fn begin_scope(&mut self) -> Scope {
        self.stream.end_text();
        if self.restore_follows {
            return Scope::Inherited;
        }

        self.restore_follows = true;
        Scope::Saved(self.stream.save())
    }

    fn end_scope(&mut self, scope: Scope) {
        if let Scope::Saved(state) = scope {
            self.restore_follows = false;
            self.stream.restore(state);
        }
    }
}

fn shows_nothing(group: &Group) -> bool {
    let is_clipped_away = group.clip.as_ref().is_some_and(|clip| clip.path.is_empty());
    is_clipped_away || group.frame.items().is_empty()
}

/// The group's clip, unless it is a rectangle that cuts nothing off.
fn needed_clip(group: &Group) -> Option<&Figure> {
    let clip = group.clip.as_ref()?;

    match group.frame.bounds() {
        Some(bounds) if clip.surrounds(bounds) => None,
        _ => Some(clip),
    }
}

fn is_translation(transform: Affine) -> bool {
    transform.with_translation(Vec2::ZERO) == Affine::IDENTITY
}
