//! Distances and positions that may be percentages, and shares from 0 to 1.

use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::base::length::{Length, Measure, parse_number};
use crate::input::toml::{FromNode, Node, Reader, Signed, normalize, schema};

const LARGEST_PERCENTAGE: f64 = 10_000.0;

/// A length, or a share of the piece or cell.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Fixed(Length),
    Share(f64),
}

impl Extent {
    /// The extent in millimetres, where 100% is `whole`.
    pub fn of(self, whole: f64) -> f64 {
        match self {
            Extent::Fixed(length) => length.mm(),
            Extent::Share(share) => share * whole,
        }
    }

    /// The extent as a length, unless it is a share of a `whole` that is not known.
    pub fn within(self, whole: Option<Length>) -> Option<Length> {
        match self {
            Extent::Fixed(length) => Some(length),
            Extent::Share(share) => Some(whole? * share),
        }
    }
}

impl FromNode for Extent {
    fn from_node(node: &Node, reader: &Reader) -> Result<Extent, Error> {
        let Some(Ok(Measure::Percent(percent))) = node.as_text().map(Measure::parse) else {
            return Length::from_node(node, reader).map(Extent::Fixed);
        };

        if percent.abs() <= LARGEST_PERCENTAGE {
            Ok(Extent::Share(percent / 100.0))
        } else {
            let error = Diagnostic::error(Code::OutOfRange, "this percentage is too large");
            Err(error.hint("use at most 10000%").into())
        }
    }
}

schema!(Extent, |generator| { "allOf": [generator.subschema_for::<Signed>()] });

/// A point as a layout writes it: `[x, y]`, from the top left corner of the piece or cell.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub x: Extent,
    pub y: Extent,
}

impl FromNode for Spot {
    fn from_node(node: &Node, reader: &Reader) -> Result<Spot, Error> {
        let [x, y] = reader.read(node)?;
        Ok(Spot { x, y })
    }
}

schema!(Spot, |generator| { "allOf": [generator.subschema_for::<[Extent; 2]>()] });

/// The `x` or `y` of a box.
#[derive(Clone, Copy)]
pub(super) enum Coordinate {
    /// The box starts this far from the left or top edge.
    At(Extent),
    Center,
}

impl FromNode for Coordinate {
    fn from_node(node: &Node, reader: &Reader) -> Result<Coordinate, Error> {
        let text = node.as_text().unwrap_or_default();
        if normalize(text) == "center" {
            return Ok(Coordinate::Center);
        }

        match reader.read(node) {
            Ok(extent) => Ok(Coordinate::At(extent)),
            Err(error) if text.starts_with(char::is_alphabetic) => Err(error.hint(
                "or write \"center\"; to measure from the far edge, use the key right or bottom",
            )),
            Err(error) => Err(error),
        }
    }
}

schema!(Coordinate, |generator| { "allOf": [generator.subschema_for::<Extent>()] });

/// A number from 0 to 1, which may be written as a percentage.
#[derive(Clone, Copy)]
pub(super) struct Share(pub f64);

impl Share {
    pub fn fraction(self) -> f64 {
        self.0
    }
}

impl FromNode for Share {
    fn from_node(node: &Node, reader: &Reader) -> Result<Share, Error> {
        let share = number_or_percentage(node, reader)?;
        if !(0.0..=1.0).contains(&share) {
            let error = Diagnostic::error(Code::OutOfRange, "this must be from 0 to 1");
            return Err(error.hint("write 0.5 or \"50%\" for half").into());
        }
        Ok(Share(share))
    }
}

schema!(Share, |_| { "type": ["number", "string"] });

/// Reads 0.5 and "50%" alike.
pub(super) fn number_or_percentage(node: &Node, reader: &Reader) -> Result<f64, Error> {
    match node.as_text().and_then(parse_percentage) {
        Some(percent) => Ok(percent / 100.0),
        None => reader.read(node),
    }
}

fn parse_percentage(text: &str) -> Option<f64> {
    let number = text.trim().strip_suffix('%')?;
    parse_number(number.trim())
}
