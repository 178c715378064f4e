//! Things drawn on any board, cell or card.
//!
//! An [`Element`] is what the layout says, templates and all. With those filled in, its keys are
//! read and checked as one of the [`kinds`]. That draws a fragment in the element's box on a
//! [`Surface`], and [`draw`] turns and repeats the fragment.

mod bleed;
mod common;
mod context;
mod deferred;
mod draft;
mod draw;
mod extent;
mod fill;
mod fit;
mod font_keys;
mod fragment;
mod kinds;
mod markup_advice;
mod overflow;
mod own_bleed;
mod paint;
mod placement;
mod repeat;
mod route;
mod stroke;
mod style;
mod surface;
mod target;
mod track_checks;
mod track_spaces;
mod written;

pub(crate) use common::Layer;
pub(crate) use context::{DrawContext, PlacedBoard};
pub(crate) use extent::Extent;
pub(crate) use fit::Fit;
pub(crate) use font_keys::FontKeys;
pub(crate) use route::{Arrow, Route};
pub(crate) use stroke::StrokeSetting;
pub(crate) use style::styled;
pub(crate) use surface::Surface;
pub(crate) use written::Element;
