//! Single operators of a content stream, from our units and types to printpdf's.

use std::mem;

use kurbo::Affine;
use printpdf::{
    Cmyk, CurTransMat, DictItem, FontId, Greyscale, LineCapStyle, LineDashPattern, LineJoinStyle,
    Op, PdfFontHandle, Pt, Rgb,
};

use super::fonts::{FontSubset, UNITS_PER_EM};
use super::values::points;
use crate::base::color::{Color, Ink};
use crate::base::length::{Length, rounded};
use crate::model::frame::{Cap, Glyph, Join};

/// The least kern that is written, in thousandths of an em. A smaller one does not show, and is not
/// worth breaking a string for.
const MIN_KERN: f32 = 2.0;

/// Text that goes into the stream as it is.
pub(super) fn verbatim(text: String) -> Op {
    Op::Unknown {
        key: text,
        value: vec![],
    }
}

/// An operator that printpdf does not have in the form that is needed.
fn with_operand(operator: &str, operand: DictItem) -> Op {
    Op::Unknown {
        key: operator.into(),
        value: vec![operand],
    }
}

/// Applies a transform of millimetres with y down, as one of points with y up.
pub(super) fn transform(transform: Affine) -> Op {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let [a, b, c, d] = [a, -b, -c, d].map(|factor| rounded(factor, 9) as f32);

    let matrix = CurTransMat::Raw([a, b, c, d, points(x), points(-y)]);
    Op::SetTransformationMatrix { matrix }
}

pub(super) fn paint_xobject(name: String) -> Op {
    with_operand("Do", DictItem::Name(name.into()))
}

pub(super) fn fill_color(ink: Ink) -> Op {
    let col = device_color(ink);
    Op::SetFillColor { col }
}

pub(super) fn stroke_color(ink: Ink) -> Op {
    let col = device_color(ink);
    Op::SetOutlineColor { col }
}

/// Strokes in the full strength of the current spot colour.
pub(super) fn full_stroke_tint() -> Op {
    with_operand("SCN", DictItem::Int(1))
}

fn device_color(ink: Ink) -> printpdf::Color {
    match ink {
        // Drivers print a grey with black ink alone.
        Ink::Rgb([red, green, blue]) if red == green && green == blue => {
            printpdf::Color::Greyscale(Greyscale::new(rounded_component(red), None))
        }
        Ink::Rgb(levels) => {
            let [red, green, blue] = levels.map(rounded_component);
            printpdf::Color::Rgb(Rgb::new(red, green, blue, None))
        }
        Ink::Cmyk(inks) => {
            let [cyan, magenta, yellow, black] = inks.map(rounded_component);
            printpdf::Color::Cmyk(Cmyk::new(cyan, magenta, yellow, black, None))
        }
        // Spot colours are for strokes only.
        Ink::Registration | Ink::Die => device_color(Color::BLACK.ink),
    }
}

/// A colour component to four decimals. It is rounded down, so that inks stay within their limit;
/// the little that is added first keeps 0.7, which `f32` holds as 0.69999999, from becoming 0.6999.
fn rounded_component(component: f32) -> f32 {
    let ten_thousandths = (f64::from(component) * 1e4 + 0.01).floor();
    (ten_thousandths / 1e4) as f32
}

pub(super) fn line_width(width: Length) -> Op {
    let pt = Pt(points(width.mm()));
    Op::SetOutlineThickness { pt }
}

pub(super) fn dash(lengths: &[Length], phase: Length) -> Op {
    let dash = LineDashPattern {
        offset: points(phase.mm()),
        pattern: lengths.iter().map(|length| points(length.mm())).collect(),
    };
    Op::SetLineDashPattern { dash }
}

pub(super) fn miter_limit(limit: f64) -> Op {
    let limit = Pt(limit as f32);
    Op::SetMiterLimit { limit }
}

pub(super) fn line_cap(cap: Cap) -> Op {
    let cap = match cap {
        Cap::Butt => LineCapStyle::Butt,
        Cap::Round => LineCapStyle::Round,
        Cap::Square => LineCapStyle::ProjectingSquare,
    };
    Op::SetLineCapStyle { cap }
}

pub(super) fn line_join(join: Join) -> Op {
    let join = match join {
        Join::Miter => LineJoinStyle::Miter,
        Join::Round => LineJoinStyle::Round,
        Join::Bevel => LineJoinStyle::Bevel,
    };
    Op::SetLineJoinStyle { join }
}

pub(super) fn font(name: String, size: Length) -> Op {
    Op::SetFont {
        font: PdfFontHandle::External(FontId(name)),
        size: Pt(points(size.mm())),
    }
}

/// Starts a line of text a step away from the last one. The step is in hundredths of a point.
pub(super) fn move_text(right: i32, up: i32) -> Op {
    let pos = printpdf::Point {
        x: Pt(right as f32 / 100.0),
        y: Pt(up as f32 / 100.0),
    };
    Op::SetTextCursor { pos }
}

/// Shows one or more glyphs on one line, the first at the start of that line.
///
/// There is one string from each kern to the next, where printpdf's own operator would make one for
/// each glyph.
pub(super) fn show_glyphs(glyphs: &[Glyph], subset: &FontSubset) -> Op {
    let mut parts = Vec::new();
    let mut codes = Vec::with_capacity(glyphs.len() * 2);

    // This follows the position that a reader works out, so each kern makes up for the rounding of
    // the last.
    let mut position = glyphs[0].x * UNITS_PER_EM;

    for (index, glyph) in glyphs.iter().enumerate() {
        let embedded = subset.glyph(glyph.id);
        codes.extend(embedded.code.to_be_bytes());

        let Some(next) = glyphs.get(index + 1) else {
            break;
        };

        // A positive kern moves the next glyph back.
        let kern = (position + embedded.advance - next.x * UNITS_PER_EM).round();
        if kern.abs() < MIN_KERN {
            position += embedded.advance;
        } else {
            position += embedded.advance - kern;
            parts.push(string(mem::take(&mut codes)));
            parts.push(DictItem::Int(kern as i64));
        }
    }

    parts.push(string(codes));
    with_operand("TJ", DictItem::Array(parts))
}

/// Says that the glyphs up to [`end_actual_text`] are copied as `letters`.
pub(super) fn begin_actual_text(letters: &str) -> Op {
    let units: Vec<String> = letters
        .encode_utf16()
        .map(|unit| format!("{unit:04X}"))
        .collect();

    verbatim(format!("/Span<</ActualText<FEFF{}>>>BDC", units.concat()))
}

pub(super) fn end_actual_text() -> Op {
    verbatim("EMC".to_owned())
}

fn string(data: Vec<u8>) -> DictItem {
    DictItem::String {
        data,
        literal: true,
    }
}
