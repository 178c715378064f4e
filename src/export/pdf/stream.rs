//! A content stream in the making, which knows its graphics state and sets nothing twice.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Point, Vec2};
use lopdf::ObjectId;

use super::fonts::{FontSubset, written_glyphs};
use super::resources::{Compositing, Resource};
use super::syntax::{self, PdfPoint, Setting, StreamText};
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::length::Length;
use crate::model::frame::{Figure, Glyph, Stroke, TextRun};

/// Takes things to paint, in a frame's coordinates, and writes the operators for them.
pub(super) struct StreamBuilder {
    text: StreamText,
    resources: BTreeSet<Resource>,
    /// Why a setting could not be written.
    error: Option<Diagnostic>,
    state: GraphicsState,
    /// Where the current line of text starts, if a text object is open.
    line_start: Option<PdfPoint>,
}

/// The text of a stream, and the resources that it names.
pub(super) struct WrittenStream {
    pub text: StreamText,
    pub resources: BTreeSet<Resource>,
}

/// What the stream has set so far. What it has not set is unknown, as a form inherits its state.
#[derive(Clone)]
pub(super) struct GraphicsState {
    compositing: Compositing,
    fill: Option<Ink>,
    stroke: Option<Stroke>,
    font: Option<SizedFont>,
    /// What is added to a frame's coordinates before they are written.
    shift: Vec2,
}

/// A font of the file, at one size.
#[derive(Clone, Copy, PartialEq)]
struct SizedFont {
    id: ObjectId,
    size: Length,
}

impl StreamBuilder {
    /// An empty stream, which adds `shift` to all coordinates.
    pub fn new(shift: Vec2) -> StreamBuilder {
        StreamBuilder {
            text: StreamText::default(),
            resources: BTreeSet::new(),
            error: None,
            state: GraphicsState {
                compositing: Compositing::OPAQUE,
                fill: None,
                stroke: None,
                font: None,
                shift,
            },
            line_start: None,
        }
    }

    pub fn finish(mut self) -> Result<WrittenStream> {
        self.end_text();

        match self.error {
            Some(error) => Err(error),
            None => Ok(WrittenStream {
                text: self.text,
                resources: self.resources,
            }),
        }
    }

    /// Saves the graphics state, and gives it for [`restore`](Self::restore).
    pub fn save(&mut self) -> GraphicsState {
        self.text.operator("q");
        self.state.clone()
    }

    pub fn restore(&mut self, saved: GraphicsState) {
        self.end_text();
        self.text.operator("Q");
        self.state = saved;
    }

    /// What is added to coordinates. Unlike a transform, this costs no operator.
    pub fn shift(&self) -> Vec2 {
        self.state.shift
    }

    pub fn set_shift(&mut self, shift: Vec2) {
        self.state.shift = shift;
    }

    pub fn shift_by(&mut self, offset: Vec2) {
        self.state.shift += offset;
    }

    /// Transforms all that follows. The shift so far becomes part of the transform.
    pub fn transform(&mut self, transform: Affine) {
        let shifted = Affine::translate(self.state.shift) * transform;
        self.text.transform(shifted);
        self.state.shift = Vec2::ZERO;
    }

    pub fn clip(&mut self, figure: &Figure) {
        syntax::write_path(figure.path.elements(), self.state.shift, &mut self.text);
        self.text
            .operator(if figure.even_odd { "W* n" } else { "W n" });
    }

    pub fn fill(&mut self, figure: &Figure, color: Color) {
        self.set_fill(color);

        syntax::write_area(&figure.path, self.state.shift, &mut self.text);
        self.text.operator(if figure.even_odd { "f*" } else { "f" });
    }

    pub fn stroke(&mut self, path: &BezPath, stroke: &Stroke) {
        self.set_stroke(stroke);

        let shift = self.state.shift;
        let is_plain = self.state.compositing == Compositing::OPAQUE;
        if !(is_plain && syntax::stroke_as_repeats(path, shift, &mut self.text)) {
            syntax::write_path(path.elements(), shift, &mut self.text);
            self.text.operator("S");
        }
    }

    /// Paints a form or an image.
    pub fn paint_xobject(&mut self, id: ObjectId, compositing: Compositing) {
        self.set_compositing(compositing);
        self.use_resource(Resource::XObject(id), "Do");
    }

    /// Paints a shading over all that the clip leaves.
    pub fn paint_shading(&mut self, id: ObjectId) {
        self.use_resource(Resource::Shading(id), "sh");
    }

    /// Shows `run` in `subset`. The text object stays open, for a next run to use.
    pub fn show_text(&mut self, run: &TextRun, subset: &FontSubset) {
        let glyphs = written_glyphs(&run.glyphs);
        if glyphs.is_empty() {
            return;
        }

        self.set_fill(run.color);
        self.begin_text();
        self.set_font(SizedFont {
            id: subset.id(),
            size: run.size,
        });

        // Glyphs are shown together, as far as a cluster that needs its letters stated.
        let mut shown = 0;
        let mut position = 0;
        for cluster in Glyph::clusters(&glyphs) {
            if !subset.spells(cluster) {
                self.show_glyphs(&glyphs[shown..position], run, subset);
                syntax::begin_actual_text(cluster[0].letters.as_str(), &mut self.text);
                self.show_glyphs(cluster, run, subset);
                self.text.operator("EMC");
                shown = position + cluster.len();
            }
            position += cluster.len();
        }
        self.show_glyphs(&glyphs[shown..], run, subset);
    }

    /// Shows `glyphs`, which are some of those of `run`.
    fn show_glyphs(&mut self, glyphs: &[Glyph], run: &TextRun, subset: &FontSubset) {
        // Kerning moves only sideways, so a raised or lowered glyph starts a line of its own.
        for line in glyphs.chunk_by(|glyph, next| glyph.y == next.y) {
            self.start_line(run.at + line[0].offset() * run.size.mm());
            syntax::show_glyphs(line, subset, &mut self.text);
        }
    }

    fn begin_text(&mut self) {
        if self.line_start.is_none() {
            self.text.operator("BT");
            self.line_start = Some(PdfPoint::default());
        }
    }

    /// Closes the text object, if one is open. Only text may be painted inside it.
    pub fn end_text(&mut self) {
        if self.line_start.is_some() {
            self.text.operator("ET");
            self.line_start = None;
        }
    }

    /// Moves by a step from the last line. Steps repeat, and so compress better than positions.
    fn start_line(&mut self, start: Point) {
        let from = self.line_start.unwrap_or_default();
        let to = PdfPoint::of(start + self.state.shift);

        self.text.point(to - from);
        self.text.operator("Td");
        self.line_start = Some(to);
    }

    pub fn set_soft_mask(&mut self, id: ObjectId) {
        self.use_resource(Resource::SoftMask(id), "gs");
    }

    pub fn set_compositing(&mut self, compositing: Compositing) {
        if self.state.compositing != compositing {
            self.state.compositing = compositing;
            self.use_resource(Resource::Compositing(compositing), "gs");
        }
    }

    fn set_font(&mut self, font: SizedFont) {
        if self.state.font != Some(font) {
            self.state.font = Some(font);
            let resource = Resource::Font(font.id);
            self.resources.insert(resource);
            self.set(Setting::Font(resource, font.size.into()));
        }
    }

    fn set_fill(&mut self, color: Color) {
        self.set_compositing(Compositing::of(color));

        if self.state.fill != Some(color.ink) {
            self.state.fill = Some(color.ink);
            self.set(Setting::FillColor(color.ink.into()));
        }
    }

    /// Sets those parts of `stroke` that differ from the last one.
    fn set_stroke(&mut self, stroke: &Stroke) {
        self.set_compositing(Compositing::of(stroke.color));

        let previous = self.state.stroke.replace(stroke.clone());
        let old = previous.as_ref();

        if old.is_none_or(|old| old.color.ink != stroke.color.ink) {
            self.set_stroke_ink(stroke.color.ink);
        }
        if old.is_none_or(|old| old.width != stroke.width) {
            self.set(Setting::LineWidth(stroke.width.into()));
        }
        if old.is_none_or(|old| old.dash != stroke.dash || old.phase != stroke.phase) {
            let lengths = stroke.dash.iter().map(|&length| length.into());
            self.set(Setting::Dash(lengths.collect(), stroke.phase.into()));
        }

        if old.is_none_or(|old| old.miter_limit != stroke.miter_limit) {
            self.set(Setting::MiterLimit(stroke.miter_limit.into()));
        }
        if old.is_none_or(|old| old.cap != stroke.cap) {
            self.set(Setting::LineCap(stroke.cap));
        }
        if old.is_none_or(|old| old.join != stroke.join) {
            self.set(Setting::LineJoin(stroke.join));
        }
    }

    fn set_stroke_ink(&mut self, ink: Ink) {
        match ink {
            Ink::Rgb(_) | Ink::Cmyk(_) => self.set(Setting::StrokeColor(ink.into())),
            Ink::Registration => self.set_spot_stroke(Resource::RegistrationColor),
            Ink::Die => self.set_spot_stroke(Resource::DieColor),
        }
    }

    /// Strokes in the full strength of a spot colour.
    fn set_spot_stroke(&mut self, color_space: Resource) {
        self.use_resource(color_space, "CS");
        self.text.operator("1 SCN");
    }

    /// Lists `resource` among those of the stream, and gives its name to `operator`.
    fn use_resource(&mut self, resource: Resource, operator: &str) {
        self.resources.insert(resource);
        self.text.name(&resource.name());
        self.text.operator(operator);
    }

    fn set(&mut self, setting: Setting) {
        if let Err(error) = setting.write(&mut self.text) {
            self.error = Some(error);
        }
    }
}
