//! Paths as PDF operators.
//!
//! These alone are not built as printpdf's operators. On a large board, making, formatting and freeing an
//! object for each coordinate took more time than everything else together.

use kurbo::{BezPath, PathEl, Point, QuadBez, Vec2};

use crate::base::length::POINTS_PER_MM;

/// `path` moved by `shift`, in points with y up, and then `operator`.
pub(super) fn encode(path: &BezPath, shift: Vec2, operator: &str) -> String {
    let (mut text, mut last) = (
        String::with_capacity(path.elements().len() * 16 + 4),
        Point::ZERO,
    );
    for element in path.iter() {
        let (points, letter) = match element {
            PathEl::MoveTo(to) => (&[to][..], 'm'),
            PathEl::LineTo(to) => (&[to][..], 'l'),
            PathEl::QuadTo(pull, to) => {
                let cubic = QuadBez::new(last, pull, to).raise();
                (&[cubic.p1, cubic.p2, to][..], 'c')
            }
            PathEl::CurveTo(a, b, to) => (&[a, b, to][..], 'c'),
            PathEl::ClosePath => (&[][..], 'h'),
        };
        for point in points {
            number(&mut text, (point.x + shift.x) * POINTS_PER_MM);
            number(&mut text, -(point.y + shift.y) * POINTS_PER_MM);
            last = *point;
        }
        text.push(letter);
        text.push('\n');
    }
    text + operator
}

/// To a hundredth of a point, which is 0.0035 mm, and then a space.
fn number(text: &mut String, points: f64) {
    let hundredths = (points.abs() * 100.0 + 0.5) as u32;
    if points < 0.0 && hundredths > 0 {
        text.push('-');
    }
    let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
    let mut power = 10_u32.pow(hundredths.max(100).ilog10());
    while power >= 100 {
        text.push(digit(hundredths / power));
        power /= 10;
    }
    if !hundredths.is_multiple_of(100) {
        text.extend(['.', digit(hundredths / 10)]);
        text.extend((!hundredths.is_multiple_of(10)).then(|| digit(hundredths)));
    }
    text.push(' ');
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_as_short_as_they_can_be() {
        let mut text = String::new();
        [0.0, -0.004, 0.05, -1.5, 100.0, 595.276, 14399.999]
            .into_iter()
            .for_each(|points| super::number(&mut text, points));
        assert_eq!(text, "0 0 0.05 -1.5 100 595.28 14400 ");
    }
}
