//! Outputs that are replaced whole or not at all.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{folder_of, reason};
use crate::diag::{Diagnostic, Result};

/// In a folder of outputs, the list of the files that are ours.
const MANIFEST: &str = ".punchboard-files";

/// Files written beside their targets, which all take their names at the end.
pub(crate) struct Outputs {
    inputs: Vec<PathBuf>,
    staged: Vec<(TempPath, PathBuf)>,
    names: Vec<PathBuf>,
    /// A folder whose files are ours to replace, and whether we created it.
    folder: Option<(PathBuf, bool)>,
    /// In that folder, how the names of files begin that are not this run's business.
    spared: Vec<String>,
}

impl Outputs {
    /// No output may replace one of `inputs`.
    pub fn new(inputs: &[PathBuf]) -> Outputs {
        Outputs {
            inputs: inputs.iter().filter_map(|path| path.canonicalize().ok()).collect(),
            staged: vec![],
            names: vec![],
            folder: None,
            spared: vec![],
        }
    }

    /// Creates `path` if need be, and gives its full path. Files that an earlier run put there, and that this one
    /// does not write, are removed at the end, unless their names begin with one of `spared`; all others are left alone.
    pub fn own_folder(&mut self, path: &Path, spared: &[String]) -> Result<PathBuf> {
        let is_new = !path.is_dir();
        let created = if is_new { std::fs::create_dir(path) } else { Ok(()) };
        let full = created.and_then(|()| path.canonicalize()).map_err(|error| unwritable(path, &error))?;
        (self.folder, self.spared) = (Some((path.to_owned(), is_new)), spared.to_vec());
        Ok(full)
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.add_with(path, |out| out.write_all(bytes))
    }

    pub fn add_with(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        // Through a link, the file that it points to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.inputs.contains(&target) {
            let message = format!("{} is one of the inputs, and would be overwritten", path.display());
            return Err(Diagnostic::error("output-is-input", message).hint("choose another name with -o"));
        }
        let staged = stage(&target, write).map_err(|error| unwritable(path, &error))?;
        self.staged.push((staged, target));
        self.names.push(path.to_owned());
        Ok(())
    }

    /// Gives the paths as they were added.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        let (names, mut stale) = (self.names.clone(), Vec::new());
        if let Some((folder, _)) = self.folder.clone() {
            let own: BTreeSet<String> = names
                .iter()
                .filter_map(|path| Some(path.file_name()?.to_string_lossy().to_lowercase()))
                .collect();
            let earlier = std::fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
            let is_stale = |name: &&str| {
                Path::new(name).file_name() == Some(name.as_ref()) && !own.contains(&name.to_lowercase())
            };
            let is_spared = |name: &&str| {
                self.spared
                    .iter()
                    .any(|start| name.strip_prefix(start).is_some_and(|rest| rest.starts_with(['-', '.'])))
            };
            let (kept, gone): (Vec<&str>, Vec<&str>) = earlier.lines().filter(is_stale).partition(is_spared);
            stale = gone.into_iter().map(|name| folder.join(name)).collect();
            let mut list: String = names
                .iter()
                .filter_map(|path| Some(format!("{}\n", path.file_name()?.to_string_lossy())))
                .collect();
            list.extend(kept.into_iter().flat_map(|name| [name, "\n"]));
            self.add(&folder.join(MANIFEST), list.as_bytes())?;
        }
        for (staged, target) in std::mem::take(&mut self.staged) {
            staged.persist(&target).map_err(|failure| unwritable(&target, &failure.error))?;
        }
        for path in
            stale.iter().filter(|path| path.canonicalize().is_ok_and(|full| !self.inputs.contains(&full)))
        {
            std::fs::remove_file(path).map_err(|error| unwritable(path, &error))?;
        }
        Ok(names)
    }
}

impl Drop for Outputs {
    /// After a failure, a folder that we created is empty and goes again.
    fn drop(&mut self) {
        self.staged.clear();
        if let Some((folder, true)) = &self.folder {
            _ = std::fs::remove_dir(folder);
        }
    }
}

fn stage(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<TempPath> {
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
    let mut out = io::BufWriter::with_capacity(1 << 16, file.as_file_mut());
    write(&mut out).and_then(|()| out.flush())?;
    drop(out);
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
