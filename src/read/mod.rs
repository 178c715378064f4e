//! From TOML text to typed values that know where they stood.
//!
//! [`parse`] makes a tree of [`Node`]s, [`Setting`] and [`resolve_extends`] rewrite it, and
//! [`Context::decode`] turns parts of it into the types that derive `Deserialize`.

mod de;
mod merge;
mod node;
mod parse;
mod values;

pub(crate) use de::{Context, FromNode, from_node, take_node};
pub(crate) use merge::{Setting, are_rivals, resolve_extends};
pub(crate) use node::{Entry, Node, Value, fold, truth};
pub(crate) use parse::parse;
pub(crate) use values::{At, Count, Named, NonNegative, OneOrMany, Pair, Positive, Signed};
