//! Named bytes: the files that a job gives, before any is written.
//!
//! A file's bytes are made only when it is stored, so that memory stays flat however many
//! files there are.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::parallel;
use crate::design::layout::TrackedWorld;
use crate::engine::save::{Claim, OutputName, Series};
use crate::export::{Progress, pdf};
use crate::input::disk::readable_entries;
use crate::model::raster::Renderer;

/// Enough pictures of single pieces to keep the cores busy.
const PICTURES_AT_ONCE: usize = 8;

/// Files that are stored all together, or not at all.
pub(crate) struct FileSet<'a> {
    /// The world that the files were made from. None of them may replace one of its inputs.
    pub world: &'a dyn TrackedWorld,
    /// The folder that holds them all, if they have one to themselves.
    pub folder: Option<OutputFolder>,
    /// These come first, and are encoded side by side.
    pub pictures: Vec<NamedPicture<'a>>,
    /// How many pictures are held in memory at once.
    pub pictures_at_once: usize,
    /// These follow the pictures, and are made one at a time.
    pub others: Vec<NamedBytes<'a>>,
    /// The series that the files belong to, of which an earlier build may have written more.
    pub series: Vec<Series>,
}

impl<'a> FileSet<'a> {
    /// A set without files, which will leave the inputs of `world` alone.
    pub fn protecting(world: &'a dyn TrackedWorld) -> FileSet<'a> {
        FileSet {
            world,
            folder: None,
            pictures: Vec::new(),
            pictures_at_once: PICTURES_AT_ONCE,
            others: Vec::new(),
            series: Vec::new(),
        }
    }

    /// Makes all the files in memory.
    pub fn into_bytes(self) -> Result<Vec<FileInMemory>> {
        let renderer = Renderer::default();
        let encoded = parallel::map(&self.pictures, |picture| (picture.encode)(&renderer));
        let mut files = Vec::new();
        for (picture, bytes) in self.pictures.iter().zip(encoded) {
            files.push(FileInMemory {
                path: picture.name.path.clone(),
                bytes: bytes?,
            });
        }

        let full_path = |folder: OutputFolder| std::path::absolute(folder.name.path).ok();
        let folder = self.folder.and_then(full_path).unwrap_or_default();
        for file in self.others {
            let mut bytes = Vec::new();
            match file.contents {
                FileContents::Text(make) => bytes = make(&folder).into_bytes(),
                FileContents::Streamed(write) => write(&ignore_progress, &mut bytes)
                    .map_err(|error| error.downcast().unwrap_or_else(pdf::failure))?,
            }
            files.push(FileInMemory {
                path: file.name.path,
                bytes,
            });
        }
        Ok(files)
    }

    /// The paths at which storing the set may replace or remove a file.
    pub fn paths_at_risk(&self) -> Vec<PathBuf> {
        if let Some(folder) = &self.folder {
            let entries = readable_entries(&folder.name.path);
            return entries.map(|entry| entry.path()).collect();
        }

        let pictures = self.pictures.iter().map(|picture| &picture.name);
        let others = self.others.iter().map(|file| &file.name);
        pictures
            .chain(others)
            .map(|name| name.path.clone())
            .collect()
    }
}

/// A file that has been made, and is on no disk.
#[derive(Clone, PartialEq, Eq)]
pub struct FileInMemory {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl FileInMemory {
    /// Where it would have been saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it holds.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What it holds, to keep.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl fmt::Debug for FileInMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileInMemory")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

/// A folder in which each build replaces the files of the build before.
pub(crate) struct OutputFolder {
    pub name: OutputName,
    pub claim: Claim,
}

type EncodePicture<'a> = dyn Fn(&Renderer) -> Result<Vec<u8>> + Sync + 'a;

/// A picture's path, and a way to encode it on any thread.
pub(crate) struct NamedPicture<'a> {
    pub name: OutputName,
    pub encode: Box<EncodePicture<'a>>,
}

impl<'a> NamedPicture<'a> {
    pub fn new(
        name: OutputName,
        encode: impl Fn(&Renderer) -> Result<Vec<u8>> + Sync + 'a,
    ) -> NamedPicture<'a> {
        NamedPicture {
            name,
            encode: Box::new(encode),
        }
    }
}

/// Writes a file, while it is being made, to where it belongs.
type WriteBytes<'a> = dyn FnOnce(&Progress, &mut dyn Write) -> io::Result<()> + 'a;

/// A file's path, and a way to write its bytes.
pub(crate) struct NamedBytes<'a> {
    pub name: OutputName,
    pub contents: FileContents<'a>,
}

/// How the bytes of a file are made.
pub(crate) enum FileContents<'a> {
    /// A text, which is made from the full path of the [`OutputFolder`], if there is one.
    Text(Box<dyn FnOnce(&Path) -> String + 'a>),
    /// A file that takes long to make, and may be too large for memory.
    Streamed(Box<WriteBytes<'a>>),
}

impl<'a> NamedBytes<'a> {
    pub fn text(name: OutputName, make: impl FnOnce(&Path) -> String + 'a) -> NamedBytes<'a> {
        NamedBytes {
            name,
            contents: FileContents::Text(Box::new(make)),
        }
    }

    pub fn streamed(
        name: OutputName,
        write: impl FnOnce(&Progress, &mut dyn Write) -> io::Result<()> + 'a,
    ) -> NamedBytes<'a> {
        NamedBytes {
            name,
            contents: FileContents::Streamed(Box::new(write)),
        }
    }
}

/// A file from inside the binary, to be copied into the current folder.
pub(crate) struct StarterFile {
    pub name: String,
    pub bytes: &'static [u8],
}

/// New bytes for a layout, or for a text file that it names.
pub(crate) struct EditedFile {
    pub path: PathBuf,
    /// The file as it was read. If it has changed since, it is not replaced.
    pub original: Vec<u8>,
    pub edited: Vec<u8>,
}

/// New bytes for a data file.
pub(crate) struct RenewedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// The [`Progress`] of work that nobody watches.
pub(crate) fn ignore_progress(_done: usize, _total: usize) {}

pub(crate) fn has_pdf_ending(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
}

/// Fails unless `path` is the name of a PDF. The message calls the file `subject`.
pub(crate) fn require_pdf_ending(path: &Path, subject: &str) -> Result<()> {
    if has_pdf_ending(path) {
        return Ok(());
    }

    let error = Diagnostic::error(Code::UnknownOutput, format!("{subject} is a PDF"));
    Err(error.hint("give -o a name that ends in .pdf"))
}
