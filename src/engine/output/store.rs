//! Putting named bytes on the disk. No job does that itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{EditedFile, FileContents, FileSet, NamedPicture, RenewedFile, StarterFile};
use crate::base::diagnostics::{Code, Diagnostic, Result, listed};
use crate::base::{limits, parallel};
use crate::design::layout::{Layout, protect_left_out_art};
use crate::engine::save::{OutputName, Outputs, Saved, Series};
use crate::export::Progress;
use crate::input::disk;
use crate::model::raster::Renderer;

/// Writes all of `files` or none.
pub(crate) fn store(files: FileSet, progress: &Progress) -> Result<Saved> {
    let mut outputs = Outputs::new(&files.world.inputs());

    let full_folder = match files.folder {
        Some(folder) => outputs.claim_folder(&folder.name, folder.claim)?,
        None => PathBuf::new(),
    };

    add_pictures(
        &mut outputs,
        &files.pictures,
        files.pictures_at_once,
        progress,
    )?;

    for file in files.others {
        match file.contents {
            FileContents::Text(make) => outputs.add(&file.name, make(&full_folder).as_bytes())?,
            FileContents::Streamed(write) => {
                outputs.add_with(&file.name, |out| write(progress, out))?
            }
        }
    }

    let mut saved = outputs.commit()?;
    saved.left_over = left_over(&files.series, &saved.written);
    Ok(saved)
}

/// The files of any of `series` that are not among the `written` ones.
fn left_over(series: &[Series], written: &[PathBuf]) -> Vec<PathBuf> {
    let mut files: BTreeSet<PathBuf> = series.iter().flat_map(Series::files).collect();
    for path in written {
        files.remove(path);
    }
    files.into_iter().collect()
}

fn add_pictures(
    outputs: &mut Outputs,
    pictures: &[NamedPicture],
    batch_size: usize,
    progress: &Progress,
) -> Result<()> {
    // The pictures share a renderer, so that an image that many show is decoded once.
    let renderer = Renderer::default();

    for (index, batch) in pictures.chunks(batch_size).enumerate() {
        progress(index * batch_size, pictures.len());

        let encoded = parallel::map(batch, |picture| (picture.encode)(&renderer));
        for (picture, bytes) in batch.iter().zip(encoded) {
            outputs.add(&picture.name, &bytes?)?;
        }
    }

    Ok(())
}

/// Like [`store`], for `files` that are built from `layout`. The art of the components that it
/// leaves out counts among the inputs.
pub(crate) fn store_build(layout: &Layout, files: FileSet, progress: &Progress) -> Result<Saved> {
    protect_left_out_art(layout, &files.paths_at_risk());
    store(files, progress)
}

/// Copies `files` into the current folder, unless that would overwrite any. Gives those written.
pub(crate) fn store_starter(files: &[StarterFile]) -> Result<Vec<PathBuf>> {
    let (present, missing): (Vec<&StarterFile>, Vec<&StarterFile>) =
        files.iter().partition(|file| is_present(file));

    let in_the_way: Vec<&str> = present
        .iter()
        .filter(|file| !can_be_shared(file))
        .map(|file| file.name.as_str())
        .collect();
    if !in_the_way.is_empty() {
        return Err(would_overwrite(&in_the_way));
    }

    let mut outputs = Outputs::new(&[]);
    for file in missing {
        let path = Path::new(&file.name);

        // If the folder cannot be made, writing the file says why.
        _ = fs::create_dir_all(disk::folder_of(path));
        outputs.add(&OutputName::given(path), file.bytes)?;
    }
    Ok(outputs.commit()?.written)
}

/// Whether anything has the file's name, even a broken link.
fn is_present(file: &StarterFile) -> bool {
    Path::new(&file.name).symlink_metadata().is_ok()
}

/// Art that another starter layout has put there already is no obstacle.
fn can_be_shared(file: &StarterFile) -> bool {
    !file.name.ends_with(".toml") && fs::read(&file.name).is_ok_and(|bytes| bytes == file.bytes)
}

/// Replaces all of these `files`, unless any has changed since it was read.
pub(crate) fn store_edits(files: &[EditedFile]) -> Result<()> {
    let mut outputs = Outputs::new(&[]);
    for file in files {
        outputs.add(&OutputName::given(&file.path), &file.edited)?;
    }

    // This is checked last, to leave an editor the least time to save in between.
    for file in files {
        if disk::read(&file.path, &limits::DATA_BYTES)? != file.original {
            return Err(edited_meanwhile(&file.path));
        }
    }

    outputs.commit()?;
    Ok(())
}

/// Replaces all of these data `files`, or none.
pub(crate) fn store_data(files: &[RenewedFile]) -> Result<()> {
    let mut outputs = Outputs::new(&[]);
    for file in files {
        // If the folder cannot be made, writing the file says why.
        _ = fs::create_dir_all(disk::folder_of(&file.path));
        outputs.add(&OutputName::given(&file.path), &file.bytes)?;
    }
    outputs.commit()?;
    Ok(())
}

fn would_overwrite(names: &[&str]) -> Diagnostic {
    let message = format!("this would overwrite {}", listed(names, "and"));
    Diagnostic::error(Code::AlreadyThere, message).hint("run it in an empty folder")
}

fn edited_meanwhile(path: &Path) -> Diagnostic {
    let path = path.display();
    let message = format!("{path} was changed meanwhile, and is left as it is");
    Diagnostic::error(Code::EditedMeanwhile, message).hint("try again")
}
