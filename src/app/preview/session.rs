//! The layout that is being shown, kept up with its files and with the page's changes.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use super::changes::Changes;
use super::scene::Scene;
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::engine::layout::{Editor, Layout, Options, Origin};
use crate::input::disk::DiskWorld;
use crate::model::raster::Renderer;

/// Well within what browsers wait for an answer.
const PATIENCE: Duration = Duration::from_secs(20);

pub(super) struct Session {
    origin: Origin,
    options: Options,
    /// Outlives each scene, so that unchanged images are not decoded again.
    pub renderer: Renderer,
    /// Held while a scene is built, so that they appear in order.
    changes: Mutex<Changes>,
    state: Mutex<State>,
    news: Condvar,
}

struct State {
    version: u64,
    /// The last that could be built.
    scene: Option<Arc<Scene>>,
    error: Option<Error>,
    files: Arc<DiskWorld>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    pub fn start(origin: Origin, options: Options) -> Arc<Session> {
        let state = Mutex::new(State {
            version: 0,
            scene: None,
            error: None,
            files: origin.files.clone(),
        });
        let session = Arc::new(Session {
            origin,
            options,
            renderer: Renderer::default(),
            changes: Mutex::default(),
            state,
            news: Condvar::new(),
        });
        session.rebuild(&lock(&session.changes));
        let watcher = session.clone();
        std::thread::spawn(move || {
            loop {
                let files = lock(&watcher.state).files.clone();
                let is_replaced = || !Arc::ptr_eq(&files, &lock(&watcher.state).files);
                crate::app::watch::wait_for_change(&files, is_replaced);
                if !is_replaced() {
                    watcher.rebuild(&lock(&watcher.changes));
                }
            }
        });
        session
    }

    /// The file as it is now, with `changes` made in it.
    fn edited(&self, origin: Origin, changes: &Changes) -> Result<(Editor, Layout), Error> {
        // The plain file first, as its own mistakes have the better messages.
        let (plain, mut editor) = (origin.load(&self.options)?, Editor::open(origin)?);
        changes.apply(&mut editor, &plain)?;
        let layout = editor.load(&self.options)?;
        Ok((editor, layout))
    }

    fn rebuild(&self, changes: &Changes) {
        let origin = self.origin.afresh();
        let layout = if changes.is_empty() {
            origin.load(&self.options)
        } else {
            self.edited(origin.clone(), changes)
                .map(|(_, layout)| layout)
        };
        let scene = layout.and_then(Scene::new);
        let mut state = lock(&self.state);
        (state.version, state.files, state.error) = (
            state.version + 1,
            origin.files,
            scene.as_ref().err().cloned(),
        );
        state.scene = scene.ok().map(Arc::new).or(state.scene.take());
        self.news.notify_all();
    }

    pub fn try_out(&self, changes: Changes) {
        let mut current = lock(&self.changes);
        *current = changes;
        self.rebuild(&current);
    }

    /// Makes the changes in the file as it is now, so that an edit made meanwhile stays.
    pub fn save(&self, changes: &Changes) -> Result<(), Error> {
        let mut current = lock(&self.changes);
        let (editor, layout) = self.edited(self.origin.afresh(), changes)?;
        layout.build()?;
        editor.save()?;
        *current = Changes::default();
        self.rebuild(&current);
        Ok(())
    }

    pub fn scene(&self) -> Result<Arc<Scene>, Error> {
        let state = lock(&self.state);
        state.scene.clone().ok_or_else(|| {
            state.error.clone().unwrap_or_else(|| {
                Diagnostic::error(Code::EmptyLayout, "there is nothing to show").into()
            })
        })
    }

    /// Waits a while for a version other than `seen`.
    pub fn state_after(&self, seen: u64) -> Value {
        let waited = self
            .news
            .wait_timeout_while(lock(&self.state), PATIENCE, |state| state.version == seen);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        json!({
            "version": state.version,
            "file": self.origin.path.file_name().map(|name| name.to_string_lossy()),
            "can_save": !self.origin.files.is_built_in(),
            "error": state.error.as_ref().map(Error::to_string),
            "scene": state.scene.as_ref().map(|scene| &scene.description),
        })
    }
}
