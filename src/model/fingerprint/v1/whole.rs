//! A number that is the same for frames that draw the same.

use std::hash::{Hash, Hasher};

use kurbo::PathEl;
use xxhash_rust::xxh3::xxh3_128;

use crate::model::frame::{Figure, Frame, Gradient, Item, Paint, Ramp, Stroke};

/// The same on every platform. Numbers are rounded to a millionth, so that noise does not count.
#[derive(Default)]
struct Digest(Vec<u8>);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}

pub(crate) fn of_frame(frame: &Frame) -> u128 {
    frame.remembered_fingerprint(|| {
        let mut digest = Digest(Vec::with_capacity(1024));
        for item in frame.items() {
            digest.item(item);
        }
        xxh3_128(&digest.0)
    })
}

pub(crate) fn of_gradient(gradient: &Gradient) -> u128 {
    let mut digest = Digest::default();
    digest.gradient(gradient);
    xxh3_128(&digest.0)
}

impl Digest {
    fn numbers(&mut self, tag: u8, numbers: &[f64]) {
        self.write_u8(tag);
        numbers
            .iter()
            .for_each(|number| self.write(&((number * 1e6).round() as i64).to_le_bytes()));
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Shape(shape) => {
                self.figure(&shape.figure);
                match &shape.fill {
                    Some(Paint::Solid(color)) => color.hash(self),
                    Some(Paint::Gradient(gradient)) => self.gradient(gradient),
                    None => {}
                }
                shape.stroke.iter().for_each(|stroke| self.stroke(stroke));
            }
            Item::Text(run) => {
                self.numbers(b'T', &[run.at.x, run.at.y, run.size.mm()]);
                (run.color, &run.glyphs.font).hash(self);
                for glyph in &run.glyphs.list {
                    self.write(&glyph.id.to_le_bytes());
                    self.write(&glyph.x.to_le_bytes());
                    self.write(&glyph.y.to_le_bytes());
                }
            }
            Item::Picture(bitmap) => self.write(&bitmap.id().to_le_bytes()),
            Item::Group(group) => {
                self.numbers(b'G', &group.transform.as_coeffs());
                self.numbers(b'O', &[group.opacity.into()]);
                group
                    .original
                    .iter()
                    .for_each(|page| self.write(&page.id.to_le_bytes()));
                group.clip.iter().for_each(|clip| self.figure(clip));
                self.write(&of_frame(&group.frame).to_le_bytes());
            }
        }
    }

    fn figure(&mut self, figure: &Figure) {
        self.write_u8(if figure.even_odd { b'E' } else { b'N' });
        for element in figure.path.iter() {
            match element {
                PathEl::MoveTo(p) => self.numbers(b'm', &[p.x, p.y]),
                PathEl::LineTo(p) => self.numbers(b'l', &[p.x, p.y]),
                PathEl::QuadTo(a, p) => self.numbers(b'q', &[a.x, a.y, p.x, p.y]),
                PathEl::CurveTo(a, b, p) => self.numbers(b'c', &[a.x, a.y, b.x, b.y, p.x, p.y]),
                PathEl::ClosePath => self.write_u8(b'h'),
            }
        }
    }

    fn stroke(&mut self, stroke: &Stroke) {
        self.numbers(
            b'S',
            &[stroke.width.mm(), stroke.phase.mm(), stroke.miter_limit],
        );
        self.write(&[stroke.cap as u8, stroke.join as u8]);
        stroke
            .dash
            .iter()
            .for_each(|length| self.numbers(b'd', &[length.mm()]));
        stroke.color.hash(self);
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
        for (offset, color) in &gradient.stops {
            self.numbers(b's', &[(*offset).into()]);
            color.hash(self);
        }
    }
}
