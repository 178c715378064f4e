//! The numbers that stand for colours, caps and joins.

use crate::base::color::{Color, Ink};
use crate::model::frame::{Cap, Join};

/// Added to the code of a colour's space if the colour overprints.
const OVERPRINT: u32 = 4;

/// The code of the colour's space, then the bits of four components and of its alpha.
pub(super) fn color_words(color: Color) -> [u32; 6] {
    let (mut space, components) = match color.ink {
        Ink::Rgb([red, green, blue]) => (0, [red, green, blue, 0.0]),
        Ink::Cmyk(inks) => (1, inks),
        Ink::Registration => (2, [0.0; 4]),
        Ink::Die => (3, [0.0; 4]),
    };
    if color.overprint {
        space += OVERPRINT;
    }

    let [first, second, third, fourth] = components.map(f32::to_bits);
    [space, first, second, third, fourth, color.alpha.to_bits()]
}

pub(super) fn cap_code(cap: Cap) -> u8 {
    match cap {
        Cap::Butt => 0,
        Cap::Round => 1,
        Cap::Square => 2,
    }
}

pub(super) fn join_code(join: Join) -> u8 {
    match join {
        Join::Miter => 0,
        Join::Round => 1,
        Join::Bevel => 2,
    }
}
