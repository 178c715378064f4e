//! The fingerprint of a whole frame, which is the same for frames that draw the same.

use kurbo::PathEl;
use xxhash_rust::xxh3::xxh3_128;

use super::codes::{cap_code, color_words, join_code};
use crate::base::color::Color;
use crate::model::frame::{
    Figure, Frame, Gradient, Group, Item, Paint, Ramp, Shape, Stroke, TextRun,
};

pub(crate) fn of_frame(frame: &Frame) -> u128 {
    *frame.fingerprint_v1_cache().get_or_init(|| {
        let mut digest = Digest(Vec::with_capacity(1024));
        for item in frame.items() {
            digest.item(item);
        }
        digest.finish()
    })
}

pub(crate) fn of_gradient(gradient: &Gradient) -> u128 {
    let mut digest = Digest(Vec::new());
    digest.gradient(gradient);
    digest.finish()
}

/// The bytes that describe a drawing, to be hashed in one go. All numbers are little-endian, so
/// that the bytes are the same on every platform.
struct Digest(Vec<u8>);

impl Digest {
    fn finish(self) -> u128 {
        xxh3_128(&self.0)
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Text(run) => self.text(run),
            Item::Picture(bitmap) => self.bytes(&bitmap.id().to_le_bytes()),
            Item::Group(group) => self.group(group),
        }
    }

    fn shape(&mut self, shape: &Shape) {
        self.figure(&shape.figure);

        match &shape.fill {
            Some(Paint::Solid(color)) => self.color(*color),
            Some(Paint::Gradient(gradient)) => self.gradient(gradient),
            None => {}
        }

        if let Some(stroke) = &shape.stroke {
            self.stroke(stroke);
        }
    }

    fn text(&mut self, run: &TextRun) {
        self.numbers(b'T', &[run.at.x, run.at.y, run.size.mm()]);
        self.color(run.color);
        self.bytes(&run.glyphs.font.id().to_le_bytes());

        for glyph in &run.glyphs.list {
            self.bytes(&glyph.id.to_le_bytes());
            self.bytes(&glyph.x.to_le_bytes());
            self.bytes(&glyph.y.to_le_bytes());
        }
    }

    fn group(&mut self, group: &Group) {
        self.numbers(b'G', &group.transform.as_coeffs());
        self.numbers(b'O', &[group.opacity.into()]);

        if let Some(page) = &group.original {
            self.bytes(&page.id.to_le_bytes());
        }
        if let Some(clip) = &group.clip {
            self.figure(clip);
        }

        let frame = match group.stand_in_v1() {
            Some(stand_in) => &*stand_in.frame,
            None => &group.frame,
        };
        self.bytes(&of_frame(frame).to_le_bytes());
    }

    fn figure(&mut self, figure: &Figure) {
        self.tag(if figure.even_odd { b'E' } else { b'N' });

        for element in figure.path.iter() {
            match element {
                PathEl::MoveTo(to) => self.numbers(b'm', &[to.x, to.y]),
                PathEl::LineTo(to) => self.numbers(b'l', &[to.x, to.y]),
                PathEl::QuadTo(control, to) => {
                    self.numbers(b'q', &[control.x, control.y, to.x, to.y]);
                }
                PathEl::CurveTo(first, second, to) => {
                    self.numbers(b'c', &[first.x, first.y, second.x, second.y, to.x, to.y]);
                }
                PathEl::ClosePath => self.tag(b'h'),
            }
        }
    }

    fn stroke(&mut self, stroke: &Stroke) {
        let measures = [stroke.width.mm(), stroke.phase.mm(), stroke.miter_limit];
        self.numbers(b'S', &measures);
        self.bytes(&[cap_code(stroke.cap), join_code(stroke.join)]);

        for length in &stroke.dash {
            self.numbers(b'd', &[length.mm()]);
        }

        self.color(stroke.color);
    }

    fn gradient(&mut self, gradient: &Gradient) {
        match gradient.ramp {
            Ramp::Linear { from, to } => self.numbers(b'L', &[from.x, from.y, to.x, to.y]),
            Ramp::Radial {
                focus,
                center,
                radius,
            } => self.numbers(b'R', &[focus.x, focus.y, center.x, center.y, radius]),
        }
        self.numbers(b't', &gradient.transform.as_coeffs());

        for stop in &gradient.stops {
            self.numbers(b's', &[stop.offset.into()]);
            self.color(stop.color);
        }
    }

    fn color(&mut self, color: Color) {
        for word in color_words(color) {
            self.bytes(&word.to_le_bytes());
        }
    }

    /// Adds `tag`, and then `numbers` rounded to a millionth, so that noise does not count.
    fn numbers(&mut self, tag: u8, numbers: &[f64]) {
        self.tag(tag);

        for number in numbers {
            let millionths = (number * 1e6).round() as i64;
            self.bytes(&millionths.to_le_bytes());
        }
    }

    /// Adds a letter that says what follows.
    fn tag(&mut self, tag: u8) {
        self.0.push(tag);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }
}
