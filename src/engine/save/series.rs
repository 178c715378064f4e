//! Numbered files that stand among the user's own, such as `game-cut-01-map.svg`.
//!
//! No list says which of them are ours, so none is removed. Those that a build leaves are named.

use std::path::{Path, PathBuf};

use super::in_the_way::KEPT_SUFFIX;
use super::names::FileNames;
use crate::input::disk::{folder_of, readable_entries};

/// The numbers in a series are padded to at least so many digits.
const LEAST_DIGITS: usize = 2;

/// The files whose names are alike up to a number, and have the same ending.
pub(crate) struct Series {
    /// The path that a file would have without its number and what follows that.
    unnumbered: PathBuf,
}

impl Series {
    /// The files that are named [beside](FileNames::beside) `path`, with `word` and a number.
    pub fn beside(path: &Path, word: &str) -> Series {
        Series {
            unnumbered: FileNames::default().beside(path, word),
        }
    }

    /// The files of the series that are on the disk.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        readable_entries(folder_of(&self.unnumbered))
            .map(|entry| self.unnumbered.with_file_name(entry.file_name()))
            .filter(|path| self.includes(path))
    }

    fn includes(&self, path: &Path) -> bool {
        let start = format!("{}-", stem_of(&self.unnumbered));
        let stem = stem_of(path);
        let Some(rest) = stem.strip_prefix(&start) else {
            return false;
        };

        let digits = rest.chars().take_while(char::is_ascii_digit).count();
        digits >= LEAST_DIGITS
            && !rest.contains(KEPT_SUFFIX)
            && path.extension() == self.unnumbered.extension()
    }
}

fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
