//! The layout that the preview shows. It is built again whenever one of its files changes, and
//! whenever the user tries out a change in the browser.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde::Serialize;

use crate::app::download::{PATIENCE, renew_data};
use crate::app::watch::wait_for_change_unless;
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::design::layout::LoadOptions;
use crate::engine::jobs::edit::Changes;
use crate::engine::jobs::preview::{Scene, SceneDescription};
use crate::engine::origin::Origin;
use crate::engine::output::store::store_edit;
use crate::input::disk::DiskWorld;
use crate::model::raster::Renderer;

/// How long a request waits for a new build. It is well within what browsers wait for an answer.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// What the server's threads share.
pub(super) struct Session {
    origin: Origin,
    options: LoadOptions,
    /// The renderer outlives each scene, so that unchanged images are not decoded again.
    pub renderer: Renderer,
    /// What the user has changed in the browser and not yet saved. Each build holds this lock, so
    /// that scenes appear in the order of the changes.
    changes: Mutex<Changes>,
    state: Mutex<SessionState>,
    /// Wakes the requests that wait for a new build.
    state_changed: Condvar,
}

/// What came of the latest build.
#[derive(Clone)]
pub(super) struct SessionState {
    /// The number of builds so far.
    version: u64,
    /// The last scene that could be built. It stays on show while there is an error.
    scene: Option<Arc<Scene>>,
    /// Why the latest build failed, if it did.
    error: Option<Error>,
    /// The world that the build read from, which knows the files to watch.
    world: Arc<DiskWorld>,
}

/// A [`SessionState`] as it is sent to the browser.
#[derive(Serialize)]
pub(super) struct StateJson<'a> {
    version: u64,
    /// The name of the layout's file, without its folder.
    file: Option<Cow<'a, str>>,
    can_save: bool,
    error: Option<String>,
    scene: Option<&'a SceneDescription>,
}

impl Session {
    /// Builds the first scene, and starts a thread that builds again whenever a file changes.
    pub fn start(origin: Origin, options: LoadOptions) -> Arc<Session> {
        let state = SessionState {
            version: 0,
            scene: None,
            error: None,
            world: origin.world.clone(),
        };
        let session = Arc::new(Session {
            origin,
            options,
            renderer: Renderer::default(),
            changes: Mutex::default(),
            state: Mutex::new(state),
            state_changed: Condvar::new(),
        });
        session.rebuild(&lock(&session.changes));

        let for_watcher = session.clone();
        thread::spawn(move || for_watcher.rebuild_on_file_changes());
        session
    }

    /// Shows the layout with `changes`, which replace any that were tried out before.
    pub fn try_out(&self, changes: Changes) {
        let mut current = lock(&self.changes);
        *current = changes;
        self.rebuild(&current);
    }

    /// Writes `changes` into the layout's file. The file is read again first, so that whatever was
    /// saved from an editor in the meantime is kept.
    pub fn save(&self, changes: &Changes) -> Result<(), Error> {
        let mut current = lock(&self.changes);

        let file = changes.edited_file(&self.origin.afresh(), &self.options)?;
        store_edit(&file)?;

        *current = Changes::default();
        self.rebuild(&current);
        Ok(())
    }

    /// Renews the data files from their sources, and says what has changed.
    pub fn pull(&self) -> Result<Vec<String>, Error> {
        let options = LoadOptions {
            only: Vec::new(),
            ..self.options.clone()
        };
        Ok(renew_data(&self.origin.afresh(), &options, PATIENCE)?.lines())
    }

    /// The last scene that could be built, or else the reason that there is none.
    pub fn scene(&self) -> Result<Arc<Scene>, Error> {
        let state = lock(&self.state);

        match (&state.scene, &state.error) {
            (Some(scene), _) => Ok(scene.clone()),
            (None, Some(error)) => Err(error.clone()),
            (None, None) => Err(nothing_to_show().into()),
        }
    }

    /// Gives the state once its version differs from `seen`, or after [`LONGEST_WAIT`].
    pub fn state_after(&self, seen: u64) -> SessionState {
        let state = lock(&self.state);
        let (state, _timeout) = self
            .state_changed
            .wait_timeout_while(state, LONGEST_WAIT, |state| state.version == seen)
            .unwrap_or_else(PoisonError::into_inner);
        state.clone()
    }

    pub fn describe<'a>(&'a self, state: &'a SessionState) -> StateJson<'a> {
        StateJson {
            version: state.version,
            file: self.origin.path.file_name().map(OsStr::to_string_lossy),
            can_save: !self.origin.is_built_in(),
            error: state.error.as_ref().map(Error::to_string),
            scene: state.scene.as_ref().map(|scene| &scene.description),
        }
    }

    /// Runs for as long as the process does.
    fn rebuild_on_file_changes(&self) {
        loop {
            // The browser may cause a build during the wait. That build may read other files, so
            // the wait is then given up, and starts again with the new build's world.
            let world = lock(&self.state).world.clone();
            let is_superseded = || !Arc::ptr_eq(&world, &lock(&self.state).world);

            wait_for_change_unless(&world, is_superseded);
            if !is_superseded() {
                self.rebuild(&lock(&self.changes));
            }
        }
    }

    /// Builds a scene from the files as they are now, with `changes`, and announces the result.
    fn rebuild(&self, changes: &Changes) {
        let origin = self.origin.afresh();
        let layout = changes.try_out(&origin, &self.options);
        let scene = layout.and_then(|layout| Scene::new(&layout));

        let mut state = lock(&self.state);
        state.version += 1;
        state.world = origin.world;
        match scene {
            Ok(scene) => {
                state.scene = Some(Arc::new(scene));
                state.error = None;
            }
            Err(error) => state.error = Some(error),
        }

        self.state_changed.notify_all();
    }
}

/// Locks `mutex`, even if a thread that held it has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn nothing_to_show() -> Diagnostic {
    Diagnostic::error(Code::EmptyLayout, "there is nothing to show")
}
