//! `{name}` and `{= formula}` in a value, replaced by what they stand for on a card or cell.
//!
//! A template is parsed once, when the layout is read, and filled in for each card or cell. What
//! has been filled in is never read as a template again.

mod field;
mod formula;
mod order;
mod scope;
mod segments;
mod text;
mod translator;
mod variables;

pub(crate) use field::{Field, Gap, Translation};
pub(crate) use order::order_of_use;
pub(crate) use scope::{NoFields, Scope};
pub(crate) use segments::{Segment, has_braces, is_given_by_layout, sole_variable, split};
pub(crate) use text::{Blanks, Template, TextUse, with_line_breaks};
pub(crate) use translator::Translator;
pub(crate) use variables::{Variables, variable_name};
