//! All that a build learns from outside the program: its files, and the date.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use time::OffsetDateTime;

use crate::base::diagnostics::Result;
use crate::base::limits::Limit;

/// The contents of a file. Those of a built-in file are not copied.
pub(crate) type Bytes = Cow<'static, [u8]>;

/// A file or folder in a folder.
pub(crate) struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

/// Where the files of a layout come from.
pub(crate) trait World: Send + Sync {
    /// Turns a path as a layout writes it into one that [`read_path`](Self::read_path) takes.
    fn locate(&self, written: &str) -> PathBuf;

    /// Reads a whole file, unless it is larger than `limit`.
    fn read_path(&self, path: &Path, limit: &Limit) -> Result<Bytes>;

    /// A number that changes when the file does, if one can be told without reading the file.
    fn stamp(&self, _path: &Path) -> Option<u64> {
        None
    }

    /// Like [`read`](Self::read), for a file that is large and seldom changes.
    fn read_lasting(&self, written: &str, limit: &Limit) -> Result<Bytes> {
        self.read(written, limit)
    }

    /// What is in the folder at a path as a layout writes it, in no order, and without hidden files.
    fn list(&self, _written: &str) -> Result<Vec<FolderEntry>> {
        Ok(Vec::new())
    }

    /// The time to put in a file that must say when it was made.
    fn now(&self) -> Result<OffsetDateTime>;

    /// The file of the font of this `name` that is installed on the computer, if that may be told.
    fn installed_font(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// Reads the file at a path as a layout writes it.
    fn read(&self, written: &str, limit: &Limit) -> Result<Bytes> {
        self.read_path(&self.locate(written), limit)
    }
}
