//! A point of a lattice.

use std::ops::{Add, Sub};

use kurbo::{Point, Vec2};

/// A corner or a centre, counted in steps of the lattice so that equal points compare equal. It also
/// serves as the steps from one such point to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LatticePoint {
    pub x: i32,
    pub y: i32,
}

impl LatticePoint {
    pub const fn new(x: i32, y: i32) -> LatticePoint {
        LatticePoint { x, y }
    }

    /// The point with x and y exchanged.
    pub fn transposed(self) -> LatticePoint {
        LatticePoint::new(self.y, self.x)
    }

    /// The same point, still in steps, for comparing with points between those of the lattice.
    pub fn point(self) -> Point {
        Point::new(f64::from(self.x), f64::from(self.y))
    }

    /// How far it is from the origin, if one step across and down is `step`.
    pub fn scaled(self, step: Vec2) -> Vec2 {
        Vec2::new(f64::from(self.x) * step.x, f64::from(self.y) * step.y)
    }
}

impl Add for LatticePoint {
    type Output = LatticePoint;

    fn add(self, other: LatticePoint) -> LatticePoint {
        LatticePoint::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for LatticePoint {
    type Output = LatticePoint;

    fn sub(self, other: LatticePoint) -> LatticePoint {
        LatticePoint::new(self.x - other.x, self.y - other.y)
    }
}
