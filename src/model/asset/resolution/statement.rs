//! One statement of a bitmap's resolution.

use std::fmt;
use std::ops::RangeInclusive;

use crate::base::length::{Length, Size, rounded};

pub(super) const INCH: Length = Length::from_inches(1.0);
pub(super) const CENTIMETRE: Length = Length::from_mm(10.0);

/// A number of pixels to a unit that lies outside this range says nothing.
const SENSIBLE_COUNTS: RangeInclusive<f64> = 1.0..=1e9;

/// No pixel is so many times longer one way than the other. Such a second figure is a mistake.
const MAX_ASPECT: f64 = 10.0;

/// Figures that differ by less than this share are one figure, rounded in two ways.
const SAME_SHARE: f64 = 0.0005;

/// Whole pixels to the metre stand for whole pixels to the inch, but can miss them by this much.
const WHOLE_DPI_TOLERANCE: f64 = 0.02;

/// Exif prescribes this resolution for a picture whose size is unknown, and XMP copies it.
const UNKNOWN_DPI: f64 = 72.0;

/// The parts of a file that can state a resolution, from the most trusted to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Jfif,
    Phys,
    Exif,
    Photoshop,
    Xmp,
}

/// So many pixels to a unit, along the rows and the columns as they are stored.
#[derive(Clone, Copy)]
pub(crate) struct Statement {
    pub(super) source: Source,
    across: f64,
    down: f64,
    /// Without a unit, the figures give only the shape of a pixel.
    unit: Option<Length>,
    /// The step to which the figures may have been rounded.
    step: f64,
}

impl Statement {
    /// A statement in whole numbers, or `None` if its figures make no sense.
    pub(super) fn new(
        source: Source,
        across: f64,
        down: f64,
        unit: Option<Length>,
    ) -> Option<Statement> {
        if !SENSIBLE_COUNTS.contains(&across) {
            return None;
        }

        let aspect = across / down;
        let is_oblong =
            (aspect - 1.0).abs() > SAME_SHARE && (1.0 / MAX_ASPECT..=MAX_ASPECT).contains(&aspect);

        Some(Statement {
            source,
            across,
            down: if is_oblong { down } else { across },
            unit,
            step: 1.0,
        })
    }

    /// The same statement, from a source that holds its figures in steps of this size.
    pub(super) fn in_steps_of(self, step: f64) -> Statement {
        Statement { step, ..self }
    }

    /// The size of a stored pixel, if the statement has a unit.
    pub fn pixel_size(&self) -> Option<Size> {
        let unit = self.unit?;
        Some(Size::new(unit / self.across, unit / self.down))
    }

    /// A pixel's height as a multiple of its width.
    pub(super) fn pixel_aspect(&self) -> f64 {
        self.across / self.down
    }

    pub(super) fn is_stand_in(&self) -> bool {
        matches!(self.source, Source::Exif | Source::Xmp)
            && self.unit == Some(INCH)
            && self.across == UNKNOWN_DPI
            && self.down == UNKNOWN_DPI
    }

    /// Whether the two differ by no more than rounding explains.
    pub(super) fn agrees_with(&self, other: &Statement) -> bool {
        let step = self.per_inch(self.step).max(other.per_inch(other.step));
        self.is_same_as(other) || self.gap_to(other) < step
    }

    /// Whether `other` is a noticeably rounded form of this statement.
    pub(super) fn refines(&self, other: &Statement) -> bool {
        self.per_inch(self.step) < other.per_inch(other.step)
            && self.agrees_with(other)
            && !self.is_same_as(other)
    }

    fn is_same_as(&self, other: &Statement) -> bool {
        self.gap_to(other) <= self.per_inch(self.across) * SAME_SHARE
    }

    /// The larger difference of the two axes, in pixels to the inch.
    fn gap_to(&self, other: &Statement) -> f64 {
        let across = self.per_inch(self.across) - other.per_inch(other.across);
        let down = self.per_inch(self.down) - other.per_inch(other.down);
        across.abs().max(down.abs())
    }

    fn per_inch(&self, figure: f64) -> f64 {
        figure * (INCH / self.unit.unwrap_or(INCH))
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = match self.source {
            Source::Jfif => "JFIF header",
            Source::Phys => "pHYs chunk",
            Source::Exif => "Exif data",
            Source::Photoshop => "Photoshop data",
            Source::Xmp => "XMP data",
        };

        let across = rounded(self.per_inch(self.across), 2);
        write!(f, "its {source} says {across}")?;
        if self.down != self.across {
            write!(f, " × {}", rounded(self.per_inch(self.down), 2))?;
        }
        write!(f, " pixels to the inch")
    }
}

/// The whole number of pixels to the inch that `dpi` stands for, if it is next to one.
pub(super) fn nearly_whole(dpi: f64) -> f64 {
    if (dpi - dpi.round()).abs() < WHOLE_DPI_TOLERANCE {
        dpi.round()
    } else {
        dpi
    }
}
