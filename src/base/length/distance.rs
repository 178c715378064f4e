//! A distance on paper.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::number::rounded;

pub(crate) const MM_PER_INCH: f64 = 25.4;
pub(crate) const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;

/// A distance on paper.
///
/// ```
/// use punchboard::Length;
///
/// assert_eq!(Length::from_inches(2.5).mm(), 63.5);
/// assert!(Length::from_mm(190.0004).fits(Length::from_mm(190.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(f64);

impl Length {
    /// No distance.
    pub const ZERO: Length = Length(0.0);

    /// Differences below this are rounding noise.
    pub(crate) const TOLERANCE: Length = Length(0.001);

    /// A length of so many millimetres.
    pub const fn from_mm(mm: f64) -> Length {
        Length(mm)
    }

    /// A length of so many inches.
    pub const fn from_inches(inches: f64) -> Length {
        Length(inches * MM_PER_INCH)
    }

    /// A length of so many points, 72 to the inch.
    pub const fn from_points(points: f64) -> Length {
        Length(points / POINTS_PER_MM)
    }

    /// The length in millimetres.
    pub const fn mm(self) -> f64 {
        self.0
    }

    /// The length in inches.
    pub const fn inches(self) -> f64 {
        self.0 / MM_PER_INCH
    }

    /// The length in points, 72 to the inch.
    pub const fn points(self) -> f64 {
        self.0 * POINTS_PER_MM
    }

    /// Whether this length is at most `room`, give or take 0.001 mm.
    pub fn fits(self, room: Length) -> bool {
        self.0 <= room.0 + Length::TOLERANCE.0
    }

    pub(crate) fn abs(self) -> Length {
        Length(self.0.abs())
    }

    pub(crate) fn min(self, other: Length) -> Length {
        Length(self.0.min(other.0))
    }

    pub(crate) fn max(self, other: Length) -> Length {
        Length(self.0.max(other.0))
    }
}

impl Add for Length {
    type Output = Length;
    fn add(self, other: Length) -> Length {
        Length(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Length;
    fn sub(self, other: Length) -> Length {
        Length(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Length;
    fn neg(self) -> Length {
        Length(-self.0)
    }
}

impl Mul<f64> for Length {
    type Output = Length;
    fn mul(self, factor: f64) -> Length {
        Length(self.0 * factor)
    }
}

impl Div<f64> for Length {
    type Output = Length;
    fn div(self, divisor: f64) -> Length {
        Length(self.0 / divisor)
    }
}

impl Div for Length {
    type Output = f64;
    fn div(self, other: Length) -> f64 {
        self.0 / other.0
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} mm", rounded(self.0, 2))
    }
}
