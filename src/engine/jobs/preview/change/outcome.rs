//! What comes of an edit: a change, or a question or an error in its place.

use serde::{Deserialize, Serialize};

use crate::base::diagnostics::{Diagnostic, Error};
use crate::engine::jobs::edit::LayoutText;
use crate::engine::jobs::preview::scene::Scene;
use crate::engine::jobs::preview::working_copy::{Revision, Step};

/// New texts for some files.
pub(crate) struct Change {
    pub step: Step,
    /// The element that the edit has added or moved in its list.
    pub selected: Option<String>,
}

impl Change {
    pub(super) fn new(name: String, revisions: Vec<Revision>) -> Change {
        let name = name.into();
        Change {
            step: Step { name, revisions },
            selected: None,
        }
    }

    pub(super) fn of_layout(name: String, text: &LayoutText, scene: &Scene) -> Change {
        Change::new(name, vec![revision_of_layout(text, scene)])
    }
}

pub(super) fn revision_of_layout(text: &LayoutText, scene: &Scene) -> Revision {
    Revision {
        path: scene.origin.path.clone(),
        before: scene.text().into(),
        after: text.to_string().into(),
    }
}

/// Why an edit has not been made.
pub(crate) enum Refusal {
    Error(Error),
    /// It is made if it is asked for again with an answer.
    Question(Question),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Error(error)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Refusal {
        Refusal::Error(error.into())
    }
}

#[derive(Serialize)]
pub(crate) struct Question {
    pub text: String,
    pub choices: Vec<Choice>,
}

#[derive(Serialize)]
pub(crate) struct Choice {
    pub answer: Answer,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    /// Change the style or the variable, for all that use it.
    Shared,
    /// Put a fixed value here.
    Here,
    /// Drop the rules for cells that are gone.
    Drop,
}
