//! Numbers and lengths, as formulas reckon with them.

use std::cmp::Ordering;

use crate::base::length::Length;

/// Differences below this come from the way that computers hold decimals.
pub(super) const NOISE: f64 = 1e-9;

/// No result is larger, so that whole numbers stay exact.
pub(super) const LARGEST: f64 = 1e15;

/// An amount, and how often the millimetre is a factor in it.
#[derive(Clone, Copy)]
pub(super) struct Quantity {
    pub amount: f64,
    /// 0 for a number and 1 for a length. Others occur on the way, as in `width * height / side`.
    pub power: i32,
}

impl Quantity {
    pub fn number(amount: f64) -> Quantity {
        Quantity { amount, power: 0 }
    }

    pub fn length(length: Length) -> Quantity {
        Quantity {
            amount: length.mm(),
            power: 1,
        }
    }

    /// Another amount of the same thing.
    pub fn with_amount(self, amount: f64) -> Quantity {
        Quantity { amount, ..self }
    }

    /// Both as amounts of the same thing, if they are. As everywhere in a layout, 0 needs no unit.
    pub fn alike(self, other: Quantity) -> Option<[Quantity; 2]> {
        if self.power == other.power {
            Some([self, other])
        } else if self.is_plain_zero() {
            Some([other.with_amount(0.0), other])
        } else if other.is_plain_zero() {
            Some([self, self.with_amount(0.0)])
        } else {
            None
        }
    }

    pub fn is_zero(self) -> bool {
        self.amount.abs() < NOISE
    }

    /// Compares the amounts, so that 0.1 + 0.2 is 0.3.
    pub fn compare(self, other: Quantity) -> Ordering {
        if (self.amount - other.amount).abs() < NOISE {
            return Ordering::Equal;
        }
        self.amount.total_cmp(&other.amount)
    }

    /// What follows its digits in print, unless it is neither a number nor a length.
    pub fn unit(self) -> Option<&'static str> {
        match self.power {
            0 => Some(""),
            1 => Some("mm"),
            _ => None,
        }
    }

    /// Its amount with at most six decimals, and no zeros at the end of those.
    pub fn digits(self) -> String {
        let text = format!("{:.6}", self.amount);
        match text.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0".to_owned(),
            digits => digits.to_owned(),
        }
    }

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self.power {
            0 => "a plain number",
            1 => "a length",
            2.. => "a length times a length",
            _ => "a number divided by a length",
        }
    }

    fn is_plain_zero(self) -> bool {
        self.power == 0 && self.is_zero()
    }
}

/// The greatest whole number that is not above `number`, were it not for noise.
pub(super) fn floor(number: f64) -> f64 {
    (number + NOISE).floor()
}

/// `number` with so many `decimals`. A half goes away from zero.
pub(super) fn round(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (floor(number.abs() * scale + 0.5) / scale).copysign(number) + 0.0
}
