//! A layout that has been read and checked.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::TrackedWorld;
use super::tree::entries_under;
use crate::artwork::ImageCache;
use crate::base::diagnostics::{Error, Messages, Report};
use crate::design::board::Board;
use crate::design::component::Component;
use crate::design::element::Parts;
use crate::input::table::PrintedTables;
use crate::input::template::Gap;
use crate::input::toml::{Located, Node, Reader};
use crate::model::settings::{PrintSettings, Shop, Stock};
use crate::model::text::{Fonts, Language};

/// A game's components and how to print them.
pub(crate) struct Layout {
    /// The file's name without its ending, and with the language that is asked for. Outputs are named after it.
    pub stem: String,
    /// The folder of the layout's file, or of the picture that `tile` has made a layout for.
    pub folder: PathBuf,
    pub title: Option<Located<String>>,
    pub print: PrintSettings,
    /// The shop that it is built for, or `None` for printing at home.
    pub shop: Option<Shop>,
    /// Whether every warning is an error.
    pub is_strict: bool,
    /// Holds the layout's own colours, styles, icons and pixel size.
    pub reader: Reader,
    pub fonts: Arc<Fonts>,
    /// Where its data, art and fonts come from.
    pub world: Arc<dyn TrackedWorld>,
    /// What was doubtful in the file.
    pub messages: Messages,

    /// The layout's values, with those of the command line laid over them.
    pub root: Node,
    /// The values of its file alone.
    pub written: Node,
    /// The language that the command line has asked for.
    pub(super) asked_language: Option<Language>,
    /// Every component, in the order of the file.
    pub(super) components: Vec<Component>,
    /// The names of the components to build. With none, all are built.
    pub(super) only: Vec<String>,
    pub(super) is_draft: bool,
    pub(super) marks_errors: bool,
    pub images: ImageCache,
    pub(super) tables: PrintedTables,
    pub(super) parts: Parts,
}

impl Layout {
    pub fn title_text(&self) -> Option<&str> {
        self.title.as_ref().map(|title| title.as_str())
    }

    /// Whether `--only` lets the component called `name` through.
    pub fn is_chosen(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|chosen| chosen == name)
    }

    /// Every component, whether it is to be built or not.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// The components to build.
    pub fn chosen(&self) -> impl Iterator<Item = &Component> {
        self.components
            .iter()
            .filter(|component| self.is_built(component))
    }

    /// The components that are not built as pieces of their own.
    pub fn unbuilt(&self) -> impl Iterator<Item = &Component> {
        self.components
            .iter()
            .filter(|component| !self.is_built(component))
    }

    /// A board with `print = false` is built only if `--only` names it.
    fn is_built(&self, component: &Component) -> bool {
        if self.only.is_empty() {
            component.as_board().and_then(Board::is_printed) != Some(false)
        } else {
            self.is_chosen(component.name())
        }
    }

    /// The components that `--only` leaves out.
    pub fn left_out(&self) -> impl Iterator<Item = &Component> {
        self.components
            .iter()
            .filter(|component| !self.is_chosen(component.name()))
    }

    /// Whether `--only` leaves out any component.
    pub fn is_partial(&self) -> bool {
        self.left_out().next().is_some()
    }

    /// Whether `--cards`, or a `filter` on the command line, leaves out any row of a chosen deck.
    pub fn is_filtered(&self) -> bool {
        let mut decks = self.chosen().filter_map(Component::as_deck);
        decks.any(|deck| !deck.hidden_rows().is_empty())
    }

    /// Whether `--cards` has chosen among the rows.
    pub fn is_picked(&self) -> bool {
        self.chosen()
            .filter_map(Component::as_deck)
            .any(|deck| deck.is_picked)
    }

    /// Whether any data file is renewed from an address.
    pub fn has_data_sources(&self) -> bool {
        let mut decks = ["deck", "tokens"]
            .into_iter()
            .flat_map(|section| entries_under(&self.root, section));
        decks.any(|deck| deck.node.get("source").is_some())
    }

    /// The boards among the components to build.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.chosen().filter_map(Component::as_board)
    }

    /// The one of [`boards`](Self::boards) that is called `name`.
    pub fn board(&self, name: &str) -> Option<&Board> {
        self.boards().find(|board| *board.name == *name)
    }

    /// The variable called `name`, such as `sizes.hex`, as it is written.
    pub fn variable(&self, name: &str) -> Option<&Node> {
        name.split('.').try_fold(self.root.get("vars")?, Node::get)
    }

    /// The blank cells and variables for which the original words have been drawn.
    pub fn untranslated(&self) -> Vec<Gap> {
        self.reader.variables.translator.gaps()
    }

    /// The sizes of the PNG and JPEG files that have been drawn, added up.
    pub fn bitmap_bytes(&self) -> usize {
        self.images.bitmap_bytes()
    }

    /// The layout's own shops and the presets.
    pub fn shops(&self) -> Vec<Shop> {
        // Any mistake in them was reported when the layout was read.
        let tables = entries_under(&self.root, "shop");
        Shop::all(tables, &self.reader, &mut Report::default())
    }

    /// The layout's own pre-cut sheets and the presets.
    pub fn stocks(&self) -> Vec<Stock> {
        let tables = entries_under(&self.root, "stock");
        Stock::all(tables, &self.reader, &mut Report::default())
    }

    /// The full paths of the files that have been read from outside the layout's folder. A link
    /// counts by where it leads.
    pub fn outside_files(&self) -> BTreeSet<PathBuf> {
        // Joining makes "." of an empty path.
        let folder = Path::new(".").join(&self.folder).canonicalize();

        let inputs = self.world.inputs();
        let mut files: BTreeSet<PathBuf> =
            inputs.iter().flat_map(|path| path.canonicalize()).collect();
        if let Ok(folder) = folder {
            files.retain(|path| !path.starts_with(&folder));
        }
        files
            .iter()
            .map(|path| dunce::simplified(path).to_owned())
            .collect()
    }

    /// A report for further work on the layout, which starts with the layout's own messages.
    pub fn start_report(&self) -> Report {
        let mut report = Report::default();
        report.extend(self.messages.all().iter().cloned());
        report
    }

    /// Ends a job that only reads the layout. If the layout is strict, its warnings fail the job.
    pub fn conclude(&self) -> Result<Messages, Error> {
        self.start_report().conclude(self.is_strict)
    }
}
