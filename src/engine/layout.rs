//! The public [`Layout`], and the [`Options`] that it is read with.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::board::Board;
use super::document::Document;
use super::fit::Fit;
use super::jobs::build::{
    BuildRequest, PictureFormat, Update, build_document, build_pictures, build_proof, build_update,
    check_update,
};
use super::jobs::check::{CheckRequest, Checker, Verdict};
use super::jobs::fit::{FitGoal, FitRequest, Room, fit};
use super::origin::Origin;
use super::pictures::{Pictures, PicturesInMemory};
use crate::base::diagnostics::{Diagnostic, Error};
use crate::design;
use crate::design::layout::LoadOptions;
use crate::input::given::GivenFiles;
use crate::model::fingerprint::Fingerprints;

/// A game's components and how to print them.
#[derive(Clone)]
pub struct Layout {
    loaded: Arc<design::layout::Layout>,
    /// With these it can be read again, with other values.
    origin: Origin,
    options: LoadOptions,
}

impl Layout {
    /// Reads a layout file.
    pub fn load(path: impl AsRef<Path>) -> Result<Layout, Error> {
        Options::new().load(path)
    }

    /// Reads a layout from its text. Paths in it start from the current folder, and messages call it
    /// `layout.toml`.
    pub fn parse(text: &str) -> Result<Layout, Error> {
        Options::new().parse(text)
    }

    /// One of the layouts inside the library, such as `mapp-s40`.
    pub fn built_in(name: &str) -> Result<Layout, Error> {
        Options::new().built_in(name)
    }

    /// The layout's `title`.
    pub fn title(&self) -> Option<&str> {
        self.loaded.title_text()
    }

    /// The boards, in the order of the file.
    pub fn boards(&self) -> impl Iterator<Item = Board<'_>> {
        self.loaded.boards().map(Board::new)
    }

    /// The board called `name`.
    pub fn board(&self, name: &str) -> Option<Board<'_>> {
        self.loaded.board(name).map(Board::new)
    }

    /// What was doubtful in the file. A [`Document`] repeats these with its own.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.loaded.messages.warnings()
    }

    /// Draws the components and lays them out on pages.
    pub fn build(&self) -> Result<Document, Error> {
        Ok(build_document(&self.loaded)?.with_source(self.loaded.clone()))
    }

    /// Builds only the sheets and pieces that have changed since an `earlier` PDF of the game.
    ///
    /// ```
    /// use punchboard::{Layout, Options};
    ///
    /// let text = r#"
    ///     [deck.spells]
    ///     size = "poker"
    ///     cards = [{ name = "Frost", cost = 1 }, { name = "Blaze", cost = 2 }]
    ///     front = [{ kind = "text", text = "{name}: {cost}" }]
    /// "#;
    /// let printed = Layout::parse(text)?.build()?.pdf()?;
    ///
    /// let update = Options::new().set("deck.spells.cards.2.cost", "3").parse(text)?.build_since(&printed)?;
    /// assert_eq!(update.discards()[0].name(), "Blaze");
    /// assert_eq!(update.document().unwrap().sheets(), 1);
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    pub fn build_since(&self, earlier: &[u8]) -> Result<Update, Error> {
        check_update(&self.loaded, &BuildRequest::default())?;
        let earlier = Fingerprints::read(earlier, "the earlier PDF")?;

        let mut update = build_update(&self.loaded, &earlier)?;
        update.document = update.document.with_source(self.loaded.clone());
        Ok(update)
    }

    /// Builds a proof: a summary, and each face with its bleed, cut and safe lines.
    pub fn build_proof(&self) -> Result<Document, Error> {
        Ok(build_proof(&self.loaded)?.with_source(self.loaded.clone()))
    }

    /// Finds the largest cells with which `board` fits in `room`. The layout's files are read again,
    /// and the board is drawn at many sizes, which takes seconds for hundreds of sheets.
    ///
    /// ```
    /// use punchboard::{Layout, Room};
    ///
    /// let fit = Layout::built_in("mapp-s40")?.fit("outer", Room::Sheets(4))?;
    ///
    /// assert!(fit.document().sheets() <= 4);
    /// for (path, value) in fit.values() {
    ///     println!("{path} = {value}");
    /// }
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    pub fn fit(&self, board: &str, room: Room<'_>) -> Result<Fit, Error> {
        self.fit_for(board, room, FitGoal::CellSize)
    }

    /// Like [`fit`](Self::fit), but keeps the size of the cells and finds the most of them.
    pub fn fit_most_cells(&self, board: &str, room: Room<'_>) -> Result<Fit, Error> {
        self.fit_for(board, room, FitGoal::CellCount)
    }

    fn fit_for(&self, board: &str, room: Room<'_>, goal: FitGoal) -> Result<Fit, Error> {
        let options = LoadOptions {
            only: vec![board.to_owned()],
            cards: Vec::new(),
            ..self.options.clone()
        };
        let fitted = fit(&self.origin.afresh(), &options, &FitRequest { room, goal })?;
        Ok(Fit::new(fitted))
    }

    /// Like [`check`](crate::check), by the rules of the shop that this layout is for, which may be
    /// one of its own.
    pub fn check(&self, file: &[u8]) -> Result<Verdict, Error> {
        let request = CheckRequest {
            shop: self.loaded.shop.as_ref().map(|shop| &*shop.name),
            layout: Some(&self.loaded),
            is_strict: self.loaded.is_strict,
        };
        Checker::new(&request)?.check_unnamed(file)
    }

    /// The files that [`save_svg`](Self::save_svg) would write at `path`, in memory. They take
    /// its ending.
    ///
    /// ```
    /// use punchboard::Layout;
    ///
    /// let pictures = Layout::built_in("mapp-s40")?.svg_files("mapp.svg")?;
    ///
    /// let names: Vec<_> = pictures.files().iter().map(|file| file.path()).collect();
    /// assert_eq!(names, ["mapp-outer.svg", "mapp-inner.svg"]);
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    pub fn svg_files(&self, path: impl AsRef<Path>) -> Result<PicturesInMemory, Error> {
        PicturesInMemory::new(build_pictures(
            &self.loaded,
            path.as_ref(),
            PictureFormat::Svg,
        )?)
    }

    /// The files that [`save_png`](Self::save_png) would write at `path`, in memory.
    pub fn png_files(&self, path: impl AsRef<Path>, dpi: f64) -> Result<PicturesInMemory, Error> {
        let format = PictureFormat::Png { dpi };
        PicturesInMemory::new(build_pictures(&self.loaded, path.as_ref(), format)?)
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
        Pictures::store(build_pictures(&self.loaded, path, format)?, &self.loaded)
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout")
            .field("title", &self.title())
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
    changes: LoadOptions,
    /// Where paths start from in a layout that has no file.
    folder: PathBuf,
    /// The folder outside which no file is read.
    root: Option<PathBuf>,
    /// The files that are read in the place of the disk.
    given: Option<GivenFiles>,
}

impl Options {
    /// No changes.
    pub fn new() -> Options {
        Options::default()
    }

    /// Gives the key at a dotted `path` a value, which is read as TOML if it can be and else as a
    /// text. So `set("print.for", "panda")` chooses a shop, and `set("print.ink", "low")` a draft.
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

    /// Prints the words in the language with this `code`, from columns such as `rules_de`.
    #[must_use]
    pub fn language(mut self, code: &str) -> Options {
        self.changes.language = Some(code.to_owned());
        self
    }

    /// Keeps the rows of decks that `list` gives by number or name, such as `3-7,Wildfire`.
    #[must_use]
    pub fn cards(mut self, list: &str) -> Options {
        self.changes.cards.push(list.to_owned());
        self
    }

    /// Reads these `files`, each a path and its bytes, in the place of the disk. Nothing else is
    /// then read, not even an installed font. Several calls add up.
    ///
    /// ```
    /// use punchboard::Options;
    ///
    /// let deck = r#"
    ///     [deck.spells]
    ///     size = "poker"
    ///     data = "data/spells.csv"
    ///     front = [{ kind = "text", text = "{name}" }]
    /// "#;
    /// let layout = Options::new()
    ///     .files([("game.toml", deck), ("data/spells.csv", "name\nFrost\nBlaze\n")])
    ///     .load("game.toml")?;
    ///
    /// assert_eq!(layout.build()?.sheets(), 1);
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    #[must_use]
    pub fn files(
        mut self,
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> Options {
        let given = self.given.get_or_insert_default();
        for (path, bytes) in files {
            given.add(path.as_ref(), bytes.as_ref().into());
        }
        self
    }

    /// Where paths start from in a layout given to [`parse`](Self::parse).
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Options {
        self.folder = folder.into();
        self
    }

    /// Refuses to read any file outside `folder`, the layout's own file included. Links are
    /// followed to see where they lead. Use it for a layout that comes from someone else. With
    /// [`files`](Self::files), it is a folder among those, and the files outside it count as missing.
    #[must_use]
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Options {
        self.root = Some(folder.into());
        self
    }

    /// Like [`Layout::load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Layout, Error> {
        self.read(Origin::file(path.as_ref()))
    }

    /// Like [`Layout::parse`].
    pub fn parse(&self, text: &str) -> Result<Layout, Error> {
        self.read(Origin::unnamed(&self.folder).with_text(text))
    }

    /// Like [`Layout::built_in`].
    pub fn built_in(&self, name: &str) -> Result<Layout, Error> {
        self.read(Origin::built_in(name)?)
    }

    fn read(&self, origin: Origin) -> Result<Layout, Error> {
        let origin = match (&self.given, self.root.as_deref()) {
            (Some(files), Some(root)) => origin.with_given(files.inside(root)),
            (Some(files), None) => origin.with_given(files.clone()),
            (None, root) => origin.within(root)?,
        };

        Ok(Layout {
            loaded: Arc::new(origin.load(&self.changes)?),
            options: self.changes.clone(),
            origin,
        })
    }
}
