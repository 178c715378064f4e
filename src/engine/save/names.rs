//! Users' text as parts of file names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Hands out names that are safe on every system, and differ even where letter case does not count.
#[derive(Default)]
pub(crate) struct FileNames(HashSet<String>);

impl FileNames {
    /// `text` with nothing that could leave the folder or upset a system.
    pub fn unique(&mut self, text: &str) -> String {
        let words = text
            .split(|c: char| !(c.is_alphanumeric() || c == '_'))
            .filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-");
        stem.truncate(stem.floor_char_boundary(200));
        let is_device = |name: &str| {
            matches!(
                name.trim_end_matches(|c: char| c.is_ascii_digit()),
                "con" | "prn" | "aux" | "nul" | "com" | "lpt"
            )
        };
        if stem.is_empty() || is_device(&stem.to_lowercase()) {
            stem.push('_');
        }
        let candidates = (1..).map(|n| {
            if n == 1 {
                stem.clone()
            } else {
                format!("{stem}-{n}")
            }
        });
        candidates
            .into_iter()
            .find(|name| self.0.insert(name.to_lowercase()))
            .unwrap_or_default()
    }

    /// `path` with `text` added before its ending.
    pub fn beside(&mut self, path: &Path, text: &str) -> PathBuf {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}.", self.unique(text)));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    }
}
