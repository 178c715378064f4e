//! The keys of `[deck.NAME]` and `[tokens.NAME]`.

use super::copies::Copies;
use super::finished::{FilesKey, SliceKeys};
use super::shape_key::ShapeKey;
use super::sizes::PieceSize;
use crate::design::board::Top;
use crate::design::element::{Element, Parts};
use crate::design::select::Condition;
use crate::input::table::name_key;
use crate::input::template::Template;
use crate::input::toml::{
    Count, Located, Named, Node, NonNegative, Positive, are_alternatives, keys,
};

keys! {
    /// Cards, counters or tiles of one size: one for each row of data.
    #[derive(Clone)]
    #[schemars(rename = "Deck")]
    pub(crate) struct DeckKeys {
        /// The name of another of the same kind, whose keys this one starts from.
        #[serde(rename = "extends")]
        _extends: Option<String>,
        /// A line of plain text for the margins of its sheets.
        pub(super) caption: Option<Located<String>>,
        /// A name such as "poker", a width and a height, or one length.
        pub(super) size: Option<Located<PieceSize>>,
        /// Something that a shop sells, such as "game-crafter:poker", which gives the size and shape.
        #[serde(rename = "product")]
        _product: Option<String>,
        /// The line that each piece is cut along: a word, or an outline of your own.
        pub(super) shape: Option<Located<ShapeKey>>,
        /// Of a rounded piece's corners.
        pub(super) radius: Option<Located<NonNegative>>,
        /// Whether a hex has a corner or an edge at the top.
        pub(super) top: Option<Located<Top>>,
        /// A board whose cells give the shape and size.
        pub(super) cell_of: Option<Located<String>>,
        /// How far each edge stays inside the cell's.
        pub(super) clearance: Option<Located<NonNegative>>,
        /// Makes each a standee: both faces joined at the top, each with a foot to fold out.
        pub(super) stand: Option<bool>,
        /// How long a standee's feet are.
        pub(super) foot: Option<Located<Positive>>,
        /// How far the faces are painted beyond the cut.
        pub(super) bleed: Option<NonNegative>,
        /// A CSV, TSV, JSON, xlsx or ods file with a row for each piece.
        pub(super) data: Option<Located<String>>,
        /// The sheet of that workbook.
        pub(super) sheet: Option<Located<String>>,
        /// The address from which `punchboard pull` renews that file, such as a Google Sheet's link.
        pub(super) source: Option<Located<String>>,
        /// Finished pictures, one for each piece: a folder, or a pattern such as "art/*.png".
        pub(super) files: Option<Located<FilesKey>>,
        /// The cards on the pages of a PDF, each cut out as a picture.
        pub(super) slice: Option<Located<SliceKeys>>,
        /// The rows, written out here.
        pub(super) cards: Option<Located<Vec<Node>>>,
        /// Lists of values; each combination is a row.
        pub(super) combine: Option<Located<Named<Vec<Node>>>>,
        /// So many rows with no columns.
        pub(super) count: Option<Located<Count>>,
        /// Further columns, each worked out from the others, as in total = "{= attack + defence}".
        pub(super) compute: Option<Named<Template>>,
        /// Keeps only the rows with these values.
        pub(super) filter: Option<Condition>,
        /// How many of each row; often a column, as in "{qty}".
        #[schemars(extend("type" = ["string", "integer"]))]
        pub(super) copies: Option<Copies>,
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

impl DeckKeys {
    /// The elements of both faces.
    pub(super) fn elements(&self) -> impl Iterator<Item = &Element> {
        self.front.iter().chain(&self.back)
    }

    /// The columns of the data that the deck's templates and conditions use, each once.
    pub(super) fn columns(&self, parts: &Parts) -> Vec<String> {
        let needs: Vec<_> = self
            .elements()
            .map(|element| element.needs(parts))
            .collect();
        let mut names: Vec<&str> = needs.iter().flat_map(|needs| needs.free_names()).collect();
        if let Some(filter) = &self.filter {
            names.extend(filter.names());
        }
        if let Some(name) = &self.name {
            names.extend(name.names());
        }
        if let Some(copies) = &self.copies {
            names.extend(copies.names());
        }
        if let Some(shape) = &self.shape {
            names.extend(shape.names());
        }
        if let Some(compute) = &self.compute {
            names.extend(compute.entries.iter().flat_map(|one| one.value.names()));
            for computed in &compute.entries {
                names.retain(|name| name_key(name) != name_key(&computed.name));
            }
        }

        names.sort();
        names.dedup();
        names.into_iter().map(String::from).collect()
    }
}

/// Whether giving the key `new` drops an inherited key `old`, which says the same in another way.
fn replaces(new: &str, old: &str) -> bool {
    const ROWS: &[&[&str]] = &[
        &["data", "sheet", "source"],
        &["cards"],
        &["combine"],
        &["count"],
        &["files"],
        &["slice"],
    ];
    const CUTS: &[&[&str]] = &[
        &["size", "shape", "top", "radius"],
        &["cell-of", "clearance"],
        &["product"],
    ];

    // The address that is inherited belongs to the inherited file.
    if (new, old) == ("data", "source") {
        return true;
    }
    // These say too little to take the place of cell-of.
    if matches!(new, "shape" | "top" | "radius") {
        return false;
    }
    are_alternatives(ROWS, new, old) || are_alternatives(CUTS, new, old)
}
