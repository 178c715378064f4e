//! The list, in a folder of outputs, of the files that are ours to replace or remove.
//!
//! Each line has a file's name; its owner, which is the layout that it was built from; and the
//! component that it shows, which is blank if there are several. Tabs stand between them. The lines
//! of version 0.1.0 end after the owner.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::names::FileNames;
use super::output_name::OutputName;
use crate::base::diagnostics::{Code, Diagnostic, Result};

/// The name of the list itself.
pub(super) const MANIFEST_NAME: &str = ".punchboard-files";

/// Which of the listed files a run is responsible for.
#[derive(Clone)]
pub(crate) struct Claim {
    /// The name of the layout that the run is for. Other layouts' files are left alone.
    pub owner: String,
    /// The components that the run builds.
    pub chosen: Vec<Arc<str>>,
    /// The components whose files are not this run's business.
    pub left_out: Vec<Arc<str>>,
}

impl Claim {
    fn owns(&self, entry: &Entry) -> bool {
        entry.owner == as_field(&self.owner)
    }

    /// Whether a file of the owner's shows a component that is left out.
    fn spares(&self, entry: &Entry) -> bool {
        match entry.component {
            Some(component) => self.left_out.iter().any(|name| as_field(name) == component),
            // The name "cards-promo-001.png" starts with "cards" too, so the longer name decides.
            None => {
                let left_out_stem = longest_stem(entry.name, &self.left_out);
                left_out_stem > longest_stem(entry.name, &self.chosen)
            }
        }
    }
}

/// What a run makes of a folder's manifest.
#[derive(Default)]
pub(super) struct ManifestUpdate {
    /// The text of the new manifest.
    pub text: String,
    /// The files of an earlier run that this one is responsible for, and has not written again.
    pub outdated_names: Vec<String>,
    /// The names of the new files that no earlier run for the same layout has written.
    pub first_written_names: BTreeSet<String>,
    /// The names in the earlier manifest or the new one, and that of the manifest itself.
    pub our_names: BTreeSet<String>,
}

/// Updates the `earlier` text of a manifest for a run that has written `new_files`.
pub(super) fn update(
    earlier: &str,
    new_files: &[OutputName],
    claim: &Claim,
) -> Result<ManifestUpdate> {
    let mut update = ManifestUpdate::default();

    // Where letter case does not count, removing "Imp.png" would remove the new "imp.png".
    let mut by_lower_name = BTreeMap::new();
    for file in new_files {
        let name = name_of(file);
        update.text += &new_line(file, claim);
        by_lower_name.insert(name.to_lowercase(), file);
        update.first_written_names.insert(name);
    }

    for entry in entries(earlier).filter(|entry| is_bare_name(entry.name)) {
        let is_owned = claim.owns(&entry);
        let is_spared = is_owned && claim.spares(&entry);

        match by_lower_name.get(&entry.name.to_lowercase()) {
            Some(file) if is_spared && entry.component.is_some() => {
                return Err(name_of_left_out_file(file, &entry));
            }
            Some(file) if is_owned => _ = update.first_written_names.remove(&name_of(file)),
            // The name passes from another layout to this one.
            Some(_) => {}
            None if is_owned && !is_spared => update.outdated_names.push(entry.name.to_owned()),
            None => update.text += &format!("{}\n", entry.line),
        }
    }

    let listed = entries(&update.text).chain(entries(earlier));
    update.our_names = listed.map(|entry| entry.name.to_owned()).collect();
    update.our_names.insert(MANIFEST_NAME.to_owned());

    Ok(update)
}

/// One line of a manifest.
struct Entry<'a> {
    line: &'a str,
    name: &'a str,
    owner: &'a str,
    /// It is `None` in a line of version 0.1.0.
    component: Option<&'a str>,
}

fn entries(manifest: &str) -> impl Iterator<Item = Entry<'_>> {
    manifest.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        Some(Entry {
            line,
            name: fields.next()?,
            owner: fields.next()?,
            component: fields.next(),
        })
    })
}

fn new_line(file: &OutputName, claim: &Claim) -> String {
    let owner = as_field(&claim.owner);
    let component = as_field(file.component().unwrap_or_default());
    format!("{}\t{owner}\t{component}\n", name_of(file))
}

/// The name of `file` as the manifest has it.
pub(super) fn name_of(file: &OutputName) -> String {
    let name = file.path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// A tab or a line's end would break the list.
fn as_field(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Whether `name` is that of a file in the folder itself. A manifest may have been edited, and must
/// not lead to files elsewhere.
fn is_bare_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

/// The length of the longest of `components` that the file called `name` could be named after.
fn longest_stem(name: &str, components: &[Arc<str>]) -> Option<usize> {
    components
        .iter()
        .map(|component| FileNames::default().unique(component))
        .filter(|stem| has_stem(name, stem))
        .map(|stem| stem.len())
        .max()
}

/// Whether `name` starts with the whole of `stem`, as `deck.pdf` and `deck-2.png` do with `deck`.
fn has_stem(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.starts_with(['-', '.']))
}

fn name_of_left_out_file(file: &OutputName, entry: &Entry) -> Diagnostic {
    let message = format!(
        "{} would replace the file of \"{}\", which is left out",
        file.path.display(),
        entry.component.unwrap_or_default()
    );
    Diagnostic::error(Code::AlreadyThere, message)
        .hint("build the folder without --only, or give the components names that differ more")
}
