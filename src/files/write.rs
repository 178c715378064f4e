//! Outputs that are replaced whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{folder_of, reason};
use crate::diag::{Diagnostic, Result};

/// Files written beside their targets, which all take their names at the end.
pub(crate) struct Outputs {
    inputs: Vec<PathBuf>,
    staged: Vec<(TempPath, PathBuf)>,
    names: Vec<PathBuf>,
}

impl Outputs {
    /// No output may replace one of `inputs`.
    pub fn new(inputs: &[PathBuf]) -> Outputs {
        Outputs {
            inputs: inputs.iter().filter_map(|path| path.canonicalize().ok()).collect(),
            staged: vec![],
            names: vec![],
        }
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        // Through a link, the file that it points to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.inputs.contains(&target) {
            let message = format!("{} is one of the inputs, and would be overwritten", path.display());
            return Err(Diagnostic::error("output-is-input", message).hint("choose another name with -o"));
        }
        let staged = stage(&target, bytes).map_err(|error| unwritable(path, &error))?;
        self.staged.push((staged, target));
        self.names.push(path.to_owned());
        Ok(())
    }

    /// Gives the paths as they were added.
    pub fn commit(self) -> Result<Vec<PathBuf>> {
        for (staged, target) in self.staged {
            staged.persist(&target).map_err(|failure| unwritable(&target, &failure.error))?;
        }
        Ok(self.names)
    }
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let earlier = target.metadata().ok();
    match &earlier {
        Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    // Opened by us, as tempfile's own files can be read by their owner alone.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".punchboard-").make_in(folder_of(target), create)?;
    file.write_all(bytes)?;
    if let Some(old) = earlier {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_data()?;
    Ok(file.into_temp_path())
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let (why, hint) = match error.kind() {
        io::ErrorKind::NotFound => {
            (format!("there is no folder {}", folder_of(path).display()), "create the folder, or change -o")
        }
        io::ErrorKind::StorageFull => (reason(error), "make room on the disk; earlier files are unchanged"),
        _ => (reason(error), "close any program that has it open, or choose another place with -o"),
    };
    Diagnostic::error("unwritable-output", format!("cannot write {}: {why}", path.display())).hint(hint)
}
