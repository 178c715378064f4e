//! How things stand: what is unsaved, what can be done next, and why the rest cannot.

use serde::Serialize;

use super::overview::Overview;
use super::problems::Problem;
use crate::engine::jobs::preview::change::Question;
use crate::engine::jobs::preview::state::{State, name_of};

/// All that the page needs to know, but for what it asks about one component.
#[derive(Serialize)]
pub(crate) struct Status {
    file: String,
    unsaved: Vec<String>,
    is_saved: bool,
    undo: Option<String>,
    redo: Option<String>,
    notice: Option<String>,
    why_no_save: Option<String>,
    why_no_download: Option<&'static str>,
    /// Why the layout cannot be read. The scene is then an earlier one.
    failure: Vec<Problem>,
    /// Offers to mend that failure.
    lost_cells: Option<Question>,
    scene: Option<Overview>,
}

impl Status {
    pub fn of(state: &State) -> Status {
        let fixed = state.origin.check_is_editable().err();
        let failure = state
            .failure
            .iter()
            .flat_map(|failure| failure.diagnostics());

        Status {
            file: name_of(&state.origin.path),
            unsaved: state.unsaved.clone(),
            is_saved: state.is_saved && state.unsaved.is_empty(),
            undo: state.next_to_undo.clone(),
            redo: state.next_to_redo.clone(),
            notice: state.notice.clone(),
            why_no_save: fixed.map(|error| {
                let hint = error.hints().next().unwrap_or_default();
                format!("This layout is built in, and cannot be saved: {hint}.")
            }),
            why_no_download: match state.current_scene() {
                Err(_) => Some("There is nothing to download until the layout can be read."),
                Ok(scene) if scene.pieces.is_empty() => Some("There is nothing to print."),
                Ok(scene) if !scene.can_print => {
                    Some("There is nothing to download until the errors are mended.")
                }
                Ok(_) => None,
            },
            failure: failure.map(Problem::new).collect(),
            lost_cells: state.lost_cells.as_ref().map(|lost| lost.question()),
            scene: state.scene.as_deref().map(Overview::of),
        }
    }
}
