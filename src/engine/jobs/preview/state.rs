//! What the workbench is like at one moment.

use std::path::Path;
use std::sync::Arc;

use super::change::LostCells;
use super::scene::Scene;
use crate::base::diagnostics::Error;
use crate::engine::origin::Origin;

/// All that a page shows. It never changes, so pictures can be drawn from it during the next edit.
#[derive(Clone)]
pub(crate) struct State {
    /// Gives the files with their unsaved changes, and knows which have been read.
    pub origin: Origin,
    /// How often the layout's text has been changed from outside.
    pub outside_edits: u64,
    /// The last scene that could be built. It stays on show while the layout cannot be read.
    pub scene: Option<Arc<Scene>>,
    /// Why the layout cannot be read now.
    pub(super) failure: Option<Error>,
    pub(super) lost_cells: Option<Arc<LostCells>>,
    /// What has become of the user's changes without their doing.
    pub(super) notice: Option<String>,
    /// Whether saving is the last thing that has happened to the layout.
    pub(super) is_saved: bool,
    /// The names of the files that have unsaved changes.
    pub(super) unsaved: Vec<String>,
    pub(super) next_to_undo: Option<String>,
    pub(super) next_to_redo: Option<String>,
}

impl State {
    pub(super) fn empty(origin: Origin) -> State {
        State {
            origin,
            outside_edits: 0,
            scene: None,
            failure: None,
            lost_cells: None,
            notice: None,
            is_saved: false,
            unsaved: Vec::new(),
            next_to_undo: None,
            next_to_redo: None,
        }
    }

    /// The scene, if it is that of the layout as it is now.
    pub fn current_scene(&self) -> Result<&Arc<Scene>, Error> {
        match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => self.last_scene(),
        }
    }

    pub fn last_scene(&self) -> Result<&Arc<Scene>, Error> {
        let failure = || self.failure.clone().unwrap_or(Error::reported());
        self.scene.as_ref().ok_or_else(failure)
    }
}

/// The name of a file, without its folder.
pub(super) fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
