//! Names for a cell's edges and corners.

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

    /// The direction from one point to another. Every slant counts as a diagonal.
    pub(super) fn between(from: LatticePoint, to: LatticePoint) -> Compass {
        let right = (to.x - from.x).signum();
        let down = (to.y - from.y).signum();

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
