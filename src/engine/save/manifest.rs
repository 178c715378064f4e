//! The list, in a folder of outputs, of the files that are ours to replace or remove.
//!
//! Each line has a file's name, a tab, and its owner: the layout that it was built from.

use std::collections::BTreeSet;
use std::path::Path;

/// The name of the list itself.
pub(super) const MANIFEST_NAME: &str = ".punchboard-files";

/// Which of the listed files a run is responsible for.
pub(super) struct Claim {
    /// The layout that the run is for.
    owner: String,
    /// How the names begin of that layout's files which are not this run's business.
    spared_stems: Vec<String>,
}

impl Claim {
    pub fn new(owner: &str, spared_stems: &[String]) -> Claim {
        Claim {
            // A tab or a line's end would break the list.
            owner: owner.replace(char::is_control, " "),
            spared_stems: spared_stems.to_vec(),
        }
    }

    fn covers(&self, entry: &Entry) -> bool {
        let is_spared = self
            .spared_stems
            .iter()
            .any(|stem| has_stem(entry.name, stem));
        entry.owner == self.owner && !is_spared
    }
}

/// What a run makes of a folder's manifest.
pub(super) struct ManifestUpdate {
    /// The text of the new manifest.
    pub text: String,
    /// The files of an earlier run that this one is responsible for, and has not written again.
    pub outdated_names: Vec<String>,
    /// The names in the earlier manifest or the new one, and that of the manifest itself.
    pub our_names: BTreeSet<String>,
}

/// Updates the `earlier` text of a manifest for a run that has written the files with `new_names`.
pub(super) fn update(earlier: &str, new_names: &[String], claim: &Claim) -> ManifestUpdate {
    let mut text = String::new();
    for name in new_names {
        text += &line(name, &claim.owner);
    }

    // Where letter case does not count, removing "Imp.png" would remove the new "imp.png".
    let rewritten: BTreeSet<String> = new_names.iter().map(|name| name.to_lowercase()).collect();
    let mut outdated_names = Vec::new();

    for entry in entries(earlier) {
        if !is_bare_name(entry.name) || rewritten.contains(&entry.name.to_lowercase()) {
            continue;
        }

        if claim.covers(&entry) {
            outdated_names.push(entry.name.to_owned());
        } else {
            text += &line(entry.name, entry.owner);
        }
    }

    let listed = entries(&text).chain(entries(earlier));
    let mut our_names: BTreeSet<String> = listed.map(|entry| entry.name.to_owned()).collect();
    our_names.insert(MANIFEST_NAME.to_owned());

    ManifestUpdate {
        text,
        outdated_names,
        our_names,
    }
}

/// One line of a manifest.
struct Entry<'a> {
    name: &'a str,
    owner: &'a str,
}

fn entries(manifest: &str) -> impl Iterator<Item = Entry<'_>> {
    manifest
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(name, owner)| Entry { name, owner })
}

fn line(name: &str, owner: &str) -> String {
    format!("{name}\t{owner}\n")
}

/// Whether `name` is that of a file in the folder itself. A manifest may have been edited, and must
/// not lead to files elsewhere.
fn is_bare_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

/// Whether `name` starts with the whole of `stem`, as `deck.pdf` and `deck-2.png` do with `deck`.
fn has_stem(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.starts_with(['-', '.']))
}
