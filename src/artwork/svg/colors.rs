//! Colours in an SVG that usvg does not know, and would paint black.

use color::Srgb;

/// The CSS functions that give a colour.
const COLOR_FUNCTIONS: [&str; 11] = [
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

/// A closing bracket is looked for within this many bytes of the opening one.
const MAX_ARGUMENT_BYTES: usize = 200;

/// `svg` with such colours written in hexadecimal.
pub(super) fn with_plain_colors(svg: &str) -> String {
    let mut plain = String::with_capacity(svg.len());
    let mut copied_up_to = 0;

    for (bracket, _) in svg.match_indices('(') {
        if let Some(call) = ColorCall::around(svg, bracket)
            && call.before.len() >= copied_up_to
            && let Some(replacement) = call.replacement()
        {
            plain += &call.before[copied_up_to..];
            plain += &replacement;
            copied_up_to = call.before.len() + call.text.len();
        }
    }

    plain + &svg[copied_up_to..]
}

/// A call of one of the [`COLOR_FUNCTIONS`], such as `oklch(70% 0.1 200)`.
struct ColorCall<'a> {
    /// All of the file that comes before the call.
    before: &'a str,
    function: &'a str,
    /// The whole call, from its name to its closing bracket.
    text: &'a str,
}

impl<'a> ColorCall<'a> {
    /// The call whose opening bracket is at the position `bracket`, if there is one.
    fn around(svg: &'a str, bracket: usize) -> Option<ColorCall<'a>> {
        let before = svg[..bracket].trim_end_matches(is_name_character);
        let function = &svg[before.len()..bracket];
        if !COLOR_FUNCTIONS.contains(&function) {
            return None;
        }

        let mut arguments = svg[bracket..].bytes().take(MAX_ARGUMENT_BYTES);
        let closing_bracket = bracket + arguments.position(|byte| byte == b')')?;

        Some(ColorCall {
            before,
            function,
            text: &svg[before.len()..=closing_bracket],
        })
    }

    /// What to write in place of the call, or `None` if it stays.
    fn replacement(&self) -> Option<String> {
        // An ICC colour follows the same colour in RGB, which is enough.
        if self.function == "icc-color" {
            return Some(String::new());
        }

        // usvg knows the forms with commas. A call that is no value is part of some text.
        let is_value = self.before.trim_end().ends_with([':', '"', '\'']);
        if !is_value || self.text.contains(',') {
            return None;
        }

        let color = color::parse_color(self.text).ok()?;
        let [red, green, blue, alpha] = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
        Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
    }
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '-'
}
