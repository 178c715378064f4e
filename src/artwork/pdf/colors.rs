//! The colours of a PDF as ours.

use hayro::hayro_interpret::color::AlphaColor;
use lopdf::{Document, Object};

use super::objects::holds_any;
use crate::base::color::{Color, Ink};

const PROCESS_INKS: [&[u8]; 4] = [b"Cyan", b"Magenta", b"Yellow", b"Black"];

/// How far red, green or blue may differ between two presses' ideas of the same inks.
const PRESS_DIFFERENCE: f32 = 0.1;

/// Reads the colours of one file.
#[derive(Clone, Copy)]
pub(super) struct ColorReader {
    /// Whether the file mixes four inks that are not cyan, magenta, yellow and black, in that order.
    has_other_inks: bool,
}

impl ColorReader {
    pub fn new(document: &Document) -> ColorReader {
        ColorReader {
            has_other_inks: holds_any(document, &|object| mixes_other_inks(document, object)),
        }
    }

    /// The colour that has `components` in the file, and looks like `on_screen`. CMYK keeps its inks.
    pub fn color(self, components: &[f32], on_screen: AlphaColor) -> Color {
        let [red, green, blue, alpha] = on_screen.components();
        let rgb = [red, green, blue];

        // hayro does not tell the kind of a colour's space. So where four components may be other
        // inks, they count as CMYK only if they look right that way.
        let ink = match components.try_into() {
            Ok(inks) if !self.has_other_inks || looks_like(inks, rgb) => Ink::Cmyk(inks),
            _ => Ink::Rgb(rgb),
        };

        Color {
            ink,
            alpha,
            overprint: false,
        }
    }
}

fn looks_like(inks: [f32; 4], rgb: [f32; 3]) -> bool {
    let as_process = Color::opaque(Ink::Cmyk(inks)).rgb();
    let mut pairs = as_process.iter().zip(rgb);
    pairs.all(|(first, second)| (first - second).abs() <= PRESS_DIFFERENCE)
}

/// Whether `object` is a colour space of four inks other than the process inks.
fn mixes_other_inks(document: &Document, object: &Object) -> bool {
    let Object::Array(items) = object else {
        return false;
    };
    let [Object::Name(family), inks, ..] = &items[..] else {
        return false;
    };
    let Ok((_, Object::Array(inks))) = document.dereference(inks) else {
        return false;
    };

    let names = inks.iter().map(|ink| ink.as_name().unwrap_or_default());
    family == b"DeviceN" && inks.len() == PROCESS_INKS.len() && !names.eq(PROCESS_INKS)
}
