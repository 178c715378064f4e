//! A content stream in the making, which knows its graphics state and sets nothing twice.

use std::collections::BTreeSet;
use std::mem;

use kurbo::{Affine, BezPath, Point, Vec2};
use lopdf::ObjectId;
use printpdf::{ExtendedGraphicsStateId, Op, ShadingId};

use super::fonts::{FontSubset, written_glyphs};
use super::resources::{Compositing, Resource};
use super::{operators, paths, scratch};
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::length::{Length, POINTS_PER_MM};
use crate::model::frame::{Figure, Glyph, Stroke, TextRun};

/// Operators take many times the memory of their text, so a page's are not all held at once.
const MAX_HELD_OPERATORS: usize = 2000;

/// Positions of text are kept within this, so that the difference of two cannot overflow.
const FURTHEST_POSITION: f64 = 1e9;

/// Takes things to paint, in a frame's coordinates, and collects the operators for them.
pub(super) struct StreamBuilder {
    /// The operators that are not yet turned into text.
    operators: Vec<Op>,
    written: WrittenStream,
    /// Why some operators could not be turned into text.
    error: Option<Diagnostic>,
    state: GraphicsState,
    /// Where the current line of text starts, if a text object is open.
    line_start: Option<TextPosition>,
}

/// The text of a stream, and the resources that it names.
#[derive(Default)]
pub(super) struct WrittenStream {
    pub text: Vec<u8>,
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

/// A position in whole hundredths of a point, so that steps add up without drift. Its y runs up.
#[derive(Clone, Copy, Default)]
struct TextPosition {
    x: i32,
    y: i32,
}

impl TextPosition {
    fn of(point: Point) -> TextPosition {
        TextPosition {
            x: hundredths_of_point(point.x),
            y: hundredths_of_point(-point.y),
        }
    }
}

fn hundredths_of_point(mm: f64) -> i32 {
    let hundredths = (mm * POINTS_PER_MM * 100.0).round();
    hundredths.clamp(-FURTHEST_POSITION, FURTHEST_POSITION) as i32
}

impl StreamBuilder {
    /// An empty stream, which adds `shift` to all coordinates.
    pub fn new(shift: Vec2) -> StreamBuilder {
        StreamBuilder {
            operators: Vec::with_capacity(64),
            written: WrittenStream::default(),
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
        self.flush();

        match self.error {
            Some(error) => Err(error),
            None => Ok(self.written),
        }
    }

    /// Turns the operators so far into text, if there are many.
    pub fn flush_if_full(&mut self) {
        if self.operators.len() > MAX_HELD_OPERATORS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.end_text();

        match scratch::write_operators(mem::take(&mut self.operators)) {
            Ok(text) => self.written.text.extend(text),
            Err(error) => self.error = Some(error),
        }
    }

    /// Saves the graphics state, and gives it for [`restore`](Self::restore).
    pub fn save(&mut self) -> GraphicsState {
        self.push(Op::SaveGraphicsState);
        self.state.clone()
    }

    pub fn restore(&mut self, saved: GraphicsState) {
        self.end_text();
        self.push(Op::RestoreGraphicsState);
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
        self.push(operators::transform(shifted));
        self.state.shift = Vec2::ZERO;
    }

    pub fn clip(&mut self, figure: &Figure) {
        let operator = if figure.even_odd { "W* n" } else { "W n" };
        self.path(&figure.path, operator);
    }

    pub fn fill(&mut self, figure: &Figure, color: Color) {
        self.set_fill(color);

        let operator = if figure.even_odd { "f*" } else { "f" };
        self.path(&figure.path, operator);
    }

    pub fn stroke(&mut self, path: &BezPath, stroke: &Stroke) {
        self.set_stroke(stroke);
        self.path(path, "S");
    }

    /// Paints a form or an image.
    pub fn paint_xobject(&mut self, id: ObjectId, compositing: Compositing) {
        self.set_compositing(compositing);

        let name = self.use_resource(Resource::XObject(id));
        self.push(operators::paint_xobject(name));
    }

    /// Paints a shading over all that the clip leaves.
    pub fn paint_shading(&mut self, id: ObjectId) {
        let id = ShadingId(self.use_resource(Resource::Shading(id)));
        self.push(Op::PaintShading { id });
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
                self.push(operators::begin_actual_text(cluster[0].letters.as_str()));
                self.show_glyphs(cluster, run, subset);
                self.push(operators::end_actual_text());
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
            self.push(operators::show_glyphs(line, subset));
        }
    }

    fn begin_text(&mut self) {
        if self.line_start.is_none() {
            self.push(Op::StartTextSection);
            self.line_start = Some(TextPosition::default());
        }
    }

    /// Closes the text object, if one is open. Only text may be painted inside it.
    pub fn end_text(&mut self) {
        if self.line_start.is_some() {
            self.push(Op::EndTextSection);
            self.line_start = None;
        }
    }

    /// Moves by a step from the last line. Steps repeat, and so compress better than positions.
    fn start_line(&mut self, start: Point) {
        let from = self.line_start.unwrap_or_default();
        let to = TextPosition::of(start + self.state.shift);

        self.push(operators::move_text(to.x - from.x, to.y - from.y));
        self.line_start = Some(to);
    }

    pub fn set_soft_mask(&mut self, id: ObjectId) {
        self.load_graphics_state(Resource::SoftMask(id));
    }

    pub fn set_compositing(&mut self, compositing: Compositing) {
        if self.state.compositing != compositing {
            self.state.compositing = compositing;
            self.load_graphics_state(Resource::Compositing(compositing));
        }
    }

    fn load_graphics_state(&mut self, resource: Resource) {
        let gs = ExtendedGraphicsStateId(self.use_resource(resource));
        self.push(Op::LoadGraphicsState { gs });
    }

    fn set_font(&mut self, font: SizedFont) {
        if self.state.font != Some(font) {
            self.state.font = Some(font);
            let name = self.use_resource(Resource::Font(font.id));
            self.push(operators::font(name, font.size));
        }
    }

    fn set_fill(&mut self, color: Color) {
        self.set_compositing(Compositing::of(color));

        if self.state.fill != Some(color.ink) {
            self.state.fill = Some(color.ink);
            self.push(operators::fill_color(color.ink));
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
            self.push(operators::line_width(stroke.width));
        }
        if old.is_none_or(|old| old.dash != stroke.dash || old.phase != stroke.phase) {
            self.push(operators::dash(&stroke.dash, stroke.phase));
        }

        if old.is_none_or(|old| old.miter_limit != stroke.miter_limit) {
            self.push(operators::miter_limit(stroke.miter_limit));
        }
        if old.is_none_or(|old| old.cap != stroke.cap) {
            self.push(operators::line_cap(stroke.cap));
        }
        if old.is_none_or(|old| old.join != stroke.join) {
            self.push(operators::line_join(stroke.join));
        }
    }

    fn set_stroke_ink(&mut self, ink: Ink) {
        match ink {
            Ink::Rgb(_) | Ink::Cmyk(_) => self.push(operators::stroke_color(ink)),
            Ink::Registration => self.set_spot_stroke(Resource::RegistrationColor),
            Ink::Die => self.set_spot_stroke(Resource::DieColor),
        }
    }

    fn set_spot_stroke(&mut self, color_space: Resource) {
        let id = self.use_resource(color_space);
        self.push(Op::SetColorSpaceStroke { id });
        self.push(operators::full_stroke_tint());
    }

    /// Adds `path`, and then the `operator` that paints it or clips by it.
    fn path(&mut self, path: &BezPath, operator: &str) {
        let text = paths::encode(path, self.state.shift, operator);
        self.push(operators::verbatim(text));
    }

    /// Lists `resource` among those of the stream, and gives its name.
    fn use_resource(&mut self, resource: Resource) -> String {
        self.written.resources.insert(resource);
        resource.name()
    }

    fn push(&mut self, operator: Op) {
        self.operators.push(operator);
    }
}
