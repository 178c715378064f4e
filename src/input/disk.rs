//! Reading files from the disk, and remembering which were read.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{DirEntry, File};
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use rustc_hash::FxBuildHasher;
use time::OffsetDateTime;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::built_in::built_in_file;
use super::given::GivenFiles;
use super::installed_fonts;
use super::root::Root;
use super::world::{Bytes, FolderEntry, World};
use crate::base::diagnostics::{Code, Diagnostic, Result, nearest};
use crate::base::limits::Limit;
use crate::base::parallel::lock;

/// A name like that of a missing file is looked for among this many of its folder's entries.
const MAX_NAMES_COMPARED: usize = 5000;

/// Where the files of one layout come from. It remembers each path that it was asked for.
pub(crate) struct DiskWorld {
    /// The layout's folder, or `None` for the layouts inside the binary.
    folder: Option<PathBuf>,
    /// The folder outside which no file is read.
    root: Option<Root>,
    /// The paths that were asked for on the disk, each with its state just before it was read.
    disk_inputs: Mutex<BTreeMap<PathBuf, FileState>>,
    /// The files inside the binary that were read.
    built_in_inputs: Mutex<BTreeSet<String>>,
    /// Bytes that are read in the place of what these files hold.
    unsaved: Arc<BTreeMap<PathBuf, Vec<u8>>>,
    /// The only files that there are. With these, the disk is not looked at.
    given: Option<GivenFiles>,
    /// The lasting files that this world and those before it have read, if they are kept.
    kept: Option<Arc<Mutex<BTreeMap<PathBuf, KeptFile>>>>,
}

struct KeptFile {
    stamp: u64,
    bytes: Bytes,
}

impl DiskWorld {
    fn new(folder: Option<PathBuf>) -> DiskWorld {
        DiskWorld {
            folder,
            root: None,
            disk_inputs: Mutex::default(),
            built_in_inputs: Mutex::default(),
            unsaved: Arc::default(),
            given: None,
            kept: None,
        }
    }

    /// The world of a layout in `folder`.
    pub fn on_disk(folder: impl Into<PathBuf>) -> DiskWorld {
        DiskWorld::new(Some(folder.into()))
    }

    /// The world of a layout inside the binary.
    pub fn built_in() -> DiskWorld {
        DiskWorld::new(None)
    }

    /// A world for the same folder, in which nothing has been read yet.
    pub fn afresh(&self) -> DiskWorld {
        DiskWorld {
            root: self.root.clone(),
            unsaved: self.unsaved.clone(),
            given: self.given.clone(),
            kept: self.kept.clone(),
            ..DiskWorld::new(self.folder.clone())
        }
    }

    /// The same world, in which no file outside the folder `root` can be read.
    pub fn within(mut self, root: Option<&Path>) -> Result<DiskWorld> {
        if let Some(folder) = root {
            self.root = Some(Root::new(folder)?);
        }
        Ok(self)
    }

    /// The same world, in which these files hold these bytes, whatever is on the disk.
    pub fn with_unsaved(mut self, files: BTreeMap<PathBuf, Vec<u8>>) -> DiskWorld {
        self.unsaved = Arc::new(files);
        self
    }

    /// The same world, which has these `files`, and none of the disk's.
    pub fn with_given(mut self, files: GivenFiles) -> DiskWorld {
        self.given = Some(files);
        self
    }

    /// The same world, which hands lasting files on to those that are made [`afresh`](Self::afresh).
    pub fn keeping_files(mut self) -> DiskWorld {
        self.kept = Some(Arc::default());
        self
    }

    /// Whether any file that was read, or found missing, is no longer as it was.
    pub fn is_outdated(&self) -> bool {
        let inputs = self.input_states();
        inputs
            .iter()
            .any(|(path, &state)| FileState::of(path) != state)
    }

    /// Remembers that `path` is about to be read, and fails if it may not be.
    fn admit(&self, path: &Path) -> Result<()> {
        lock(&self.disk_inputs)
            .entry(path.to_owned())
            .or_insert_with(|| FileState::of(path));
        self.root.as_ref().map_or(Ok(()), |root| root.check(path))
    }

    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// The files inside the binary that were read.
    pub fn built_in_inputs(&self) -> Vec<String> {
        lock(&self.built_in_inputs).iter().cloned().collect()
    }

    /// Every path that was read or found missing.
    pub fn inputs(&self) -> Vec<PathBuf> {
        lock(&self.disk_inputs).keys().cloned().collect()
    }

    /// The [`inputs`](Self::inputs), each with its state just before it was read.
    pub fn input_states(&self) -> BTreeMap<PathBuf, FileState> {
        lock(&self.disk_inputs).clone()
    }
}

impl World for DiskWorld {
    /// Paths start from the layout's folder, and may be written with either kind of slash.
    fn locate(&self, written: &str) -> PathBuf {
        let folder = self.folder.as_deref().unwrap_or(Path::new(""));
        let written = written.trim().replace('\\', "/");

        let path = folder.join(&written);
        if written.is_ascii() || self.given.is_some() || path.exists() {
            return path;
        }

        let mut path = folder.to_owned();
        for name in Path::new(&written) {
            path.push(spelling_on_disk(&path, name));
        }
        path
    }

    /// Nothing is told of what lies outside a root.
    fn installed_font(&self, name: &str) -> Option<PathBuf> {
        let may_look = self.root.is_none() && self.given.is_none();
        may_look.then(|| installed_fonts::file_of(name))?
    }

    fn read_path(&self, path: &Path, limit: &Limit) -> Result<Bytes> {
        if let Some(bytes) = self.unsaved.get(path) {
            limit.check(bytes.len(), &path.display().to_string())?;
            return Ok(Cow::Owned(bytes.clone()));
        }
        if self.is_built_in()
            && let Some(name) = path.to_str()
            && let Some(bytes) = built_in_file(name)
        {
            lock(&self.built_in_inputs).insert(name.to_owned());
            return Ok(Cow::Borrowed(bytes));
        }

        if let Some(given) = &self.given {
            let bytes = given.read(path)?;
            limit.check(bytes.len(), &path.display().to_string())?;
            return Ok(Cow::Owned(bytes.to_vec()));
        }

        self.admit(path)?;
        read(path, limit).map(Cow::Owned)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        if self.given.is_some() {
            return None;
        }

        self.admit(path).ok()?;
        let state = *lock(&self.disk_inputs).get(path)?;
        Some(FxBuildHasher.hash_one(state))
    }

    fn read_lasting(&self, written: &str, limit: &Limit) -> Result<Bytes> {
        let path = self.locate(written);
        let Some((kept, stamp)) = self
            .kept
            .as_ref()
            .and_then(|kept| Some((kept, self.stamp(&path)?)))
        else {
            return self.read_path(&path, limit);
        };
        if let Some(file) = lock(kept).get(&path).filter(|file| file.stamp == stamp) {
            return Ok(file.bytes.clone());
        }

        let bytes = self.read_path(&path, limit)?;
        let file = KeptFile {
            stamp,
            bytes: bytes.clone(),
        };
        lock(kept).insert(path, file);
        Ok(bytes)
    }

    fn list(&self, written: &str) -> Result<Vec<FolderEntry>> {
        let located = self.locate(written);
        if let Some(given) = &self.given {
            return given.list(&located);
        }

        let path = if located.as_os_str().is_empty() {
            Path::new(".")
        } else {
            &located
        };
        self.admit(path)?;
        path.read_dir().map_err(|error| unlistable(path, &error))?;
        let entry = |name: String| FolderEntry {
            is_folder: path.join(&name).is_dir(),
            name,
        };
        Ok(visible_names(path).map(entry).collect())
    }

    /// `SOURCE_DATE_EPOCH`, so that a build can be repeated byte for byte, or else the clock.
    fn now(&self) -> Result<OffsetDateTime> {
        let epoch = env::var("SOURCE_DATE_EPOCH").unwrap_or_default();
        if epoch.is_empty() {
            return Ok(OffsetDateTime::now_utc());
        }
        parse_unix_time(&epoch).ok_or_else(|| bad_epoch(&epoch))
    }
}

/// Enough about a file to tell whether it has changed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FileState {
    Missing,
    Present {
        /// When the file was last changed, on a system that records it.
        modified: Option<SystemTime>,
        length: u64,
    },
    /// A folder's time changes whenever an output is replaced in it, so it is known by its names.
    Folder {
        hash_of_names: u64,
    },
}

impl FileState {
    /// The state that the file at `path` is in now.
    pub fn of(path: &Path) -> FileState {
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => FileState::Folder {
                hash_of_names: visible_names(path)
                    .map(|name| xxh3_64(name.as_bytes()))
                    .fold(0, u64::wrapping_add),
            },
            Ok(metadata) => FileState::Present {
                modified: metadata.modified().ok(),
                length: metadata.len(),
            },
            Err(_) => FileState::Missing,
        }
    }
}

/// Reads a whole file, unless it is larger than `limit`.
pub(crate) fn read(path: &Path, limit: &Limit) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let failed = |error: io::Error| unreadable(path, &error);

    let metadata = path.metadata().map_err(failed)?;
    if metadata.is_dir() {
        return Err(is_a_folder(&name));
    }
    limit.check(metadata.len(), &name)?;

    // A pipe or a device has no size to check beforehand, so the reading itself is limited too.
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let file = File::open(path).map_err(failed)?;
    file.take(limit.max + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    limit.check(bytes.len(), &name)?;

    Ok(bytes)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// Those entries of `folder` that can be read. A folder that cannot be read has none.
pub(crate) fn readable_entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    folder.read_dir().into_iter().flatten().flatten()
}

fn visible_names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let names =
        readable_entries(folder).map(|entry| entry.file_name().to_string_lossy().into_owned());
    names.filter(|name| !name.starts_with('.'))
}

/// The system's words for `error`, without its number or a temporary file's name.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or(&text);
    words.to_lowercase()
}

/// `name` as `folder` spells it. An é is one character as most keyboards type it, and two in names
/// that come from a Mac.
fn spelling_on_disk(folder: &Path, name: &OsStr) -> OsString {
    let wanted = name.to_string_lossy();

    // Joining makes "." of an empty path, which could not be listed.
    readable_entries(&Path::new(".").join(folder))
        .map(|entry| entry.file_name())
        .find(|spelling| spelling.to_string_lossy().nfc().eq(wanted.nfc()))
        .unwrap_or_else(|| name.to_owned())
}

fn parse_unix_time(text: &str) -> Option<OffsetDateTime> {
    let seconds: u32 = text.trim().parse().ok()?;
    OffsetDateTime::from_unix_timestamp(seconds.into()).ok()
}

fn bad_epoch(epoch: &str) -> Diagnostic {
    let message = format!("SOURCE_DATE_EPOCH is \"{epoch}\", which is no time");
    Diagnostic::error(Code::BadDate, message).hint("set it to seconds since 1970, or unset it")
}

fn is_a_folder(name: &str) -> Diagnostic {
    Diagnostic::error(Code::UnreadableFile, format!("{name} is a folder"))
        .hint("name a file inside it")
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() == io::ErrorKind::NotFound {
        let message = format!("there is no file {}", path.display());
        return Diagnostic::error(Code::MissingFile, message).hint(missing_file_hint(path));
    }

    let message = format!("cannot read {}: {}", path.display(), reason(error));
    Diagnostic::error(Code::UnreadableFile, message)
        .hint("check that the file may be read, and that no other program has locked it")
}

fn unlistable(path: &Path, error: &io::Error) -> Diagnostic {
    if !matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    ) {
        return unreadable(path, error);
    }
    Diagnostic::error(
        Code::MissingFile,
        format!("there is no folder {}", path.display()),
    )
    .hint(missing_file_hint(path))
}

fn missing_file_hint(path: &Path) -> String {
    // TOML has turned a Windows path such as "art\tree.png" into one with a tab.
    if path.to_string_lossy().contains(char::is_control) {
        return "in double quotes, \\r, \\n, \\t, \\b and \\f are not a backslash and a letter; \
                write / in paths"
            .to_owned();
    }

    let mut neighbours: Vec<String> = readable_entries(folder_of(path))
        .take(MAX_NAMES_COMPARED)
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect();
    neighbours.sort();

    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match nearest(&name, neighbours.iter().map(String::as_str)) {
        Some(similar) => format!("did you mean \"{similar}\"?"),
        None => "check the name; paths in a layout start from the layout's own folder".to_owned(),
    }
}
