//! The key `repeat`: copies of an element in a row, a grid or a ring.

use kurbo::{Affine, Point};

use super::extent::Extent;
use super::surface::Surface;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::toml::{Blank, FromNode, Located, Node, Notation, Reader, keys, schema};

keys! {
    /// Copies of an element.
    #[schemars(rename = "Repeat")]
    pub(super) struct RepeatKeys {
        /// How many in all; 0 draws none.
        count: Located<RepeatCount>,
        /// From one to the next, to the right.
        dx: Option<Extent>,
        /// From one to the next, down.
        dy: Option<Extent>,
        /// From one to the next, in degrees about the middle of the piece or cell.
        #[serde(default)]
        turn: f64,
    }
}

/// How many copies there are. A blank is none.
struct RepeatCount(i32);

impl FromNode for RepeatCount {
    fn from_node(node: &Node, reader: &Reader) -> Result<RepeatCount, Error> {
        reader.read(node).map(RepeatCount)
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Means("0"),
            ..Notation::PLAIN
        }
    }
}

schema!(RepeatCount, |generator| { "allOf": [generator.subschema_for::<i32>()] });

/// One row of copies. In a list of these, each repeats all that the earlier ones have made.
pub(super) struct Repeat {
    count: usize,
    dx: Extent,
    dy: Extent,
    degrees: f64,
}

impl Repeat {
    /// Checks each of a list, and the number of copies that they make together.
    pub fn check_all(list: &[RepeatKeys]) -> Result<Vec<Repeat>> {
        let mut repeats = Vec::with_capacity(list.len());
        let mut copies = 1;

        for keys in list {
            let repeat =
                Repeat::check(keys, copies).map_err(|error| error.at(&keys.count.place))?;
            copies *= repeat.count;
            repeats.push(repeat);
        }
        Ok(repeats)
    }

    fn check(keys: &RepeatKeys, earlier_copies: usize) -> Result<Repeat> {
        let RepeatCount(count) = keys.count.value;
        let Ok(count) = usize::try_from(count) else {
            let error = Diagnostic::error(Code::OutOfRange, "a count cannot be negative");
            return Err(error.hint("use 0 or more"));
        };
        limits::REPEATS.check(count.saturating_mul(earlier_copies.max(1)), "this count")?;

        let stands_still = keys.dx.is_none() && keys.dy.is_none() && keys.turn == 0.0;
        if count > 1 && stands_still {
            let message = "these repeats would lie on top of each other";
            return Err(Diagnostic::error(Code::MissingKey, message).hint("add dx, dy or turn"));
        }

        Ok(Repeat {
            count,
            dx: keys.dx.unwrap_or(Extent::Fixed(Length::ZERO)),
            dy: keys.dy.unwrap_or(Extent::Fixed(Length::ZERO)),
            degrees: keys.turn,
        })
    }

    /// Repeats the `earlier` copies. Each copy is the transform that puts it in its place.
    pub fn apply(&self, earlier: &[Affine], surface: &Surface) -> Vec<Affine> {
        let step = surface.offset(self.dx, self.dy);
        let mut copies = Vec::with_capacity(self.count * earlier.len());

        for index in 0..self.count {
            let steps = index as f64;
            let shift = Affine::translate(step * steps);
            let movement = shift * rotation(self.degrees * steps, surface.middle);
            copies.extend(earlier.iter().map(|&copy| movement * copy));
        }
        copies
    }
}

/// A turn by so many degrees clockwise about `center`. No turn is exactly the identity.
pub(super) fn rotation(degrees: f64, center: Point) -> Affine {
    if degrees == 0.0 {
        Affine::IDENTITY
    } else {
        Affine::rotate_about(degrees.to_radians(), center)
    }
}
