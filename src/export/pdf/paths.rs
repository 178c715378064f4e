//! Paths as PDF operators.
//!
//! These alone are not built as printpdf's operators. On a large board, making, formatting and
//! freeing an object for each coordinate would take more time than everything else together.

use kurbo::{BezPath, PathEl, Point, QuadBez, Vec2};

use crate::base::length::POINTS_PER_MM;

/// The length of a straight line's operator, roughly: "123.45 678.90 l\n".
const BYTES_PER_ELEMENT: usize = 16;
/// The length of the longest operator that ends a path: "W* n".
const BYTES_FOR_OPERATOR: usize = 4;

/// `path` moved by `shift`, in points with y up, and then `operator`.
pub(super) fn encode(path: &BezPath, shift: Vec2, operator: &str) -> String {
    let capacity = path.elements().len() * BYTES_PER_ELEMENT + BYTES_FOR_OPERATOR;
    let mut text = String::with_capacity(capacity);
    let mut current = Point::ZERO;

    for element in path.iter() {
        let (points, letter): (&[Point], char) = match element {
            PathEl::MoveTo(to) => (&[to], 'm'),
            PathEl::LineTo(to) => (&[to], 'l'),
            PathEl::QuadTo(control, to) => {
                // PDF has only cubic curves.
                let cubic = QuadBez::new(current, control, to).raise();
                (&[cubic.p1, cubic.p2, to], 'c')
            }
            PathEl::CurveTo(first, second, to) => (&[first, second, to], 'c'),
            PathEl::ClosePath => (&[], 'h'),
        };

        for point in points {
            push_number(&mut text, (point.x + shift.x) * POINTS_PER_MM);
            push_number(&mut text, -(point.y + shift.y) * POINTS_PER_MM);
            current = *point;
        }
        text.push(letter);
        text.push('\n');
    }

    text + operator
}

/// Adds `points` to a hundredth, which is 0.0035 mm, and then a space.
fn push_number(text: &mut String, points: f64) {
    let hundredths = (points.abs() * 100.0 + 0.5) as u32;
    if points < 0.0 && hundredths > 0 {
        text.push('-');
    }

    push_whole_number(text, hundredths / 100);

    // The fraction has no zeros at its end.
    if !hundredths.is_multiple_of(100) {
        text.push('.');
        text.push(last_digit(hundredths / 10));
        if !hundredths.is_multiple_of(10) {
            text.push(last_digit(hundredths));
        }
    }

    text.push(' ');
}

fn push_whole_number(text: &mut String, number: u32) {
    if number >= 10 {
        push_whole_number(text, number / 10);
    }
    text.push(last_digit(number));
}

fn last_digit(number: u32) -> char {
    char::from(b'0' + (number % 10) as u8)
}

#[cfg(test)]
mod tests {
    use super::push_number;

    #[test]
    fn numbers_are_as_short_as_they_can_be() {
        let mut text = String::new();
        for points in [0.0, -0.004, 0.05, -1.5, 100.0, 595.276, 14399.999] {
            push_number(&mut text, points);
        }

        assert_eq!(text, "0 0 0.05 -1.5 100 595.28 14400 ");
    }
}
