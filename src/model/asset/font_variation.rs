//! Where a variable font is set on its axes.

use std::fmt;

/// A font takes the slant that is nearest to this, which is its strongest.
const FULL_SLANT: f32 = -90.0;

/// What text asks of a variable font. The font's other axes keep their defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Variation {
    /// 400 is regular, and 700 bold.
    pub weight: u16,
    pub is_italic: bool,
}

impl Variation {
    /// The tag and the value of each axis that it sets.
    pub fn settings(self) -> impl Iterator<Item = ([u8; 4], f32)> {
        let slants = [(*b"ital", 1.0), (*b"slnt", FULL_SLANT)];
        let slants = slants.into_iter().filter(move |_| self.is_italic);
        [(*b"wght", f32::from(self.weight))]
            .into_iter()
            .chain(slants)
    }
}

/// Shows it as the end of a PostScript name.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slant = if self.is_italic { "Italic" } else { "" };
        write!(f, "W{}{slant}", self.weight)
    }
}
