//! `{name}` in a value, replaced by what a card or cell has under that name.
//!
//! A template is parsed once, when the layout is read, and filled in for each card or cell. What
//! has been filled in is never read as a template again.

mod node;
mod scope;
mod text;

pub(crate) use node::{NodeTemplate, has_templates};
pub(crate) use scope::{Field, NoFields, Scope};
pub(crate) use text::{Blanks, Segment, Template, with_line_breaks};
