//! A layout on its pages.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::diag::{Diagnostic, Error, Report};
use crate::export;
use crate::files::{Files, Outputs};
use crate::layout::{Layout, Purpose};
use crate::page::Page;
use crate::piece::Piece;

/// The pages of a [`Layout`], ready to be exported.
pub struct Document {
    title: String,
    pub(crate) pages: Vec<Page>,
    pub(crate) pieces: Vec<Piece>,
    files: Arc<Files>,
    warnings: Vec<Diagnostic>,
}

impl Document {
    pub(crate) fn new(layout: &Layout) -> Result<Document, Error> {
        let mut report = Report::default();
        report.extend(layout.warnings.iter().cloned());
        let pieces = layout.pieces(Purpose::Home, &mut report);
        let pages = layout.press().impose(&pieces, &mut report);
        if pages.is_empty() && !report.has_errors() {
            report.add(
                Diagnostic::error("empty-layout", "there is nothing to print")
                    .hint("give a deck some rows or copies"),
            );
        }
        report.gate()?;
        let title = layout.title.clone().unwrap_or_else(|| layout.stem.clone());
        Ok(Document { title, pages, pieces, files: layout.files.clone(), warnings: report.into_vec() })
    }

    /// Pieces of paper. One that is printed on both sides counts once.
    pub fn sheets(&self) -> usize {
        crate::page::sheets(&self.pages)
    }

    /// What may not print as it was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The PDF file's bytes. The same layout always gives the same ones.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        Ok(export::pdf::write(&self.pages, &self.title)?)
    }

    /// Writes the PDF. A file already at `path` is replaced whole, or left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut outputs = Outputs::new(&self.files.inputs());
        outputs.add(path.as_ref(), &self.pdf()?)?;
        outputs.commit()?;
        Ok(())
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("sheets", &self.sheets()).finish_non_exhaustive()
    }
}
