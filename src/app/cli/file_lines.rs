//! The lines of a summary about files that were read, kept or removed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::text::files_in_brief;
use crate::design::layout::Layout;
use crate::engine::save::Saved;
use crate::input::disk::folder_of;

/// Of more files than this that have one ending and stand in one folder, only the number is given.
const MOST_NAMED_ALIKE: usize = 5;

/// Lists the files that have been read from outside the layout's folder, if there are any.
pub(super) fn outside_lines(layout: &Layout) -> Vec<String> {
    let files = layout.outside_files();
    if files.is_empty() {
        return Vec::new();
    }

    // One table of data must not get lost among a hundred pictures.
    let mut by_pattern: BTreeMap<PathBuf, Vec<&Path>> = BTreeMap::new();
    for file in &files {
        let ending = file.extension().unwrap_or_default();
        let pattern = folder_of(file).join("*").with_extension(ending);
        by_pattern.entry(pattern).or_default().push(file);
    }

    let mut lines = vec!["Read from outside the layout's folder:".to_owned()];
    for (pattern, alike) in by_pattern {
        if alike.len() > MOST_NAMED_ALIKE {
            lines.push(format!("{} ({} files)", list_item(&pattern), alike.len()));
        } else {
            lines.extend(alike.into_iter().map(list_item));
        }
    }
    lines
}

fn list_item(path: &Path) -> String {
    // Control characters in a stranger's names must not steer the terminal.
    format!("  {}", path.display()).replace(char::is_control, " ")
}

/// Says what has become of the files that were there before the run.
pub(super) fn earlier_file_lines(saved: &Saved) -> Vec<String> {
    let mut lines = Vec::new();

    if !saved.removed.is_empty() {
        let removed = files_in_brief(&saved.removed);
        lines.push(format!("Removed what is no longer needed: {removed}."));
    }

    for kept in &saved.kept {
        lines.push(format!(
            "This replaces the earlier {}, which is kept as {}.",
            kept.earlier_path.display(),
            kept.path.display()
        ));
    }

    if !saved.left_over.is_empty() {
        let left_over = files_in_brief(&saved.left_over);
        lines.push(format!(
            "Not part of this build, though named like it: {left_over}."
        ));
    }

    lines
}
