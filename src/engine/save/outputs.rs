//! The files of one run, which all take their names at its end.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::folder_lock::{FolderLock, LOCK_NAME};
use super::in_the_way::{check_file_link, check_folder_link, have_same_bytes, keep, mark_of};
use super::manifest::{self, Claim, MANIFEST_NAME};
use super::output_name::{Naming, OutputName};
use super::saved::{KeptFile, Saved};
use super::staging::{StagedFile, StagingFolder};
use super::swap::FolderSwap;
use super::target::{
    check_is_not_held, check_replaceable, full_target, output_is_input, unwritable,
};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::input::disk::{self, folder_of};

const WRITE_BUFFER_BYTES: usize = 1 << 16;

/// Files that are written out of sight. Unless they are [committed](Self::commit), none appears.
pub(crate) struct Outputs {
    /// The full paths of the files that must not be replaced or removed.
    inputs: Vec<PathBuf>,
    /// A staging folder in each folder that gets files, since a rename cannot leave its disk.
    staging_folders: BTreeMap<PathBuf, StagingFolder>,
    staged: Vec<StagedFile>,
    /// The name that each of the staged files was added under.
    names: Vec<OutputName>,
    claimed_folder: Option<ClaimedFolder>,
}

/// A folder of outputs, from which those of an earlier run are cleared away.
struct ClaimedFolder {
    path: PathBuf,
    full_path: PathBuf,
    /// Whether this run has created it.
    is_new: bool,
    claim: Claim,
    lock: FolderLock,
}

/// What a commit must know about the files that are in the claimed folder already.
#[derive(Default)]
struct EarlierFiles {
    /// The paths of those that are to be removed.
    outdated: BTreeSet<PathBuf>,
    /// The names of the new files that no earlier run for the same layout has written.
    first_written_names: BTreeSet<String>,
    /// The names of all files that were or will be in the manifest, and that of the lock.
    our_names: BTreeSet<String>,
}

impl Outputs {
    /// No output may replace one of `inputs`.
    pub fn new(inputs: &[PathBuf]) -> Outputs {
        Outputs {
            inputs: inputs
                .iter()
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            staging_folders: BTreeMap::new(),
            staged: Vec::new(),
            names: Vec::new(),
            claimed_folder: None,
        }
    }

    /// Creates the folder if need be, waits until no other build is writing to it, and gives its
    /// full path.
    ///
    /// Files of an earlier run that the `claim` covers, and that this run does not write, are
    /// removed at the end. All others are left alone.
    pub fn claim_folder(&mut self, name: &OutputName, claim: Claim) -> Result<PathBuf> {
        let path = &name.path;
        let failed = |error| unwritable(path, &error);
        if !name.is_given() {
            check_folder_link(path)?;
        }

        let is_new = match fs::create_dir(path) {
            Ok(()) => true,
            Err(_) if path.is_dir() => false,
            Err(error) => return Err(failed(error)),
        };
        let full_path = path.canonicalize().map_err(failed)?;
        let lock = FolderLock::acquire(&full_path).map_err(failed)?;

        self.claimed_folder = Some(ClaimedFolder {
            path: path.clone(),
            full_path: full_path.clone(),
            is_new,
            claim,
            lock,
        });
        Ok(full_path)
    }

    /// Adds a file with these `bytes`.
    pub fn add(&mut self, name: &OutputName, bytes: &[u8]) -> Result<()> {
        self.add_with(name, |out| out.write_all(bytes))
    }

    /// Adds a file whose contents come from `write`, whose error may hold a [`Diagnostic`].
    pub fn add_with(
        &mut self,
        name: &OutputName,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = &name.path;
        let target = full_target(path).map_err(|error| unwritable(path, &error))?;
        if self.inputs.contains(&target) {
            return Err(output_is_input(path));
        }
        if !name.is_given() {
            check_file_link(path)?;
        }

        self.stage(target, write).map_err(|error| {
            error
                .downcast()
                .unwrap_or_else(|error| unwritable(path, &error))
        })?;
        self.names.push(name.clone());
        Ok(())
    }

    /// Puts every file in its place.
    pub fn commit(mut self) -> Result<Saved> {
        // The manifest is added like any output, but is not reported as one.
        let written = self.names.iter().map(|name| name.path.clone()).collect();
        let earlier = self.add_manifest()?;
        for path in &earlier.outdated {
            check_is_not_held(path).map_err(|error| unwritable(path, &error))?;
        }
        let kept = self.keep_files_in_the_way(&earlier)?;

        let swap = self.begin_swap(&earlier);
        let locate = |path: &Path| match &swap {
            Some(swap) => swap.relocate(path),
            None => path.to_owned(),
        };

        for StagedFile { source, target } in &self.staged {
            fs::rename(locate(source), locate(target))
                .map_err(|error| unwritable(target, &error))?;
        }
        for path in &earlier.outdated {
            fs::remove_file(locate(path)).map_err(|error| unwritable(path, &error))?;
        }

        if let Some(swap) = swap {
            swap.end();
        }
        Ok(Saved {
            written,
            removed: self.in_claimed_folder(&earlier.outdated),
            kept,
            left_over: Vec::new(),
        })
    }

    /// Keeps each file that would be replaced although it is no earlier edition of its output, and
    /// although the user has not named it.
    fn keep_files_in_the_way(&self, earlier: &EarlierFiles) -> Result<Vec<KeptFile>> {
        let is_new_kind = self.is_first_pdf_of_its_kind();
        let mut kept = Vec::new();

        for (name, file) in self.names.iter().zip(&self.staged) {
            // The cutter files beside a PDF say nothing about themselves, and share its fate.
            let is_first = is_new_kind
                || earlier
                    .first_written_names
                    .contains(&manifest::name_of(name));
            if !is_first || !file.target.exists() || have_same_bytes(&file.source, &file.target) {
                continue;
            }

            let mut path = keep(&file.target).map_err(|error| unwritable(&name.path, &error))?;
            if !name.path.is_symlink() {
                path = name
                    .path
                    .with_file_name(path.file_name().unwrap_or_default());
            }
            kept.push(KeptFile {
                earlier_path: name.path.clone(),
                path,
            });
        }

        Ok(kept)
    }

    /// Whether the run has a PDF under a default name, at which there is none of the same kind.
    fn is_first_pdf_of_its_kind(&self) -> bool {
        self.names.iter().any(|name| match &name.naming {
            Naming::Default(kind) => !mark_of(&name.path).is_some_and(|mark| kind.matches(&mark)),
            Naming::Given | Naming::Derived { .. } => false,
        })
    }

    /// The `full_paths` of files in the claimed folder, starting as the folder's path was given.
    fn in_claimed_folder(&self, full_paths: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
        let Some(folder) = &self.claimed_folder else {
            return Vec::new();
        };

        let names = full_paths.iter().filter_map(|path| path.file_name());
        names.map(|name| folder.path.join(name)).collect()
    }

    /// Writes the file for `target` to a staging folder, and waits until it is on the disk.
    fn stage(
        &mut self,
        target: PathBuf,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let earlier_permissions = check_replaceable(&target)?;

        let folder = folder_of(&target);
        let staging = match self.staging_folders.entry(folder.to_owned()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(StagingFolder::new(folder)?),
        };
        let source = staging.path().join(self.staged.len().to_string());

        let mut out = BufWriter::with_capacity(WRITE_BUFFER_BYTES, File::create_new(&source)?);
        write(&mut out)?;
        let file = out.into_inner()?;
        if let Some(permissions) = earlier_permissions {
            file.set_permissions(permissions)?;
        }
        file.sync_data()?;

        self.staged.push(StagedFile { source, target });
        Ok(())
    }

    /// Adds the new manifest of the claimed folder, if there is such a folder.
    fn add_manifest(&mut self) -> Result<EarlierFiles> {
        let Some(folder) = &self.claimed_folder else {
            return Ok(EarlierFiles::default());
        };
        let manifest_path = folder.full_path.join(MANIFEST_NAME);

        let earlier_bytes = disk::read(&manifest_path, &limits::DATA_BYTES).unwrap_or_default();
        let earlier_text = String::from_utf8_lossy(&earlier_bytes);
        let mut update = manifest::update(&earlier_text, &self.names, &folder.claim)?;
        update.our_names.insert(LOCK_NAME.to_owned());

        let outdated = update
            .outdated_names
            .iter()
            .map(|name| folder.full_path.join(name))
            .filter(|path| self.is_removable(path))
            .collect();

        let name = OutputName::derived(manifest_path, None);
        self.add(&name, update.text.as_bytes())?;
        Ok(EarlierFiles {
            outdated,
            first_written_names: update.first_written_names,
            our_names: update.our_names,
        })
    }

    /// Whether the file at `path` is still there, and is none of the inputs.
    fn is_removable(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|full_path| !self.inputs.contains(&full_path))
    }

    /// Swaps the claimed folder for a substitute, if there is such a folder and it can be moved.
    fn begin_swap(&self, earlier: &EarlierFiles) -> Option<FolderSwap> {
        let folder = &self.claimed_folder.as_ref()?.full_path;

        let working_folder = Path::new(".").canonicalize().ok()?;
        if *folder == working_folder {
            return None;
        }

        let files = self.files_after_commit(folder, earlier)?;
        FolderSwap::begin(folder, &files, &earlier.our_names).ok()
    }

    /// The files that `folder` will hold, or `None` if it holds anything that is not ours.
    fn files_after_commit(&self, folder: &Path, earlier: &EarlierFiles) -> Option<Vec<StagedFile>> {
        let replaced: BTreeSet<&PathBuf> = self.staged.iter().map(|file| &file.target).collect();
        let mut files = self.staged.clone();

        for entry in folder.read_dir().ok()? {
            let entry = entry.ok()?;
            let path = entry.path();
            if self
                .staging_folders
                .values()
                .any(|staging| staging.path() == path)
            {
                continue;
            }

            let is_file = entry.file_type().ok()?.is_file();
            if !is_file || !earlier.our_names.contains(entry.file_name().to_str()?) {
                return None;
            }

            let stays = !replaced.contains(&path) && !earlier.outdated.contains(&path);
            if stays {
                files.push(StagedFile {
                    source: path.clone(),
                    target: path,
                });
            }
        }

        Some(files)
    }
}

impl Drop for Outputs {
    /// After a failure, a folder that this run created is empty, and goes again.
    fn drop(&mut self) {
        self.staging_folders.clear();

        let Some(folder) = self.claimed_folder.take() else {
            return;
        };
        drop(folder.lock);
        if folder.is_new {
            _ = fs::remove_dir(&folder.full_path);
        }
    }
}
