//! The workbench that all pages share, and telling them of each change to it.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use axum::body::Bytes;
use serde::Serialize;
use tokio::sync::watch;

use crate::app::download::{PATIENCE, fetch_data};
use crate::app::watch::wait_for_change_unless;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::parallel::lock;
use crate::design::layout::LoadOptions;
use crate::engine::jobs::preview::show::Status;
use crate::engine::jobs::preview::{Scene, State, Workbench};
use crate::engine::origin::Origin;
use crate::engine::output::store::store_data;
use crate::model::raster::Renderer;

/// How long a request waits for a new state. It is well within what browsers wait for an answer.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// What the server's threads share.
pub(super) struct Session {
    /// Tells this run from another on the same port, which may show another layout.
    id: String,
    options: LoadOptions,
    /// Whoever holds this makes the next state, so that states appear in the order of the changes.
    workbench: Mutex<Workbench>,
    latest: watch::Sender<Arc<Announcement>>,
    /// The renderer outlives each scene, so that unchanged images are not decoded again.
    pub renderer: Renderer,
    /// The file that was last made for downloading.
    pub prepared: Mutex<Option<PreparedFile>>,
}

/// A state, as it is told to the pages.
#[derive(Serialize)]
pub(super) struct Announcement {
    session: String,
    /// The number of states so far.
    version: u64,
    outside_edits: u64,
    #[serde(flatten)]
    status: Status,
    #[serde(skip)]
    state: State,
}

#[derive(Clone)]
pub(super) struct PreparedFile {
    pub name: String,
    pub bytes: Bytes,
}

impl Announcement {
    fn new(session: &str, version: u64, state: &State) -> Arc<Announcement> {
        Arc::new(Announcement {
            session: session.to_owned(),
            version,
            outside_edits: state.outside_edits,
            status: Status::of(state),
            state: state.clone(),
        })
    }
}

impl Session {
    /// Builds the first scene, and starts a thread that builds again whenever a file changes.
    pub fn start(origin: &Origin, options: &LoadOptions) -> Arc<Session> {
        let id = format!("{:x}", RandomState::new().hash_one(()));
        let workbench = Workbench::open(origin, options);
        let session = Arc::new(Session {
            latest: watch::Sender::new(Announcement::new(&id, 1, workbench.state())),
            id,
            options: options.clone(),
            workbench: Mutex::new(workbench),
            renderer: Renderer::for_screen(),
            prepared: Mutex::default(),
        });

        let for_watcher = session.clone();
        thread::spawn(move || for_watcher.follow_files());
        session
    }

    pub fn latest(&self) -> Arc<Announcement> {
        self.latest.borrow().clone()
    }

    /// The state once it is another than that `version` of that `session`, or after a long wait.
    pub async fn state_after(&self, session: &str, version: u64) -> Arc<Announcement> {
        let mut states = self.latest.subscribe();
        let is_new =
            |latest: &Arc<Announcement>| latest.session != session || latest.version != version;
        _ = tokio::time::timeout(LONGEST_WAIT, states.wait_for(is_new)).await;
        self.latest()
    }

    /// The scene that is on show.
    pub fn scene(&self) -> Result<Arc<Scene>, Error> {
        self.latest().state.last_scene().cloned()
    }

    /// The scene of the files as they are this moment, unless the layout cannot be read.
    pub fn current_scene(&self) -> Result<Arc<Scene>, Error> {
        self.refresh();
        self.latest().state.current_scene().cloned()
    }

    /// Fails unless the page that asks shows this `session`.
    pub fn check_is(&self, session: &str) -> Result<()> {
        if session == self.id {
            return Ok(());
        }
        let message = "the preview has been started again, so this was not done";
        Err(Diagnostic::error(Code::EditedMeanwhile, message)
            .hint("look at the layout as it is now, and try again"))
    }

    /// Does `work` on the workbench, and tells the pages how things stand afterwards.
    pub fn work<T>(&self, work: impl FnOnce(&mut Workbench) -> T) -> T {
        let mut workbench = lock(&self.workbench);
        let outcome = work(&mut workbench);
        self.announce(&workbench);
        outcome
    }

    /// Renews the data files from their sources, and says what has changed.
    pub fn pull(&self) -> Result<Vec<String>, Error> {
        let options = LoadOptions {
            only: Vec::new(),
            ..self.options.clone()
        };
        let origin = self.latest().state.origin.afresh();
        let pulled = fetch_data(&origin, &options, PATIENCE)?;
        self.work(|workbench| workbench.renew(&pulled.files, store_data))?;
        Ok(pulled.lines())
    }

    fn refresh(&self) {
        let mut workbench = lock(&self.workbench);
        if workbench.refresh() {
            self.announce(&workbench);
        }
    }

    fn announce(&self, workbench: &Workbench) {
        let version = self.latest().version + 1;
        self.latest
            .send_replace(Announcement::new(&self.id, version, workbench.state()));
    }

    /// Runs for as long as the process does.
    fn follow_files(&self) {
        loop {
            // An edit may make a new state during the wait. That may have read other files, so the
            // wait is then given up, and starts again with the new state's world.
            let world = self.latest().state.origin.world.clone();
            let is_superseded = || !Arc::ptr_eq(&world, &self.latest().state.origin.world);
            wait_for_change_unless(&world, is_superseded, &self.workbench);
            self.refresh();
        }
    }
}
