//! Finding the pictures in a folder, or those that a pattern matches.

use std::path::Path;

use alphanumeric_sort::compare_str;
use unicode_normalization::UnicodeNormalization;
use wildmatch::WildMatch;

use super::decision::in_brief;
use super::file_name::side_named;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::input::world::World;

const PICTURE_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "jfif", "svg", "svgz", "pdf"];
/// Pictures that cannot be used, and may well be cards.
const FOREIGN_ENDINGS: [&str; 8] = ["webp", "gif", "tif", "tiff", "bmp", "heic", "avif", "psd"];

/// What is in the place that `files` names. Paths are as a layout would write them.
pub(super) struct Found {
    /// In natural order: 2 before 10.
    pub pictures: Vec<String>,
    pub others: Vec<String>,
    pub is_folder: bool,
}

impl Found {
    pub fn at(written: &str, world: &dyn World) -> Result<Found> {
        let path = written.trim().replace('\\', "/");
        let is_folder = !has_wildcards(&path) && !is_picture(&path);
        let mut paths = if is_folder {
            in_folder(&path, world)?
        } else {
            matching(&path, world)?
        };
        paths.sort_by(|a, b| compare_str(sort_key(a), sort_key(b)).then_with(|| a.cmp(b)));

        // A PDF among pictures is more likely the rules, or the sheets that were made of them.
        let has_bitmaps = paths
            .iter()
            .any(|path| is_picture(path) && ending_of(path) != "pdf");
        let is_stray_pdf = |path: &str| {
            is_folder && ending_of(path) == "pdf" && (has_bitmaps || path.ends_with("-cards.pdf"))
        };
        let (pictures, others) = paths
            .into_iter()
            .partition(|path| is_picture(path) && !is_stray_pdf(path));
        let found = Found {
            pictures,
            others,
            is_folder,
        };
        if found.pictures.is_empty() {
            return Err(found.no_pictures(written));
        }
        Ok(found)
    }

    /// A warning if a picture in a foreign format has no twin that can be used.
    pub fn foreign_pictures(&self) -> Option<Diagnostic> {
        let has_twin = |path: &str| {
            self.pictures
                .iter()
                .any(|picture| stem_of(picture) == stem_of(path))
        };
        let foreign: Vec<&String> = self
            .others
            .iter()
            .filter(|path| FOREIGN_ENDINGS.contains(&&*ending_of(path)) && !has_twin(path))
            .collect();
        let message = format!(
            "a format that cannot be used leaves out {}",
            in_brief(&foreign)
        );
        (!foreign.is_empty()).then(|| {
            Diagnostic::warning(Code::PassedOver, message)
                .hint("export each card as PNG, JPEG, SVG or PDF, or move the file away")
        })
    }

    fn no_pictures(&self, written: &str) -> Diagnostic {
        let message = if self.is_folder {
            format!("there are no pictures in {written}")
        } else {
            format!("no picture matches {written}")
        };
        let error = Diagnostic::error(Code::MissingFile, message).hint(
            "name a folder of PNG, JPEG, SVG or PDF files, or a pattern such as \"art/*.png\"",
        );
        if self.others.is_empty() {
            error
        } else {
            error.note(format!("there is only {}", in_brief(&self.others)))
        }
    }
}

pub(super) fn stem_of(path: &str) -> &str {
    Path::new(path)
        .file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or(path)
}

fn ending_of(path: &str) -> String {
    Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn is_picture(path: &str) -> bool {
    PICTURE_ENDINGS.contains(&&*ending_of(path))
}

fn has_wildcards(path: &str) -> bool {
    path.contains(['*', '?'])
}

/// Without its ending, `imp` comes before `imp 2`.
fn sort_key(path: &str) -> String {
    Path::new(path)
        .with_extension("")
        .to_string_lossy()
        .to_lowercase()
}

fn joined(folder: &str, name: &str) -> String {
    match folder {
        "" | "." => name.to_owned(),
        _ => format!("{}/{name}", folder.trim_end_matches('/')),
    }
}

/// What is in `folder`, with the files in its folders `fronts` and `backs`.
fn in_folder(folder: &str, world: &dyn World) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in world.list(folder)? {
        let path = joined(folder, &entry.name);
        if !entry.is_folder {
            paths.push(path);
        } else if side_named(&entry.name).is_some() {
            paths.extend(
                world
                    .list(&path)?
                    .iter()
                    .map(|inner| joined(&path, &inner.name)),
            );
        } else {
            paths.push(path + "/");
        }
    }
    Ok(paths)
}

/// The files that `pattern` matches. `*` and `?` stay within one name, and letter case does not count.
fn matching(pattern: &str, world: &dyn World) -> Result<Vec<String>> {
    let fixed_length = pattern.find(['*', '?']).unwrap_or(pattern.len());
    let (start, rest) = pattern.split_at(
        pattern[..fixed_length]
            .rfind('/')
            .map_or(0, |slash| slash + 1),
    );
    let steps: Vec<&str> = rest.split('/').collect();
    if steps.contains(&"**") {
        return Err(
            Diagnostic::error(Code::BadData, "** is not understood in a pattern")
                .hint("write a * for each level of folders, as in \"art/*/*.png\""),
        );
    }

    let mut paths = vec![start.to_owned()];
    for (index, step) in steps.iter().enumerate() {
        let wants_folders = index + 1 < steps.len();
        let step = WildMatch::new_case_insensitive(&step.nfc().collect::<String>());
        let mut deeper = Vec::new();
        for folder in &paths {
            let entries = world.list(folder)?.into_iter();
            let found = entries.filter(|entry| {
                entry.is_folder == wants_folders
                    && step.matches(&entry.name.nfc().collect::<String>())
            });
            deeper.extend(found.map(|entry| joined(folder, &entry.name)));
            limits::CARDS.check(deeper.len(), pattern)?;
        }
        paths = deeper;
    }
    Ok(paths)
}
