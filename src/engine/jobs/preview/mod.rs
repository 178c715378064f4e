//! `preview`: a layout that is looked at and changed, one step at a time.
//!
//! The [`Workbench`] holds the one state that every page shows. That is the text of the files with
//! the changes that are not yet saved, and a [`Scene`] that is built from that text like any other
//! layout. [`show`] describes a scene. Each edit in [`change`] makes a new text from it.

mod change;
mod control;
mod download;
mod elements;
mod grip;
mod merge;
mod scene;
mod settings;
pub(crate) mod show;
mod slot;
mod state;
mod workbench;
mod working_copy;

pub(crate) use change::{Answer, Edit, Question, Refusal};
pub(crate) use download::{Wanted, download, preflight};
pub(crate) use scene::{FaceName, Scene};
pub(crate) use state::State;
pub(crate) use workbench::Workbench;
