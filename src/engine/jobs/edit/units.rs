//! Writing a new length in the unit that the layout's author chose.

use crate::base::diagnostics::Result;
use crate::base::length::{Length, rounded, rounded_down, unit_of};
use crate::input::toml::Reader;

/// With this many decimals, any unit comes within a thousandth of a millimetre of a length.
const MOST_DECIMALS: i32 = 9;

/// `length` as a text in the unit of the `earlier` one. It is rounded down, so that it fits where
/// `length` does, to the fewest decimals that make no difference in print.
pub(crate) fn in_unit_of(length: Length, earlier: &str, reader: &Reader) -> Result<String> {
    let unit = unit_of(earlier);
    let one_unit = reader.length(&format!("1{unit}"))?;

    let mut number = 0.0;
    for decimals in 0..=MOST_DECIMALS {
        number = rounded_down(length / one_unit, decimals);
        if length.fits(one_unit * number) {
            break;
        }
    }

    Ok(format!("{number}{unit}"))
}

/// `length` as a text in `unit`, with the fewest decimals that bring it within `tolerance`. `one_unit`
/// is how long that unit is.
pub(crate) fn nearly_in_unit(
    length: Length,
    unit: &str,
    one_unit: Length,
    tolerance: Length,
) -> String {
    let exact = length / one_unit;
    let number = (0..=MOST_DECIMALS)
        .map(|decimals| rounded(exact, decimals))
        .find(|&number| (one_unit * number - length).abs() <= tolerance);
    format!("{}{unit}", number.unwrap_or(exact))
}
