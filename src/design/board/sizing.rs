//! The keys that make a board larger or smaller, for `fit` and the preview to change.

use kurbo::Vec2;

use super::canvas::grid_offset;
use super::form::Form;
use super::free::USUAL_PLACE;
use super::keys::{BoardKeys, Shape};
use crate::base::length::{Length, Size};
use crate::input::toml::{Located, Positive};

/// A key that gives the size of a board's cells, such as `side`.
pub(crate) struct SizeKey {
    pub name: &'static str,
    /// There is one, unless the key lists the depths of rings.
    pub lengths: Vec<Length>,
}

impl SizeKey {
    pub fn length(&self) -> Length {
        self.lengths[0]
    }

    pub fn is_list(&self) -> bool {
        self.lengths.len() > 1
    }
}

/// What makes a board as large as it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Growth {
    /// The size of its cells does.
    Cells,
    /// Its drawing is scaled to its width and height.
    Drawing,
    /// Its `zoom` moves the places apart, which keep their size.
    Places,
    /// Its `zoom` lengthens the line, and the spaces must grow with that.
    Line,
}

/// What decides the number of a board's cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Counted {
    ByRowsAndColumns,
    PerSide,
    ByCount,
    /// Something that cannot be searched, such as "map decides its rows and columns".
    Fixed(&'static str),
}

/// How one board with cells gets its size.
#[derive(Clone, Copy)]
pub(crate) struct Sizing<'a> {
    pub(super) keys: &'a BoardKeys,
    pub(super) size: Size,
}

impl Sizing<'_> {
    pub fn growth(self) -> Growth {
        match self.form() {
            Some(Form::Regions) => Growth::Drawing,
            Some(Form::Places) => Growth::Places,
            Some(Form::Line) => Growth::Line,
            _ => Growth::Cells,
        }
    }

    pub fn zoom(self) -> f64 {
        self.keys.zoom()
    }

    /// The layout's `offset`, if it gives one, as it is after `zoom`.
    pub fn offset(self) -> Option<Vec2> {
        self.keys.offset.is_some().then(|| grid_offset(self.keys))
    }

    /// Whether it could grow only by a `zoom`, which its product forbids.
    pub fn is_held_by_product(self) -> bool {
        matches!(self.growth(), Growth::Places | Growth::Line) && self.keys.product.is_some()
    }

    /// Whether the board stays as large as it is, whatever its cells.
    pub fn is_fixed(self) -> bool {
        self.growth() == Growth::Cells && self.keys.width.is_some()
    }

    /// The keys with which the layout gives the size of the cells.
    pub fn size_keys(self) -> Vec<SizeKey> {
        let keys = self.keys;
        let given = |key: &Option<Located<Positive>>| key.iter().map(|one| one.length()).collect();
        let heights = keys.cell_heights.iter().flat_map(|heights| heights.iter());
        let hole = keys.hole.map(|hole| hole.length());

        let candidates = match self.form() {
            Some(Form::Places) if keys.size.is_none() => vec![("size", vec![USUAL_PLACE])],
            Some(Form::Places) => vec![("size", given(&keys.size))],
            Some(Form::Regions) if keys.width.is_none() && keys.height.is_none() => {
                vec![("width", vec![self.size.width])]
            }
            Some(Form::Regions) => {
                vec![
                    ("width", given(&keys.width)),
                    ("height", given(&keys.height)),
                ]
            }
            _ => vec![
                ("side", given(&keys.side)),
                ("across-flats", given(&keys.across_flats)),
                ("across-corners", given(&keys.across_corners)),
                ("cell-width", given(&keys.cell_width)),
                ("cell-height", heights.map(|one| one.length()).collect()),
                (
                    "hole",
                    Vec::from_iter(hole.filter(|&hole| hole > Length::ZERO)),
                ),
            ],
        };

        let size_keys = candidates
            .into_iter()
            .map(|(name, lengths)| SizeKey { name, lengths });
        size_keys.filter(|key| !key.lengths.is_empty()).collect()
    }

    pub fn counted(self) -> Counted {
        let keys = self.keys;
        match self.form() {
            _ if self.has_map() => Counted::Fixed("map decides its rows and columns"),
            _ if keys.data_keys.is_in_order() => {
                Counted::Fixed("data decides how many cells it has")
            }
            Some(Form::Polar) => Counted::Fixed("rings decide how many cells it has"),
            Some(Form::Line) => Counted::Fixed("points decide how long it is"),
            Some(Form::Places | Form::Regions) | None => Counted::Fixed("cells each have a name"),
            Some(Form::Ring | Form::Spiral) => Counted::ByCount,
            Some(Form::Lattice | Form::Perimeter) => match keys.shape.as_deref() {
                Some(Shape::Hexagon | Shape::Triangle) => Counted::PerSide,
                _ => Counted::ByRowsAndColumns,
            },
        }
    }

    /// The keys with which the layout gives the number of cells. A board with a map has none.
    pub fn count_keys(self) -> Vec<&'static str> {
        if self.has_map() {
            return Vec::new();
        }

        let candidates = [
            ("rows", &self.keys.rows),
            ("columns", &self.keys.columns),
            ("per-side", &self.keys.per_side),
            ("count", &self.keys.count),
        ];

        let given = candidates.into_iter().filter(|(_, value)| value.is_some());
        given.map(|(name, _)| name).collect()
    }

    fn has_map(self) -> bool {
        self.keys.map.is_some() || self.keys.map_file.is_some()
    }

    /// A board that is artwork alone has none.
    fn form(self) -> Option<Form> {
        Form::of(self.keys).ok()
    }
}
