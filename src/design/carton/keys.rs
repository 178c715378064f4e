//! The keys of `[box.NAME]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::net::FaceName;
use crate::base::diagnostics::{Error, Result};
use crate::design::element::{Element, Fill};
use crate::input::toml::{
    Count, FromNode, Located, Node, NonNegative, Notation, OneOrMany, Positive, Reader,
    are_alternatives, keys, read_with_serde, schema,
};

keys! {
    /// A box to cut, fold and glue.
    #[schemars(rename = "Box")]
    pub(crate) struct CartonKeys {
        /// The name of another box, whose keys this one starts from.
        #[serde(rename = "extends")]
        _extends: Option<String>,
        /// A line of plain text for the margins of its sheets.
        pub(super) caption: Option<Located<String>>,
        /// A tuck box by default, or a base with a lid.
        #[serde(default)]
        pub(super) kind: CartonKind,
        /// The deck that it is made for, or a list of those that are stacked in it.
        pub(super) holds: Option<Located<OneOrMany<Located<String>>>>,
        /// Or its exact width, height and depth inside.
        pub(super) inside: Option<Located<[Positive; 3]>>,
        /// Of one card, with its sleeve; 0.33 mm by default.
        pub(super) card_thickness: Option<Positive>,
        /// Added to the width, the height and the depth of what it holds; 1 mm by default.
        pub(super) clearance: Option<Located<NonNegative>>,
        /// Of the cardboard that the box is printed on; 0.33 mm by default.
        pub(super) board_thickness: Option<Located<Positive>>,
        /// The width of a tuck box's thumb notch; 15 mm by default, and 0 for none.
        pub(super) notch: Option<Located<NonNegative>>,
        /// Which way the left and right side are read: across by default, or down or up, as a spine.
        #[serde(default)]
        pub(super) read_sides: SideReading,
        /// How many such boxes to print.
        pub(super) copies: Option<Located<Count>>,
        /// How far it is painted beyond the cut.
        pub(super) bleed: Option<NonNegative>,
        /// A colour, a gradient or a list of elements, under all faces and flaps.
        pub(super) background: Option<Background>,
        /// The elements of the front, which on a two-piece box is the lid.
        #[serde(default)]
        pub(super) front: Vec<Element>,
        /// The elements of the back.
        #[serde(default)]
        pub(super) back: Vec<Element>,
        /// The elements of the side that is on the left, as seen from the front.
        #[serde(default)]
        pub(super) left: Vec<Element>,
        /// The elements of the side that is on the right, as seen from the front.
        #[serde(default)]
        pub(super) right: Vec<Element>,
        /// The elements of the top, which is read from the front.
        #[serde(default)]
        pub(super) top: Vec<Element>,
        /// The elements of the bottom, which is read with the box tipped backward.
        #[serde(default)]
        pub(super) bottom: Vec<Element>,
    }

    replaces = replaces;
}

fn replaces(new: &str, old: &str) -> bool {
    new != "clearance" && are_alternatives(&[&["holds", "clearance"], &["inside"]], new, old)
}

impl CartonKeys {
    pub(super) fn elements_of(&self, face: FaceName) -> &[Element] {
        match face {
            FaceName::Front => &self.front,
            FaceName::Back => &self.back,
            FaceName::Left => &self.left,
            FaceName::Right => &self.right,
            FaceName::Top => &self.top,
            FaceName::Bottom => &self.bottom,
        }
    }

    /// The elements of all faces, and of the background.
    pub(super) fn elements(&self) -> impl Iterator<Item = &Element> {
        let background = match &self.background {
            Some(Background::Elements(elements)) => &elements[..],
            _ => &[],
        };
        FaceName::ALL
            .into_iter()
            .flat_map(|face| self.elements_of(face))
            .chain(background)
    }
}

/// The ways in which a box is built.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BoxKind")]
pub(super) enum CartonKind {
    #[default]
    Tuck,
    TwoPiece,
}

read_with_serde!(CartonKind);

/// The way in which text runs on the left and right side.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SideReading {
    #[default]
    Across,
    Down,
    Up,
}

read_with_serde!(SideReading);

impl SideReading {
    /// By how many quarters the elements of `face` are turned clockwise.
    pub(super) fn turns_of(self, face: FaceName) -> u32 {
        match (self, face) {
            (SideReading::Down, FaceName::Left | FaceName::Right) => 1,
            (SideReading::Up, FaceName::Left | FaceName::Right) => 3,
            _ => 0,
        }
    }
}

/// What lies under the whole of a box.
pub(super) enum Background {
    Fill(Fill),
    Elements(Vec<Element>),
}

impl FromNode for Background {
    fn from_node(node: &Node, reader: &Reader) -> Result<Background, Error> {
        match node.as_list() {
            Some(_) => reader.read(node).map(Background::Elements),
            None => reader.read(node).map(Background::Fill),
        }
    }

    fn notation() -> Notation {
        Notation {
            under: Element::notation().under,
            ..Fill::notation()
        }
    }
}

schema!(Background, |generator| {
    "anyOf": [generator.subschema_for::<Fill>(), generator.subschema_for::<Vec<Element>>()]
});
