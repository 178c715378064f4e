//! The public [`Document`]: a finished build, and the files that it is written as.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::cutter::{CutterFormat, cutter_files};
use super::output::files::{
    FileSet, NamedBytes, NamedPicture, OutputFolder, assemble_pdf, has_pdf_ending, ignore_progress,
};
use super::output::printout::{Part, PartContents, Printout};
use super::output::store::store;
use super::save::FileNames;
use crate::base::diagnostics::{Code, Diagnostic, Error, Messages, Report, Result};
use crate::design::layout::{Layout, TrackedWorld};
use crate::export::{pdf, png};
use crate::model::page::{Page, sheets};
use crate::model::piece::Piece;

/// A shop's pictures can be whole sheets of cards, so few are held in memory at once.
const SHOP_PICTURES_AT_ONCE: usize = 4;

/// The pages of a [`Layout`](crate::Layout), ready to be exported.
pub struct Document {
    printout: Printout,
    world: Arc<dyn TrackedWorld>,
    /// The name of the layout, which tells its files from others in the same folder.
    stem: String,
    /// The components that were left out, as file names have them.
    left_out: Vec<String>,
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

        let left_out = layout
            .left_out()
            .map(|component| FileNames::default().unique(component.name()))
            .collect();
        Ok(Document {
            printout,
            world: layout.world.clone(),
            stem: layout.stem.clone(),
            left_out,
            messages,
        })
    }

    /// Pieces of paper. One that is printed on both sides counts once.
    pub fn sheets(&self) -> usize {
        sheets(self.pages())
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
    pub fn is_one_pdf(&self) -> bool {
        match &self.printout.parts[..] {
            [] => true,
            [part] => matches!(part.contents, PartContents::Pdf(_)),
            _ => false,
        }
    }

    /// The PDF file's bytes, if it [is one](Self::is_one_pdf). The same layout always gives the
    /// same ones, but for the date in a shop's file.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        self.require_one_pdf()?;

        let setup = &self.printout.setup;
        let write = assemble_pdf(self.pages(), setup, &*self.world, &ignore_progress)?;

        let mut bytes = Vec::new();
        write(&mut bytes).map_err(pdf::failure)?;
        Ok(bytes)
    }

    /// Writes the PDF, or for a shop that takes several files, a folder of them; and gives the
    /// files' paths. What is already at `path` is replaced whole, or left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let files = self.files(path.as_ref(), &[])?;
        Ok(store(files, &ignore_progress)?)
    }

    pub(crate) fn pages(&self) -> &[Page] {
        &self.printout.pages
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.printout.pieces
    }

    /// Whether the document is for a shop that takes a folder of files.
    pub(crate) fn has_parts(&self) -> bool {
        !self.printout.parts.is_empty()
    }

    /// The PDF at `path`, or the shop's folder there, with cut lines in each of `cutters`.
    pub(crate) fn files(&self, path: &Path, cutters: &[CutterFormat]) -> Result<FileSet<'_>> {
        let mut files = FileSet::protecting(&*self.world);

        // The cutter files are named after the PDF, and stand beside it.
        let cutter_path = if self.has_parts() && !has_pdf_ending(path) {
            self.add_folder(path, &mut files);
            path.join("die")
        } else {
            self.require_one_pdf()?;
            let all_pages = 0..self.pages().len();
            files.others.push(self.pdf_file(path.to_owned(), all_pages));
            path.to_owned()
        };

        let cutter_files = cutter_files(self.pages(), &cutter_path, cutters)?;
        files.others.extend(cutter_files);
        Ok(files)
    }

    fn add_folder<'a>(&'a self, folder: &Path, files: &mut FileSet<'a>) {
        files.pictures_at_once = SHOP_PICTURES_AT_ONCE;
        files.folder = Some(OutputFolder {
            path: folder.to_owned(),
            owner: &self.stem,
            spared: &self.left_out,
        });

        for Part { name, contents } in &self.printout.parts {
            let path = folder.join(name);
            match contents {
                PartContents::Pdf(pages) => files.others.push(self.pdf_file(path, pages.clone())),
                PartContents::Text(make) => files.others.push(NamedBytes::text(path, make)),
                PartContents::Png { canvas, draw } => {
                    let picture = NamedPicture::new(path, move |renderer| {
                        png::write(*canvas, renderer, draw)
                    });
                    files.pictures.push(picture);
                }
            }
        }
    }

    /// A PDF of the pages in `range`. Its progress counts among all pages of the document.
    fn pdf_file(&self, path: PathBuf, range: Range<usize>) -> NamedBytes<'_> {
        NamedBytes::streamed(path, move |progress| {
            let pages_before = range.start;
            let overall = |done, _| progress(pages_before + done, self.pages().len());

            let pages = &self.pages()[range];
            assemble_pdf(pages, &self.printout.setup, &*self.world, &overall)
        })
    }

    fn require_one_pdf(&self) -> Result<()> {
        if self.is_one_pdf() {
            return Ok(());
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

fn nothing_to_print() -> Diagnostic {
    Diagnostic::error(Code::EmptyLayout, "there is nothing to print")
        .hint("give a deck some rows or copies")
}
