//! The text of content streams.
//!
//! printpdf spells the `settings`, such as colours and kinds of line, each of them once. All that
//! has coordinates is written here: on a large board, making, formatting and freeing an object for
//! each number would take more time than everything else together.

mod glyphs;
mod outline;
mod paths;
mod point;
mod repeats;
mod settings;
mod text;

pub(super) use glyphs::{begin_actual_text, show_glyphs};
pub(super) use paths::{write_area, write_path};
pub(super) use point::PdfPoint;
pub(super) use repeats::stroke_as_repeats;
pub(super) use settings::Setting;
pub(super) use text::StreamText;
