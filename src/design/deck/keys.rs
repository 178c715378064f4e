//! The keys of `[deck.NAME]` and `[tokens.NAME]`, and the shape that they give.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::design::board::{Top, refuse};
use crate::design::component::{Component, find_board};
use crate::design::element::Element;
use crate::design::select::Condition;
use crate::geometry::grid::{SQRT_3, Tiling};
use crate::input::template::Template;
use crate::input::toml::are_alternatives;
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{
    Count, FromNode, Located, Named, Node, NonNegative, Positive, Reader, normalize, schema,
};
use crate::model::outline::CutShape;
use crate::model::piece::PieceKind;

const fn inches(width: f64, height: f64) -> Size {
    Size::new(Length::from_inches(width), Length::from_inches(height))
}

const SIZES: [(&str, Size); 10] = [
    ("poker", inches(2.5, 3.5)),
    ("bridge", inches(2.25, 3.5)),
    ("tarot", inches(2.75, 4.75)),
    ("mini", inches(1.75, 2.5)),
    ("square", inches(3.5, 3.5)),
    ("small-square", inches(2.5, 2.5)),
    ("euro-poker", Size::from_mm(63.0, 88.0)),
    ("mini-american", Size::from_mm(41.0, 63.0)),
    ("mini-euro", Size::from_mm(44.0, 68.0)),
    ("japanese", Size::from_mm(59.0, 86.0)),
];
const USUAL_TOKEN: Length = Length::from_mm(20.0);
const USUAL_RADIUS: Length = Length::from_mm(3.0);

pub(crate) fn card_sizes() -> impl Iterator<Item = (&'static str, Size)> {
    SIZES.into_iter()
}

keys! {
    /// Cards, counters or tiles of one size: one for each row of data.
    #[derive(Clone)]
    #[schemars(rename = "Deck")]
    pub(crate) struct DeckKeys {
        /// The name of another of the same kind, whose keys this one starts from.
        #[serde(rename = "extends")]
        _extends: Option<String>,
        /// A name such as "poker", a width and a height, or one length.
        size: Option<Located<Dimensions>>,
        /// The line that each piece is cut along.
        shape: Option<Located<Shape>>,
        /// Of a rounded piece's corners.
        radius: Option<Located<NonNegative>>,
        /// Whether a hex has a corner or an edge at the top.
        top: Option<Located<Top>>,
        /// A board whose cells give the shape and size.
        pub(super) cell_of: Option<Located<String>>,
        /// How far each edge stays inside the cell's.
        clearance: Option<Located<NonNegative>>,
        /// How far the faces are painted beyond the cut.
        pub(super) bleed: Option<NonNegative>,
        /// A CSV, TSV, xlsx or ods file with a row for each piece.
        pub(super) data: Option<Located<String>>,
        /// The sheet of that workbook.
        pub(super) sheet: Option<Located<String>>,
        /// The rows, written out here.
        pub(super) cards: Option<Located<Vec<Node>>>,
        /// Lists of values; each combination is a row.
        pub(super) combine: Option<Located<Named<Vec<Node>>>>,
        /// So many rows with no columns.
        pub(super) count: Option<Located<Count>>,
        /// Keeps only the rows with these values.
        pub(super) filter: Option<Condition>,
        /// How many of each row; often a column, as in "{qty}".
        #[schemars(extend("type" = ["string", "integer"]))]
        pub(super) copies: Option<Node>,
        /// What messages and file names call a piece; by default, the first text in its row.
        pub(super) name: Option<Template>,
        /// The elements of the front.
        #[serde(default)]
        pub(super) front: Vec<Element>,
        /// The elements of the back. With none, the piece is printed on one side.
        #[serde(default)]
        pub(super) back: Vec<Element>,
    }
    replaces = replaces;
}

/// Whether giving the key `new` drops an inherited key `old`, which says the same in another way.
fn replaces(new: &str, old: &str) -> bool {
    const ROWS: &[&[&str]] = &[&["data", "sheet"], &["cards"], &["combine"], &["count"]];
    const CUTS: &[&[&str]] = &[
        &["size", "shape", "top", "radius"],
        &["cell-of", "clearance"],
    ];

    // These say too little to take the place of cell-of.
    if matches!(new, "shape" | "top" | "radius") {
        return false;
    }
    are_alternatives(ROWS, new, old) || are_alternatives(CUTS, new, old)
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "PieceShape")]
enum Shape {
    Rectangle,
    Rounded,
    Circle,
    Hex,
    Triangle,
}

read_with_serde!(Shape);

#[derive(Clone, Copy)]
enum Dimensions {
    Box(Size),
    /// A square's or triangle's side, a circle's diameter, or a hex across its flats.
    One(Length),
}

impl FromNode for Dimensions {
    fn from_node(node: &Node, reader: &Reader) -> Result<Dimensions, Error> {
        if node.as_list().is_some() {
            return reader
                .read(node)
                .map(|[Positive(width), Positive(height)]: [Positive; 2]| {
                    Dimensions::Box(Size::new(width, height))
                });
        }
        let Some(text) = node
            .as_text()
            .filter(|text| text.trim().starts_with(char::is_alphabetic))
        else {
            return match node.as_text().and_then(|text| reader.size(text)) {
                Some(size) => Ok(Dimensions::Box(size?)),
                None => reader
                    .read(node)
                    .map(|Positive(length)| Dimensions::One(length)),
            };
        };
        let size = card_sizes().find(|(name, _)| *name == normalize(text).replace(' ', "-"));
        size.map(|(_, size)| Dimensions::Box(size)).ok_or_else(|| {
            Diagnostic::error(
                Code::UnknownName,
                format!("\"{text}\" is not a size that we know"),
            )
            .suggest(text, &SIZES.map(|(name, _)| name), "sizes")
            .hint("for any other, write [\"63mm\", \"88mm\"]")
            .into()
        })
    }
}
schema!(Dimensions, |generator| { "anyOf": [{ "type": "string", "examples": SIZES.map(|(name, _)| name) }, generator.subschema_for::<[Positive; 2]>()] });

impl DeckKeys {
    pub(super) fn cut(&self, kind: PieceKind, others: &[Component]) -> Result<(CutShape, Size)> {
        if let Some(name) = &self.cell_of {
            return self
                .like_cell(name, others)
                .map_err(|error| error.at(&name.place));
        }
        refuse(&self.clearance, "clearance", "needs cell-of")?;
        let shape = self
            .shape
            .as_deref()
            .copied()
            .unwrap_or(if self.radius.is_some() {
                Shape::Rounded
            } else {
                Shape::Rectangle
            });
        if shape != Shape::Rounded {
            refuse(&self.radius, "radius", "is for the shape \"rounded\"")?;
        }
        if shape != Shape::Hex {
            refuse(&self.top, "top", "is for the shape \"hex\"")?;
        }
        let contour = match shape {
            Shape::Rectangle => CutShape::SQUARE,
            Shape::Rounded => CutShape::Rectangle {
                radius: self.radius.as_ref().map_or(USUAL_RADIUS, |radius| radius.0),
            },
            Shape::Circle => CutShape::Ellipse,
            Shape::Hex => CutShape::Hex {
                flat: self.top.as_deref() == Some(&Top::Flat),
            },
            Shape::Triangle => CutShape::Triangle,
        };
        let usual = match (kind, contour) {
            (PieceKind::Token, _) => Dimensions::One(USUAL_TOKEN),
            (_, CutShape::Rectangle { .. }) => Dimensions::Box(SIZES[0].1),
            _ => Dimensions::One(SIZES[0].1.width),
        };
        Ok(match self.size.as_deref().copied().unwrap_or(usual) {
            Dimensions::Box(size) => (contour, size),
            Dimensions::One(length) => (
                contour,
                contour.tiling().regular(if shape == Shape::Hex {
                    length / SQRT_3
                } else {
                    length
                }),
            ),
        })
    }

    fn like_cell(&self, name: &str, others: &[Component]) -> Result<(CutShape, Size)> {
        let why = "is decided by cell-of";
        refuse(&self.size, "size", why).and(refuse(&self.shape, "shape", why))?;
        refuse(&self.top, "top", why).and(refuse(&self.radius, "radius", why))?;
        let no_cells = || {
            Diagnostic::error(Code::NoCells, format!("\"{name}\" has no cells"))
                .hint("name a board with a grid")
        };
        let plan = find_board(others, name)?
            .cells()
            .and_then(|cells| cells.lattice())
            .ok_or_else(no_cells)?
            .spec();
        let (contour, size) = match plan.tiling {
            _ if plan.round => (CutShape::Ellipse, plan.tiling.inscribed(plan.cell)),
            Tiling::Squares => (CutShape::SQUARE, plan.cell),
            Tiling::Triangles => (CutShape::Triangle, plan.cell),
            hexes => (
                CutShape::Hex {
                    flat: hexes == Tiling::FlatHexes,
                },
                plan.cell,
            ),
        };
        let Some(clearance) = &self.clearance else {
            return Ok((contour, size));
        };
        let size = contour.tiling().offset(size, -clearance.0);
        if size.width.min(size.height).fits(Length::ZERO) {
            return Err(Diagnostic::error(
                Code::NoRoom,
                "this clearance leaves nothing of the cell",
            )
            .at(&clearance.place)
            .hint("0.5 mm is usual"));
        }
        Ok((contour, size))
    }
}
