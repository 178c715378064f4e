//! A PDF's stroked lines as ours. `thinnest` is the least width that any is given.

use hayro::hayro_interpret::StrokeProps;
use kurbo::{Affine, BezPath};

use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::frame::{ACCURACY, Cap, Frame, Group, Item, Join, Stroke};

/// In a PDF, a width of zero means the thinnest line that can be drawn.
pub(super) const THINNEST_LINE: Length = Length::from_points(0.1);

/// The scale of a transform counts as at least this, so that one can divide by it.
const LEAST_SCALE: f64 = 1e-12;

/// Whether it is one straight line with bevelled joins that `transform` makes one unit thick.
pub(super) fn is_unit_line(path: &BezPath, line: &StrokeProps, transform: Affine) -> bool {
    const ROUNDING: f64 = 1e-4;

    let [a, b, c, d, _, _] = transform.as_coeffs();
    let thickness = f64::from(line.line_width) * a.hypot(b).max(c.hypot(d));

    let is_straight = path.elements().len() == 2;
    is_straight && line.line_join == kurbo::Join::Bevel && (thickness - 1.0).abs() < ROUNDING
}

/// `path` is stroked at about its final size, and then skewed or stretched as `transform` says.
pub(super) fn stroked_path(
    path: &BezPath,
    line: &StrokeProps,
    color: Color,
    transform: Affine,
    thinnest: f64,
) -> Group {
    let scale = transform.determinant().abs().sqrt().max(LEAST_SCALE);
    let stroke = scaled_stroke(line, color, scale, thinnest);
    let shape = Item::stroked(Affine::scale(scale) * path, stroke);

    let distortion = transform * Affine::scale(1.0 / scale);
    Frame::single(shape).group().then(distortion)
}

/// The outline of the ink that stroking `path` gives, once `transform` has placed it.
pub(super) fn stroke_outline(
    path: &BezPath,
    line: &StrokeProps,
    transform: Affine,
    thinnest: f64,
) -> BezPath {
    let scale = transform.determinant().abs().sqrt().max(LEAST_SCALE);
    let width = f64::from(line.line_width).max(thinnest / scale);

    // Shorter dashes cannot be seen, and there would be no end of them.
    let mut dashes: Vec<f64> = line.dash_array.iter().copied().map(f64::from).collect();
    if dashes.iter().sum::<f64>() * scale < thinnest {
        dashes.clear();
    }

    let style = kurbo::Stroke::new(width)
        .with_caps(line.line_cap)
        .with_join(line.line_join)
        .with_miter_limit(line.miter_limit.into())
        .with_dashes(line.dash_offset.into(), dashes);
    transform * kurbo::stroke(path, &style, &Default::default(), ACCURACY / scale)
}

/// `line` in `color`, where one of its units is `scale` millimetres.
fn scaled_stroke(line: &StrokeProps, color: Color, scale: f64, thinnest: f64) -> Stroke {
    let length = |units: f32| Length::from_mm(f64::from(units) * scale);

    Stroke {
        dash: line.dash_array.iter().copied().map(length).collect(),
        phase: length(line.dash_offset),
        cap: match line.line_cap {
            kurbo::Cap::Butt => Cap::Butt,
            kurbo::Cap::Round => Cap::Round,
            kurbo::Cap::Square => Cap::Square,
        },
        join: match line.line_join {
            kurbo::Join::Miter => Join::Miter,
            kurbo::Join::Round => Join::Round,
            kurbo::Join::Bevel => Join::Bevel,
        },
        miter_limit: f64::from(line.miter_limit).max(1.0),
        ..Stroke::new(
            color,
            length(line.line_width).max(Length::from_mm(thinnest)),
        )
    }
}
