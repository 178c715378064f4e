//! Outputs that are replaced whole or not at all.

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::stage::{Stage, StandIn};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::disk::{folder_of, reason};

/// In a folder of outputs, the list of the files that are ours: on each line, a name, a tab and its owner.
const MANIFEST: &str = ".punchboard-files";

/// Files written out of sight, which all take their names at the end.
pub(crate) struct Outputs {
    inputs: Vec<PathBuf>,
    /// By the folder that each is in, since a file is renamed only within its disk.
    stages: BTreeMap<PathBuf, Stage>,
    /// Each file, and where it is to go.
    staged: Vec<(PathBuf, PathBuf)>,
    names: Vec<PathBuf>,
    folder: Option<Folder>,
}

/// A folder whose files are ours to replace.
struct Folder {
    /// In full.
    path: PathBuf,
    is_new: bool,
    /// The layout that this run is for.
    owner: String,
    /// How the names of files begin that are not this run's business.
    spared: Vec<String>,
}

impl Outputs {
    /// No output may replace one of `inputs`.
    pub fn new(inputs: &[PathBuf]) -> Outputs {
        Outputs {
            inputs: inputs
                .iter()
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            stages: BTreeMap::new(),
            staged: vec![],
            names: vec![],
            folder: None,
        }
    }

    /// Creates `path` if need be, and gives its full path. Files that an earlier run for `owner` put there, and that this one
    /// does not write, are removed at the end, unless their names begin with one of `spared`; all others are left alone.
    pub fn own_folder(&mut self, path: &Path, owner: &str, spared: &[String]) -> Result<PathBuf> {
        let is_new = !path.is_dir();
        let created = if is_new { fs::create_dir(path) } else { Ok(()) };
        let full = created
            .and_then(|()| path.canonicalize())
            .map_err(|error| unwritable(path, &error))?;
        self.folder = Some(Folder {
            path: full.clone(),
            is_new,
            owner: owner.replace(char::is_control, " "),
            spared: spared.to_vec(),
        });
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
        let in_folder = || {
            Ok(folder_of(path)
                .canonicalize()?
                .join(path.file_name().unwrap_or_default()))
        };
        let target = path
            .canonicalize()
            .or_else(|_| in_folder())
            .map_err(|error| unwritable(path, &error))?;
        if self.inputs.contains(&target) {
            let message = format!(
                "{} is one of the inputs, and would be overwritten",
                path.display()
            );
            return Err(
                Diagnostic::error(Code::OutputIsInput, message).hint("choose another name with -o")
            );
        }
        self.stage(target, write)
            .map_err(|error| unwritable(path, &error))?;
        self.names.push(path.to_owned());
        Ok(())
    }

    fn stage(
        &mut self,
        target: PathBuf,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let earlier = match target.metadata() {
            Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(old) if !old.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            // Such as a name that is too long, which would otherwise show only when others have been replaced.
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            other => other.ok(),
        };
        if cfg!(windows) && earlier.is_some() {
            // So would a file that a viewer holds open.
            File::options().write(true).open(&target)?;
        }
        let stage = match self.stages.entry(folder_of(&target).to_owned()) {
            btree_map::Entry::Occupied(known) => known.into_mut(),
            btree_map::Entry::Vacant(new) => new.insert(Stage::new(folder_of(&target))?),
        };
        let path = stage.path().join(self.staged.len().to_string());
        let mut out = io::BufWriter::with_capacity(1 << 16, File::create_new(&path)?);
        write(&mut out)?;
        let file = out.into_inner()?;
        if let Some(old) = earlier {
            file.set_permissions(old.permissions())?;
        }
        file.sync_data()?;
        self.staged.push((path, target));
        Ok(())
    }

    /// Gives the paths as they were added.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        let (names, (stale, ours)) = (self.names.clone(), self.update_manifest()?);
        let folder = self.folder.as_ref().map(|folder| &folder.path);
        let stand_in = folder.and_then(|folder| {
            StandIn::new(folder, &self.outcome(folder, &stale, &ours)?, &ours).ok()
        });
        let now = |path: &Path| {
            let moved = |(stand_in, folder): (&StandIn, _)| {
                Some(stand_in.aside.join(path.strip_prefix(folder).ok()?))
            };
            stand_in
                .as_ref()
                .zip(folder)
                .and_then(moved)
                .unwrap_or_else(|| path.to_owned())
        };
        for (file, target) in &self.staged {
            fs::rename(now(file), now(target)).map_err(|error| unwritable(target, &error))?;
        }
        for path in &stale {
            fs::remove_file(now(path)).map_err(|error| unwritable(path, &error))?;
        }
        stand_in.into_iter().for_each(StandIn::leave);
        Ok(names)
    }

    /// Lists our files in the folder, and gives those of the earlier list that are to go, and the names on either list.
    fn update_manifest(&mut self) -> Result<(BTreeSet<PathBuf>, BTreeSet<String>)> {
        let Some(Folder {
            path: folder,
            owner,
            spared,
            ..
        }) = &self.folder
        else {
            return Ok(Default::default());
        };
        let names = || {
            self.names
                .iter()
                .filter_map(|path| Some(path.file_name()?.to_string_lossy()))
        };
        let own: BTreeSet<String> = names().map(|name| name.to_lowercase()).collect();
        let earlier = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
        let is_stale = |(name, _): &(&str, &str)| {
            Path::new(name).file_name() == Some(name.as_ref())
                && !own.contains(&name.to_lowercase())
        };
        let is_spared = |(name, maker): &(&str, &str)| {
            maker != owner
                || spared.iter().any(|start| {
                    name.strip_prefix(start)
                        .is_some_and(|rest| rest.starts_with(['-', '.']))
                })
        };
        let (kept, gone): (Vec<_>, Vec<_>) = earlier
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .filter(is_stale)
            .partition(is_spared);
        let may_go = |path: &PathBuf| {
            path.canonicalize()
                .is_ok_and(|full| !self.inputs.contains(&full))
        };
        let stale = gone
            .into_iter()
            .map(|(name, _)| folder.join(name))
            .filter(may_go)
            .collect();
        let kept = kept
            .into_iter()
            .map(|(name, maker)| format!("{name}\t{maker}\n"));
        let list: String = names()
            .map(|name| format!("{name}\t{owner}\n"))
            .chain(kept)
            .collect();
        let listed = list
            .lines()
            .chain(earlier.lines())
            .filter_map(|line| Some(line.split_once('\t')?.0));
        let ours = listed.chain([MANIFEST]).map(String::from).collect();
        self.add(&folder.join(MANIFEST), list.as_bytes())?;
        Ok((stale, ours))
    }

    /// Each file that `folder` will hold, and its path there; unless it holds anything but files of `ours`, or is
    /// the one that the user works in. Such a folder is never moved.
    fn outcome(
        &self,
        folder: &Path,
        stale: &BTreeSet<PathBuf>,
        ours: &BTreeSet<String>,
    ) -> Option<Vec<(PathBuf, PathBuf)>> {
        if Path::new(".").canonicalize().ok()? == folder {
            return None;
        }
        let replaced: BTreeSet<&PathBuf> = self.staged.iter().map(|(_, target)| target).collect();
        let mut files = self.staged.clone();
        for entry in folder.read_dir().ok()? {
            let (kind, path) = entry
                .and_then(|entry| Ok((entry.file_type()?, entry.path())))
                .ok()?;
            let is_ours = kind.is_file() && ours.contains(path.file_name()?.to_str()?);
            if !is_ours && self.stages.values().all(|stage| stage.path() != path) {
                return None;
            }
            if kind.is_file() && !replaced.contains(&path) && !stale.contains(&path) {
                files.push((path.clone(), path));
            }
        }
        Some(files)
    }
}

impl Drop for Outputs {
    /// After a failure, a folder that we created is empty and goes again.
    fn drop(&mut self) {
        self.stages.clear();
        if let Some(Folder {
            path, is_new: true, ..
        }) = &self.folder
        {
            _ = fs::remove_dir(path);
        }
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let (why, hint) = match error.kind() {
        io::ErrorKind::NotFound => (
            format!("there is no folder {}", folder_of(path).display()),
            "create the folder, or change -o",
        ),
        io::ErrorKind::StorageFull => (
            reason(error),
            "make room on the disk; earlier files are unchanged",
        ),
        _ => (
            reason(error),
            "close any program that has it open, or choose another place with -o",
        ),
    };
    Diagnostic::error(
        Code::UnwritableOutput,
        format!("cannot write {}: {why}", path.display()),
    )
    .hint(hint)
}
