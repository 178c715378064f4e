//! `preview`: one build of a layout, spread out for looking at.

mod description;
mod scene;
mod view;

pub(crate) use description::SceneDescription;
pub(crate) use scene::{Scene, Viewport};
