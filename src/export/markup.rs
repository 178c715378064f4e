//! What the formats that are text have in common.

use std::fmt;

use kurbo::{BezPath, PathEl, Point};

use crate::base::length::rounded;

/// Formats onto the end of a `String`. It is `write!` without the result, as that cannot fail.
macro_rules! append {
    ($text:expr, $($format:tt)+) => {{
        use std::fmt::Write as _;
        _ = write!($text, $($format)+);
    }};
}

pub(super) use append;

/// `value` to four decimals, which for millimetres is far finer than any machine.
pub(super) fn four_decimals(value: f64) -> f64 {
    rounded(value, 4)
}

/// `text` as the contents of an XML element or attribute.
pub(super) fn escape_xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());

    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // XML cannot hold these at all.
            '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {}
            other => escaped.push(other),
        }
    }

    escaped
}

/// Displays a path as the value of SVG's attribute `d`.
pub(super) struct PathData<'a>(pub &'a BezPath);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for element in self.0.iter() {
            match element {
                PathEl::MoveTo(to) => write_command(out, "M", &[to])?,
                PathEl::LineTo(to) => write_command(out, "L", &[to])?,
                PathEl::QuadTo(control, to) => write_command(out, "Q", &[control, to])?,
                PathEl::CurveTo(first, second, to) => {
                    write_command(out, "C", &[first, second, to])?
                }
                PathEl::ClosePath => write_command(out, "Z", &[])?,
            }
        }
        Ok(())
    }
}

fn write_command(out: &mut fmt::Formatter<'_>, letter: &str, points: &[Point]) -> fmt::Result {
    out.write_str(letter)?;

    for (index, point) in points.iter().enumerate() {
        if index > 0 {
            out.write_str(" ")?;
        }
        write!(out, "{} {}", four_decimals(point.x), four_decimals(point.y))?;
    }
    Ok(())
}
