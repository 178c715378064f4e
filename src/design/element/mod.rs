//! Things drawn on any board, cell or card.
//!
//! An [`Element`] is what the layout says, templates and all. With those filled in, its keys are
//! read and checked as one of the [`kinds`], and it becomes an [`instance`]. The kind draws a
//! fragment in the element's box on a [`Surface`], and the instance turns and repeats the fragment.
//!
//! Groups, parts, rows and columns hold instances of other elements, which they know only as a
//! [`child`] that can be measured and drawn.

mod arc_text;
mod bleed;
mod boxes;
mod cell_marks;
mod centered_text;
mod child;
mod common;
mod context;
mod continuation;
mod deferred;
mod draft;
mod edge_checks;
mod effects;
mod extent;
mod fill;
mod fit;
mod flow;
mod font_keys;
mod fragment;
mod framing;
mod holder;
mod icons;
mod instance;
mod instances;
mod kinds;
mod lettering;
mod line_end;
mod local_scope;
mod markup_advice;
mod markup_kind;
mod needs;
mod nesting;
mod overflow;
mod own_bleed;
mod paint;
mod panel;
mod part_tables;
mod parts;
mod path_data;
mod placement;
mod reading;
mod rectangle;
mod repeat;
mod repeat_list;
mod rim;
mod route;
mod spacing;
mod span_style;
mod stroke;
mod style;
mod surface;
mod table;
mod target;
mod text_box;
mod track_checks;
mod track_spaces;
mod varied_repeat;
mod vocabulary;
mod written;

pub(crate) use bleed::mirror_outward;
pub(crate) use boxes::ElementBox;
pub(crate) use centered_text::centered_text;
pub(crate) use common::Layer;
pub(crate) use context::{DrawContext, Parts, PlacedBoard};
pub(crate) use continuation::Continuation;
pub(crate) use extent::Extent;
pub(crate) use fill::Fill;
pub(crate) use fit::Fit;
pub(crate) use font_keys::FontKeys;
pub(crate) use icons::IconKeys;
pub(crate) use kinds::keys_of_kind;
pub(crate) use own_bleed::{held_bleed, likely_sizes, usual_bleeds};
pub(crate) use part_tables::{PartKeys, read_parts};
pub(crate) use path_data::path_from_data;
pub(crate) use route::{Arrow, Route, stroked_with_arrows};
pub(crate) use span_style::SpanStyle;
pub(crate) use stroke::StrokeSetting;
pub(crate) use style::styled;
pub(crate) use surface::Surface;
pub(crate) use written::Element;
