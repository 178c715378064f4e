//! The keys `files` and `slice` of a deck.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::Error;
use crate::base::length::Size;
use crate::input::toml::{
    Count, FromNode, Located, Node, NonNegative, Notation, OneOrMany, Pair, Reader, keys,
    read_with_serde, schema,
};
use crate::model::settings::Gap;

keys! {
    /// Finished pictures, one for each piece.
    #[derive(Clone, Default)]
    #[schemars(rename = "Files")]
    pub(crate) struct FilesKeys {
        /// A folder, or a pattern such as "art/*.png".
        pub path: String,
        /// Whether names such as "imp-back" and "imp x3" give backs and copies. In a folder they do.
        pub read_names: Option<bool>,
        /// The back of each card that has none of its own, or "none" for no backs at all.
        pub back: Option<String>,
        /// How much bleed the pictures hold on each side; by default, what their proportions tell.
        pub own_bleed: Option<NonNegative>,
        /// Leaves see-through rounded corners as they are.
        pub keep_corners: Option<bool>,
    }
}

/// The key `files`: a path alone, or a table.
#[derive(Clone)]
pub(crate) struct FilesKey(pub FilesKeys);

impl FromNode for FilesKey {
    fn from_node(node: &Node, reader: &Reader) -> Result<FilesKey, Error> {
        if node.is_table() {
            return reader.read(node).map(FilesKey);
        }
        node.text("a folder, or a pattern such as \"art/*.png\"")?;
        Ok(FilesKey(FilesKeys {
            path: reader.read(node)?,
            ..FilesKeys::default()
        }))
    }

    fn notation() -> Notation {
        Notation {
            under: FilesKeys::notation().under,
            ..Notation::VERBATIM
        }
    }
}

schema!(FilesKey, |generator| { "anyOf": [{ "type": "string" }, generator.subschema_for::<FilesKeys>()] });

keys! {
    /// Where the cards are on the pages of a PDF.
    #[derive(Clone)]
    #[schemars(rename = "Slice")]
    pub(crate) struct SliceKeys {
        /// The PDF, or a picture of one sheet.
        pub(super) file: Located<String>,
        /// How many cards a page has from top to bottom.
        pub(super) rows: Option<Count>,
        /// How many cards a page has from left to right.
        pub(super) columns: Option<Count>,
        /// The pages with cards or their backs, as in "1-6" or "2,4-8"; by default, all.
        #[schemars(extend("type" = ["string", "integer", "array"]))]
        pub(super) pages: Option<Located<OneOrMany<Node>>>,
        /// From the page's left and top edges to the first card; by default, the cards are centred.
        pub(super) offset: Option<Pair<NonNegative>>,
        /// Between the cards on those pages: one length, or one across and one down.
        pub(super) gap: Option<Gap>,
        /// Which of the pages hold the backs.
        pub(super) backs: Option<Located<BackPages>>,
        /// The offset on those pages, if they are no mirror image of the fronts'.
        pub(super) offset_of_backs: Option<Pair<NonNegative>>,
        /// A picture for the back of each card that has none of its own.
        pub(super) back: Option<String>,
        /// How much of what lies round each card on those pages is its own bleed.
        pub(super) own_bleed: Option<Located<NonNegative>>,
        /// Makes a card of each empty slot too.
        pub(super) keep_empty: Option<bool>,
    }
}

// Which pages of a PDF hold the backs.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BackPages {
    #[default]
    None,
    // Every second page, for a printer that flips on the long edge.
    LongEdge,
    // Every second page, for a printer that flips on the short edge.
    ShortEdge,
    // The second half of the pages.
    Separate,
    // The last page, for all the others.
    Last,
}

read_with_serde!(BackPages);

impl BackPages {
    /// Whether a page of this size is flipped from top to bottom, and not from left to right.
    pub fn are_upside_down(self, page: Size) -> bool {
        let is_wide = page.width > page.height;
        self == if is_wide {
            BackPages::LongEdge
        } else {
            BackPages::ShortEdge
        }
    }
}
