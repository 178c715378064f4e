//! The public [`Document`]: a finished build, and the files that it is written as.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::component::Component;
use super::output::cutter::{CutterFormat, cutter_files, cutter_series};
use super::output::files::{
    FileInMemory, FileSet, NamedBytes, NamedPicture, OutputFolder, has_pdf_ending, ignore_progress,
};
use super::output::printout::{PartContents, Printout};
use super::output::store::{store, store_build};
use super::save::{Claim, FileNames, OutputName};
use super::summary::summarize;
use crate::base::diagnostics::{Code, Diagnostic, Error, Messages, Report, Result, counted};
use crate::design::layout::{Layout, TrackedWorld};
use crate::export::pdf::{self, PdfKind, PdfRole, PdfSetup};
use crate::export::png;
use crate::model::page::{Page, sheets};
use crate::model::piece::Piece;
use crate::model::settings::InkUse;
use crate::press::pictures::Reduced;

/// A shop's pictures can be whole sheets of cards, so few are held in memory at once.
const SHOP_PICTURES_AT_ONCE: usize = 4;

/// The pages of a [`Layout`](crate::Layout), ready to be exported.
pub struct Document {
    printout: Printout,
    world: Arc<dyn TrackedWorld>,
    kind: PdfKind,
    /// Which of the files in a shop's folder are this document's to replace.
    claim: Claim,
    /// The layout, if the document is saved apart from it. Its art must not be replaced.
    source: Option<Arc<Layout>>,
    messages: Messages,
}

impl Document {
    /// Ends a build. It fails if the `printout` does, or if the `report` holds an error.
    pub(crate) fn conclude(
        layout: &Layout,
        printout: Result<Printout>,
        mut report: Report,
    ) -> Result<Document, Error> {
        let printout = report.check(printout).unwrap_or_default();
        if printout.pieces.is_empty() && !report.has_errors() {
            report.add(nothing_to_print());
        }
        let messages = report.conclude(layout.is_strict)?;

        let claim = Claim {
            owner: layout.stem.clone(),
            chosen: layout.chosen().map(|one| one.name().clone()).collect(),
            left_out: layout.left_out().map(|one| one.name().clone()).collect(),
        };
        let mut kind = PdfKind {
            role: PdfRole::Home,
            only: Vec::new(),
            is_filtered: layout.is_filtered(),
        };
        if let Some(shop) = &layout.shop {
            kind.role = PdfRole::Shop(shop.name.to_string());
        } else if layout.print.ink == InkUse::Low {
            kind.role = PdfRole::Draft;
        }
        if layout.is_partial() {
            kind.only.clone_from(&claim.chosen);
        }

        Ok(Document {
            printout,
            world: layout.world.clone(),
            kind,
            claim,
            source: None,
            messages,
        })
    }

    /// The same document, marked as something other than the game's sheets or a shop's file.
    pub(crate) fn with_role(mut self, role: PdfRole) -> Document {
        self.kind.role = role;
        self
    }

    /// The same document, which [`save`](Self::save) keeps from replacing any art of `layout`.
    pub(crate) fn with_source(mut self, layout: Arc<Layout>) -> Document {
        self.source = Some(layout);
        self
    }

    pub(crate) fn kind(&self) -> &PdfKind {
        &self.kind
    }

    /// Pieces of paper. One that is printed on both sides counts once. There are none for a shop
    /// that takes pictures.
    pub fn sheets(&self) -> usize {
        sheets(self.pages())
    }

    /// The boards, decks, sets of tokens and boxes, in the order of the file.
    ///
    /// ```
    /// use punchboard::{ComponentKind, Layout};
    ///
    /// let document = Layout::parse("[deck.spells]\nsize = 'poker'\ncount = 20")?.build()?;
    ///
    /// let spells = document.components().next().unwrap();
    /// assert_eq!(spells.kind(), ComponentKind::Deck);
    /// assert_eq!((spells.pieces(), spells.sheets()), (Some(20), 3));
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    pub fn components(&self) -> impl Iterator<Item = Component<'_>> {
        let summarized = |layout| summarize(layout, self.pieces(), self.pages());
        self.source
            .as_deref()
            .into_iter()
            .flat_map(summarized)
            .map(Component::new)
    }

    /// What to tell whoever prints it at home, such as "4 sheets. Print at 100%, on both sides,
    /// flipping on the long edge".
    pub fn how_to_print(&self) -> String {
        let sheets = counted(self.sheets(), "sheet");

        match self.pages().iter().find_map(|page| page.duplex) {
            Some(edge) => format!("{sheets}. Print at 100%, on both sides, flipping on the {edge}"),
            None if has_backs_last(self.pages()) => {
                format!("{sheets}. Print at 100%, first the fronts and then their backs")
            }
            None => format!("{sheets}. Print at 100%"),
        }
    }

    /// What may not print as it was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.messages.warnings()
    }

    /// Advice on things that print as the layout asks, but that could be better.
    pub fn notes(&self) -> &[Diagnostic] {
        self.messages.notes()
    }

    pub(crate) fn messages(&self) -> &Messages {
        &self.messages
    }

    /// Whether the document is one PDF. Otherwise it is a folder of files, as some shops take.
    /// A shop's second file of white backs does not count; [`save`](Self::save) writes that too.
    pub fn is_one_pdf(&self) -> bool {
        self.pages_of_one_pdf().is_ok()
    }

    /// The PDF file's bytes, if it [is one](Self::is_one_pdf). The same layout always gives the
    /// same ones, but for the date in a shop's file. For an order, use [`files`](Self::files), which
    /// also gives a shop's second file of white backs.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let pages = &self.pages()[self.pages_of_one_pdf()?];

        let setup = &self.pdf_setup();

        let mut bytes = Vec::new();
        pdf::assemble(pages, setup, &*self.world, &ignore_progress, &mut bytes)
            .map_err(|error| error.downcast().unwrap_or_else(pdf::failure))?;
        Ok(bytes)
    }

    /// Writes the PDF, or for a shop that takes several files, a folder of them; and gives the
    /// files' paths. What is already at `path` is replaced whole, or left as it was. In a folder,
    /// a file that is in the way and is not from this layout is kept, with `.old` in its name.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let files = self.file_set(&OutputName::given(path.as_ref()), &[])?;
        let saved = match &self.source {
            Some(layout) => store_build(layout, files, &ignore_progress)?,
            None => store(files, &ignore_progress)?,
        };
        Ok(saved.written)
    }

    /// The files that [`save`](Self::save) would write at `path`, in memory. End the path in `.pdf`
    /// if the document [is one PDF](Self::is_one_pdf), and else name a folder. Tabletop Simulator's
    /// saved object holds that folder's full path, so name the one that the files will lie in.
    ///
    /// ```
    /// use punchboard::Options;
    ///
    /// let layout = Options::new()
    ///     .set("print.for", "game-crafter")
    ///     .parse("[deck.coins]\nsize = 'poker'\ncount = 1\nfront = [{ kind = 'rect', fill = 'gold' }]")?;
    ///
    /// let files = layout.build()?.files("upload")?;
    /// assert!(files[0].path().starts_with("upload"));
    /// assert!(files[0].bytes().starts_with(b"\x89PNG"));
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    pub fn files(&self, path: impl AsRef<Path>) -> Result<Vec<FileInMemory>, Error> {
        let files = self.file_set(&OutputName::given(path.as_ref()), &[])?;
        Ok(files.into_bytes()?)
    }

    /// The cut and fold lines of each sheet, in files that are named after `path`.
    ///
    /// ```
    /// use punchboard::{CutterFormat, Layout};
    ///
    /// let document = Layout::parse("[tokens.coins]\nshape = 'circle'\nsize = '20mm'\ncount = 9")?.build()?;
    ///
    /// let files = document.cutter_files("game.pdf", CutterFormat::Dxf)?;
    /// assert_eq!(files[0].path().to_str(), Some("game-cut-01-coins.dxf"));
    /// # Ok::<(), punchboard::Error>(())
    /// ```
    pub fn cutter_files(
        &self,
        path: impl AsRef<Path>,
        format: CutterFormat,
    ) -> Result<Vec<FileInMemory>, Error> {
        let mut files = FileSet::protecting(&*self.world);
        files.others = cutter_files(self.pages(), path.as_ref(), &[format])?;
        Ok(files.into_bytes()?)
    }

    pub(crate) fn pages(&self) -> &[Page] {
        &self.printout.pages
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.printout.pieces
    }

    pub(crate) fn reduced_pictures(&self) -> Option<Reduced> {
        self.printout.reduced
    }

    /// Whether the document is for a shop that takes a folder of files.
    pub(crate) fn has_parts(&self) -> bool {
        !self.printout.parts.is_empty()
    }

    /// The PDF or the shop's folder called `name`, with cut lines in each of `cutters`.
    pub(crate) fn file_set(
        &self,
        name: &OutputName,
        cutters: &[CutterFormat],
    ) -> Result<FileSet<'_>> {
        let path = &name.path;
        let mut files = FileSet::protecting(&*self.world);

        // The cutter files are named after the PDF, and stand beside it.
        let cutter_path = if self.has_parts() && !has_pdf_ending(path) {
            self.add_folder(name, &mut files);
            path.join("die")
        } else {
            let pages = self.pages_of_one_pdf()?;
            let white_backs = pages.end..self.pages().len();
            files.others.push(self.pdf_file(name.clone(), pages));
            if !white_backs.is_empty() {
                let beside = OutputName::derived(FileNames::default().beside(path, "backs"), None);
                files.others.push(self.pdf_file(beside, white_backs));
            }
            files.series = cutter_series(path, cutters);
            path.to_owned()
        };

        let cutter_files = cutter_files(self.pages(), &cutter_path, cutters)?;
        files.others.extend(cutter_files);
        Ok(files)
    }

    fn add_folder<'a>(&'a self, folder: &OutputName, files: &mut FileSet<'a>) {
        files.pictures_at_once = SHOP_PICTURES_AT_ONCE;
        files.folder = Some(OutputFolder {
            name: folder.clone(),
            claim: self.claim.clone(),
        });

        for part in &self.printout.parts {
            let name = OutputName::derived(folder.path.join(&part.name), part.component.clone());
            match &part.contents {
                PartContents::Pdf { pages, .. } => {
                    files.others.push(self.pdf_file(name, pages.clone()))
                }
                PartContents::Text(make) => files.others.push(NamedBytes::text(name, make)),
                PartContents::Png { canvas, draw } => {
                    let picture = NamedPicture::new(name, move |renderer| {
                        png::write(*canvas, renderer, draw)
                    });
                    files.pictures.push(picture);
                }
            }
        }
    }

    /// A PDF of the pages in `range`. Its progress counts among all pages of the document.
    fn pdf_file(&self, name: OutputName, range: Range<usize>) -> NamedBytes<'_> {
        NamedBytes::streamed(name, move |progress, out| {
            let pages_before = range.start;
            let overall = |done, _| progress(pages_before + done, self.pages().len());

            let pages = &self.pages()[range];
            pdf::assemble(pages, &self.pdf_setup(), &*self.world, &overall, out)
        })
    }

    /// A file in a shop's folder states no kind, as it is the same with `--only` as without.
    fn pdf_setup(&self) -> PdfSetup {
        let mut setup = self.printout.setup.clone();
        if !self.has_parts() {
            setup.kind = Some(self.kind.clone());
        }
        setup
    }

    /// Any pages after them are white backs, which a shop takes as a second file.
    fn pages_of_one_pdf(&self) -> Result<Range<usize>> {
        let contents: Vec<_> = self
            .printout
            .parts
            .iter()
            .map(|part| &part.contents)
            .collect();
        match contents[..] {
            [] => return Ok(0..self.pages().len()),
            [PartContents::Pdf { pages, .. }]
            | [
                PartContents::Pdf { pages, .. },
                PartContents::Pdf { is_blank: true, .. },
            ] => return Ok(pages.clone()),
            _ => {}
        }

        let count = self.printout.parts.len();
        let message = format!("this shop takes {count} files, not one PDF");
        Err(Diagnostic::error(Code::SeveralFiles, message)
            .hint("save them in a folder: give a name without .pdf"))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("sheets", &self.sheets())
            .finish_non_exhaustive()
    }
}

fn has_backs_last(pages: &[Page]) -> bool {
    pages.iter().any(Page::is_back) && pages.is_sorted_by_key(Page::is_back)
}

fn nothing_to_print() -> Diagnostic {
    Diagnostic::error(Code::EmptyLayout, "there is nothing to print")
        .hint("give a deck some rows or copies, or take print = false from a board")
}
