//! The ways in which a colour is written.

use super::value::{Color, Ink};
use crate::base::diagnostics::{Code, Diagnostic, Result, nearest};

/// The names that a misspelt colour is compared with. All of CSS's would give too many odd guesses.
const COMMON_NAMES: [&str; 15] = [
    "black", "white", "red", "green", "blue", "yellow", "orange", "purple", "brown", "gray",
    "pink", "navy", "gold", "silver", "none",
];

/// Reads every notation but the names of `[colors]`. Those, the `user_names`, serve only as hints.
pub(crate) fn parse_color<'a>(
    text: &str,
    user_names: impl Iterator<Item = &'a str>,
) -> Result<Color> {
    let lower = text.trim().to_lowercase();
    let not_a_color = |hint: &str| {
        Diagnostic::error(Code::BadColor, format!("\"{text}\" is not a colour")).hint(hint)
    };

    if lower == "none" {
        return Ok(Color::NONE);
    }
    if let Some(digits) = lower.strip_prefix('#') {
        let hint = "after # come 3, 6 or 8 of the digits 0-9 and a-f";
        return from_hex(digits).ok_or_else(|| not_a_color(hint));
    }
    if let Some(arguments) = lower.strip_prefix("rgb") {
        let hint = "write three numbers from 0 to 255: \"rgb(255, 128, 0)\"";
        let rgb = components(arguments, 255.0).ok_or_else(|| not_a_color(hint))?;
        return Ok(Color::opaque(Ink::Rgb(rgb)));
    }
    if let Some(arguments) = lower.strip_prefix("cmyk") {
        let hint = "write four numbers from 0 to 100: \"cmyk(0, 50, 100, 0)\"";
        let inks = components(arguments, 100.0).ok_or_else(|| not_a_color(hint))?;
        return Ok(Color::opaque(Ink::Cmyk(inks)));
    }

    from_css_name(&lower).ok_or_else(|| not_a_color(&hint_for_name(text, user_names)))
}

/// Guesses what was meant by a `text` that is in no notation.
fn hint_for_name<'a>(text: &str, user_names: impl Iterator<Item = &'a str>) -> String {
    let lower = text.trim().to_lowercase();
    if from_hex(&lower).is_some() {
        return format!("did you mean \"#{lower}\"?");
    }

    // As in "light blue".
    let letters: String = lower.chars().filter(|c| c.is_alphabetic()).collect();
    if from_css_name(&letters).is_some() {
        return format!("did you mean \"{letters}\"?");
    }

    match nearest(text, user_names.chain(COMMON_NAMES)) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => {
            "use a CSS name, \"#rrggbb\", \"rgb(…)\", \"cmyk(…)\" or a name from [colors]".into()
        }
    }
}

fn from_css_name(name: &str) -> Option<Color> {
    // The crate reads all of CSS's notations, of which only the names are wanted here.
    if !name.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }

    // CSS has both spellings of each grey, and the crate only one.
    let parsed = color::parse_color(&name.replace("grey", "gray")).ok()?;
    let rgba = parsed.to_alpha_color::<color::Srgb>().to_rgba8();
    Some(Color::from_rgba8(rgba.to_u8_array()))
}

/// Reads the digits of `#rgb`, `#rrggbb` or `#rrggbbaa`.
fn from_hex(text: &str) -> Option<Color> {
    let mut digits = Vec::new();
    for character in text.chars() {
        digits.push(character.to_digit(16)? as u8);
    }

    let pair = |index: usize| digits[index * 2] * 16 + digits[index * 2 + 1];
    let rgba = match digits.len() {
        // One digit stands for two of the same, and 0xff is 17 × 0xf.
        3 => [digits[0] * 17, digits[1] * 17, digits[2] * 17, 255],
        6 => [pair(0), pair(1), pair(2), 255],
        8 => [pair(0), pair(1), pair(2), pair(3)],
        _ => return None,
    };
    Some(Color::from_rgba8(rgba))
}

/// Reads `(a, b, …)` as `N` components from 0 to 1. Each is a percentage or a number up to `full`.
fn components<const N: usize>(arguments: &str, full: f32) -> Option<[f32; N]> {
    let inside = arguments
        .trim_start()
        .strip_prefix('(')?
        .strip_suffix(')')?;

    let mut components = Vec::new();
    for part in inside.split([',', ' ']).filter(|part| !part.is_empty()) {
        let component = match part.strip_suffix('%') {
            Some(percentage) => share_of(percentage, 100.0)?,
            None => share_of(part, full)?,
        };
        components.push(component);
    }
    components.try_into().ok()
}

/// Reads a number from 0 to `full` as one from 0 to 1.
fn share_of(text: &str, full: f32) -> Option<f32> {
    let number: f32 = text.parse().ok()?;
    if (0.0..=full).contains(&number) {
        Some(number / full)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Color> {
        parse_color(text, std::iter::empty())
    }

    #[test]
    fn every_notation_gives_the_same_red() {
        for text in [
            "#f00",
            "#FF0000",
            "#ff0000ff",
            "rgb(255, 0, 0)",
            "RGB(100% 0% 0%)",
            "Red",
        ] {
            assert_eq!(
                parse(text).unwrap(),
                Color::from_rgba8([255, 0, 0, 255]),
                "{text}"
            );
        }
    }

    #[test]
    fn grey_is_spelt_either_way() {
        assert_eq!(
            parse("lightgrey").unwrap(),
            Color::from_rgba8([211, 211, 211, 255])
        );
    }

    #[test]
    fn cmyk_stays_cmyk() {
        assert_eq!(
            parse("cmyk(0, 50, 0, 100)").unwrap().ink,
            Ink::Cmyk([0.0, 0.5, 0.0, 1.0])
        );
    }

    #[test]
    fn refuses_values_out_of_range_rather_than_clamping() {
        for text in [
            "rgb(256, 0, 0)",
            "cmyk(0, 0, 101, 0)",
            "rgb(1, 2)",
            "#ff00",
            "rgb(nan, 0, 0)",
            "",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
