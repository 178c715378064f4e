//! Names for a cell's edges and corners.

use kurbo::Vec2;

use super::lattice::LatticePoint;
use super::side::RectSide;

/// One of eight directions. North is up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Compass {
    /// Reads a direction such as "ne", "North East" or "top-right".
    pub fn parse(word: &str) -> Option<Compass> {
        let word = word.to_lowercase().replace(['-', '_', ' '], "");

        match word.as_str() {
            "n" | "north" | "top" => Some(Compass::North),
            "ne" | "northeast" | "topright" => Some(Compass::NorthEast),
            "e" | "east" | "right" => Some(Compass::East),
            "se" | "southeast" | "bottomright" => Some(Compass::SouthEast),
            "s" | "south" | "bottom" => Some(Compass::South),
            "sw" | "southwest" | "bottomleft" => Some(Compass::SouthWest),
            "w" | "west" | "left" => Some(Compass::West),
            "nw" | "northwest" | "topleft" => Some(Compass::NorthWest),
            _ => None,
        }
    }

    /// The short name that messages use.
    pub fn name(self) -> &'static str {
        match self {
            Compass::North => "n",
            Compass::NorthEast => "ne",
            Compass::East => "e",
            Compass::SouthEast => "se",
            Compass::South => "s",
            Compass::SouthWest => "sw",
            Compass::West => "w",
            Compass::NorthWest => "nw",
        }
    }

    /// A step this way, of 1, 0 or -1 along each axis.
    pub fn step(self) -> Vec2 {
        let (right, down) = match self {
            Compass::North => (0.0, -1.0),
            Compass::NorthEast => (1.0, -1.0),
            Compass::East => (1.0, 0.0),
            Compass::SouthEast => (1.0, 1.0),
            Compass::South => (0.0, 1.0),
            Compass::SouthWest => (-1.0, 1.0),
            Compass::West => (-1.0, 0.0),
            Compass::NorthWest => (-1.0, -1.0),
        };
        Vec2::new(right, down)
    }

    /// The direction of a `heading` that is 1 long. Every slant counts as a diagonal.
    pub fn of(heading: Vec2) -> Compass {
        const NOISE: f64 = 1e-6;

        let sign = |part: f64| i32::from(part > NOISE) - i32::from(part < -NOISE);
        Compass::of_signs(sign(heading.x), sign(heading.y))
    }

    /// The direction from one point to another. Every slant counts as a diagonal.
    pub(super) fn between(from: LatticePoint, to: LatticePoint) -> Compass {
        Compass::of_signs((to.x - from.x).signum(), (to.y - from.y).signum())
    }

    fn of_signs(right: i32, down: i32) -> Compass {
        match (right, down) {
            (1, -1) => Compass::NorthEast,
            (1, 0) => Compass::East,
            (1, 1) => Compass::SouthEast,
            (0, 1) => Compass::South,
            (-1, 1) => Compass::SouthWest,
            (-1, 0) => Compass::West,
            (-1, -1) => Compass::NorthWest,
            _ => Compass::North,
        }
    }

    /// The direction that leads straight out through a side.
    pub(super) fn through(side: RectSide) -> Compass {
        match side {
            RectSide::Top => Compass::North,
            RectSide::Right => Compass::East,
            RectSide::Bottom => Compass::South,
            RectSide::Left => Compass::West,
        }
    }
}
