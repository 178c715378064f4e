//! Files that a program gives in the place of the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::world::FolderEntry;
use crate::base::diagnostics::{Code, Diagnostic, Result};

/// The bytes of some files, by their plain paths. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct GivenFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl GivenFiles {
    pub fn add(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.0.insert(plain(path), bytes);
    }

    /// Those of the files that lie in `folder`.
    pub fn inside(&self, folder: &Path) -> GivenFiles {
        let folder = plain(folder);
        let is_name = |component: Component| matches!(component, Component::Normal(_));

        let mut files = self.0.clone();
        files.retain(|path, _| {
            path.strip_prefix(&folder)
                .is_ok_and(|rest| rest.components().all(is_name))
        });
        GivenFiles(files)
    }

    pub(super) fn read(&self, path: &Path) -> Result<&[u8]> {
        match self.0.get(&plain(path)) {
            Some(bytes) => Ok(bytes),
            None => Err(self.missing("file", path)),
        }
    }

    /// What is in `folder`, without hidden files.
    pub(super) fn list(&self, folder: &Path) -> Result<Vec<FolderEntry>> {
        let prefix = plain(folder);
        let mut entries = BTreeSet::new();

        for path in self.0.keys() {
            if let Ok(inside) = path.strip_prefix(&prefix)
                && let Some(name) = inside.iter().next()
            {
                entries.insert((name.to_string_lossy(), inside != name));
            }
        }
        if entries.is_empty() {
            return Err(self.missing("folder", folder));
        }

        let visible = entries
            .into_iter()
            .filter(|(name, _)| !name.starts_with('.'));
        let entries = visible.map(|(name, is_folder)| FolderEntry {
            name: name.into(),
            is_folder,
        });
        Ok(entries.collect())
    }

    fn missing(&self, what: &str, path: &Path) -> Diagnostic {
        let name = path.display().to_string();
        let given: Vec<&str> = self.0.keys().filter_map(|path| path.to_str()).collect();

        let message = format!("there is no {what} {name} among the files that are given");
        Diagnostic::error(Code::MissingFile, message).suggest(&name, &given, "files")
    }
}

impl fmt::Debug for GivenFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.keys()).finish()
    }
}

/// One spelling for all the ways to write `path`, whatever its slashes, dots and accents.
fn plain(path: &Path) -> PathBuf {
    let text: String = path.to_string_lossy().replace('\\', "/").nfc().collect();

    let mut plain = PathBuf::new();
    for component in Path::new(&text).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
