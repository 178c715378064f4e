//! The file that an output is to replace, and why it may not.

use std::fs::Permissions;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::diagnostics::{Code, Diagnostic};
use crate::input::disk::{folder_of, reason};

/// The full path of the file to write for `path`. Through a link, the file that it points to is
/// replaced.
pub(super) fn full_target(path: &Path) -> io::Result<PathBuf> {
    if let Ok(existing) = path.canonicalize() {
        return Ok(existing);
    }

    let folder = folder_of(path).canonicalize()?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

/// Fails now for whatever would otherwise fail the rename, when other files have been replaced
/// already. Gives the permissions of the file at `target`, if there is one.
pub(super) fn check_replaceable(target: &Path) -> io::Result<Option<Permissions>> {
    let metadata = match target.metadata() {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        // The name may be too long, for one.
        Err(error) => return Err(error),
    };

    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    check_is_not_held(target)?;

    Ok(Some(metadata.permissions()))
}

/// Windows neither replaces nor removes a file that a viewer holds open.
#[cfg(windows)]
pub(super) fn check_is_not_held(path: &Path) -> io::Result<()> {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    const RIGHT_TO_DELETE: u32 = 0x0001_0000;
    let opened = File::options().access_mode(RIGHT_TO_DELETE).open(path);
    opened.map(drop)
}

#[cfg(not(windows))]
pub(super) fn check_is_not_held(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn output_is_input(path: &Path) -> Diagnostic {
    let message = format!(
        "{} is one of the inputs, and would be overwritten",
        path.display()
    );
    Diagnostic::error(Code::OutputIsInput, message).hint("choose another name with -o")
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    // On Windows, a full path starts with \\?\, which people do not write.
    let path = dunce::simplified(path);
    let cause = match error.kind() {
        io::ErrorKind::NotFound => format!("there is no folder {}", folder_of(path).display()),
        _ => reason(error),
    };
    let hint = match error.kind() {
        io::ErrorKind::NotFound => "create the folder, or change -o",
        io::ErrorKind::StorageFull => "make room on the disk; earlier files are unchanged",
        _ => "close any program that has it open, or choose another place with -o",
    };

    let message = format!("cannot write {}: {cause}", path.display());
    Diagnostic::error(Code::UnwritableOutput, message).hint(hint)
}
