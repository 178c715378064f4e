//! One colour.

use std::hash::{Hash, Hasher};

use super::press::inks_on_screen;

/// What a colour is made of. Components run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Rgb([f32; 3]),
    Cmyk([f32; 4]),
    /// The ink of crop marks, which prints on every plate.
    Registration,
    /// The spot colour of a die line.
    Die,
}

/// An ink, and how it is laid on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Color {
    pub ink: Ink,
    /// How opaque it is, from 0 to 1.
    pub alpha: f32,
    /// Whether the colour prints on top of the other inks, rather than in a gap left in them.
    pub overprint: bool,
}

impl Color {
    pub const BLACK: Color = Color::gray(0.0);
    pub const WHITE: Color = Color::gray(1.0);

    /// The colour that paints nothing.
    pub const NONE: Color = Color {
        alpha: 0.0,
        ..Color::BLACK
    };

    pub const fn opaque(ink: Ink) -> Color {
        Color {
            ink,
            alpha: 1.0,
            overprint: false,
        }
    }

    /// A grey from 0 for black to 1 for white.
    pub const fn gray(level: f32) -> Color {
        Color::opaque(Ink::Rgb([level; 3]))
    }

    pub fn from_rgba8(rgba: [u8; 4]) -> Color {
        let [red, green, blue, alpha] = rgba.map(share);
        Color {
            alpha,
            ..Color::opaque(Ink::Rgb([red, green, blue]))
        }
    }

    pub fn is_visible(self) -> bool {
        self.alpha > 0.0
    }

    /// Numbers that are the same for equal colours, for sorting and looking up. Stored fingerprints
    /// are made from them, so they must not change.
    pub fn bits(self) -> [u32; 6] {
        let (space, components) = match self.ink {
            Ink::Rgb([red, green, blue]) => (0, [red, green, blue, 0.0]),
            Ink::Cmyk(inks) => (1, inks),
            Ink::Registration => (2, [0.0; 4]),
            Ink::Die => (3, [0.0; 4]),
        };

        // The four spaces above take the tags 0 to 3, and the same with overprint 4 to 7.
        let tag = if self.overprint { space + 4 } else { space };
        let [first, second, third, fourth] = components.map(f32::to_bits);
        [tag, first, second, third, fourth, self.alpha.to_bits()]
    }

    /// The colour as a screen shows it.
    pub fn rgb(self) -> [f32; 3] {
        match self.ink {
            Ink::Rgb(rgb) => rgb,
            Ink::Registration => [0.0; 3],
            Ink::Die => [1.0, 0.0, 1.0],
            Ink::Cmyk(inks) => {
                let shown = inks_on_screen(&inks.map(byte));
                [share(shown[0]), share(shown[1]), share(shown[2])]
            }
        }
    }

    pub fn rgba8(self) -> [u8; 4] {
        let [red, green, blue] = self.rgb();
        [red, green, blue, self.alpha].map(byte)
    }
}

impl Hash for Color {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for number in self.bits() {
            state.write(&number.to_le_bytes());
        }
    }
}

/// A component from 0 to 1, as one from 0 to 255.
pub(crate) fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

/// A component from 0 to 255, as one from 0 to 1.
fn share(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}
