//! Colours in an SVG that usvg does not know, and would paint black.

use color::Srgb;

const FUNCTIONS: [&str; 11] = [
    "color",
    "rgb",
    "rgba",
    "hsl",
    "hsla",
    "hwb",
    "lab",
    "lch",
    "oklab",
    "oklch",
    "icc-color",
];

/// `svg` with such colours written in the old way.
pub(super) fn simplified(svg: &str) -> String {
    let (mut plain, mut copied) = (String::with_capacity(svg.len()), 0);
    for (open, _) in svg.match_indices('(') {
        let before = svg[..open].trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
        let (start, name) = (before.len(), &svg[before.len()..open]);
        let close = svg[open..].bytes().take(200).position(|byte| byte == b')');
        let Some(end) = close
            .map(|close| open + close + 1)
            .filter(|_| start >= copied && FUNCTIONS.contains(&name))
        else {
            continue;
        };
        let (call, is_value) = (
            &svg[start..end],
            before.trim_end().ends_with([':', '"', '\'']),
        );
        let replacement = match color::parse_color(call) {
            // It follows the same colour in RGB.
            _ if name == "icc-color" => String::new(),
            Ok(color) if is_value && !call.contains(',') => {
                let color = color.to_alpha_color::<Srgb>().to_rgba8();
                format!(
                    "#{:02x}{:02x}{:02x}{:02x}",
                    color.r, color.g, color.b, color.a
                )
            }
            _ => continue,
        };
        plain.extend([&svg[copied..start], &replacement]);
        copied = end;
    }
    plain + &svg[copied..]
}
