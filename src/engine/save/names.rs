//! Users' text as parts of file names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Most disks allow 255 bytes in a name. This leaves room for a number and an ending.
const MAX_STEM_BYTES: usize = 200;

/// Hands out names that are safe on every system, and differ even where letter case does not count.
#[derive(Default)]
pub(crate) struct FileNames {
    /// The names handed out so far, in lower case.
    taken: HashSet<String>,
}

impl FileNames {
    /// `text` as a safe name, with a number after it if that name is taken.
    pub fn unique(&mut self, text: &str) -> String {
        let stem = safe_stem(text);

        let mut name = stem.clone();
        let mut number = 1;
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }

    /// `path` with `text` added before its ending, as a [`unique`](Self::unique) name.
    pub fn beside(&mut self, path: &Path, text: &str) -> PathBuf {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}.", self.unique(text)));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    }
}

/// The words of `text`, with nothing that could leave the folder or upset a system.
fn safe_stem(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();

    let mut stem = words.join("-");
    stem.truncate(stem.floor_char_boundary(MAX_STEM_BYTES));

    if stem.is_empty() || is_windows_device(&stem) {
        stem.push('_');
    }
    stem
}

/// Windows takes names such as `CON` and `LPT1` for devices, whatever their ending.
fn is_windows_device(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    let letters = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(letters, "con" | "prn" | "aux" | "nul" | "com" | "lpt")
}
