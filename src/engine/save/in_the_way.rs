//! Files and links that already have the name which we have chosen for an output.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::manifest::MANIFEST_NAME;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::export::pdf::KindMark;
use crate::input::disk::{self, readable_entries};

/// What stands between the stem and the ending in the name of a kept file.
pub(super) const KEPT_SUFFIX: &str = ".old";

/// The mark of the file at `path`, if that is a PDF of ours.
pub(super) fn mark_of(path: &Path) -> Option<KindMark> {
    // Reading a pipe could wait for ever.
    if !path.is_file() {
        return None;
    }
    let from_ends = read_ends(path).and_then(|pdf| KindMark::read(&pdf));
    from_ends.or_else(|| KindMark::read(&disk::read(path, &limits::PDF_BYTES).ok()?))
}

/// A large file with zeros for all but its ends, where our PDFs describe themselves. Zeros that are
/// never written take no memory. Gives `None` for a small file.
fn read_ends(path: &Path) -> Option<Vec<u8>> {
    const END_BYTES: usize = 4 << 20;
    let mut file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len();
    if !(2 * END_BYTES as u64..=limits::PDF_BYTES.max).contains(&length) {
        return None;
    }

    let mut bytes = vec![0; length as usize];
    let tail = bytes.len() - END_BYTES;
    file.read_exact(&mut bytes[..END_BYTES]).ok()?;
    file.seek(SeekFrom::Start(tail as u64)).ok()?;
    file.read_exact(&mut bytes[tail..]).ok()?;
    Some(bytes)
}

/// Fails if `path` is a link, unless it leads to a PDF of ours.
pub(super) fn check_file_link(path: &Path) -> Result<()> {
    if path.is_symlink() && mark_of(path).is_none() {
        return Err(foreign_link(path, "a PDF that punchboard wrote"));
    }
    Ok(())
}

/// Fails if `path` is a link, unless it leads to a folder that is empty or has had our outputs.
pub(super) fn check_folder_link(path: &Path) -> Result<()> {
    if !path.is_symlink() {
        return Ok(());
    }

    let is_empty = path.is_dir() && readable_entries(path).next().is_none();
    if is_empty || path.join(MANIFEST_NAME).is_file() {
        return Ok(());
    }
    Err(foreign_link(path, "a folder that punchboard wrote"))
}

/// Gives the file at `path` the further name `NAME.old.pdf`, or if another file has that,
/// `NAME.old-2.pdf` and so on. Gives the path that it is kept at.
pub(super) fn keep(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;

    loop {
        let kept = kept_path(path, number);
        match fs::hard_link(path, &kept) {
            Ok(()) => return Ok(kept),
            // Not every disk allows a file two names. There, the first is missing for a moment.
            Err(_) if kept.symlink_metadata().is_err() => {
                fs::rename(path, &kept)?;
                return Ok(kept);
            }
            Err(_) => {}
        }

        // A link could lead to the very file that is about to be replaced.
        if !kept.is_symlink() && have_same_bytes(path, &kept) {
            return Ok(kept);
        }
        number += 1;
    }
}

fn kept_path(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(KEPT_SUFFIX);
    if number > 1 {
        name.push(format!("-{number}"));
    }

    let ending = path.extension().unwrap_or_default();
    path.with_file_name(name).with_added_extension(ending)
}

/// Whether both paths are ordinary files that can be read, and hold the same.
pub(super) fn have_same_bytes(first: &Path, second: &Path) -> bool {
    let first_length = file_length(first);
    if first_length.is_none() || first_length != file_length(second) {
        return false;
    }

    match (fs::read(first), fs::read(second)) {
        (Ok(first), Ok(second)) => first == second,
        _ => false,
    }
}

fn file_length(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

fn foreign_link(link: &Path, expected: &str) -> Diagnostic {
    // A link that leads nowhere has no full path.
    let target = dunce::canonicalize(link).or_else(|_| link.read_link());
    let message = format!(
        "{} is a link to {}, which is not {expected}",
        link.display(),
        target.unwrap_or_default().display()
    );

    Diagnostic::error(Code::AlreadyThere, message)
        .hint("remove the link, or say where to write with -o")
}
