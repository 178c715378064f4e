//! One build of a layout, which is drawn as far as it can be whatever its problems.

use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::board::Board;
use crate::design::deck::Deck;
use crate::design::layout::{ComponentTable, Layout, LoadOptions, component_tables};
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::engine::origin::Origin;
use crate::input::toml::{KeyPath, Node};
use crate::model::page::Page;
use crate::model::piece::{Piece, components};
use crate::model::side::Side;

/// The pieces and sheets of a layout, and all that is wrong with them.
pub(crate) struct Scene {
    /// Gives the files with their unsaved changes.
    pub(super) origin: Origin,
    /// Those of the command line.
    pub(super) options: LoadOptions,
    pub(super) layout: Layout,
    pub(super) tables: Vec<ComponentTable>,
    pub(super) pieces: Vec<Piece>,
    pub(super) pages: Vec<Page>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Whether a build would succeed.
    pub(super) can_print: bool,
}

/// One side of one piece.
#[derive(Deserialize)]
pub(crate) struct FaceName {
    pub(super) component: String,
    /// Its position among the component's pieces, from 0.
    pub(super) piece: usize,
    is_back: bool,
}

impl FaceName {
    pub(super) fn side(&self) -> Side {
        if self.is_back {
            Side::Back
        } else {
            Side::Front
        }
    }
}

impl Scene {
    pub(super) fn new(origin: Origin, options: LoadOptions, layout: Layout) -> Scene {
        let mut report = layout.start_report();
        let pieces = pieces_for_home(&layout, &mut report);
        let pages = imposer(&layout).impose(&pieces, &mut report);

        Scene {
            origin,
            options,
            tables: component_tables(&layout.root),
            can_print: report.clone().conclude(layout.is_strict).is_ok() && !pieces.is_empty(),
            diagnostics: report.into_vec(),
            layout,
            pieces,
            pages,
        }
    }

    /// The text of the layout's file.
    pub(super) fn text(&self) -> &str {
        self.layout.written.place.whole_text()
    }

    pub(super) fn pieces_of(&self, component: &str) -> &[Piece] {
        let found = components(&self.pieces).find(|pieces| *pieces[0].component == *component);
        found.unwrap_or_default()
    }

    pub(super) fn piece(&self, face: &FaceName) -> Result<&Piece> {
        let pieces = self.pieces_of(&face.component);
        pieces.get(face.piece).ok_or_else(|| gone("this piece"))
    }

    pub(super) fn table(&self, component: &str) -> Result<&ComponentTable> {
        let found = self.tables.iter().find(|table| *table.name == *component);
        found.ok_or_else(|| gone(&format!("\"{component}\"")))
    }

    pub(super) fn board(&self, name: &str) -> Result<&Board> {
        let found = self.layout.board(name);
        found.ok_or_else(|| gone(&format!("the board \"{name}\"")))
    }

    pub(super) fn deck(&self, name: &str) -> Option<&Deck> {
        let mut chosen = self.layout.chosen();
        chosen
            .find(|component| **component.name() == *name)?
            .as_deck()
    }
}

/// Where a component with this `value` for `key` has it from: its own table, or one that it extends.
/// It is none of the `tables` in the file `written` if it is given on the command line.
pub(super) fn path_of_key(
    key: &str,
    value: &Node,
    tables: &[ComponentTable],
    written: &Node,
) -> Option<KeyPath> {
    let mut paths = tables.iter().map(|table| table.path.key(key));
    paths.find(|path| {
        path.find(written)
            .is_some_and(|own| own.place == value.place)
    })
}

/// The error for something that the page asks about, and that the layout has lost meanwhile.
pub(super) fn gone(what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::EditedMeanwhile,
        format!("the layout no longer has {what}"),
    )
    .hint("look at it as it is now, and try again")
}
