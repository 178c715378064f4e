//! The one door to the disk.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;

use super::built_in::built_in_file;
use super::world::{Bytes, World};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits::Limit;
use std::time::SystemTime;

/// Where the files of one layout come from. It remembers each path that it was asked for.
pub(crate) struct DiskWorld {
    /// `None` for the layouts inside the binary.
    folder: Option<PathBuf>,
    /// Each as it was just before it was read.
    asked: Mutex<BTreeMap<PathBuf, Stamp>>,
    built_in: Mutex<BTreeSet<String>>,
}

impl DiskWorld {
    pub fn on_disk(folder: impl Into<PathBuf>) -> DiskWorld {
        DiskWorld {
            folder: Some(folder.into()),
            ..DiskWorld::built_in()
        }
    }

    pub fn built_in() -> DiskWorld {
        DiskWorld {
            folder: None,
            asked: Mutex::default(),
            built_in: Mutex::default(),
        }
    }

    /// For the same folder, with nothing read yet.
    pub fn afresh(&self) -> DiskWorld {
        DiskWorld {
            folder: self.folder.clone(),
            ..DiskWorld::built_in()
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// The files inside the binary that were read.
    pub fn built_in_inputs(&self) -> Vec<String> {
        self.built_in
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .cloned()
            .collect()
    }

    pub fn stamps(&self) -> BTreeMap<PathBuf, Stamp> {
        self.asked
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// Every path that was read or found missing.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.stamps().into_keys().collect()
    }
}

impl World for DiskWorld {
    /// A path as a layout writes it, from the layout's folder.
    fn locate(&self, written: &str) -> PathBuf {
        let (folder, written) = (
            self.folder.as_deref().unwrap_or(Path::new("")),
            written.trim().replace('\\', "/"),
        );
        let path = folder.join(&written);
        if written.is_ascii() || path.exists() {
            return path;
        }
        // An é is one character as most keyboards type it, and two in names that come from a Mac.
        Path::new(&written)
            .iter()
            .fold(folder.to_owned(), |parent, name| {
                let is_same =
                    |own: &OsString| own.to_string_lossy().nfc().eq(name.to_string_lossy().nfc());
                let entries = Path::new(".")
                    .join(&parent)
                    .read_dir()
                    .into_iter()
                    .flatten()
                    .flatten();
                parent.join(
                    entries
                        .map(|entry| entry.file_name())
                        .find(is_same)
                        .as_deref()
                        .unwrap_or(name),
                )
            })
    }

    /// Reads a path as the system gives it.
    fn read_path(&self, path: &Path, limit: &Limit) -> Result<Bytes> {
        if self.folder.is_none()
            && let Some(bytes) = path.to_str().and_then(built_in_file)
        {
            self.built_in
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(path.to_string_lossy().into());
            return Ok(Cow::Borrowed(bytes));
        }
        self.asked
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.to_owned())
            .or_insert_with(|| stamp(path));
        read(path, limit).map(Cow::Owned)
    }

    /// `SOURCE_DATE_EPOCH`, so that a build can be repeated byte for byte, or else the clock.
    fn now(&self) -> Result<time::OffsetDateTime> {
        let Some(given) = std::env::var("SOURCE_DATE_EPOCH")
            .ok()
            .filter(|given| !given.is_empty())
        else {
            return Ok(time::OffsetDateTime::now_utc());
        };
        given
            .trim()
            .parse::<u32>()
            .ok()
            .and_then(|seconds| time::OffsetDateTime::from_unix_timestamp(seconds.into()).ok())
            .ok_or_else(|| {
                Diagnostic::error(
                    Code::BadDate,
                    format!("SOURCE_DATE_EPOCH is \"{given}\", which is no time"),
                )
                .hint("set it to seconds since 1970, or unset it")
            })
    }
}

/// When a file was last changed, and its length; `None` if it is missing.
pub(crate) type Stamp = Option<(Option<SystemTime>, u64)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    path.metadata()
        .ok()
        .map(|file| (file.modified().ok(), file.len()))
}

pub(crate) fn read(path: &Path, limit: &Limit) -> Result<Vec<u8>> {
    let failed = |error: io::Error| unreadable(path, &error);
    let metadata = path.metadata().map_err(failed)?;
    if metadata.is_dir() {
        return Err(Diagnostic::error(
            Code::UnreadableFile,
            format!("{} is a folder", path.display()),
        )
        .hint("name a file inside it"));
    }
    let name = path.display().to_string();
    limit.check(metadata.len(), &name)?;
    // A pipe or a device has no size to check beforehand.
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    std::fs::File::open(path)
        .and_then(|file| file.take(limit.max + 1).read_to_end(&mut bytes))
        .map_err(failed)?;
    limit.check(bytes.len(), &name)?;
    Ok(bytes)
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() != io::ErrorKind::NotFound {
        return Diagnostic::error(
            Code::UnreadableFile,
            format!("cannot read {}: {}", path.display(), reason(error)),
        )
        .hint("check that the file may be read, and that no other program has locked it");
    }
    let missing = Diagnostic::error(
        Code::MissingFile,
        format!("there is no file {}", path.display()),
    );
    if path.to_string_lossy().contains(char::is_control) {
        return missing.hint(
            "in double quotes, \\r, \\n, \\t, \\b and \\f are not a backslash and a letter; write / in paths",
        );
    }
    let entries = folder_of(path)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .take(5000);
    let mut beside: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect();
    beside.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match crate::base::diagnostics::nearest(&name, beside.iter().map(String::as_str)) {
        Some(near) => missing.hint(format!("did you mean \"{near}\"?")),
        None => {
            missing.hint("check the name; paths in a layout start from the layout's own folder")
        }
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The system's words for `error`, without its number or a temporary file's name.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error")
        .next()
        .unwrap_or(&text)
        .to_lowercase()
}
