//! The public results of making SVG and PNG files.

use std::path::PathBuf;

use super::jobs::build::BuiltPictures;
use super::output::files::{FileInMemory, ignore_progress};
use super::output::store::store_build;
use crate::base::diagnostics::{Diagnostic, Error, Messages};
use crate::design::layout::Layout;

/// What [`save_svg`](crate::Layout::save_svg) or [`save_png`](crate::Layout::save_png) wrote.
#[derive(Clone, Debug)]
pub struct Pictures {
    files: Vec<PathBuf>,
    messages: Messages,
}

impl Pictures {
    pub(super) fn store(built: BuiltPictures, layout: &Layout) -> Result<Pictures, Error> {
        Ok(Pictures {
            files: store_build(layout, built.files, &ignore_progress)?.written,
            messages: built.messages,
        })
    }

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

/// What [`svg_files`](crate::Layout::svg_files) or [`png_files`](crate::Layout::png_files) made.
#[derive(Clone, Debug)]
pub struct PicturesInMemory {
    files: Vec<FileInMemory>,
    messages: Messages,
}

impl PicturesInMemory {
    pub(super) fn new(built: BuiltPictures) -> Result<PicturesInMemory, Error> {
        Ok(PicturesInMemory {
            files: built.files.into_bytes()?,
            messages: built.messages,
        })
    }

    /// The files, in the order of the layout.
    pub fn files(&self) -> &[FileInMemory] {
        &self.files
    }

    /// The files, to keep.
    pub fn into_files(self) -> Vec<FileInMemory> {
        self.files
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
