//! A folder outside which nothing is read.

use std::path::{Path, PathBuf};

use crate::base::diagnostics::{Code, Diagnostic, Result};

/// The folder that `--root` names.
#[derive(Clone)]
pub(super) struct Root {
    /// Its path from the top of the disk, without links.
    full_path: PathBuf,
}

impl Root {
    pub fn new(folder: &Path) -> Result<Root> {
        match folder.canonicalize() {
            Ok(full_path) if full_path.is_dir() => Ok(Root { full_path }),
            _ => Err(no_such_folder(folder)),
        }
    }

    /// Fails if `path` leads out of the folder, whether or not there is a file at its end.
    pub fn check(&self, path: &Path) -> Result<()> {
        // Joining gives a relative path the current folder as its last ancestor.
        let path_from_here = Path::new(".").join(path);
        let nearest_existing = path_from_here
            .ancestors()
            .find(|ancestor| ancestor.symlink_metadata().is_ok());

        // A link that cannot be followed to its end could lead anywhere.
        match nearest_existing.map(Path::canonicalize) {
            Some(Ok(full_path)) if full_path.starts_with(&self.full_path) => Ok(()),
            _ => Err(self.outside(path)),
        }
    }

    fn outside(&self, path: &Path) -> Diagnostic {
        let message = format!(
            "{} leads outside {}, and is not read",
            path.display(),
            dunce::simplified(&self.full_path).display()
        );
        Diagnostic::error(Code::OutsideRoot, message)
            .hint("copy the file into that folder, or give --root a folder that holds it")
    }
}

fn no_such_folder(folder: &Path) -> Diagnostic {
    let message = format!("there is no folder {}", folder.display());
    Diagnostic::error(Code::MissingFile, message)
        .hint("give --root the folder that holds the layout and its files")
}
