//! A layout file, read and checked.

mod draw;
mod edit;
mod keys;
mod load;
mod pictures;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use draw::Purpose;
pub(crate) use edit::Editor;
pub(crate) use keys::LayoutKeys;
pub(crate) use load::Origin;
pub(crate) use pictures::Picture;
pub use pictures::Pictures;

use crate::artwork::ImageCache;

use crate::base::diagnostics::{Diagnostic, Error, Report};
use crate::design::component::Component;
use crate::engine::board::Board;
use crate::engine::document::Document;
use crate::impose::Imposer;
use crate::input::disk::DiskWorld;
use crate::input::toml::{Node, Reader};
use crate::model::settings::{PrintSettings, Shop};
use crate::model::text::Fonts;

/// A game's components and how to print them.
pub struct Layout {
    /// The file's name without its ending.
    pub(crate) stem: String,
    pub(crate) title: Option<String>,
    pub(crate) print: PrintSettings,
    /// In the order of the file.
    components: Vec<Component>,
    is_draft: bool,
    pub(crate) is_strict: bool,
    /// The shop that it is built for.
    pub(crate) shop: Option<Shop>,
    /// The layout's values, with those of the command line.
    pub(crate) root: Node,
    /// The names of the components to build, or none for all.
    only: Vec<String>,
    images: ImageCache,
    pub(crate) reader: Reader,
    pub(crate) fonts: Arc<Fonts>,
    pub(crate) files: Arc<DiskWorld>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Layout {
    /// Reads a layout file.
    pub fn load(path: impl AsRef<Path>) -> Result<Layout, Error> {
        Options::new().load(path)
    }

    /// Reads a layout from its text. Paths in it start from the current folder.
    pub fn parse(text: &str) -> Result<Layout, Error> {
        Options::new().parse(text)
    }

    /// One of the layouts inside the library, such as `mapp-s40`.
    pub fn built_in(name: &str) -> Result<Layout, Error> {
        Options::new().built_in(name)
    }

    /// The layout's `title`.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The boards, in the order of the file.
    pub fn boards(&self) -> impl Iterator<Item = Board<'_>> {
        self.chosen().filter_map(Component::as_board).map(Board)
    }

    pub(crate) fn imposer(&self) -> Imposer<'_> {
        Imposer {
            print: &self.print,
            fonts: &self.fonts,
            title: self.title(),
        }
    }

    /// The layout's own shops and the presets.
    pub(crate) fn shops(&self) -> Vec<Shop> {
        Shop::all(
            self.root.get("shop").map_or(&[], Node::entries),
            &self.reader,
            &mut Report::default(),
        )
    }

    /// The components to build.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = &Component> {
        self.components
            .iter()
            .filter(|component| self.is_chosen(component.name()))
    }

    pub(crate) fn left_out(&self) -> impl Iterator<Item = &Component> {
        self.components
            .iter()
            .filter(|component| !self.is_chosen(component.name()))
    }

    pub(crate) fn is_chosen(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|chosen| chosen == name)
    }

    /// The board called `name`.
    pub fn board(&self, name: &str) -> Option<Board<'_>> {
        self.boards().find(|board| board.name() == name)
    }

    /// What was doubtful in the file. A [`Document`] repeats these with its own.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Draws the components and lays them out on pages.
    pub fn build(&self) -> Result<Document, Error> {
        Document::new(self)
    }

    /// Writes each piece, untiled, as an SVG file sized in millimetres. With several pieces, each one's
    /// name is added to the name in `path`.
    pub fn save_svg(&self, path: impl AsRef<Path>) -> Result<Pictures, Error> {
        self.save_pictures(path.as_ref(), Picture::Svg, &|_, _| {})
    }

    /// Like [`save_svg`](Self::save_svg), as PNG files of `dpi` pixels to the inch.
    pub fn save_png(&self, path: impl AsRef<Path>, dpi: f64) -> Result<Pictures, Error> {
        self.save_pictures(path.as_ref(), Picture::Png { dpi }, &|_, _| {})
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}

/// Changes to a layout as it is read, like the command line's `--set` and `--only`.
///
/// ```
/// use punchboard::Options;
///
/// let layout = Options::new().set("print.paper", "A3").only("outer").built_in("mapp-s40")?;
/// assert_eq!(layout.build()?.sheets(), 3);
/// # Ok::<(), punchboard::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each as `PATH=VALUE`, with the flag that messages show it after.
    pub(crate) settings: Vec<(&'static str, String)>,
    /// Keys of `[print]` and their values, from flags.
    pub(crate) flags: Vec<(String, String)>,
    pub(crate) only: Vec<String>,
    pub(crate) is_draft: bool,
    is_strict: bool,
    folder: PathBuf,
}

impl Options {
    /// No changes.
    pub fn new() -> Options {
        Options::default()
    }

    /// Gives the key at a dotted `path` a value, which is read as TOML if it can be and else as a text.
    #[must_use]
    pub fn set(mut self, path: &str, value: &str) -> Options {
        self.settings.push(("--set", format!("{path}={value}")));
        self
    }

    /// Keeps the component called `name`. Without this, all are kept.
    #[must_use]
    pub fn only(mut self, name: &str) -> Options {
        self.only.push(name.to_owned());
        self
    }

    /// Turns text that does not fit and missing images into warnings, with marks on the pieces.
    #[must_use]
    pub fn draft(mut self, is_draft: bool) -> Options {
        self.is_draft = is_draft;
        self
    }

    /// Makes every warning an error.
    #[must_use]
    pub fn strict(mut self, is_strict: bool) -> Options {
        self.is_strict = is_strict;
        self
    }

    /// Where paths start from in a layout given to [`parse`](Self::parse).
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Options {
        self.folder = folder.into();
        self
    }

    /// Like [`Layout::load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Layout, Error> {
        Origin::file(path.as_ref()).load(self)
    }

    /// Like [`Layout::parse`].
    pub fn parse(&self, text: &str) -> Result<Layout, Error> {
        Origin::text("layout.toml", text, &self.folder).load(self)
    }

    /// Like [`Layout::built_in`].
    pub fn built_in(&self, name: &str) -> Result<Layout, Error> {
        Origin::built_in(name)?.load(self)
    }
}
