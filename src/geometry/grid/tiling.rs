//! The kinds of lattice, and the measures of their cells.

use super::lattice::{Hexes, Lattice, Squares, Stagger, Triangles};
use crate::base::length::{Length, Size};

pub(crate) const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// The shape of cell that fills the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tiling {
    /// Hexes with a corner at the top.
    PointyHexes,
    /// Hexes with an edge at the top.
    FlatHexes,
    Triangles,
    Squares,
}

impl Tiling {
    pub fn is_hex(self) -> bool {
        matches!(self, Tiling::PointyHexes | Tiling::FlatHexes)
    }

    pub(super) fn lattice(self, stagger: Stagger) -> Box<dyn Lattice> {
        match self {
            Tiling::PointyHexes => Box::new(Hexes::pointy(stagger)),
            Tiling::FlatHexes => Box::new(Hexes::flat(stagger)),
            Tiling::Triangles => Box::new(Triangles { stagger }),
            Tiling::Squares => Box::new(Squares),
        }
    }

    /// The box of a regular cell whose edges are `side` long.
    pub fn regular(self, side: Length) -> Size {
        match self {
            Tiling::PointyHexes => Size::new(side * SQRT_3, side * 2.0),
            Tiling::FlatHexes => Size::new(side * 2.0, side * SQRT_3),
            Tiling::Triangles => Size::new(side, side * (SQRT_3 / 2.0)),
            Tiling::Squares => Size::new(side, side),
        }
    }

    /// The side of the regular cell that has the same long measure as `cell`.
    pub fn side(self, cell: Size) -> Length {
        match self {
            Tiling::PointyHexes => cell.height / 2.0,
            Tiling::FlatHexes => cell.width / 2.0,
            Tiling::Triangles | Tiling::Squares => cell.width,
        }
    }

    /// The share of its box that a cell covers.
    pub fn share_of_box(self) -> f64 {
        match self {
            Tiling::PointyHexes | Tiling::FlatHexes => 0.75,
            Tiling::Triangles => 0.5,
            Tiling::Squares => 1.0,
        }
    }

    /// The box of the largest circle in a cell, or of an ellipse in a stretched one.
    pub fn inscribed(self, cell: Size) -> Size {
        let Size { width, height } = cell;
        match self {
            Tiling::PointyHexes => Size::new(width, height * (SQRT_3 / 2.0)),
            Tiling::FlatHexes => Size::new(width * (SQRT_3 / 2.0), height),
            Tiling::Triangles => Size::new(width * (1.0 / SQRT_3), height * (2.0 / 3.0)),
            Tiling::Squares => cell,
        }
    }

    /// The box of a cell after each of its edges has moved outward by `distance`.
    pub fn offset(self, cell: Size, distance: Length) -> Size {
        // Every edge touches the inscribed circle, so the cell grows in step with that.
        let inner = self.inscribed(cell);
        let outer = inner.grown(distance);

        Size::new(
            cell.width * (outer.width / inner.width),
            cell.height * (outer.height / inner.height),
        )
    }
}
