//! The one state of a preview, and every way in which it changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::change::{Answer, Edit, LostCells, Refusal};
use super::scene::Scene;
use super::state::{State, name_of};
use super::working_copy::{CaughtUp, Revision, Step, WorkingCopy, read_text};
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::origin::Origin;
use crate::engine::output::files::{EditedFile, RenewedFile};
use crate::input::encoding::decode_text;

const YIELD_STEP: &str = "take the file's newer edit";

const YIELD_NOTICE: &str = "The file was changed where you had an unsaved change, and the file's version is shown. \
                            Undo brings yours back.";
const REVERT_NOTICE: &str =
    "The file was saved without a change that you had saved from here. Undo brings that back.";

/// A layout with the changes that have been made to it.
pub(crate) struct Workbench {
    /// Gives the files as they are on the disk.
    origin: Origin,
    /// Those of the command line.
    options: LoadOptions,
    copy: WorkingCopy,
    state: State,
    /// The layout's text when the state was made.
    text: Option<Arc<str>>,
}

/// One reading of the layout.
struct Reading {
    origin: Origin,
    caught_up: CaughtUp,
    layout: Result<Layout, Error>,
}

impl Workbench {
    pub fn open(origin: &Origin, options: &LoadOptions) -> Workbench {
        let origin = Origin {
            path: origin.path.clone(),
            world: Arc::new(origin.world.afresh().keeping_files()),
        };
        let mut workbench = Workbench {
            options: LoadOptions {
                image_memory: Some(Arc::default()),
                ..options.clone()
            },
            copy: WorkingCopy::default(),
            state: State::empty(origin.clone()),
            text: None,
            origin,
        };
        workbench.reload();
        workbench
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Takes in whatever has been saved to the layout's files, and tells whether there was anything.
    pub fn refresh(&mut self) -> bool {
        let is_outdated = self.state.origin.world.is_outdated();
        if is_outdated {
            self.reload();
        }
        is_outdated
    }

    /// Makes an `edit` that was asked for after so many `outside_edits`, unless the layout could not
    /// be read with it. Gives the element that is to be selected.
    pub fn edit(
        &mut self,
        edit: &Edit,
        answer: Option<Answer>,
        outside_edits: u64,
    ) -> Result<Option<String>, Refusal> {
        self.refresh();
        if outside_edits != self.state.outside_edits {
            return Err(changed_just_now().into());
        }
        let scene = self.state.current_scene()?.clone();
        let change = edit.change(&scene, answer)?;

        let mut copy = self.copy.clone();
        copy.take(change.step, &self.origin.world.afresh())?;
        let mut reading = self.read(&mut copy);
        if let Err(error) = &reading.layout {
            let lost = self
                .lost_cells(error, &reading.origin)
                .ok_or_else(|| error.clone())?;
            if answer != Some(Answer::Drop) {
                return Err(Refusal::Question(lost.question()));
            }
            copy.extend_last(lost.step(), &self.origin.world.afresh())?;
            reading = self.read(&mut copy);
        }

        self.copy = copy;
        self.show_own_change(reading);
        Ok(change.selected)
    }

    pub fn undo(&mut self) -> Result<()> {
        self.change_copy(|copy, disk| copy.undo(&*disk.world))
    }

    pub fn redo(&mut self) -> Result<()> {
        self.change_copy(|copy, disk| copy.redo(&*disk.world))
    }

    pub fn discard(&mut self) -> Result<()> {
        self.change_copy(|copy, _| {
            copy.discard("discard the changes");
            Ok(())
        })
    }

    /// Mends a layout that cannot be read because it paints cells that are gone.
    pub fn drop_lost_cells(&mut self) -> Result<()> {
        self.refresh();
        let step = self
            .state
            .lost_cells
            .as_ref()
            .ok_or_else(changed_just_now)?
            .step();
        self.change_copy(|copy, disk| copy.take(step, &*disk.world))
    }

    pub fn dismiss_notice(&mut self) {
        self.state.notice = None;
    }

    /// Has `store` write the changed files, unless they would not then be what is shown.
    pub fn save(&mut self, store: impl FnOnce(&[EditedFile]) -> Result<()>) -> Result<(), Error> {
        self.origin.check_is_editable()?;
        if self.reload() == CaughtUp::WithConflict {
            return Err(changed_just_now().into());
        }
        let files = self.copy.edited_files();
        if files.is_empty() {
            return Ok(());
        }
        self.state.current_scene()?;
        self.check_without_flags()?;

        store(&files)?;
        self.copy.mark_saved();
        self.reload();
        self.state.is_saved = true;
        Ok(())
    }

    /// Has `store` replace these data `files`. For those that are text, that can be undone.
    pub fn renew(
        &mut self,
        files: &[RenewedFile],
        store: impl FnOnce(&[RenewedFile]) -> Result<()>,
    ) -> Result<()> {
        let disk = self.origin.world.afresh();
        let revision = |file: &RenewedFile| {
            Some(Revision {
                path: file.path.clone(),
                before: read_text(&file.path, &disk).ok()?,
                after: decode_text(&file.bytes, "").ok()?.text.into(),
            })
        };
        let step = Step {
            name: "pull the data".into(),
            revisions: files.iter().filter_map(revision).collect(),
        };

        store(files)?;
        self.copy.remember(step);
        self.reload();
        Ok(())
    }

    fn change_copy(
        &mut self,
        change: impl FnOnce(&mut WorkingCopy, &Origin) -> Result<()>,
    ) -> Result<()> {
        self.refresh();
        let mut copy = self.copy.clone();
        let outcome = change(&mut copy, &self.origin.afresh());
        let reading = self.read(&mut copy);

        self.copy = copy;
        self.show_own_change(reading);
        outcome
    }

    /// Reads all files again. Changes that no longer go with them are set aside.
    fn reload(&mut self) -> CaughtUp {
        let mut copy = self.copy.clone();
        if copy.find_reverts(YIELD_STEP, &self.origin.world.afresh()) {
            self.state.notice = Some(REVERT_NOTICE.to_owned());
        }

        let mut reading = self.read(&mut copy);
        if let Err(error) = &reading.layout
            && reading.caught_up == CaughtUp::Merged
            && self.lost_cells(error, &reading.origin).is_none()
            && self.origin.afresh().load(&self.shown_options()).is_ok()
        {
            copy.discard(YIELD_STEP);
            reading = Reading {
                caught_up: CaughtUp::WithConflict,
                ..self.read(&mut copy)
            };
        }

        let (caught_up, earlier_text) = (reading.caught_up, self.text.clone());
        self.copy = copy;
        self.show(reading);
        if self.text != earlier_text {
            self.state.outside_edits += 1;
            self.state.is_saved = false;
        }
        caught_up
    }

    /// The files are first read through the new world, so that it notices any later change to them.
    fn read(&self, copy: &mut WorkingCopy) -> Reading {
        let world = self.origin.world.afresh();
        let caught_up = copy.catch_up(YIELD_STEP, &world);
        let files = copy.edited_files().into_iter();
        let unsaved: BTreeMap<_, _> = files.map(|file| (file.path, file.edited)).collect();

        let origin = Origin {
            path: self.origin.path.clone(),
            world: Arc::new(world.with_unsaved(unsaved)),
        };
        Reading {
            layout: origin.load(&self.shown_options()),
            origin,
            caught_up,
        }
    }

    /// The view is of the game at home, whichever shop the layout names.
    fn shown_options(&self) -> LoadOptions {
        let mut options = LoadOptions {
            marks_errors: true,
            ..self.options.clone()
        };
        options.build_for("home");
        options
    }

    fn show_own_change(&mut self, reading: Reading) {
        self.state.notice = None;
        self.state.is_saved = false;
        self.show(reading);
    }

    fn show(
        &mut self,
        Reading {
            origin,
            caught_up,
            layout,
        }: Reading,
    ) {
        let lost_cells = layout
            .as_ref()
            .err()
            .and_then(|error| self.lost_cells(error, &origin));
        let state = &mut self.state;
        state.lost_cells = lost_cells.map(Arc::new);
        state.failure = layout.as_ref().err().cloned();
        self.text = match layout {
            Ok(layout) => {
                let scene = Arc::new(Scene::new(origin.clone(), self.options.clone(), layout));
                Some(state.scene.insert(scene).text().into())
            }
            Err(_) => read_text(&origin.path, &*origin.world).ok(),
        };

        if caught_up == CaughtUp::WithConflict {
            state.notice = Some(YIELD_NOTICE.to_owned());
        }
        state.origin = origin;
        state.unsaved = self.copy.unsaved_paths().map(name_of).collect();
        state.next_to_undo = self.copy.next_to_undo().map(str::to_owned);
        state.next_to_redo = self.copy.next_to_redo().map(str::to_owned);
    }

    fn lost_cells(&self, error: &Error, origin: &Origin) -> Option<LostCells> {
        let earlier = self.state.scene.as_ref().map(|scene| &scene.layout);
        LostCells::find(error, origin, &self.shown_options(), earlier)
    }

    /// A file that can be read without this run's flags must stay so.
    fn check_without_flags(&self) -> Result<(), Error> {
        let plain = LoadOptions::default();
        if !self.options.changes_values() || self.origin.afresh().load(&plain).is_err() {
            return Ok(());
        }
        let outcome = self.state.origin.afresh().load(&plain).map(drop);
        outcome.map_err(|error| {
            let error = error.note(
                "this is without the flags that the preview was started with, so nothing is saved",
            );
            error.hint("write what those flags change into the layout first")
        })
    }
}

fn changed_just_now() -> Diagnostic {
    let message = "the layout's file was changed just now, so this was not done";
    Diagnostic::error(Code::EditedMeanwhile, message).hint("look at it as it is now, and try again")
}
