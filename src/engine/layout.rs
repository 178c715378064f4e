//! The public [`Layout`], and the [`Options`] that it is read with.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::board::Board;
use super::document::Document;
use super::jobs::build::{PictureFormat, build_document, build_pictures};
use super::origin::Origin;
use super::output::files::ignore_progress;
use super::output::store::store_build;
use crate::base::diagnostics::{Diagnostic, Error, Messages};
use crate::design;
use crate::design::layout::LoadOptions;

/// A game's components and how to print them.
pub struct Layout(Arc<design::layout::Layout>);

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
        self.0.title_text()
    }

    /// The boards, in the order of the file.
    pub fn boards(&self) -> impl Iterator<Item = Board<'_>> {
        self.0.boards().map(Board::new)
    }

    /// The board called `name`.
    pub fn board(&self, name: &str) -> Option<Board<'_>> {
        self.0.board(name).map(Board::new)
    }

    /// What was doubtful in the file. A [`Document`] repeats these with its own.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.0.messages.warnings()
    }

    /// Draws the components and lays them out on pages.
    pub fn build(&self) -> Result<Document, Error> {
        Ok(build_document(&self.0)?.with_source(self.0.clone()))
    }

    /// Writes each piece, untiled, as an SVG file sized in millimetres. With several pieces, each
    /// one's name is added to the name in `path`.
    pub fn save_svg(&self, path: impl AsRef<Path>) -> Result<Pictures, Error> {
        self.save_pictures(path.as_ref(), PictureFormat::Svg)
    }

    /// Like [`save_svg`](Self::save_svg), as PNG files of `dpi` pixels to the inch.
    pub fn save_png(&self, path: impl AsRef<Path>, dpi: f64) -> Result<Pictures, Error> {
        self.save_pictures(path.as_ref(), PictureFormat::Png { dpi })
    }

    fn save_pictures(&self, path: &Path, format: PictureFormat) -> Result<Pictures, Error> {
        let pictures = build_pictures(&self.0, path, format)?;
        Ok(Pictures {
            files: store_build(&self.0, pictures.files, &ignore_progress)?.written,
            messages: pictures.messages,
        })
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("title", &self.title())
            .finish_non_exhaustive()
    }
}

/// What [`Layout::save_svg`] or [`Layout::save_png`] wrote.
#[derive(Clone, Debug)]
pub struct Pictures {
    files: Vec<PathBuf>,
    messages: Messages,
}

impl Pictures {
    /// The files' paths, in the order of the layout.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What may not look as it was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.messages.warnings()
    }

    /// Advice on things that look as the layout asks, but that could be better.
    pub fn notes(&self) -> &[Diagnostic] {
        self.messages.notes()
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
    changes: LoadOptions,
    /// Where paths start from in a layout that has no file.
    folder: PathBuf,
    /// The folder outside which no file is read.
    root: Option<PathBuf>,
}

impl Options {
    /// No changes.
    pub fn new() -> Options {
        Options::default()
    }

    /// Gives the key at a dotted `path` a value, which is read as TOML if it can be and else as a
    /// text.
    #[must_use]
    pub fn set(mut self, path: &str, value: &str) -> Options {
        self.changes.set(path, value);
        self
    }

    /// Keeps the component called `name`. Without this, all are kept.
    #[must_use]
    pub fn only(mut self, name: &str) -> Options {
        self.changes.only.push(name.to_owned());
        self
    }

    /// Turns text that does not fit and missing images into warnings, with marks on the pieces.
    #[must_use]
    pub fn draft(mut self, is_draft: bool) -> Options {
        self.changes.is_draft = is_draft;
        self
    }

    /// Makes every warning an error.
    #[must_use]
    pub fn strict(mut self, is_strict: bool) -> Options {
        self.changes.is_strict = is_strict;
        self
    }

    /// Where paths start from in a layout given to [`parse`](Self::parse).
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Options {
        self.folder = folder.into();
        self
    }

    /// Refuses to read any file outside `folder`, the layout's own file included. Links are
    /// followed to see where they lead. Use it for a layout that comes from someone else.
    #[must_use]
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Options {
        self.root = Some(folder.into());
        self
    }

    /// Like [`Layout::load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Layout, Error> {
        let origin = Origin::file(path.as_ref()).within(self.root.as_deref())?;
        Ok(Layout(Arc::new(origin.load(&self.changes)?)))
    }

    /// Like [`Layout::parse`].
    pub fn parse(&self, text: &str) -> Result<Layout, Error> {
        let origin = Origin::unnamed(&self.folder).within(self.root.as_deref())?;
        Ok(Layout(Arc::new(origin.load_text(text, &self.changes)?)))
    }

    /// Like [`Layout::built_in`].
    pub fn built_in(&self, name: &str) -> Result<Layout, Error> {
        let origin = Origin::built_in(name)?.within(self.root.as_deref())?;
        Ok(Layout(Arc::new(origin.load(&self.changes)?)))
    }
}
