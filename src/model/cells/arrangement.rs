//! The ways in which a board's cells can be arranged.

/// How a board's cells lie, which decides what they are called and how they can be addressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrangement {
    /// Hexes, squares or triangles.
    Lattice,
    /// Numbered spaces, one after another.
    Track,
    /// Rings of sectors. Each ring is a row.
    Polar,
    /// Circles that stand apart.
    Places,
    /// The areas of a drawing.
    Regions,
    /// Areas that are each made of several cells of a map.
    Merged,
}

impl Arrangement {
    /// Whether a row and a column mean anything. If not, all cells are in row 1.
    pub fn has_rows(self) -> bool {
        matches!(self, Arrangement::Lattice | Arrangement::Polar)
    }

    /// Whether each cell has a name of its own, which tells nothing of where it lies.
    pub fn has_names(self) -> bool {
        self == Arrangement::Places || self.is_of_areas()
    }

    /// Whether the cells differ freely in shape and size.
    pub fn is_of_areas(self) -> bool {
        matches!(self, Arrangement::Regions | Arrangement::Merged)
    }
}
