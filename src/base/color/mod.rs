//! Colours, which keep the space that they were given in.

mod press;

use std::hash::{Hash, Hasher};

pub(crate) use press::{PressProfile, inks_on_screen};

use crate::base::diagnostics::{Code, Diagnostic, Result, nearest};

/// What a colour is made of. Components run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Rgb([f32; 3]),
    Cmyk([f32; 4]),
    /// On every plate, for crop marks.
    Registration,
    /// The spot colour of a die line.
    Die,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Color {
    pub ink: Ink,
    pub alpha: f32,
    /// Prints on top of the other inks, rather than in a gap left in them.
    pub overprint: bool,
}

impl Color {
    pub const BLACK: Color = Color::gray(0.0);
    pub const WHITE: Color = Color::gray(1.0);
    pub const NONE: Color = Color {
        alpha: 0.0,
        ..Color::BLACK
    };

    pub const fn gray(level: f32) -> Color {
        Color {
            ink: Ink::Rgb([level; 3]),
            alpha: 1.0,
            overprint: false,
        }
    }

    pub fn from_rgba8([r, g, b, a]: [u8; 4]) -> Color {
        Color {
            ink: Ink::Rgb([r, g, b].map(|c| f32::from(c) / 255.0)),
            alpha: f32::from(a) / 255.0,
            overprint: false,
        }
    }

    pub fn is_visible(self) -> bool {
        self.alpha > 0.0
    }

    /// The same for equal colours, for sorting and looking up.
    pub fn bits(self) -> [u32; 6] {
        let (space, [a, b, c, d]) = match self.ink {
            Ink::Rgb([r, g, b]) => (0, [r, g, b, 0.0]),
            Ink::Cmyk(inks) => (1, inks),
            Ink::Registration => (2, [0.0; 4]),
            Ink::Die => (3, [0.0; 4]),
        };
        [
            space + 4 * u32::from(self.overprint),
            a.to_bits(),
            b.to_bits(),
            c.to_bits(),
            d.to_bits(),
            self.alpha.to_bits(),
        ]
    }

    /// As a screen shows it.
    pub fn rgb(self) -> [f32; 3] {
        match self.ink {
            Ink::Rgb(rgb) => rgb,
            Ink::Registration => [0.0; 3],
            Ink::Die => [1.0, 0.0, 1.0],
            Ink::Cmyk(inks) => {
                let shown = inks_on_screen(&inks.map(byte));
                [0, 1, 2].map(|channel| f32::from(shown[channel]) / 255.0)
            }
        }
    }

    pub fn rgba8(self) -> [u8; 4] {
        let [r, g, b] = self.rgb();
        [r, g, b, self.alpha].map(byte)
    }

    /// Reads every notation but the names of `[colors]`, which `own_names` offers as hints only.
    pub fn parse<'a>(text: &str, own_names: impl Iterator<Item = &'a str>) -> Result<Color> {
        let lower = text.trim().to_lowercase();
        let bad = |hint: &str| {
            Diagnostic::error(Code::BadColor, format!("\"{text}\" is not a colour")).hint(hint)
        };
        if lower == "none" {
            return Ok(Color::NONE);
        }
        if let Some(digits) = lower.strip_prefix('#') {
            return hex(digits)
                .ok_or_else(|| bad("after # come 3, 6 or 8 of the digits 0-9 and a-f"));
        }
        if lower.starts_with("rgb") {
            let ink = arguments(&lower, "rgb", 255.0).map(Ink::Rgb);
            let ink =
                ink.ok_or_else(|| bad("write three numbers from 0 to 255: \"rgb(255, 128, 0)\""))?;
            return Ok(Color {
                ink,
                ..Color::BLACK
            });
        }
        if lower.starts_with("cmyk") {
            let ink = arguments(&lower, "cmyk", 100.0).map(Ink::Cmyk);
            let ink = ink
                .ok_or_else(|| bad("write four numbers from 0 to 100: \"cmyk(0, 50, 100, 0)\""))?;
            return Ok(Color {
                ink,
                ..Color::BLACK
            });
        }
        if let Some(color) = css_name(&lower) {
            return Ok(color);
        }
        let joined: String = lower.chars().filter(|c| c.is_alphabetic()).collect();
        let common =
            "black white red green blue yellow orange purple brown gray pink navy gold silver none";
        let mut names: Vec<&str> = own_names.collect();
        names.extend(common.split(' '));
        let guess = match (hex(&lower), css_name(&joined)) {
            (Some(_), _) => Some(format!("#{lower}")),
            (_, Some(_)) => Some(joined),
            _ => nearest(text, names).map(str::to_owned),
        };
        Err(match guess {
            Some(guess) => bad(&format!("did you mean \"{guess}\"?")),
            None => {
                bad("use a CSS name, \"#rrggbb\", \"rgb(…)\", \"cmyk(…)\" or a name from [colors]")
            }
        })
    }
}

impl Hash for Color {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits()
            .iter()
            .for_each(|part| state.write(&part.to_le_bytes()));
    }
}

pub(crate) fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

fn css_name(name: &str) -> Option<Color> {
    let is_word = name.bytes().all(|b| b.is_ascii_lowercase());
    let parsed = color::parse_color(name).ok().filter(|_| is_word)?;
    Some(Color::from_rgba8(
        parsed
            .to_alpha_color::<color::Srgb>()
            .to_rgba8()
            .to_u8_array(),
    ))
}

fn hex(digits: &str) -> Option<Color> {
    let nibbles: Vec<u8> = digits
        .chars()
        .map(|c| c.to_digit(16).map(|d| d as u8))
        .collect::<Option<_>>()?;
    let byte = |at: usize| nibbles[at * 2] * 16 + nibbles[at * 2 + 1];
    Some(Color::from_rgba8(match nibbles[..] {
        [r, g, b] => [r * 17, g * 17, b * 17, 255],
        [_, _, _, _, _, _] => [byte(0), byte(1), byte(2), 255],
        [_, _, _, _, _, _, _, _] => [byte(0), byte(1), byte(2), byte(3)],
        _ => return None,
    }))
}

/// The numbers of `name(a, b, …)`, as shares of `full`. A percentage is a share already.
fn arguments<const N: usize>(text: &str, name: &str, full: f32) -> Option<[f32; N]> {
    let inside = text
        .strip_prefix(name)?
        .trim_start()
        .strip_prefix('(')?
        .strip_suffix(')')?;
    let share = |part: &str| {
        let (number, full) = part
            .strip_suffix('%')
            .map_or((part, full), |number| (number, 100.0));
        number
            .parse::<f32>()
            .ok()
            .filter(|n| (0.0..=full).contains(n))
            .map(|n| n / full)
    };
    let parts = inside.split([',', ' ']).filter(|part| !part.is_empty());
    parts
        .map(share)
        .collect::<Option<Vec<f32>>>()?
        .try_into()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Color> {
        Color::parse(text, std::iter::empty())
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
