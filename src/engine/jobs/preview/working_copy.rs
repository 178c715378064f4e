//! The changes that are made in the preview and not yet saved, and the way back through them.
//!
//! Every change is kept as a file's text before and after it. Undoing one merges it backward into
//! the text as it is now, so what was saved from an editor in the meantime stays.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::merge::{merge, with_reverted_changes};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::engine::output::files::EditedFile;
use crate::input::encoding::{decode_text, encode_like};
use crate::input::world::World;

/// So many steps can be undone.
const MOST_STEPS: usize = 200;

/// The files that differ from those on the disk. Cheap to clone.
#[derive(Clone, Default)]
pub(super) struct WorkingCopy {
    unsaved: BTreeMap<PathBuf, UnsavedFile>,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// What was last saved from here to each file that nothing else has written to since.
    last_saved: Vec<Revision>,
}

#[derive(Clone)]
struct UnsavedFile {
    on_disk: SavedFile,
    text: Arc<str>,
}

/// A file as it was last seen on the disk.
#[derive(Clone)]
struct SavedFile {
    bytes: Arc<[u8]>,
    text: Arc<str>,
}

/// What one press of Undo takes back.
#[derive(Clone)]
pub(crate) struct Step {
    /// Such as "paint 3 cells".
    pub name: Arc<str>,
    pub revisions: Vec<Revision>,
}

/// A change to one file.
#[derive(Clone)]
pub(crate) struct Revision {
    pub path: PathBuf,
    pub before: Arc<str>,
    pub after: Arc<str>,
}

impl SavedFile {
    fn read(path: &Path, disk: &dyn World) -> Result<SavedFile> {
        let bytes = disk.read_path(path, &limits::DATA_BYTES)?;
        Ok(SavedFile {
            text: decode_text(&bytes, &path.to_string_lossy())?.text.into(),
            bytes: (*bytes).into(),
        })
    }
}

/// The text of the file at `path`.
pub(super) fn read_text(path: &Path, world: &dyn World) -> Result<Arc<str>> {
    Ok(SavedFile::read(path, world)?.text)
}

impl Step {
    fn reversed(&self) -> Step {
        let mut step = self.clone();
        step.revisions.reverse();
        for revision in &mut step.revisions {
            std::mem::swap(&mut revision.before, &mut revision.after);
        }
        step
    }
}

impl WorkingCopy {
    pub fn unsaved_paths(&self) -> impl Iterator<Item = &Path> {
        self.unsaved.keys().map(PathBuf::as_path)
    }

    pub fn next_to_undo(&self) -> Option<&str> {
        self.done.last().map(|step| &*step.name)
    }

    pub fn next_to_redo(&self) -> Option<&str> {
        self.undone.last().map(|step| &*step.name)
    }

    /// Each changed file, in its own encoding and with its own line ends.
    pub fn edited_files(&self) -> Vec<EditedFile> {
        let edited = |(path, file): (&PathBuf, &UnsavedFile)| EditedFile {
            path: path.clone(),
            original: file.on_disk.bytes.to_vec(),
            edited: encode_like(&file.on_disk.bytes, &file.text),
        };
        self.unsaved.iter().map(edited).collect()
    }

    /// Notes that the [`edited_files`](Self::edited_files) have been written.
    pub fn mark_saved(&mut self) {
        for (path, file) in std::mem::take(&mut self.unsaved) {
            let earlier = self.last_saved.iter().position(|saved| saved.path == path);
            let before = match earlier {
                Some(position) => self.last_saved.remove(position).before,
                None => file.on_disk.text,
            };
            let after = file.text;
            self.last_saved.push(Revision {
                path,
                before,
                after,
            });
        }
    }

    /// Tells whether a file has lost changes that were saved from here, as when an editor saves
    /// what it had read before. That then is a step called `name`, which can be undone.
    pub fn find_reverts(&mut self, name: &str, disk: &dyn World) -> bool {
        let mut revisions = Vec::new();
        self.last_saved.retain(|saved| {
            let now = read_text(&saved.path, disk).ok();
            let Some(now) = now.filter(|now| *now != saved.after) else {
                return true;
            };

            let restored = with_reverted_changes(&saved.before, &saved.after, &now);
            revisions.extend(restored.map(|restored| Revision {
                path: saved.path.clone(),
                before: restored.into(),
                after: now,
            }));
            false
        });

        let has_reverts = !revisions.is_empty();
        self.remember(Step {
            name: name.into(),
            revisions,
        });
        has_reverts
    }

    pub fn take(&mut self, step: Step, disk: &dyn World) -> Result<()> {
        self.apply(&step, disk)?;
        self.remember(step);
        Ok(())
    }

    /// Takes a `step` that is undone together with the one before it.
    pub fn extend_last(&mut self, step: Step, disk: &dyn World) -> Result<()> {
        self.apply(&step, disk)?;
        if let Some(last) = self.done.last_mut() {
            last.revisions.extend(step.revisions);
        }
        Ok(())
    }

    /// Lets a `step` that has been taken be undone.
    pub fn remember(&mut self, mut step: Step) {
        step.revisions
            .retain(|revision| revision.before != revision.after);
        if step.revisions.is_empty() {
            return;
        }
        if self.done.len() == MOST_STEPS {
            self.done.remove(0);
        }
        self.done.push(step);
        self.undone.clear();
    }

    /// A step that cannot be undone is forgotten, so that it does not bar those before it.
    pub fn undo(&mut self, disk: &dyn World) -> Result<()> {
        if let Some(step) = self.done.pop() {
            self.apply(&step.reversed(), disk)?;
            self.undone.push(step);
        }
        Ok(())
    }

    pub fn redo(&mut self, disk: &dyn World) -> Result<()> {
        if let Some(step) = self.undone.pop() {
            self.apply(&step, disk)?;
            self.done.push(step);
        }
        Ok(())
    }

    /// Goes back to the files on the disk, in a step called `name`.
    pub fn discard(&mut self, name: &str) {
        let unsaved = std::mem::take(&mut self.unsaved);
        let revisions = unsaved.into_iter().map(|(path, file)| Revision {
            path,
            before: file.text,
            after: file.on_disk.text,
        });
        self.remember(Step {
            name: name.into(),
            revisions: revisions.collect(),
        });
    }

    /// Takes in what has been saved to the changed files since they were last seen. Where both
    /// changed a line, the file wins, in a step called `name` that can be undone.
    pub fn catch_up(&mut self, name: &str, disk: &dyn World) -> CaughtUp {
        let mut outcome = CaughtUp::NothingNew;
        let mut revisions = Vec::new();

        for (path, file) in &mut self.unsaved {
            // An editor may take a file away for a moment as it saves. Saving here checks it again.
            let Ok(on_disk) = SavedFile::read(path, disk) else {
                continue;
            };
            if on_disk.text != file.on_disk.text {
                let merged = merge(&file.on_disk.text, &on_disk.text, &file.text);
                let text: Arc<str> = merged.text.into();
                if merged.has_conflict {
                    revisions.push(Revision {
                        path: path.clone(),
                        before: merge(&file.on_disk.text, &file.text, &on_disk.text)
                            .text
                            .into(),
                        after: text.clone(),
                    });
                }
                file.text = text;
                outcome = CaughtUp::Merged;
            }
            file.on_disk = on_disk;
        }
        self.unsaved
            .retain(|_, file| file.text != file.on_disk.text);

        if revisions.is_empty() {
            return outcome;
        }
        self.remember(Step {
            name: name.into(),
            revisions,
        });
        CaughtUp::WithConflict
    }

    /// Changes all the files of `step`, or none.
    fn apply(&mut self, step: &Step, disk: &dyn World) -> Result<()> {
        let mut unsaved = self.unsaved.clone();
        for Revision {
            path,
            before,
            after,
        } in &step.revisions
        {
            let (on_disk, now) = match unsaved.remove(path) {
                Some(file) => (file.on_disk, file.text),
                None => {
                    let on_disk = SavedFile::read(path, disk)?;
                    (on_disk.clone(), on_disk.text)
                }
            };

            let merged = merge(before, &now, after);
            if merged.has_conflict {
                return Err(changed_there_since(path, &step.name));
            }
            let text: Arc<str> = merged.text.into();
            if text != on_disk.text {
                unsaved.insert(path.clone(), UnsavedFile { on_disk, text });
            }
        }
        self.unsaved = unsaved;
        Ok(())
    }
}

/// What had been saved to the files that have unsaved changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CaughtUp {
    NothingNew,
    Merged,
    WithConflict,
}

fn changed_there_since(path: &Path, step: &str) -> Diagnostic {
    let message = format!(
        "{} has a newer edit in the lines of \"{step}\", which stays",
        path.display()
    );
    Diagnostic::error(Code::EditedMeanwhile, message).hint("make the change again if you want it")
}
