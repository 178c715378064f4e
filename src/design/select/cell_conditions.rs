//! The keys of `where`, which chooses cells by what they are.

use super::addresses::Addresses;
use super::numbers::Numbers;
use crate::geometry::grid::Parity;
use crate::input::toml::{Located, OneOrMany, keys};
use crate::model::cells::Pointing;

keys! {
    /// Conditions that a cell must all meet.
    #[derive(Clone)]
    pub(crate) struct Where {
        /// Its row, from 1.
        pub(super) row: Option<Numbers>,
        /// Its column, from 1.
        pub(super) column: Option<Numbers>,
        /// Whether row + column is odd or even.
        pub(super) parity: Option<Parity>,
        /// Its ring, from 0 at the centre.
        pub(super) ring: Option<Numbers>,
        /// The cells that distance is measured from.
        pub(super) near: Option<Addresses>,
        /// Steps across edges from the nearest of those; 0 or 1 by default.
        pub(super) distance: Option<Located<Numbers>>,
        /// Its character in the map.
        pub(super) terrain: Option<OneOrMany<Located<String>>>,
        /// Which way a triangle points.
        pub(super) pointing: Option<Located<Pointing>>,
        /// Whether it lacks a neighbour.
        pub(super) outer: Option<bool>,
        /// Conditions that it must not meet.
        pub(super) not: Option<Box<Where>>,
    }
}

impl Where {
    /// Whether a condition asks for this character of the map, or against it.
    pub fn mentions(&self, terrain: char) -> bool {
        if let Some(OneOrMany(names)) = &self.terrain
            && names.iter().any(|name| name.starts_with(terrain))
        {
            return true;
        }

        self.not.as_ref().is_some_and(|not| not.mentions(terrain))
    }
}
