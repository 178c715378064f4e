//! The bytes of a picture's file, which need not stay in memory.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::world::Bytes;

/// Reads a file once more.
pub(crate) type ReadAgain = Box<dyn Fn() -> Result<Bytes> + Send + Sync>;

pub(crate) struct FileBytes {
    length: usize,
    hash: u64,
    source: Source,
}

enum Source {
    Memory(Bytes),
    Disk { name: String, read: ReadAgain },
}

impl FileBytes {
    pub(super) fn new(bytes: Bytes) -> FileBytes {
        FileBytes {
            length: bytes.len(),
            hash: xxh3_64(&bytes),
            source: Source::Memory(bytes),
        }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    /// Frees the bytes of the file called `name`. From now on, `read` gives them.
    pub(super) fn leave_on_disk(&mut self, name: &str, read: ReadAgain) {
        let name = name.to_owned();
        self.source = Source::Disk { name, read };
    }

    /// Fails if the file is no longer what it was when it was opened.
    pub fn get(&self) -> Result<Cow<'_, [u8]>> {
        match &self.source {
            Source::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            Source::Disk { name, read } => match read()? {
                bytes if xxh3_64(&bytes) == self.hash => Ok(bytes),
                _ => Err(changed_meanwhile(name)),
            },
        }
    }
}

fn changed_meanwhile(name: &str) -> Diagnostic {
    let message = format!("{name} was changed during the build");
    Diagnostic::error(Code::EditedMeanwhile, message).hint("build again")
}
